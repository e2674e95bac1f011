// Package words has every text that a person sees, by message id, in English and Simplified Chinese.
//
// The texts are in messages/TOPIC.LANGUAGE.yaml. {{.Name}} stands for a value, and a text that depends on the value
// Count has the forms "one" and "other".
package words

import (
	"cmp"
	"embed"
	"io/fs"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

// Language picks the texts. Any value but Chinese gives English.
type Language string

// The languages, as the setting and HTML name them.
const (
	English Language = "en"
	Chinese Language = "zh-CN"
)

//go:embed messages/*.yaml
var files embed.FS

// A language takes no memory until it is used.
var (
	english = sync.OnceValue(English.load)
	chinese = sync.OnceValue(Chinese.load)
)

type forms struct{ One, Other string }

func (f *forms) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		return node.Decode(&f.Other)
	}
	type plain forms
	return node.Decode((*plain)(f))
}

func (l Language) load() (catalog map[string]forms) {
	names, _ := fs.Glob(files, "messages/*."+string(l)+".yaml")
	for _, name := range names {
		data, _ := files.ReadFile(name)
		if err := yaml.Unmarshal(data, &catalog); err != nil {
			panic(err) // embedded, and loaded by the tests
		}
	}
	return catalog
}

func (l Language) catalog() map[string]forms {
	if l == Chinese {
		return chinese()
	}
	return english()
}

// T returns the message with this id as plain text, filled from alternating names and values. A value that is an
// error is worded in the same language. An unknown id comes back as it is.
func (l Language) T(id string, namesAndValues ...any) string {
	return l.Explain(Error(id, namesAndValues...))
}

// Has reports whether there is a message with this id.
func (l Language) Has(id string) bool { return l.catalog()[id].Other != "" }

// Explain words an error. What is not a message in it, such as the system's own words, stays as it is.
func (l Language) Explain(err error) string {
	m := Of(err)
	if m.ID == "" {
		return l.join(m)
	}
	return l.fill(l.catalog()[m.ID], m)
}

func (l Language) join(m *Message) string {
	var text strings.Builder
	for i, words := range m.Words {
		text.WriteString(words)
		if i < len(m.Values) {
			text.WriteString(l.Explain(&m.Values[i].Message))
		}
	}
	return text.String()
}

// fill makes one pass, so that a value which looks like a placeholder stays text.
func (l Language) fill(f forms, m *Message) string {
	template := cmp.Or(f.Other, m.ID)
	var pairs []string
	for _, value := range m.Values {
		text := l.Explain(&value.Message)
		if value.Name == "Count" && text == "1" {
			template = cmp.Or(f.One, template)
		}
		pairs = append(pairs, "{{."+value.Name+"}}", text)
	}
	if pairs == nil {
		return template
	}
	return strings.NewReplacer(pairs...).Replace(template)
}
