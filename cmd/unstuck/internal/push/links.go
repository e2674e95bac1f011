package push

import (
	"slices"
	"strings"
)

// A link has a line of its own, so that no service takes the next word for a part of it. No other line can look like
// one, since all text from outside is inert.

func isLink(line string) bool {
	return strings.HasPrefix(line, "http://") || strings.HasPrefix(line, "https://")
}

// onlyLink returns where a tap on the message should lead. One about several sessions is better read first.
func onlyLink(message string) string {
	links := slices.Compact(slices.DeleteFunc(strings.Split(message, "\n"), func(line string) bool { return !isLink(line) }))
	if len(links) != 1 {
		return ""
	}
	return links[0]
}

// maxSubject is in characters.
const maxSubject = 80

// headline is the start of a message on one line, for a title or a subject. It has no link, which it might cut.
func headline(message string, limit int) string {
	return shorten(oneLine(strings.Join(slices.DeleteFunc(strings.Split(message, "\n"), isLink), " ")), limit)
}

// asMarkdown marks each link as one, and parts the lines with a blank one, or they would be joined.
func asMarkdown(message string) string {
	lines := strings.Split(message, "\n")
	for i, line := range lines {
		if isLink(line) {
			lines[i] = "<" + line + ">"
		}
	}
	return strings.Join(lines, "\n\n")
}
