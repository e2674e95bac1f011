package loop

import "slices"

// counts is the evidence for the loops that are building or under way.
type counts struct {
	streak          streakRule
	sameError       sameErrorRule
	failingCommand  failingCommandRule
	noProgress      noProgressRule
	nearCopies      nearCopiesRule
	emptyCalls      emptyCallsRule
	fruitlessSearch fruitlessSearchRule
	oldFailures     oldFailuresRule
	futileEdits     futileEditsRule
	failingWait     failingWaitRule
	longWait        longWaitRule
	episode         episode

	idleRounds idleRoundsRule
	repeated   Finding // while one response after another repeats itself
	markup     Finding // until a real call is made
}

// count shows the call to every rule, and returns the counts that it made or kept findings, the most exact first.
func (w *Watcher) count(a *attempt, exempt bool) (found []*tally) {
	keep := func(counts ...*tally) {
		for _, t := range counts {
			if t != nil && t.found && w.enabled(t.rule) {
				found = append(found, t)
			}
		}
	}
	limit := w.config.FailureLimit
	if !exempt {
		keep(w.streak.see(a, limit))
		keep(w.sameError.see(a, limit))
		keep(w.failingCommand.see(a, limit))
		keep(w.futileEdits.see(a, &w.history, limit), w.failingWait.see(a, &w.history, limit))
	} else if !a.Nested {
		w.streak.interrupt()
	}
	switch {
	case !exempt && !a.Nested: // a program that polls is not a model that repeats itself
		keep(w.noProgress.see(a, limit), w.emptyCalls.see(a, limit), w.fruitlessSearch.see(a, limit), w.oldFailures.see(a, limit))
		keep(w.nearCopies.seeNumbers(a, limit), w.nearCopies.seeCounter(a, limit), w.nearCopies.seeRewrites(a, limit))
		keep(w.longWait.see(a, limit))
	case a.seenAt == 0 || a.effect == waits:
		w.interruptRuns()
	}
	if (exempt || a.Nested) && a.endsWait() {
		finish(&w.longWait.run)
	}
	slices.SortStableFunc(found, func(a, b *tally) int { return rank(a.rule) - rank(b.rule) })
	return found
}

func (w *Watcher) worldChanged(by *attempt) {
	w.sameError.worldChanged()
	w.failingCommand.worldChanged(by)
}

// Building returns the failure that is being repeated but is not yet a finding, from its second time on.
func (w *Watcher) Building() Progress {
	var best Progress
	for _, t := range slices.Concat(tallies{w.streak.run}, w.sameError.open, w.failingCommand.open) {
		switch {
		case t == nil || !w.enabled(t.rule):
		case t.found:
			return Progress{}
		case t.count >= 2 && t.count < t.limit && best.Rule != Streak && (best.Count == 0 || t.limit-t.count < best.Limit-best.Count):
			best = Progress{Rule: t.rule, Tool: t.tools.String(), Count: t.count, Limit: t.limit}
		}
	}
	return best
}

// passTime ends the counts that hold only within a turn.
func (w *Watcher) passTime() {
	w.step++
	w.streak.interrupt()
	w.interruptRuns()
	w.worldChanged(nil)
}

// interruptRuns ends the counts of calls in a row, for something new that those rules do not see.
func (w *Watcher) interruptRuns() {
	for _, run := range []**tally{
		&w.noProgress.run, &w.emptyCalls.run, &w.fruitlessSearch.empty, &w.fruitlessSearch.alike,
		&w.oldFailures.run, &w.nearCopies.renumbered, &w.nearCopies.counter, &w.nearCopies.rewrites,
	} {
		finish(run)
	}
}
