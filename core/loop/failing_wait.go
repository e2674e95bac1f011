package loop

// failingWaitRule follows a failure that comes back after every wait. The other rules take a wait as a reason to
// try again; this one asks how often that has been in vain.
type failingWaitRule struct {
	open tallies
}

func (r *failingWaitRule) see(a *attempt, h *history, limit int) *tally {
	r.open.drop(func(t *tally) bool {
		return t.subject == a.intent && t.result != a.result || a.index-t.last > staleAfter
	})
	if !a.showsFailure() {
		return nil
	}
	subject, mark := a.intent, a.key
	// The edit or the sleep is part of the command, which may then differ each time.
	if a.effect == waits || a.writes() && !a.mayMeanNo() {
		subject, mark = a.answer, a.answer
	}
	t := r.open.of(FailingWait, subject, a, 0)
	if t.count > 0 && h.lastWait <= t.last {
		return nil
	}
	t.mark = mark
	return t.addDoubt(a, 8*limit)
}
