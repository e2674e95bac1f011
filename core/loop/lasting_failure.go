package loop

import "strings"

// lastingFailureRule follows the failures that come back whatever the agent does about them. The other rules
// take an edit or a wait as a reason to try again; this one asks how often that has been in vain.
type lastingFailureRule struct {
	afterEdits, afterWaits tallies
}

func (r *lastingFailureRule) see(a *attempt, h *history, limit int) (edited, waited *tally) {
	over := func(t *tally) bool {
		return t.subject == a.intent && t.result != a.result || a.index-t.last > staleAfter
	}
	r.afterEdits.drop(over)
	r.afterWaits.drop(over)
	if a.is(Editor) || !a.fails() && !a.reportsFailure() {
		return nil, nil
	}
	subject, mark := a.intent, a.key
	// The edit or the sleep is part of the command, which may then differ each time.
	if a.effect == waits || a.writes() && !a.mayMeanNo() {
		subject, mark = a.answer, a.answer
	}
	if t := r.afterWaits.of(FailingWait, subject, a, 0); t.count == 0 || h.lastWait > t.last {
		t.mark = mark
		waited = t.addDoubt(a, 8*limit)
	}
	if t := r.afterEdits.of(FutileEdits, subject, a, 0); t.count == 0 || h.lastWrite > t.last {
		t.mark = mark
		switch {
		case t.count > 0 && max(h.lastNewFile, h.lastWait) > t.last:
			// Edits that move from file to file, or fill a wait, may not be about this failure at all.
			edited = t.addDoubt(a, 4*limit)
		case a.Traits.Exit.neverRan(): // an edit seldom installs a program
			edited = t.addSuspect(a, 2*limit+1)
		default:
			edited = t.addSuspect(a, 4*limit)
		}
	}
	return edited, waited
}

// What test runners and compilers print only when something is wrong.
var failureMarks = []string{"Traceback (most recent call last)", "AssertionError", "FAILED ", "--- FAIL", "BUILD FAILURE", "error TS", ": error: "}

// reportsFailure knows a failure whose exit code was lost, as in "pytest | tail".
func (a *attempt) reportsFailure() bool {
	if !a.is(Shell) || a.script.unknowns == 0 {
		return false
	}
	end := a.Output[max(len(a.Output)-maxStatus, 0):]
	for _, mark := range failureMarks {
		if strings.Contains(end, mark) {
			return true
		}
	}
	return false
}
