package settings

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding"
	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"unstuck/core/phrase"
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
	lines      []string // without their endings
	lineEnding string   // that of the first line
	hasBOM     bool
	tree       *yaml.Node // nil when the file holds nothing but comments
	entries    []entry    // in the file's order, a section before its members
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

var (
	linePattern = sync.OnceValue(func() *regexp.Regexp {
		const breaks = `\r\n\x{85}\x{2028}\x{2029}` // as the YAML parser counts lines
		return regexp.MustCompile(`([^` + breaks + `]*)(\r\n|[` + breaks + `]|$)`)
	})
	keyPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^([\w.]+)[\s\pZ]*[:：][\s\pZ]*`) })
)

func parseDocument(raw []byte) (*document, error) {
	if len(raw) > maxFileSize {
		return nil, phrase.Errorf("the file is larger than %d KB", maxFileSize>>10)
	}
	text, _, err := transform.Bytes(textunicode.BOMOverride(encoding.Nop.NewDecoder()), raw)
	if err != nil {
		return nil, err
	}
	d := &document{hasBOM: !bytes.Equal(text, raw)}
	var tidied strings.Builder
	for i, match := range linePattern().FindAllStringSubmatch(string(text), -1) {
		if !utf8.ValidString(match[1]) || strings.ContainsRune(match[1], 0) {
			return nil, phrase.Errorf("line %d: not UTF-8 text; save the file as UTF-8", i+1)
		}
		if match[0] != "" {
			d.lines, d.lineEnding = append(d.lines, match[1]), cmp.Or(d.lineEnding, match[2])
			tidied.WriteString(tidy(match[1]) + "\n")
		}
	}
	if d.tree, err = parseYAML(tidied.String()); err != nil || d.tree == nil {
		return d, err
	}
	root := d.tree.Content[0]
	if root.Kind != yaml.MappingNode {
		return nil, phrase.Errorf("line %d: expected lines such as \"mode: observe\"", root.Line)
	}
	d.collect(root, "")
	if len(d.entries) > maxEntries {
		return nil, phrase.Errorf("line %d: more than %d keys", d.entries[maxEntries].key.Line, maxEntries)
	}
	return d, d.checkVersion()
}

// tidy forgives what YAML does not but people type: an indent of tabs or wide spaces, and after a key a
// full-width colon or no space.
func tidy(text string) string {
	indent, rest := splitIndent(text)
	if match := keyPattern().FindStringSubmatch(rest); match != nil && isKeyWord(match[1]) {
		rest = match[1] + ": " + rest[len(match[0]):]
	}
	columns := utf8.RuneCountInString(indent) + strings.Count(indent, "\t") + strings.Count(indent, "\u3000")
	return strings.Repeat(" ", columns) + strings.TrimRightFunc(rest, unicode.IsSpace)
}

func splitIndent(text string) (indent, rest string) {
	rest = strings.TrimLeftFunc(text, unicode.IsSpace)
	return text[:len(text)-len(rest)], rest
}

func isKeyWord(word string) bool {
	return strings.EqualFold(word, versionKey) || slices.ContainsFunc(fields(), func(f field) bool {
		return strings.EqualFold(word, f.key) || strings.EqualFold(word, lastPart(f.key)) || strings.EqualFold(word, sectionOf(f.key))
	})
}

// parseYAML returns the one document in text, or nil when there is none.
func parseYAML(text string) (*yaml.Node, error) {
	var found *yaml.Node
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		var tree yaml.Node
		switch err := decoder.Decode(&tree); {
		case errors.Is(err, io.EOF):
			return found, nil
		case err != nil:
			return nil, syntaxError(text, err)
		case isNull(tree.Content[0]):
		case found != nil:
			return nil, phrase.Errorf("line %d: a second YAML document; remove the --- line", tree.Line)
		default:
			found = &tree
		}
	}
}

// syntaxError names the line at fault. The parser names none, or the start of the enclosing block, so this
// searches for the shortest run of lines that fails with the same cause.
func syntaxError(text string, err error) error {
	cause := func(err error) string { return err.Error()[strings.LastIndex(err.Error(), ": ")+1:] }
	lines := slices.Collect(strings.Lines(text))
	at := sort.Search(len(lines)-1, func(i int) bool {
		decoder := yaml.NewDecoder(strings.NewReader(strings.Join(lines[:i+1], "")))
		for {
			if failure := decoder.Decode(new(yaml.Node)); failure != nil {
				return failure.Error() == err.Error()
			}
		}
	})
	return explainBareURL(lines[:at+1], phrase.Errorf("line %d: not valid YAML: %s", at+1, strings.TrimSpace(cause(err))))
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
			return phrase.Errorf("line %d: version %v is from a newer Unstuck, and this one reads version %d; upgrade Unstuck",
				e.key.Line, version, fileVersion)
		}
		if version != fileVersion {
			return phrase.Errorf("line %d: version cannot be %s; allowed: %d", e.key.Line, quote(text), fileVersion)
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
			return s, phrase.Errorf("line %d: %s has another value on line %d; remove one of them", e.key.Line, f.key, first)
		}
		firstLine[f.key] = e.key.Line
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

// refusal names the line at fault, which among projects is that of the first wrong pair.
func (e entry) refusal(f field) *InvalidError {
	text, _ := e.text()
	line := e.key.Line
	if f.key == projectsKey {
		pairs, lines, _ := pairsOf(e.value)
		wrong := sort.Search(len(pairs), func(i int) bool { return !f.parse(new(Settings), joinRow(pairs[:i+1])) })
		if wrong < len(pairs) {
			text, line = pairs[wrong], lines[wrong]
		}
	}
	invalid := f.refuse(text)
	invalid.Line = line
	return invalid
}

// text returns the value as With takes it. If it has no such form, plain is false.
func (e entry) text() (text string, plain bool) {
	if strings.EqualFold(e.name, projectsKey) {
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
