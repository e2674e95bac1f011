package loop

const (
	// An answer is new prose with this many words that the agent has not used before, or with longProse words
	// of any kind, unless it is a copy or an excuse. In Chinese, each character makes half a word with the one before.
	manyNewWords = 20
	longProse    = 120
	// A short one is new when most of its words are, and at least this many.
	fewNewWords = 4

	maxOpening     = 600 // bytes of an answer that are searched for an excuse
	passageSample  = 8   // one passage in so many is remembered, and the same ones in every answer
	vocabularyBits = 1 << 15
)

// What an agent says when it has nothing to do.
var excuses = words{
	"wait", "waiting", "awaiting", "blocked", "blocker", "stuck", "cannot", "can't", "can’t", "unable", "nothing", "still",
	"no change", "no changes", "no update", "no updates", "no news", "no new", "no further", "no progress", "no action", "not yet",
	"unchanged", "already", "standing by", "holding", "on hold", "idle", "pending", "same as", "as before", "check back",
	"等待", "等候", "仍然", "仍在", "依然", "还是", "还在", "无法", "不能", "阻塞", "卡住", "暂无", "尚未", "没有变化", "没有新", "无事", "待命",
}

// wording is what an agent has written.
type wording struct {
	words    vocabulary // and whole answers
	passages vocabulary
}

// vocabulary is a set of digests. It may take a new one for known, but never
// the other way, until it is too full and starts again.
type vocabulary struct {
	bits *[vocabularyBits / 64]uint64
	used int
}

// learn reports whether the word is new.
func (v *vocabulary) learn(word digest) bool {
	if v.bits == nil || v.used == vocabularyBits/8 {
		*v = vocabulary{bits: new([vocabularyBits / 64]uint64)}
	}
	bit := mix(word, 0) % vocabularyBits
	cell, mask := &v.bits[bit/64], uint64(1)<<(bit%64)
	if *cell&mask != 0 {
		return false
	}
	*cell |= mask
	v.used++
	return true
}

// prose measures how much of one answer is new.
type prose struct {
	word, whole       digest // whole leaves out numbers
	isCharacter       bool   // the word is one character of a script without spaces
	before            digest // the character before it, if there is one
	halves, newHalves int    // of words
	opening           []byte

	passage               digest // of the latest eight words
	passages, newPassages int    // of those that were sampled
}

func (p *prose) read(text string, known *wording) {
	p.opening = append(p.opening, text[:min(len(text), maxOpening-len(p.opening))]...)
	for i := range len(text) {
		b := text[i]
		separates := b < 0x80 && !isLetter(b) && !isDigit(b)
		if separates || b >= 0xe2 || b < 0x80 && p.isCharacter { // from there on lie the scripts without spaces
			p.endWord(known)
			p.isCharacter = b >= 0xe2
		}
		if separates {
			continue
		}
		if isLetter(b) {
			b |= 0x20
		}
		if p.word = roll(p.word, b); !isDigit(b) {
			p.whole = roll(p.whole, b)
		}
	}
}

func (p *prose) endWord(known *wording) {
	if p.word == 0 {
		return
	}
	word, halves := p.word, 2
	if p.isCharacter { // there are too few characters for new ones to keep coming
		word, halves, p.before = mix(p.before, p.word), 1, p.word
	}
	if p.halves += halves; known.words.learn(word) {
		p.newHalves += halves
	}
	p.word, p.passage = 0, p.passage<<8+word
	if mix(p.passage, 1)%passageSample == 0 {
		if p.passages++; known.passages.learn(p.passage) {
			p.newPassages++
		}
	}
}

// startsOver reports whether more than four fifths of the answer have been said before, word for word.
func (p *prose) startsOver() bool { return 5*p.newPassages < p.passages }

// novelty is how much an answer brought.
type novelty uint8

const (
	stale       novelty = iota // nothing, a copy or an excuse
	doubtful                   // little, which may be all that was asked for
	short                      // a few new words
	substantial                // a good deal
)

func (p *prose) end(known *wording) novelty {
	p.endWord(known)
	if p.halves == 0 {
		return stale
	}
	words, newWords, isCopy := p.halves/2, p.newHalves/2, !known.words.learn(p.whole)
	switch {
	case newWords >= manyNewWords:
		return substantial
	case excuses.in(string(p.opening)), isCopy && newWords <= 1: // one new word may be the number of the round
		return stale
	case words >= longProse && !isCopy:
		return substantial
	case newWords >= fewNewWords && 2*newWords > words:
		return short
	}
	return doubtful
}
