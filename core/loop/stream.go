package loop

import "bytes"

// stream reads one channel byte by byte, so that how the text was cut into pieces cannot matter.
type stream struct {
	layout     layout
	repetition repetition
	markup     markup
	length     int
	unread     []byte
}

// Text shorter than this cannot be a loop. Most is, so reading it is put off.
const shortText = repeatLimit / proseWeight

// read reports whether the text has changed what is known of its repetition.
func (s *stream) read(text string) (changed bool) {
	if s.length += len(text); s.length < shortText {
		s.unread = append(s.unread, text...)
		return false
	}
	s.catchUp()
	return s.readNow(text)
}

func (s *stream) catchUp() {
	s.readNow(string(s.unread))
	s.unread = nil
}

func (s *stream) isBlank() bool { return !s.layout.written && len(bytes.TrimSpace(s.unread)) == 0 }

// isCall reports whether the whole text, which has ended, is a tool call in markup.
func (s *stream) isCall() bool {
	s.catchUp()
	return s.markup.isCall()
}

func (s *stream) readNow(text string) (changed bool) {
	for i := range len(text) {
		b := text[i]
		if b == '<' || b == '[' || s.markup.active() {
			s.markup.read(b, &s.layout)
		}
		changed = s.repetition.read(b, &s.layout) || changed
		s.layout.read(b)
	}
	return changed
}
