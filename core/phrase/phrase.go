// Package phrase lets an error be worded in another language. An error's catalog key is its English text with
// %s in place of each value and each wrapped error, so the code keeps its plain words. An error with no values
// but the errors that it wraps needs nothing from here; any other is made with Errorf.
package phrase

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"unstuck/core/words"
)

// Phrase is an error's text, taken apart. It survives JSON.
type Phrase struct {
	Words  []string `json:"words"` // what stands before, between and after the values
	Values []Phrase `json:"values,omitempty"`

	Message *words.Message `json:"message,omitempty"` // in place of both
}

var verb = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`%[dqsvw]`) })

type formatted struct {
	error
	format string
	values []any
}

// Errorf is fmt.Errorf for the verbs %d, %q, %s, %v and %w, and remembers which parts are values.
func Errorf(format string, values ...any) error {
	return &formatted{fmt.Errorf(format, values...), format, values}
}

func (f *formatted) Unwrap() error { return f.error }

func (f *formatted) Phrase() Phrase {
	p := Phrase{Words: verb().Split(f.format, -1)}
	for i, v := range verb().FindAllString(f.format, len(f.values)) {
		if wrapped, ok := f.values[i].(error); ok {
			p.Values = append(p.Values, Of(wrapped))
		} else {
			p.Values = append(p.Values, Phrase{Words: []string{fmt.Sprintf(v, f.values[i])}})
		}
	}
	return p
}

// Of takes an error apart. One with a Phrase method does that itself.
func Of(err error) Phrase {
	if m, ok := err.(*words.Message); ok {
		return Phrase{Message: m}
	}
	if own, ok := err.(interface{ Phrase() Phrase }); ok {
		return own.Phrase()
	}
	var p Phrase
	rest := err.Error()
	for _, wrapped := range unwrap(err) {
		if before, after, found := strings.Cut(rest, wrapped.Error()); found {
			p.Words, p.Values, rest = append(p.Words, before), append(p.Values, Of(wrapped)), after
		}
	}
	p.Words = append(p.Words, rest)
	return p
}

func unwrap(err error) []error {
	if several, ok := err.(interface{ Unwrap() []error }); ok {
		return several.Unwrap()
	}
	if one := errors.Unwrap(err); one != nil {
		return []error{one}
	}
	return nil
}

// Catalog is the messages of one language. It gives back a key that it does not know.
type Catalog interface {
	T(key string, namesAndValues ...any) string
}

// In words the phrase from a catalog. What that lacks, such as the system's own words, stays as it is.
func (p Phrase) In(catalog Catalog) string {
	if p.Message != nil {
		return catalog.T("error.itself", "Cause", p.Message)
	}
	key := strings.Join(p.Words, "%s")
	inner := func(value Phrase) string { return value.In(catalog) }
	if format := catalog.T(key); format != key {
		values := make([]any, len(p.Values))
		for i, value := range p.Values {
			values[i] = inner(value)
		}
		return fmt.Sprintf(format, values...)
	}
	return p.join(inner)
}

func (p Phrase) join(word func(Phrase) string) string {
	var text strings.Builder
	for i, piece := range p.Words {
		text.WriteString(piece)
		if i < len(p.Values) {
			text.WriteString(word(p.Values[i]))
		}
	}
	return text.String()
}

// Map returns a copy with every piece of its text changed.
func (p Phrase) Map(change func(string) string) (changed Phrase) {
	if p.Message != nil {
		return Phrase{Message: p.Message.Map(change)}
	}
	for _, words := range p.Words {
		changed.Words = append(changed.Words, change(words))
	}
	for _, value := range p.Values {
		changed.Values = append(changed.Values, value.Map(change))
	}
	return changed
}

// Phrase returns p, so that Of keeps it whole.
func (p Phrase) Phrase() Phrase { return p }

func (p Phrase) Error() string {
	if p.Message != nil {
		return p.Message.Error()
	}
	return p.join(Phrase.Error)
}

// Is goes by the text, which is all that is left of an error that has come from another process.
func (p Phrase) Is(target error) bool {
	if p.Message != nil {
		return errors.Is(p.Message, target)
	}
	for _, value := range p.Values {
		if value.Is(target) {
			return true
		}
	}
	return p.Error() == target.Error()
}
