package push

import (
	"strings"
	"unicode"
)

// Every service has a syntax of its own, and most link a bare domain, so nothing is escaped: each character that is not
// known to be harmless where it stands becomes "·".

const maxName = 48 // characters

// inert keeps a name from becoming a mention, a link or markup.
func inert(name string) string { return keepOnly(shorten(name, maxName), fitsName) }

// inertProse is inert for sentences, which keep their punctuation. It gives one line.
func inertProse(text string, limit int) string {
	return keepOnly(shorten(oneLine(text), limit), fitsProse)
}

func fitsName(before, r, after rune) bool {
	return unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) || strings.ContainsRune(" -+,()…", r) ||
		r == '_' && inWord(before) && inWord(after)
}

func fitsProse(before, r, after rune) bool {
	return fitsName(before, r, after) || strings.ContainsRune("'‘’“”•%，、；：？！（）《》", r) ||
		strings.ContainsRune(".:;?!。", r) && after == ' ' || r == '。' && unicode.Is(unicode.Han, after)
}

func inWord(r rune) bool {
	return r <= unicode.MaxASCII && unicode.In(r, unicode.Letter, unicode.Digit)
}

func keepOnly(text string, fits func(before, r, after rune) bool) string {
	runes := []rune(" " + text + " ")
	var kept strings.Builder
	for i := 1; i < len(runes)-1; i++ {
		if fits(runes[i-1], runes[i], runes[i+1]) {
			kept.WriteRune(runes[i])
		} else {
			kept.WriteRune('·')
		}
	}
	return kept.String()
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// shorten counts in characters, and shows its cut.
func shorten(text string, limit int) string {
	if runes := []rune(text); len(runes) > limit {
		return string(runes[:limit-1]) + "…"
	}
	return text
}
