package settings

import (
	"regexp"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

// commentPattern finds a line's comment, after any quoted values, which may hold a # of their own.
var commentPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:(?:^|[\s\[{,])(?:'[^']*'|"(?:[^"\\]|\\.)*")|.)*?(?:^|\s)(#.*)$`)
})

func commentOf(line string) string {
	if match := commentPattern().FindStringSubmatch(line); match != nil {
		return strings.TrimSpace(match[1])
	}
	return ""
}

func (d *document) hasComments() bool { return d.withLostComments("") != "" }

// prepareComments puts in the tree what the YAML library leaves out of it: the blank line above a key, and the
// comments of a file that has nothing else.
func (d *document) prepareComments() {
	if d.tree == nil {
		d.tree = emptyTree()
		d.tree.HeadComment = strings.TrimSpace(d.withLostComments(""))
	}
	for i, e := range d.entries {
		above := e.key.Line - 2
		for above >= 0 && strings.HasPrefix(strings.TrimSpace(d.lines[above]), "#") {
			above--
		}
		if i > 0 && above >= 0 && strings.TrimSpace(d.lines[above]) == "" && !hasFootComment(d.entries[i-1]) {
			putBlankLineAbove(e.key)
		}
	}
}

// hasFootComment matters because the library ends one with a blank line of its own.
func hasFootComment(e entry) bool { return e.key.FootComment != "" }

func putBlankLineAbove(key *yaml.Node) { key.HeadComment = "\n" + key.HeadComment }

// withLostComments adds at the end of the text each comment of the file that has lost its place, such as that of
// an item which was removed.
func (d *document) withLostComments(text string) string {
	var lost strings.Builder
	kept := map[string]bool{"": true}
	for line := range strings.Lines(text) {
		kept[commentOf(strings.TrimSuffix(line, "\n"))] = true
	}
	for _, line := range d.lines {
		if comment := commentOf(line); !kept[comment] {
			lost.WriteString(comment + "\n")
		}
	}
	return text + lost.String()
}
