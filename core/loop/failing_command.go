package loop

import "strings"

// A command that asks for silence expects to fail.
var asksForSilence = phrases{"/dev/null", "$null", "silent", "quiet", " -s", " -q"}

// failingCommandRule counts a command that fails the same way with no change in between, and different commands
// in a row that all fail alike.
type failingCommandRule struct {
	open  tallies
	alike *tally
}

func (r *failingCommandRule) see(a *attempt, limit int) (sameCommand, anyCommand *tally) {
	r.open.drop(func(t *tally) bool {
		return t.subject == a.intent && t.result != a.result || a.index-t.last > staleAfter
	})
	if !a.is(Shell) {
		return nil, nil
	}
	if a.outcome != failed || a.effect == waits {
		if a.outcome == succeeded {
			finish(&r.alike)
		}
		return nil, nil
	}
	sameCommand = r.open.of(FailingCommand, a.intent, a, limit+1).addFailure(a, limit)
	return sameCommand, r.seeAlike(a, limit)
}

func (r *failingCommandRule) seeAlike(a *attempt, limit int) *tally {
	// A failure without a word may be only a "no", which different questions share.
	mute := a.isMute() && !a.script.trivial()
	if mute && asksForSilence.in(strings.ToLower(a.Arguments[:min(len(a.Arguments), maxCommand)])) {
		return nil
	}
	kind := a.failureKind()
	if r.alike == nil || r.alike.subject != kind || a.index-r.alike.last > staleAfter {
		finish(&r.alike)
		r.alike = newTally(FailingCommand, a, 2*limit+2)
		r.alike.subject, r.alike.mark = kind, kind
	}
	switch t := r.alike; {
	case t.result != a.result: // perhaps a search for an installed tool
		t.limit = max(t.limit, 3*limit+1)
	case !a.Traits.Exit.neverRan() && (mute || bareAbsence(brief(a.Output))):
		t.limit = leeway * limit
	}
	return r.alike.addFailure(a, limit)
}

// failureKind is the same for commands that fail alike.
func (a *attempt) failureKind() digest {
	if a.Traits.Exit.neverRan() { // whichever program it names
		return digest(a.Traits.Exit.Code)
	}
	return a.answer
}

// worldChanged takes the call that made the change, if a call did.
func (r *failingCommandRule) worldChanged(by *attempt) {
	r.open.drop(func(*tally) bool { return true })
	if by == nil || by.outcome != failed || by.effect == waits || editsThenTests(by) {
		finish(&r.alike)
	}
}

// editsThenTests reports whether a failed command may have made a change before the part that failed.
func editsThenTests(a *attempt) bool {
	return !a.Traits.Exit.neverRan() && (a.script.edits || a.script.unknowns > 1)
}
