package loop

// streakRule counts the model's calls in a row that fail with the same tool, arguments and error.
type streakRule struct {
	run *tally
}

func (r *streakRule) see(a *attempt, limit int) *tally {
	if a.Nested {
		return nil
	}
	if !a.IsError {
		r.interrupt()
		return nil
	}
	if key := mix(a.exact, a.output); r.run == nil || r.run.subject != key {
		r.interrupt()
		r.run = newTally(Streak, a, limit)
		r.run.subject = key
	}
	return r.run.addFailure(a, 1)
}

func (r *streakRule) interrupt() { finish(&r.run) }
