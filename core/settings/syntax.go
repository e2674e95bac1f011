package settings

import (
	"errors"
	"io"
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"unstuck/core/words"
)

// tidyLines splits a text where YAML does, so that a node's Line counts these lines.
func tidyLines(text string) (lines []string) {
	breaks := strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n")
	for line := range strings.Lines(breaks.Replace(text)) {
		lines = append(lines, tidy(line))
	}
	return lines
}

// tidy forgives what YAML does not but people type: an indent of tabs or wide spaces, and after a key a
// full-width colon or no space.
func tidy(line string) string {
	rest := strings.TrimLeftFunc(line, unicode.IsSpace)
	indent := strings.TrimSuffix(line, rest)
	if at := strings.IndexAny(rest, ":："); at >= 0 && isKeyWord(strings.TrimSpace(rest[:at])) {
		_, size := utf8.DecodeRuneInString(rest[at:])
		rest = strings.TrimSpace(rest[:at]) + ": " + strings.TrimSpace(rest[at+size:])
	}
	columns := utf8.RuneCountInString(indent) + strings.Count(indent, "\t") + strings.Count(indent, "\u3000")
	return strings.TrimRightFunc(strings.Repeat(" ", columns)+rest, unicode.IsSpace)
}

func isKeyWord(word string) bool {
	return word != "" && slices.ContainsFunc(append(Keys(), versionKey), func(key string) bool {
		return strings.EqualFold(word, key) || strings.EqualFold(word, lastPart(key)) || strings.EqualFold(word, sectionOf(key))
	})
}

// parseYAML returns the documents that hold anything, or the library's own error.
func parseYAML(lines []string) (trees []*yaml.Node, err error) {
	for decoder := yaml.NewDecoder(strings.NewReader(strings.Join(lines, "\n") + "\n")); ; {
		var tree yaml.Node
		switch err := decoder.Decode(&tree); {
		case errors.Is(err, io.EOF):
			return trees, nil
		case err != nil:
			return nil, err
		case !isNull(tree.Content[0]):
			trees = append(trees, &tree)
		}
	}
}

// syntaxError names the line at fault. The library names none, or the start of the enclosing block, so this
// searches for the shortest run of lines that fails in the same way.
func syntaxError(lines []string, err error) error {
	at := sort.Search(len(lines)-1, func(i int) bool {
		_, failure := parseYAML(lines[:i+1])
		return failure != nil && failure.Error() == err.Error()
	})
	cause := strings.TrimSpace(err.Error()[strings.LastIndex(err.Error(), ": ")+1:])
	switch line := lines[at]; {
	case !utf8.ValidString(line) || strings.ContainsRune(line, 0):
		return words.Error("error.settings.not-utf8", "Line", at+1)
	case strings.Contains(cause, "']'") && strings.Contains(line, "://"): // there a bare value ends at "?" or a bracket
		return words.Error("error.settings.bare-url", "Line", at+1)
	}
	return words.Error("error.settings.not-yaml", "Line", at+1, "Cause", cause)
}
