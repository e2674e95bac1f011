package doctor

import (
	"net/url"
	"os"
	"os/user"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"unstuck/core/health"
)

// A redactor takes out of a text what names the user or lets someone in. Its rules apply in order.
type redactor []redaction

type redaction struct {
	pattern *regexp.Regexp
	replace func(match string) string
}

func newRedactor(dshHome string) redactor {
	home, _ := os.UserHomeDir()
	names := []string{filepath.Base(home)}
	if account, err := user.Current(); err == nil {
		names = append(names, filepath.Base(account.Username)) // DOMAIN\name on Windows
	}
	return redactorFor(home, dshHome, names)
}

// secretsRedactor takes out only what lets someone in.
func secretsRedactor() redactor {
	return redactor{
		replacing(`(https?://[^\s/]+)/[^\s"']+`, "$1/…"), // a sign-in address has its token after the host
		replacing(`(?i)\b(token|key|secret)=[^\s&"']+`, "$1=…"),
	}
}

func redactorFor(home, dshHome string, userNames []string) redactor {
	r := secretsRedactor()
	add := func(pattern, with string) { r = append(r, replacing(pattern, with)) }
	add(`\bS-1-\d+(-\d+){2,}`, "<user>") // a Windows account's id
	if dshHome != filepath.Join(home, ".dsh") && len(dshHome) > 1 {
		add(folderPattern(dshHome), "$$DSH_HOME$1")
	}
	if len(home) > 1 {
		add(folderPattern(home), "~$1")
	}
	add(`(?i)([/\\](?:home|Users)[/\\]+)[^/\\:"]+`, "$1<user>")
	for _, name := range userNames {
		if len(name) > 1 && !slices.Contains(ownWords, strings.ToLower(name)) {
			add(`(?i)^`+literal(name)+`$`, "<user>")
			r = append(r, redaction{regexp.MustCompile(pathPattern), replacing(wordPattern(name), "<user>").apply})
		}
	}
	return r
}

// ownWords are in every user's paths and commands, so as a user's name they give nobody away.
var ownWords = []string{"dsh", "unstuck", "web", "headless"}

// pathPattern runs to the end of a clause, since a path may hold spaces. Outside a path, a name such as "app" or
// "data" is more likely a plain word.
const pathPattern = `\S*[/\\][^:;"\n]*`

func replacing(pattern, with string) redaction {
	compiled := regexp.MustCompile(pattern)
	return redaction{compiled, func(match string) string { return compiled.ReplaceAllString(match, with) }}
}

func (r redaction) apply(text string) string { return r.pattern.ReplaceAllStringFunc(text, r.replace) }

// wordPattern matches a name, but not inside a longer Latin word or an earlier replacement.
func wordPattern(name string) string {
	pattern := literal(name)
	if regexp.MustCompile(`^\w`).MatchString(name) {
		pattern = `\b` + pattern
	}
	if regexp.MustCompile(`\w$`).MatchString(name) {
		pattern += `\b`
	}
	return `(?i)<user>|` + pattern
}

// folderPattern matches a folder as errors spell it: plain, quoted by Go, or in a URL. It captures what follows.
func folderPattern(dir string) string {
	slashed := strings.ReplaceAll(dir, `\`, "/")
	spellings := []string{
		literal(dir), literal(slashed),
		literal(strings.Trim(strconv.Quote(dir), `"`)), literal((&url.URL{Path: slashed}).EscapedPath()),
	}
	return `(?i)(?:` + strings.Join(spellings, "|") + `)($|[/\\\s:"')])`
}

func literal(text string) string { return regexp.QuoteMeta(string([]rune(text))) }

func (r redactor) redact(text string) string {
	for _, rule := range r {
		text = rule.apply(text)
	}
	return text
}

// check returns a redacted copy.
func (r redactor) check(c health.Check) health.Check {
	values := map[string]string{}
	for name, value := range c.Values {
		values[name] = r.redact(value)
	}
	if c.Cause != nil {
		c.Cause = c.Cause.Map(r.redact)
		values["Detail"] = c.Cause.Error()
	}
	c.Values = values
	return c
}
