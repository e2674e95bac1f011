package settings

import (
	"regexp"
	"strings"

	"unstuck/core/phrase"
)

// explainBareURL replaces a syntax error on the last of these lines when a URL's missing quotes are its cause.
// Between brackets YAML ends a bare value at "?" and at any bracket, and a URL often has one.
func explainBareURL(lines []string, otherwise error) error {
	last := len(lines) - 1
	bareURL := regexp.MustCompile(`(^|[\[,])\s*[\w+]+://[^\s,\]]*[?\[{}]`)
	withoutQuoted := regexp.MustCompile(`"[^"]*"|'[^']*'|(^|\s)#.*`)
	line := withoutQuoted.ReplaceAllString(lines[last], "")
	before := withoutQuoted.ReplaceAllString(strings.Join(lines[:last], ""), "")
	inBrackets := strings.Contains(line, "[") || strings.Count(before, "[") > strings.Count(before, "]")
	if !inBrackets || !bareURL.MatchString(line) {
		return otherwise
	}
	return phrase.Errorf(`line %d: a URL between [ and ] needs quotes, as in ["ntfy://ntfy.sh/TOPIC?priority=high"]`, last+1)
}
