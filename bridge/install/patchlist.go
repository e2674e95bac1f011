package install

import (
	"errors"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"unstuck/core/words"
)

var errNoList = words.Error("error.install.empty")

// patchList is a parsed cordis.patch.yml: a list of patches, each of which inserts rows or overrides one.
type patchList struct{ *yaml.Node }

// parsePatches accepts what DSH accepts: one document that is a list of mappings.
func parsePatches(text string) (patchList, error) {
	if strings.Contains(text, "\x00") {
		return patchList{}, words.Error("error.install.not-utf8")
	}
	// Like DSH, put up with stray bytes, such as a comment saved in GBK.
	decoder := yaml.NewDecoder(strings.NewReader(string([]rune(text))))
	var document, second yaml.Node
	if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
		return patchList{}, errNoList
	} else if err != nil {
		return patchList{}, err
	}
	if err := decoder.Decode(&second); err == nil {
		return patchList{}, words.Error("error.install.second-document", "Line", second.Line)
	} else if !errors.Is(err, io.EOF) {
		return patchList{}, err
	}
	list := document.Content[0]
	if list.Tag == "!!null" {
		return patchList{}, errNoList
	}
	if list.Kind != yaml.SequenceNode {
		return patchList{}, words.Error("error.install.not-a-list", "Line", list.Line)
	}
	for _, patch := range list.Content {
		if resolve(patch).Kind != yaml.MappingNode {
			return patchList{}, words.Error("error.install.not-a-mapping", "Line", patch.Line)
		}
	}
	return patchList{list}, checkKeys(list)
}

func checkKeys(node *yaml.Node) error {
	seen := map[string]bool{}
	for i, child := range node.Content {
		if node.Kind == yaml.MappingNode && i%2 == 0 && child.Kind == yaml.ScalarNode {
			if seen[child.Value] {
				return words.Error("error.install.key-twice", "Line", child.Line)
			}
			seen[child.Value] = true
		}
		if err := checkKeys(child); err != nil {
			return err
		}
	}
	return nil
}

func resolve(node *yaml.Node) *yaml.Node {
	if node.Alias != nil {
		return node.Alias
	}
	return node
}

// field returns the value of a key, or a zero node.
func field(mapping *yaml.Node, key string) *yaml.Node {
	mapping = resolve(mapping)
	if mapping.Kind == yaml.MappingNode {
		for pair := range slices.Chunk(mapping.Content, 2) {
			if pair[0].Value == key {
				return resolve(pair[1])
			}
		}
	}
	return &yaml.Node{}
}

// ownRow is a row with our id, and what has to go in order to remove it.
type ownRow struct {
	id, name *yaml.Node
	item     *yaml.Node // the whole patch, or only the row when the patch does more
	parent   *yaml.Node // the list that item is in

	overridden bool // a patch of the user's finds it by its id, which therefore has to stay
}

func (l patchList) ownRows() []ownRow {
	var rows []ownRow
	for _, patch := range l.Content {
		insert := field(patch, "insert")
		for _, row := range insert.Content {
			id := field(row, "id")
			if !ownID.MatchString(id.Value) {
				continue
			}
			own := ownRow{id: id, name: field(row, "name"), item: row, parent: insert}
			own.overridden = slices.ContainsFunc(l.Content, func(other *yaml.Node) bool { return field(other, "id").Value == id.Value })
			if len(insert.Content) == 1 {
				own.item, own.parent = patch, l.Node
			}
			rows = append(rows, own)
		}
	}
	return rows
}

// sameWithout reports whether b means what a would mean without one of its nodes.
func sameWithout(a, b, omitted *yaml.Node) bool {
	children := slices.DeleteFunc(slices.Clone(a.Content), func(n *yaml.Node) bool { return n == omitted })
	return a.Kind == b.Kind && a.Tag == b.Tag && a.Value == b.Value && a.Anchor == b.Anchor &&
		slices.EqualFunc(children, b.Content, func(x, y *yaml.Node) bool { return sameWithout(x, y, omitted) })
}
