package settings

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"unstuck/core/words"
)

const (
	pushKey      = "push.urls"
	maxURLs      = 20
	maxURLLength = 2000 // bytes
)

var schemePattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+]{0,30}://`) })

// PushService returns the one part of a push URL that may be shown: its scheme, such as "ntfy".
func PushService(pushURL string) string {
	return strings.ToLower(strings.TrimSuffix(schemePattern().FindString(pushURL), "://"))
}

// withoutSecret cuts a text where it may turn into a push URL, which people also paste in the wrong place.
func withoutSecret(text string) string {
	if before, _, found := strings.Cut(narrow(text), "//"); found {
		return before + "//…"
	}
	return text
}

func urls(at func(*Settings) *[]string) codec {
	allowed := words.Error("allowed.urls", "Limit", maxURLs, "Length", maxURLLength)
	c := newCodec(at, allowed, func(list []string) string { return strings.Join(list, ",") }, func(text string) ([]string, bool) {
		var list []string
		for _, item := range splitURLs(text) {
			if slices.Contains(list, item) {
				continue
			}
			if len(list) == maxURLs || !isPushURL(item) {
				return nil, false
			}
			list = append(list, item)
		}
		return list, true
	})
	c.split = splitURLs
	return c
}

// splitURLs splits at spaces, and at a comma only where a service's URL begins: a URL may hold commas of its own.
func splitURLs(text string) (items []string) {
	if meansNone(text) {
		return nil
	}
	for word := range strings.FieldsSeq(narrow(text)) {
		start := 0
		for i, r := range word {
			if isListSeparator(r) && beginsAnother(word[start:i], word[i+utf8.RuneLen(r):]) {
				items, start = append(items, word[start:i]), i
			}
		}
		items = append(items, word[start:])
	}
	for i, item := range items {
		items[i] = strings.TrimFunc(item, isListSeparator)
	}
	return slices.DeleteFunc(items, func(item string) bool { return item == "" })
}

// beginsAnother takes a web address within a query for a part of it, as in ntfy's "?actions=view,Open,https://…".
func beginsAnother(before, after string) bool {
	return namesService(after) || PushService(after) != "" && !strings.Contains(before, "?")
}

// namesService is false of a plain web address, which shoutrrr takes only with "generic+" before it.
func namesService(text string) bool {
	return !slices.Contains([]string{"", "http", "https"}, PushService(text))
}

// isPushURL checks the form only. Which services exist, and what each needs, is for the sender to say.
func isPushURL(text string) bool {
	_, err := url.Parse(text)
	return err == nil && namesService(text) && !strings.HasSuffix(text, "://") && len(text) <= maxURLLength &&
		utf8.ValidString(text) && !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) })
}
