package agent

import (
	"slices"
	"strings"

	"unstuck/core/loop"
	"unstuck/core/report"
)

// A trouble ends well on evidence only: other work that succeeded. A turn that just ends leaves it stuck.

// callsToChangeCourse is how many calls outside a loop show that the agent has left it.
const callsToChangeCourse = 3

// workSince is what has succeeded since a trouble last showed.
type workSince struct {
	calls int
	// telling says that one of them did something, or was made with the tool that had looped. Looking around is what a
	// model also does before it gives up.
	telling bool
}

func (w workSince) isEvidence() bool { return w.telling || w.calls >= callsToChangeCourse }

// noteWork takes a call that is no part of any loop.
func (a *handler) noteWork(call *loop.ParsedCall) {
	if !call.Worked() {
		return
	}
	for _, t := range a.troubles {
		sameTool := t.report.Loop != nil && slices.Contains(strings.Split(t.report.ToolName, loop.ToolSeparator), call.Call().Tool)
		t.work = workSince{t.work.calls + 1, t.work.telling || sameTool || !call.OnlyLooked()}
	}
}

// noteProgress refills the attempts, and settles the troubles that the agent is clearly past.
func (a *handler) noteProgress() {
	watcher := a.evidence.watcher
	advanced := watcher.Advances() != a.evidence.advances
	if advanced {
		a.evidence.advances, a.limits.Attempts = watcher.Advances(), 0
	}
	a.settleTroubles(func(t *trouble) bool {
		switch {
		case !a.leftBehind(t):
			return false
		case t.isInStream():
			return advanced || watcher.Fresh() >= callsToChangeCourse
		case t.report.Recovery != nil:
			return advanced && t.work.isEvidence()
		}
		return t.report.Loop != nil && t.work.calls > 0 && watcher.Fresh() >= callsToChangeCourse
	})
}

// endedWell reports whether a turn that has ended cleanly got past the trouble.
func (a *handler) endedWell(t *trouble) bool {
	if t.isInStream() || t.report.Cutoff != nil { // what was wrong was the answer, and now there is a whole one
		return a.leftBehind(t) && !a.turn.unfinished
	}
	return a.leftBehind(t) && t.work.isEvidence()
}

// leftBehind reports whether the agent has answered since the trouble last showed. An idle goal is judged only
// when its next round begins.
func (a *handler) leftBehind(t *trouble) bool {
	lastShown := t.lastShown
	if t.isInStream() && t.report.Recovery == nil {
		lastShown++ // it was found before its response had ended
	}
	if t.isRule(loop.IdleRounds) && (t.isIdleGoal() || !a.evidence.watcher.TurnMoved()) {
		return false
	}
	return a.ledger.Responses() > lastShown
}

// settleTroubles records that the agent got out of those open troubles that are over.
func (a *handler) settleTroubles(over func(*trouble) bool) {
	for _, t := range a.troubles {
		if !t.isOpen() || t == a.pausedFor() || t.report.Budget != nil || !over(t) {
			continue
		}
		switch {
		case t.Helped:
			t.report.Ending = report.Resumed
		case t.report.Recovery != nil:
			t.report.Ending = report.GotPast
		default:
			t.report.Ending = report.ChangedCourse
		}
		if t.report.Loop != nil {
			t.found = *t.report.Loop
		}
		if a.redirect.trouble == t {
			a.redirect = redirect{}
		}
		a.save(t)
	}
}
