package loop

// resultsPerAdvance is how many results never seen before count as much as one change.
const resultsPerAdvance = 3

// alters reports whether the call changed a file in a way that the agent has not tried before.
func (a *attempt) alters() bool {
	return a.writes() && a.outcome == succeeded && a.seenAt == 0 && a.likeness != respaced
}

// informs reports whether the call told the agent something that it has not been told before.
func (a *attempt) informs() bool {
	talksToItself := a.is(Bookkeeping) || a.is(Shell) && a.outcome == succeeded && a.script.trivial()
	return a.answeredAt == 0 && !talksToItself && !a.isVainCopy()
}

// followFutileEdits notes for how long the failure of a futile-edits loop keeps coming. Until it stops, more
// edits are no progress, also after Recount.
func (w *Watcher) followFutileEdits(a *attempt, found []*tally) {
	for _, t := range found {
		if t.rule == FutileEdits {
			w.futile = pattern{t.mark}
		}
	}
	if w.futile.has(a.symptom.key) {
		w.futileAt = a.index
	}
}

// credit counts a call that is no part of a loop toward Advances.
func (w *Watcher) credit(a *attempt) {
	if w.futileAt > 0 && a.index-w.futileAt <= staleAfter {
		return
	}
	if a.outcome == succeeded && a.informs() {
		w.newResults++
	}
	if a.alters() || w.newResults == resultsPerAdvance {
		w.advances++
		w.newResults = 0
	}
}

// Advances rises each time that the agent makes real progress: a new change to a file, three results that it has
// not seen before, or a long answer of new prose. It never falls, not even at Reset.
func (w *Watcher) Advances() int { return w.advances }

// Fresh returns how many of the model's calls in a row were no part of the latest loop, nor repeats of it.
func (w *Watcher) Fresh() int { return w.fresh }
