package words

import (
	"errors"
	"fmt"
	"strings"
)

// Message is an id with its values, to be worded once the language is known. As an error it speaks English.
// It survives JSON, and is stored, so its fields keep their names.
type Message struct {
	ID     string   `json:"id,omitempty"`
	Words  []string `json:"words,omitempty"` // in place of an id: text that is not ours, before, between and after the values
	Values []Value  `json:"values,omitempty"`
}

// Value is what fills one place in a Message.
type Value struct {
	Name string `json:"name,omitempty"`
	Message
	err error // what it was made from, until it leaves this process
}

// Error returns the message with this id as an error, filled from alternating names and values. It wraps each value
// that is an error.
func Error(id string, namesAndValues ...any) error {
	m := &Message{ID: id}
	for i := 0; i+1 < len(namesAndValues); i += 2 {
		m.Values = append(m.Values, newValue(fmt.Sprint(namesAndValues[i]), namesAndValues[i+1]))
	}
	return m
}

func newValue(name string, value any) Value {
	if err, ok := value.(error); ok {
		return Value{Name: name, Message: *Of(err), err: err}
	}
	return Value{Name: name, Message: Message{Words: []string{fmt.Sprint(value)}}}
}

// Of returns any error as a Message, which keeps the messages that the error wraps and quotes. Nil gives nil.
func Of(err error) *Message {
	if m, ok := err.(*Message); ok || err == nil { //nolint:errorlint // a wrapper has words of its own
		return m
	}
	m, rest := new(Message), err.Error()
	for _, inner := range wrapped(err) {
		if before, after, found := strings.Cut(rest, inner.Error()); found {
			m.Words, m.Values, rest = append(m.Words, before), append(m.Values, newValue("", inner)), after
		}
	}
	m.Words = append(m.Words, rest)
	return m
}

func wrapped(err error) []error {
	if several, ok := err.(interface{ Unwrap() []error }); ok {
		return several.Unwrap()
	}
	if one := errors.Unwrap(err); one != nil {
		return []error{one}
	}
	return nil
}

func (m *Message) Error() string { return English.Explain(m) }

func (m *Message) Unwrap() (inner []error) {
	for _, value := range m.Values {
		if value.err == nil {
			value.err = &value.Message
		}
		inner = append(inner, value.err)
	}
	return inner
}

// Is goes by the id, which is all that is left of an error that has come from another process.
func (m *Message) Is(target error) bool {
	other, ok := target.(*Message)
	return ok && m.ID != "" && m.ID == other.ID
}

// Map returns a copy with every text changed that is not the catalog's.
func (m *Message) Map(change func(string) string) *Message {
	changed := &Message{ID: m.ID}
	for _, words := range m.Words {
		changed.Words = append(changed.Words, change(words))
	}
	for _, value := range m.Values {
		changed.Values = append(changed.Values, Value{Name: value.Name, Message: *value.Map(change)})
	}
	return changed
}
