package settings

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"unstuck/core/words"
)

const (
	fileVersion = 1
	versionKey  = "version"

	maxFileSize = 256 << 10
	// Together these two bound what aliases can expand to.
	maxEntries   = 200
	maxValueSize = max(maxListLength*(maxNameLength+1), maxURLs*(maxURLLength+1))
)

// document is a settings file that is well-formed YAML. Its keys and values may still be wrong.
type document struct {
	lines           []string // tidied, and without their endings
	hasBOM, hasCRLF bool     // for a save to keep
	tree            *yaml.Node
	entries         []entry // in the file's order, a section before its members
}

type entry struct {
	name       string // with its section
	key, value *yaml.Node
}

func (e entry) isSection() bool {
	_, named := firstInSection(e.name)
	return named && (e.value.Kind == yaml.MappingNode || isNull(e.value))
}

func isNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.ShortTag() == "!!null" }

func parseDocument(raw []byte) (*document, error) {
	if len(raw) > maxFileSize {
		return nil, words.Error("error.settings.large", "Limit", maxFileSize>>10)
	}
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), string(raw))
	if err != nil {
		return nil, err
	}
	d := &document{lines: tidyLines(text), hasBOM: text != string(raw), hasCRLF: strings.Contains(text, "\r\n"), tree: emptyTree()}
	switch trees, err := parseYAML(d.lines); {
	case err != nil:
		return nil, syntaxError(d.lines, err)
	case len(trees) > 1:
		return nil, words.Error("error.settings.second-document", "Line", trees[1].Line)
	case len(trees) == 1:
		d.tree = trees[0]
	default: // the library makes no tree of comments alone
		d.tree.HeadComment = strings.Join(d.comments(), "\n")
	}
	root := d.tree.Content[0]
	if root.Kind != yaml.MappingNode {
		return nil, words.Error("error.settings.not-a-mapping", "Line", root.Line)
	}
	d.collect(root, "")
	if len(d.entries) > maxEntries {
		return nil, words.Error("error.settings.many-keys", "Line", d.entries[maxEntries].key.Line, "Limit", maxEntries)
	}
	return d, d.checkVersion()
}

func (d *document) collect(mapping *yaml.Node, prefix string) {
	for pair := range slices.Chunk(mapping.Content, 2) {
		e := entry{name: prefix + pair[0].Value, key: pair[0], value: pair[1]}
		d.entries = append(d.entries, e)
		if e.isSection() {
			d.collect(e.value, e.name+".")
		}
	}
}

func (d *document) checkVersion() error {
	for _, e := range d.entries {
		if !strings.EqualFold(e.name, versionKey) {
			continue
		}
		text, _ := e.text()
		version, _ := strconv.ParseFloat(fold(text), 64)
		if version > fileVersion {
			return words.Error("error.settings.newer", "Line", e.key.Line, "Theirs", version, "Ours", fileVersion)
		}
		if version != fileVersion {
			return words.Error("error.settings.version", "Line", e.key.Line, "Value", quote(text), "Ours", fileVersion)
		}
	}
	return nil
}

// settings returns what the document says, or its first mistake.
func (d *document) settings() (Settings, error) {
	s := Default()
	firstLine := map[string]int{}
	for _, e := range d.entries {
		if e.isSection() || strings.EqualFold(e.name, versionKey) {
			continue
		}
		text, plain := e.text()
		f, known := lookUp(e.name)
		if !known {
			unknown := unknownKey(e.name, text)
			unknown.Line = e.key.Line
			return s, unknown
		}
		before := f.format(s)
		if !plain || !f.parse(&s, strings.TrimSpace(text)) {
			return s, e.refusal(f)
		}
		if first, repeated := firstLine[f.key]; repeated && f.format(s) != before {
			return s, words.Error("error.settings.twice", "Line", e.key.Line, "Key", f.key, "First", first)
		}
		firstLine[f.key] = e.key.Line
	}
	if invalid := s.markedOtherThan(s.currency()); invalid != nil {
		invalid.Line = firstLine[invalid.Key]
		return s, invalid
	}
	return s, nil
}

// overwritesEdit reports whether a file says something other than the settings in force for a key that is to
// change. A single value that is itself wrong holds nothing worth keeping.
func overwritesEdit(raw []byte, inForce Settings, changes map[string]string) bool {
	d, err := parseDocument(raw)
	return err != nil || slices.ContainsFunc(d.entries, func(e entry) bool {
		f, _ := lookUp(e.name)
		if _, changing := changes[f.key]; !changing {
			return false
		}
		text, plain := e.text()
		written, err := inForce.With(f.key, text)
		if !plain || err != nil {
			return f.split != nil
		}
		return !written.equal(inForce) && f.format(written) != changes[f.key]
	})
}

// text returns the value as With takes it. If it has no such form, plain is false.
func (e entry) text() (text string, plain bool) {
	if holdsPairs(e.name) {
		if pairs, _, ok := pairsOf(e.value); ok {
			return joinRow(pairs), true
		}
	}
	return valueText(e.value)
}

// pairsOf returns KEY=VALUE for each pair of a mapping, or of a list of mappings, and the line that it is on.
func pairsOf(n *yaml.Node) (pairs []string, lines []int, ok bool) {
	mappings := []*yaml.Node{n}
	if n.Kind == yaml.SequenceNode {
		mappings = n.Content
	}
	for _, mapping := range mappings {
		if mapping.Kind != yaml.MappingNode {
			return nil, nil, false
		}
		for pair := range slices.Chunk(mapping.Content, 2) {
			value := cmp.Or(pair[1].Alias, pair[1]).Value
			pairs = append(pairs, pair[0].Value+"="+value[:min(len(value), maxNameLength)])
			lines = append(lines, pair[0].Line)
		}
	}
	return pairs, lines, true
}

// valueText returns a scalar or a list of scalars as With takes it. For anything else, plain is false.
func valueText(n *yaml.Node) (text string, plain bool) {
	items := []*yaml.Node{n}
	if list := cmp.Or(n.Alias, n); list.Kind == yaml.SequenceNode {
		items = list.Content
	}
	var texts []string
	size := 0
	for _, item := range items {
		item = cmp.Or(item.Alias, item)
		if size += len(item.Value) + 1; item.Kind != yaml.ScalarNode || size > maxValueSize {
			return "a nested or very long value", false
		}
		if !isNull(item) {
			texts = append(texts, item.Value)
		}
	}
	return strings.Join(texts, ","), true
}

func parseSettings(raw []byte) (Settings, error) {
	d, err := parseDocument(raw)
	if err != nil {
		return Settings{}, err
	}
	return d.settings()
}
