package loop

import "slices"

const (
	maxRepeats = 500 // calls that one fold takes out
	// A call is spare only this near to the one that it repeats. One further back may have been compacted away.
	nearby = 32
)

// spareSteps remembers what the latest calls brought the model, to tell which steps it can do without.
type spareSteps struct {
	calls []loggedCall // oldest first

	// The latest response, and whether it said too little to be kept for its prose.
	step, seq  int
	saidLittle bool
}

type loggedCall struct {
	step, seq int
	fact      digest
	spare     bool
}

// begin takes a step whose response has ended, and whose calls are still to come.
func (s *spareSteps) begin(step, seq int, saidLittle bool) {
	s.step, s.seq, s.saidLittle = step, seq, saidLittle
}

func (s *spareSteps) see(a *attempt, spare bool) {
	call := loggedCall{a.step, s.seq, a.fact(), spare && s.saidLittle && a.step == s.step}
	s.calls = append(latest(s.calls, maxRepeats+nearby-1), call)
}

// fact is equal for calls that tell the model the same. Unlike the rules, it ignores nothing in the output.
func (a *attempt) fact() digest {
	asked := a.intent
	switch {
	case a.outcome == erred, a.doesNothing(): // it did nothing, whatever it was asked
		asked = a.answer
	case a.outcome == failed, a.effect == looks:
		asked = a.shape
	}
	if a.Nested { // only its program has seen the output
		asked++
	}
	return mix(asked, a.output)
}

// isSpare reports whether the call is, to the rules, a repeat of a recent one.
func (h *history) isSpare(a *attempt) bool {
	editedLately := h.lastWrite > 0 && a.index-h.lastWrite < maxCopyCycle // perhaps since the call that it copies
	switch {
	case a.index == h.lastWrite:
		return false
	case a.isVainCopy() && !a.mayBeBatch() && !editedLately:
		return true
	case a.outcome == erred, a.doesNothing():
		return a.isNear(a.answeredAt)
	}
	// After an edit, the same result tells that the edit made no difference.
	return a.isNear(a.seenAt) && a.seenAt >= h.lastWrite
}

func (a *attempt) isNear(index int) bool { return index > 0 && a.index-index <= nearby }

// Repeats names the steps of the latest loop of calls that can be taken out of the model's context. They brought no
// change or prose, each of their results stays there byte for byte, and the latest state is still last without them.
// It gives the Seq of each step's Response, oldest first, from among the latest 500 calls.
func (w *Watcher) Repeats() []int {
	if w.episode.number == 0 {
		return nil
	}
	kept, first := w.spare.calls, w.episode.firstStep
	if len(kept) > maxRepeats {
		first = max(first, kept[len(kept)-maxRepeats-1].step+1)
	}
	var seqs []int
	order := orderOfLastCopies(kept)
	for _, call := range w.spare.calls {
		if call.step < first || call.step > w.episode.lastStep {
			continue
		}
		first = call.step + 1
		if slices.ContainsFunc(kept, func(c loggedCall) bool { return c.step == call.step && !c.spare }) {
			continue
		}
		rest := slices.DeleteFunc(slices.Clone(kept), func(c loggedCall) bool { return c.step == call.step })
		if orderOfLastCopies(rest) == order {
			kept, seqs = rest, append(seqs, call.seq)
		}
	}
	return seqs
}

// orderOfLastCopies digests which facts the calls hold, and in what order each came for the last time.
func orderOfLastCopies(calls []loggedCall) (order digest) {
	seen := map[digest]bool{}
	for _, call := range slices.Backward(calls) {
		if !seen[call.fact] {
			seen[call.fact], order = true, mix(order, call.fact)
		}
	}
	return order
}
