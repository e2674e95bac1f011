package install

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"unstuck/core/words"
)

// The patch file is edited as text, because no YAML writer gives back the bytes it read. Each edit is parsed
// and compared with the original before it counts. The row goes first in the list, where neither the file's
// ending nor its last value can be disturbed.

const (
	bom        = "\uFEFF"
	rowComment = "# Added by Unstuck. `unstuck uninstall` takes it out again."
	// setAside comments out a lone [], so that people and other installers can go on adding "- " entries.
	setAside = "# Unstuck puts this back: "
	// maxCuts bounds the search for the end of a row that has been reformatted.
	maxCuts = 64
	// maxCopies bounds the rows of ours to remove from one file. Even two stop DSH 0.1 from starting.
	maxCopies = 8
)

var errLayout = words.Error("error.install.layout")

// addRow returns text, which must hold no row of ours, with this one.
func addRow(text string, row pluginRow) (string, error) {
	before, err := parsePatches(text)
	if err != nil {
		return "", err
	}
	edited := insertRow(text, row, before)
	after, err := parsePatches(edited)
	if err != nil {
		return "", errLayout
	}
	rows := after.ownRows()
	if len(rows) != 1 || rows[0].name.Value != row.url || !sameWithout(after.Node, before.Node, rows[0].item) {
		return "", errLayout
	}
	// The undoing is tried now too. All that it may change is to tidy away a note from an earlier install.
	if undone, err := removeRows(edited); err != nil || undone != text && !strings.Contains(text, setAside) {
		return "", errLayout
	}
	return edited, nil
}

func insertRow(text string, row pluginRow, list patchList) string {
	at := offset(text, list.Node)
	start := lineStart(text, at)
	indent, line := text[start:at], text[at:lineEnd(text, at)]
	switch {
	case list.Style&yaml.FlowStyle == 0:
		start = aboveComments(text, start)
		return text[:start] + blockRow(row, indent, newline(text)) + text[start:]
	case indent == "" && strings.HasPrefix(line, "[]"):
		return text[:at] + blockRow(row, "", newline(text)) + setAside + text[at:]
	default:
		at += strings.IndexByte(text[at:], '[') + 1
		return text[:at] + fmt.Sprintf("{insert: [{id: %s, name: %q}]}, ", row.id, row.url) + text[at:]
	}
}

func blockRow(row pluginRow, indent, eol string) string {
	lines := []string{rowComment, "- insert:", "    - id: " + row.id, fmt.Sprintf("      name: %q", row.url)}
	return indent + strings.Join(lines, eol+indent) + eol
}

// scalar matches a value of one line, in double quotes, single quotes or none.
var scalar = regexp.MustCompile(`^("[^"]*"|'[^']*'|[^\s,\]}]+)`)

// renameRow returns text with the id and the name of its one row of ours changed, or "" if that cannot be done in place.
func renameRow(text string, row pluginRow) string {
	list, err := parsePatches(text)
	if err != nil || len(list.ownRows()) != 1 {
		return ""
	}
	old := list.ownRows()[0]
	words := map[*yaml.Node]string{old.id: row.id, old.name: strconv.Quote(row.url)}
	lastFirst := func(a, b *yaml.Node) int { return offset(text, b) - offset(text, a) }
	edited := text
	for _, node := range slices.SortedFunc(maps.Keys(words), lastFirst) {
		at := offset(text, node)
		edited = edited[:at] + words[node] + edited[at+len(scalar.FindString(edited[at:])):]
	}
	old.id.Value, old.name.Value = row.id, row.url
	if after, err := parsePatches(edited); err != nil || !sameWithout(list.Node, after.Node, nil) {
		return ""
	}
	return edited
}

// removeRows returns text without any row of ours. It is empty when nothing else was in the file.
func removeRows(text string) (string, error) {
	for text != "" {
		list, err := parsePatches(text)
		if err != nil {
			return "", err
		}
		rows := list.ownRows()
		if len(rows) == 0 {
			break
		}
		if len(rows) > maxCopies {
			return "", words.Error("error.install.many-rows", "Rows", len(rows), "ID", rowID)
		}
		if text, err = removeRow(text, list, rows[0]); err != nil {
			return "", err
		}
	}
	return text, nil
}

// removeRow makes the shortest cut that takes away the row and nothing else.
func removeRow(text string, list patchList, row ownRow) (string, error) {
	start, end := offset(text, row.item), lineEnd
	if row.parent.Style&yaml.FlowStyle != 0 {
		end = flowItemEnd
	} else {
		start = blockItemStart(text, start)
	}
	last := row.parent == list.Node && len(list.Content) == 1 && list.Style&yaml.FlowStyle == 0
	for cut, to := 0, start; cut < maxCuts && to < len(text); cut++ {
		to = end(text, to)
		head, tail := text[:start], text[to:]
		if last && strings.TrimSpace(strings.TrimPrefix(head+tail, bom)) == "" {
			return "", nil
		}
		for _, edited := range mend(head, tail, last, newline(text)) {
			if after, err := parsePatches(edited); err == nil && sameWithout(list.Node, after.Node, row.item) {
				return edited, nil
			}
		}
	}
	return "", words.Error("error.install.delete-by-hand", "Cause", errLayout, "Line", row.item.Line)
}

// mend lists the ways to join what is left around a cut, best first.
func mend(head, tail string, last bool, eol string) []string {
	if last {
		return []string{head + strings.Replace(tail, setAside, "", 1), head + "[]" + eol + tail}
	}
	unneeded := regexp.MustCompile("(?m)^" + regexp.QuoteMeta(setAside+"[]") + `[ \t]*(\r?\n)?`)
	return []string{head + unneeded.ReplaceAllString(tail, ""), head + tail}
}

// blockItemStart returns the start of the line with the item's dash, or of our comment above it.
func blockItemStart(text string, item int) int {
	start := lineStart(text, item)
	for !strings.Contains(text[start:item], "-") && start > firstByte(text) {
		start = previousLine(text, start)
	}
	if above := previousLine(text, start); strings.TrimSpace(text[above:start]) == rowComment {
		return above
	}
	return start
}

// flowItemEnd returns the place after the next closing brace and its comma.
func flowItemEnd(text string, from int) int {
	if match := regexp.MustCompile(`\}(\s*, ?)?`).FindStringIndex(text[from:]); match != nil {
		return from + match[1]
	}
	return len(text)
}
