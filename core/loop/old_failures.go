package loop

// oldFailuresRule counts failures in a row that have each been seen before, whatever the calls.
type oldFailuresRule struct {
	run *tally
}

func (r *oldFailuresRule) see(a *attempt, limit int) *tally {
	if !a.fails() || a.effect == waits || a.answeredAt == 0 || a.changed && a.writes() {
		finish(&r.run)
		return nil
	}
	if a.seenAt == 0 && a.mayMeanNo() {
		return nil
	}
	t := ongoing(&r.run, OldFailures, a, a.answer)
	t.limit = 2*limit + 2
	return t.addFailure(a, t.limit)
}

// mayMeanNo reports a failure that different questions share, since it names nothing.
func (a *attempt) mayMeanNo() bool { return a.Traits.Exit.Silent || bareAbsence(brief(a.Output)) }
