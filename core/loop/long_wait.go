package loop

// longWaitRule counts waits with nothing new in or between them. Only a clock can tell when that is too long, so it
// is never severe.
type longWaitRule struct {
	run *tally
}

var bareWaitMark = hash(string(FailingWait))

func (r *longWaitRule) see(a *attempt, limit int) *tally {
	if a.endsWait() {
		finish(&r.run)
	}
	if a.effect != waits {
		return nil
	}
	mark := a.uncounted
	if a.isBareWait() {
		mark = bareWaitMark
	}
	return ongoing(&r.run, FailingWait, a, mark).addDoubt(a, 12*limit)
}

// isBareWait knows a sleep that checks on nothing, whatever it prints.
func (a *attempt) isBareWait() bool { return a.effect == waits && a.is(Shell) && a.script.trivial() }

// endsWait reports whether the call did or learnt something, or heard from a person.
func (a *attempt) endsWait() bool {
	isNew := a.seenAt == 0 && a.passes == 0
	onlyTalks := a.is(Bookkeeping) || a.doesNothing() || a.isBareWait()
	return isNew && !onlyTalks || a.script.steps || a.script.appends || a.is(Question)
}
