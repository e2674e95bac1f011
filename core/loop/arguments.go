package loop

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/zeebo/xxh3"
)

const (
	maxNesting = 200      // deeper arguments are compared as text
	maxCommand = 64 << 10 // a longer command is not read: it carries a file
	maxPath    = 4 << 10
)

var errTooDeep = errors.New("arguments nest too deep")

// arguments is what the rules need of a call's arguments.
type arguments struct {
	exact       digest // equal for equal JSON values, however they were written
	rest        digest // of all but the fields below, justification and timeouts
	description digest
	commandSum  digest
	command     string // empty when longer than maxCommand
	wait        bool

	shape, commandShape digest // rest and commandSum, without their numbers
	file                digest // the path that it names
	code                digest // of the whole file that it carries, by codeOf

	path       string // the text of file; empty when longer than maxPath
	besideFile digest // rest without file
	holdsFile  bool
}

// role is what a top-level field means to the wider rules.
type role uint8

const (
	payload role = iota
	namesFile
	holdsFile
	ignored
	describes
	commands
	asksToWait
)

func roleOf(name []byte) role {
	switch string(name) {
	case "description":
		return describes
	case "justification":
		return ignored
	case "command":
		return commands
	case "file_path", "path":
		return namesFile
	case "content", "file_text":
		return holdsFile
	case "wait":
		return asksToWait
	}
	if bytes.Contains(name, []byte("timeout")) || bytes.Contains(name, []byte("Timeout")) {
		return ignored
	}
	return payload
}

type member struct {
	name, value digest
	shape       digest // of a top-level value
	order       int32
	role        role
}

// argumentReader digests JSON as JavaScript reads it, since a live call has been through JSON.parse and a
// logged one has not: key order, spacing, escapes and the spelling of a number do not count, and the last of
// two equal keys wins.
type argumentReader struct {
	decoder jsontext.Decoder
	members []member // of every object that is open
	text    []byte   // the last string read
	found   arguments
}

var argumentReaders = sync.Pool{New: func() any { return new(argumentReader) }}

func parseArguments(text string) arguments {
	if strings.TrimSpace(text) == "" {
		text = "{}"
	}
	r := argumentReaders.Get().(*argumentReader)
	if len(text) <= maxCommand { // a reader that has grown large is left to the collector
		defer argumentReaders.Put(r)
	}
	r.members, r.found = r.members[:0], arguments{}
	r.decoder.Reset(bytes.NewBufferString(text), jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	isObject := r.decoder.PeekKind() == '{'
	sum, err := r.value()
	if err != nil || !r.atEnd() {
		sum, isObject = hash(text), false
	}
	if !isObject {
		return arguments{exact: sum, rest: sum, shape: sum}
	}
	r.found.exact = sum
	return r.found
}

func (r *argumentReader) atEnd() bool {
	_, err := r.decoder.ReadToken()
	return errors.Is(err, io.EOF)
}

func (r *argumentReader) value() (digest, error) {
	kind := r.decoder.PeekKind()
	if kind == '{' || kind == '[' {
		if _, err := r.decoder.ReadToken(); err != nil {
			return 0, err
		}
		if r.decoder.StackDepth() > maxNesting {
			return 0, errTooDeep
		}
		if kind == '{' {
			return r.object()
		}
		return r.array()
	}
	raw, err := r.decoder.ReadValue()
	if err != nil {
		return 0, err
	}
	switch kind {
	case '"':
		// An error tells that U+FFFD was put in. JavaScript does so for bad bytes, but keeps half a surrogate pair.
		if r.text, err = jsontext.AppendUnquote(r.text[:0], raw); err != nil && utf8.Valid(raw) {
			return xxh3.Hash(raw), nil
		}
		return xxh3.Hash(r.text), nil
	case '0':
		number, _ := strconv.ParseFloat(string(raw), 64)
		if math.IsInf(number, 0) {
			return 'n', nil // JSON.stringify writes null
		}
		if number == 0 {
			return '0', nil // also -0
		}
		return math.Float64bits(number), nil
	}
	return digest(kind), nil
}

func (r *argumentReader) array() (digest, error) {
	sum := digest('[')
	for r.decoder.PeekKind() != ']' {
		item, err := r.value()
		if err != nil {
			return 0, err
		}
		sum = mix(sum, item)
	}
	_, err := r.decoder.ReadToken()
	return mix(sum, ']'), err
}

func (r *argumentReader) object() (digest, error) {
	start, top := len(r.members), r.decoder.StackDepth() == 1
	for r.decoder.PeekKind() != '}' {
		m, err := r.member(top)
		if err != nil {
			return 0, err
		}
		m.order = int32(len(r.members))
		r.members = append(r.members, m)
	}
	members := r.members[start:]
	r.members = r.members[:start]
	slices.SortFunc(members, func(a, b member) int {
		if a.name == b.name {
			return cmp.Compare(a.order, b.order)
		}
		return cmp.Compare(a.name, b.name)
	})
	sum := digest('{')
	for i, m := range members {
		if i+1 < len(members) && members[i+1].name == m.name {
			continue
		}
		sum = mix(sum, mix(m.name, m.value))
		if top {
			r.found.take(m)
		}
	}
	_, err := r.decoder.ReadToken()
	return mix(sum, '}'), err
}

func (r *argumentReader) member(top bool) (m member, err error) {
	if m.name, err = r.value(); err != nil {
		return m, err
	}
	if top {
		m.role = roleOf(r.text)
	}
	kind := r.decoder.PeekKind()
	isString := kind == '"'
	if m.value, err = r.value(); err != nil || !top {
		return m, err
	}
	switch m.shape = m.value; {
	case kind == '0':
		m.shape = '0'
	case isString && len(r.text) <= maxCommand:
		m.shape = withoutNumbers(r.text)
	}
	if m.role == holdsFile && isString && len(r.text) <= maxCommand {
		r.found.code = codeOf(string(r.text))
	}
	if m.role == namesFile && isString && len(r.text) <= maxPath {
		r.found.path = string(r.text)
	}
	if m.role == commands {
		r.found.command = ""
		if isString && len(r.text) <= maxCommand {
			r.found.command = string(r.text)
		}
	}
	return m, err
}

func (a *arguments) take(m member) {
	switch m.role {
	case describes:
		a.description = m.value
	case commands:
		a.commandSum, a.commandShape = m.value, m.shape
	case asksToWait:
		a.wait = m.value != 'f' && m.value != 'n' && m.value != '0'
	case namesFile:
		a.file = m.value
		fallthrough
	case payload, holdsFile:
		a.rest, a.shape = mix(a.rest, mix(m.name, m.value)), mix(a.shape, mix(m.name, m.shape))
	case ignored:
	}
	if m.role == payload || m.role == holdsFile {
		a.besideFile, a.holdsFile = mix(a.besideFile, mix(m.name, m.value)), a.holdsFile || m.role == holdsFile
	}
}
