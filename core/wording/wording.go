// Package wording words a trouble for people, the same in the tray, on the page, in a push and on the command line.
//
// Its English is in english.yaml, because core reads nothing from assets. A catalog gives other languages, under
// the same ids. A new rule, reason, cause or kind of alert needs only its message.
package wording

import (
	_ "embed"
	"fmt"
	"strconv"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"unstuck/core/phrase"
)

//go:embed english.yaml
var englishFile []byte

var english = sync.OnceValue(func() (messages map[string]string) {
	if err := yaml.Unmarshal(englishFile, &messages); err != nil {
		panic(err) // embedded, and loaded by the tests
	}
	return messages
})

// Voice is how one view speaks.
type Voice struct {
	Catalog phrase.Catalog      // nil for English
	Name    func(string) string // makes harmless a name that a user, model, tool or provider chose
	Tool    func(string) string // the same for a tool's name, if the view sets that apart
	Capital bool                // its texts stand alone, and not inside a sentence
}

// Plain is the voice of the command line and the log.
func Plain() Voice {
	return Voice{
		Name: func(name string) string { quoted := strconv.Quote(name); return quoted[1 : len(quoted)-1] },
		Tool: func(name string) string { return "tool " + strconv.Quote(name) },
	}
}

// Say returns the message for one of a group's keys, such as "stop" and "unfinished", filled from alternating names
// and values. A key that has no message, as one from a later version, is given as it is.
func (v Voice) Say(group, key string, namesAndValues ...any) string {
	if text := v.message(group+"."+key, namesAndValues...); text != "" {
		return text
	}
	return v.Name(key)
}

// message is empty for an unknown id.
func (v Voice) message(id string, namesAndValues ...any) string {
	if v.Catalog != nil {
		if text := v.Catalog.T(id, namesAndValues...); text != id {
			return text
		}
	}
	text := english()[id]
	if v.Capital && text != "" { // before it is filled, so that a name keeps its spelling
		text = strings.ToUpper(text[:1]) + text[1:]
	}
	var pairs []string
	for i := 0; i+1 < len(namesAndValues); i += 2 {
		pairs = append(pairs, fmt.Sprintf("{{.%s}}", namesAndValues[i]), fmt.Sprint(namesAndValues[i+1]))
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

// Inside returns the voice for a text that goes into another.
func (v Voice) Inside() Voice {
	v.Capital = false
	return v
}
