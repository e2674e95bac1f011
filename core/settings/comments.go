package settings

import (
	"strings"

	"go.yaml.in/yaml/v3"
)

// comments returns every comment of the file. The tree lacks some, such as one after a "[", but it has all the
// values, and so a comment starts at the first # after a blank that no value holds.
func (d *document) comments() (comments []string) {
	inValues := make([]int, len(d.lines))
	countHashes(d.tree, inValues)
	for i, line := range d.lines {
		parts := strings.Split(" "+line, "#")
		for n := inValues[i] + 1; n < len(parts); n++ {
			if before := parts[n-1]; strings.TrimRight(before, " \t") != before {
				comments = append(comments, "#"+strings.Join(parts[n:], "#"))
				break
			}
		}
	}
	return comments
}

func countHashes(n *yaml.Node, byLine []int) {
	if n.Value != "" {
		byLine[n.Line-1] += strings.Count(n.Value, "#")
	}
	for _, child := range n.Content {
		countHashes(child, byLine)
	}
}

// withLost adds at the end of the text each comment that has lost its place, such as that of a removed item.
func withLost(comments []string, text string) string {
	var lost strings.Builder
	for _, comment := range comments {
		if !strings.Contains(text, comment+"\n") {
			lost.WriteString(comment + "\n")
		}
	}
	return text + lost.String()
}

// keepBlankLines puts in the tree the blank line above a key and its comment. After a foot comment the library
// writes one itself.
func (d *document) keepBlankLines() {
	for i, e := range d.entries {
		above := e.key.Line - 2
		if e.key.HeadComment != "" {
			above -= strings.Count(e.key.HeadComment, "\n") + 1
		}
		if i > 0 && above >= 0 && d.lines[above] == "" && d.entries[i-1].key.FootComment == "" {
			putBlankLineAbove(e.key)
		}
	}
}

func putBlankLineAbove(key *yaml.Node) { key.HeadComment = "\n" + key.HeadComment }
