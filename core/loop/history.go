package loop

import (
	"iter"
	"strings"
)

const remembered = 128 // how many calls back a repeat is recognised

// history answers the question behind the wider rules: has anything changed since the agent last tried this?
type history struct {
	calls        int
	recent       [remembered]pastCall  // by index
	outlines     [maxCopyCycle]outline // by index
	files        editedFiles
	linesWritten int // in the arguments of all its edits
	lastChange   digest
	lastFolder   digest

	// Indexes of the last call that changed a file, and that waited.
	lastWrite, lastWait int
}

type pastCall struct {
	key, answer digest
	repeat      bool

	uncounted digest
	passes    int
	wrote     digest // the name of a numbered file
}

// backward yields the calls that are remembered, the latest first.
func (h *history) backward() iter.Seq[*pastCall] {
	return func(yield func(*pastCall) bool) {
		for i := h.calls; i > 0 && i > h.calls-remembered; i-- {
			if !yield(&h.recent[i%remembered]) {
				return
			}
		}
	}
}

// record numbers an attempt, and sets what it has to do with earlier ones.
func (h *history) record(a *attempt) {
	a.uncounted = h.uncounted(a)
	for past := range h.backward() {
		if past.uncounted == a.uncounted {
			a.passes = past.passes + 1
			break
		}
	}
	h.calls++
	a.index = h.calls
	h.compare(a)
	h.recent[a.index%remembered] = pastCall{a.key, a.answer, a.seenAt > 0, a.uncounted, a.passes, a.numbered.written()}
	h.outlines[a.index%maxCopyCycle] = a.outline

	switch {
	case a.effect == looks:
	case a.effect == waits:
		a.changed, h.lastWait = true, a.index
	case a.outcome == failed: // "edit && test" fails, and has still made its edit
		a.changed = a.seenAt == 0
	default: // doing the last thing over, with the same result, leaves the world as it was
		a.changed = a.key != h.lastChange || a.effect == steps
		h.lastChange = a.key
	}
	if a.changed && a.writes() {
		h.lastWrite = a.index
		h.files.add(a)
		h.linesWritten += strings.Count(a.Arguments, `\n`)
	}
	h.files.noteRuns(a)
	// A persistent shell runs the next command wherever this one left it.
	if folder := a.script.folder; folder != 0 && folder != h.lastFolder && a.outcome == succeeded {
		a.changed, h.lastFolder = true, folder
	}
}

// compare looks for the latest calls that are like this one.
func (h *history) compare(a *attempt) {
	for i := a.index - 1; i > 0 && i >= a.index-remembered; i-- {
		past, outline := &h.recent[i%remembered], &h.outlines[i%maxCopyCycle]
		if past.answer == a.answer {
			a.answeredAt = max(a.answeredAt, i)
		}
		switch {
		case past.key == a.key:
			a.seenAt = i
			return
		case a.index-i > maxCopyCycle, outline.asked == a.intent:
		case a.code != 0 && outline.code == a.code:
			a.likeness = respaced
		case outline.shape == a.shape && outline.names == a.names:
			a.likeness = max(a.likeness, renumbered)
		case outline.shape == a.shape:
			a.likeness = max(a.likeness, renamed)
		}
	}
}

// repeatsSince adds the calls from an index on that repeated an earlier one to a pattern.
func (h *history) repeatsSince(first int, p *pattern) {
	for i := max(first, h.calls-remembered+1, 1); i <= h.calls; i++ {
		if past := h.recent[i%remembered]; past.repeat {
			p.add(past.key)
		} else if past.passes > 0 {
			p.add(past.uncounted)
		}
	}
}
