package loop

import "slices"

// shiftSlack is how many lines further down than its edits explain a failure may come, and still be the same.
const shiftSlack = 8

// futileEditsRule follows a failure that comes back after every edit. The other rules take an edit as a reason to
// try again; this one asks how often that has been in vain.
type futileEditsRule struct {
	open []*futileTries
}

// futileTries counts the tries that met one symptom.
type futileTries struct {
	*tally
	symptom      symptom // as of the latest try
	linesWritten int     // likewise
}

func (r *futileEditsRule) see(a *attempt, h *history, limit int) *tally {
	if slices.ContainsFunc(r.open, func(t *futileTries) bool { return t.isMendedBy(a, h) }) {
		for _, t := range r.open { // the edits were about that check, and not in vain
			t.suspect = 0
		}
	}
	r.open = slices.DeleteFunc(r.open, func(t *futileTries) bool {
		t.ended = a.index-t.last > staleAfter || t.hasMoved(a, h)
		return t.ended
	})
	if !a.showsFailure() {
		return nil
	}
	i := slices.IndexFunc(r.open, func(t *futileTries) bool { return t.mark == a.symptom.key })
	if i < 0 {
		t := &futileTries{newTally(FutileEdits, a, 0), a.symptom, h.linesWritten}
		t.mark, t.suspect, r.open = a.symptom.key, 1, append(r.open, t)
		t.add(a)
		return t.tally
	}
	if t := r.open[i]; h.lastWrite > t.last {
		return t.addTry(a, h, limit)
	}
	return nil
}

// isMendedBy reports whether the call runs the same check after an edit, and it passes. A probe is no check.
func (t *futileTries) isMendedBy(a *attempt, h *history) bool {
	return t.symptom.check == a.intent && !a.showsFailure() && h.lastWrite > t.last && a.script.unknowns > 0 && !h.files.isProbe(a)
}

// hasMoved reports whether the call runs the same check, to another end. A like failure further down than the edits
// can have pushed it is the next of its kind.
func (t *futileTries) hasMoved(a *attempt, h *history) bool {
	if t.symptom.check != a.intent && t.symptom.check != a.closing {
		return false
	}
	return t.symptom.text != a.symptom.text || a.symptom.line-t.symptom.line > h.linesWritten-t.linesWritten+shiftSlack
}

func (t *futileTries) addTry(a *attempt, h *history, limit int) *tally {
	pauseAt := max(2*limit, limit+3)
	if !a.fails() && !a.mayLoseExitCode() { // tests that pass may log a traceback too
		pauseAt = 4 * limit
	}
	// Edits that move from file to file, or fill a wait, may not be about this failure at all.
	switch reworked, movedOn := h.files.since(t.last); {
	case movedOn:
		t.suspect = 1
	case reworked && h.lastWait <= t.last && t.step != a.step && !a.isMute():
		t.suspect++
		t.found = t.found || t.suspect >= pauseAt-responsesToHeed
		t.severe = t.severe || t.suspect >= pauseAt
	}
	t.symptom, t.linesWritten = a.symptom, h.linesWritten
	return t.addDoubt(a, 4*limit)
}
