package loop

import (
	"cmp"
	"strings"

	"github.com/zeebo/xxh3"
)

// likeness is how a call differs from an earlier one that had the same result.
type likeness uint8

const (
	unlike     likeness = iota
	renamed             // only in numbers, some of them in the name of a file
	renumbered          // only in other numbers, such as an option's
	respaced            // only in the comments and spacing of the file that it writes
)

// A near copy follows its original this closely. In a longer cycle the numbers more likely name items of real work.
const maxCopyCycle = 4

// nearCopiesRule counts near copies of a call, with nothing new between them.
type nearCopiesRule struct {
	renumbered, counter, rewrites *tally
	learnt                        bool // something since the last rewrite
}

func (r *nearCopiesRule) seeNumbers(a *attempt, limit int) *tally {
	if a.effect == waits || a.seenAt == 0 && a.likeness == unlike {
		finish(&r.renumbered)
	}
	if a.effect == waits || a.likeness == respaced || !a.isVainCopy() {
		return nil
	}
	t := ongoing(&r.renumbered, NearCopies, a, a.shape)
	if a.mayBeBatch() {
		return t.addDoubt(a, leeway*limit)
	}
	return t.addSuspect(a, leeway*limit)
}

// seeCounter counts the calls of a cycle, of any length, that has a counter in the name of a file that it writes and
// is otherwise the same. It begins with the third pass: a second may be the same work for a new version.
func (r *nearCopiesRule) seeCounter(a *attempt, limit int) *tally {
	if a.effect == waits || a.passes == 0 && (a.effect != looks || a.informs()) {
		finish(&r.counter)
	}
	writesCopy := a.numbered.written() != 0 && a.seenAt == 0
	if a.effect == waits || a.passes < 2 || r.counter == nil && !writesCopy {
		return nil
	}
	t := ongoing(&r.counter, NearCopies, a, a.uncounted)
	// An answer that shows nothing of the file leaves open that each one differs, as samples do.
	if !a.fails() && (a.numbered.terse || a.isAcknowledged() || a.polls() || a.gestures() || a.repeatsOnPurpose()) {
		return t.addDoubt(a, 2*leeway*limit)
	}
	return t.addSuspect(a, leeway*limit)
}

// seeRewrites counts the writes of a whole file that leave its code as it was.
func (r *nearCopiesRule) seeRewrites(a *attempt, limit int) *tally {
	isCopy := a.code != 0 && (!a.changed || a.likeness == respaced && !r.learnt)
	r.learnt = a.code == 0 && (r.learnt || a.informs())
	if isCopy {
		return ongoing(&r.rewrites, NearCopies, a, a.code).addSuspect(a, 2*limit)
	}
	// A program that does something new may have changed the file.
	if a.writes() || a.effect == waits || a.effect == acts && a.seenAt == 0 || r.rewrites != nil && a.index-r.rewrites.last > staleAfter {
		finish(&r.rewrites)
	}
	return nil
}

// outline is what the near copies of a call share.
type outline struct {
	asked digest // its intent, in which they differ
	shape digest // its intent without numbers, and its answer
	names digest // of the files that it names
	code  digest // the file that it writes whole, without comments and spacing; otherwise 0
}

func outlineOf(a *attempt, args arguments) (o outline) {
	answer := a.answer
	if a.outcome == erred && brief(a.Output) != "" || a.outcome == failed && absence.in(brief(a.Output)) { // it names the number that it was asked for
		answer = mix(hash(a.Tool), withoutNumbers(a.Traits.Gist))
	}
	o.asked, o.names = a.intent, mix(args.file, a.script.names)
	o.shape = mix(mix(args.shape, args.commandShape), answer)
	if a.writes() && args.code != 0 {
		o.code = mix(mix(args.file, args.code), answer)
	}
	return o
}

// isVainCopy tells a near copy that got nowhere from one more item of a batch, which is only acknowledged.
func (a *attempt) isVainCopy() bool {
	switch a.likeness {
	case respaced:
		return true
	case renamed, renumbered:
		return a.fails() || a.outcome == succeeded && !a.isAcknowledged() && (a.writes() || !a.polls() && !a.gestures())
	}
	return false
}

// maxTerse is the longest answer that is taken for an acknowledgement, whatever it says.
const maxTerse = 24

var acknowledgements = words{
	"ok", "done", "success", "successful", "successfully", "succeeded", "passed", "complete", "completed", "finished",
	"created", "updated", "deleted", "saved", "sent", "added", "closed", "accepted", "applied", "processed", "converted", "written",
	"成功", "完成", "通过",
}

// isAcknowledged reports whether the answer only says that the call worked.
func (a *attempt) isAcknowledged() bool {
	if a.effect == looks && a.likeness == renumbered { // it asked about one thing, in another measure
		return false
	}
	return a.is(Editor) || len(a.Output) <= maxTerse || len(a.Output) < longAnswer && acknowledgements.in(a.Output)
}

// mayBeBatch reports whether a vain copy may yet be one of a list of items that all give the same answer at length.
func (a *attempt) mayBeBatch() bool {
	switch {
	case a.fails():
		return false
	case a.effect == looks:
		return a.likeness == renamed
	}
	return a.is(Service) || !a.writes() && acknowledgements.in(brief(a.Output))
}

// withoutNumbers digests a text as if it had no digits.
func withoutNumbers[Text string | []byte](text Text) digest {
	var buffer [512]byte
	var sum digest
	kept := buffer[:0]
	for i := range len(text) {
		if !isDigit(text[i]) {
			kept = append(kept, text[i])
		}
		if len(kept) == cap(kept) {
			sum, kept = xxh3.HashSeed(kept, sum), kept[:0]
		}
	}
	return xxh3.HashSeed(kept, sum)
}

// codeOf digests a file's text without its comments and spacing. It is 0 when nothing else is there.
func codeOf(text string) (sum digest) {
	closer := "" // of the comment that is open
	for line := range strings.Lines(text) {
		for field := range strings.FieldsSeq(line) {
			if closer == "" && (field == "#" || field == "--" || strings.HasPrefix(field, "//")) {
				break
			}
			if closer = cmp.Or(closer, closerOf(field)); closer == "" {
				sum = rollText(sum, field)
			} else if strings.HasSuffix(field, closer) {
				closer = ""
			}
		}
	}
	if closer != "" { // it was no comment
		return 0
	}
	return sum
}

// closerOf returns what ends the comment that a word begins, if it begins one.
func closerOf(word string) string {
	switch {
	case strings.HasPrefix(word, "/*"):
		return "*/"
	case strings.HasPrefix(word, "<!--"):
		return "-->"
	}
	return ""
}
