// Package prose tells an answer that stops short of its work from one that really ends.
//
// In doubt an answer has ended, since going on would act without the person's consent. So only a few forms count
// as an announcement, and a question or a hand-over anywhere in the answer overrules them.
package prose

import (
	"bytes"
	"strings"
)

// maxAnswer is the longest answer that can be unfinished. Reading one takes about a millisecond for each KB, and
// DSH waits meanwhile.
const maxAnswer = 128 << 10

// Answer gathers the text of one response as it streams, and reads it only when asked. Its zero value is an empty answer.
type Answer struct {
	text    []byte // nil once it is too long
	tooLong bool
}

// Add appends a piece, which may end in the middle of a character.
func (a *Answer) Add(delta string) {
	if a.tooLong || len(a.text)+len(delta) > maxAnswer {
		*a = Answer{tooLong: true}
		return
	}
	a.text = append(a.text, delta...)
}

// IsBlank reports whether the answer is empty or only white space.
func (a *Answer) IsBlank() bool { return !a.tooLong && len(bytes.TrimSpace(a.text)) == 0 }

// EndsInCallTags reports whether the answer ends in the tags of a tool call, outside a code block.
func (a *Answer) EndsInCallTags() bool {
	if !bytes.HasSuffix(bytes.TrimSpace(a.text), []byte(">")) {
		return false
	}
	text := prose(string(a.text))
	return callTag().MatchString(text[strings.LastIndexByte(text, '\n')+1:])
}

// Announces reports whether the answer ends by announcing the model's own immediate next action, in English or
// Chinese, and nowhere asks or hands over to the person.
func (a *Answer) Announces() bool {
	text := prose(string(a.text))
	return endsInAnnouncement(text) && !handsOver(text)
}
