package loop

import (
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

const (
	// Arguments up to this length in one response are too short to have run away, and most never get longer.
	shortArguments = 4 << 10
	maxFields      = 100 // no tool takes more
	maxTail        = 64
)

var (
	// Fields that never carry data, a command's here-document aside.
	shortFields = []string{"command", "pattern", "query", "description", "justification", "url", "path", "file_path"}
	// Files that may rightly hold one line thousands of times.
	dataFiles = strings.Fields(".csv .tsv .json .jsonl .ndjson .yaml .yml .txt .log .dat .xml .html .svg .sql .in .out .golden")
)

// argumentStream reads the JSON of a response's calls as it streams, and passes on the text that it holds.
type argumentStream struct {
	layout     layout
	repetition repetition
	length     int
	changed    bool

	depth    int
	inString bool
	escape   []byte // being read, from its backslash on
	tail     []byte // the end of the latest string

	// Of the call being read.
	field     string // the latest at its top level; empty once a here-document has begun
	fields    int
	extension string // of the file that it names
}

func (s *argumentStream) read(text string) (changed bool) {
	s.changed = false
	for i := range len(text) {
		switch b := text[i]; {
		case !s.inString:
			s.readStructure(b)
			s.pass(b)
		case len(s.escape) > 0 || b == '\\':
			s.readEscape(b)
		case b == '"':
			s.endString()
			s.pass(b)
		default:
			s.readText(b)
		}
	}
	return s.changed
}

func (s *argumentStream) readStructure(b byte) {
	switch b {
	case '"':
		s.inString, s.tail = true, s.tail[:0]
	case ',':
		if s.depth == 1 {
			s.field = ""
		}
	case ':':
		if s.depth == 1 {
			s.field = string(s.tail)
			s.fields++
		}
	case '{', '[':
		s.depth++
	case '}', ']':
		if s.depth--; s.depth <= 0 {
			s.depth, s.field, s.fields, s.extension = 0, "", 0, ""
		}
	}
}

func (s *argumentStream) readEscape(b byte) {
	s.escape = append(s.escape, b)
	if len(s.escape) == 1 || s.escape[1] == 'u' && len(s.escape) < len(`\u0000`) {
		return
	}
	r, _, _, err := strconv.UnquoteChar(string(s.escape), '"')
	if s.escape = s.escape[:0]; err != nil { // "\/", or half an emoji
		r = rune(b)
	}
	var buffer [utf8.UTFMax]byte
	for _, b := range utf8.AppendRune(buffer[:0], r) {
		s.readText(b)
	}
}

func (s *argumentStream) readText(b byte) {
	if b == '<' && s.field == "command" && len(s.tail) > 0 && s.tail[len(s.tail)-1] == '<' {
		s.field = ""
	}
	if len(s.tail) == maxTail {
		s.tail = latest(s.tail, maxTail/4)
	}
	s.tail = append(s.tail, b)
	s.pass(b)
}

func (s *argumentStream) endString() {
	s.inString = false
	if roleOf([]byte(s.field)) == namesFile {
		s.extension = strings.ToLower(path.Ext(string(s.tail)))
	}
}

func (s *argumentStream) pass(b byte) {
	if s.length++; s.length > shortArguments {
		s.changed = s.repetition.read(b, s) || s.changed
		s.layout.read(b)
	}
}

// weigh allows more than for an answer, since a file may be as regular as it likes. Data never counts.
func (s *argumentStream) weigh(sentence *sentence, fullStop bool) int {
	weight := s.layout.weigh(sentence, fullStop)
	switch {
	case slices.Contains(shortFields, s.field), s.fields > maxFields, weight == proseWeight && fullStop:
		return codeWeight
	case slices.Contains(dataFiles, s.extension):
		return 0
	case s.extension != "" && sentence.letters > sentence.digits && sentence.commas < 2 && !s.layout.inTable(): // source code
		return codeWeight
	case weight != dataWeight:
		return dataWeight
	}
	return 0
}
