package agent

import (
	"time"

	"unstuck/core/report"
)

// longWait is how long a trouble must last before the person hears of it while Unstuck is still waiting it out.
const longWait = 2 * time.Minute

// waiting is an agent that is held for a time. The plugin owns the timer.
type waiting struct {
	number  int // the plugin's name for the wait
	reason  Reason
	request *request // nil for a gap between a goal's rounds
	rounds  *trouble // nil for a request, and for a gap that an earlier connection began
	began   time.Time
	due     time.Time // zero until it is Scheduled
}

func (w *waiting) troubleBegan() time.Time {
	switch {
	case w.request != nil:
		return w.request.since.At
	case w.rounds != nil:
		return w.rounds.since.At
	}
	return w.began
}

func (w *waiting) isLong() bool { return w.due.Sub(w.troubleBegan()) >= longWait }

// WaitEnd says how a wait ended in the plugin, which owns its timer.
type WaitEnd string

// The ends of a wait.
const (
	WaitElapsed     WaitEnd = "elapsed"     // the step is running again
	WaitStopped     WaitEnd = "stopped"     // the user stopped the agent
	WaitMissed      WaitEnd = "missed"      // the order came too late, and DSH dealt with the failure itself
	WaitInterrupted WaitEnd = "interrupted" // DSH is quitting, or another plugin has cancelled the turn
)

// Waited says that the wait after the failure with this number, or before the step with it, is over.
type Waited struct {
	Number int
	End    WaitEnd
}

func (e Waited) apply(a *handler) {
	if w, ok := a.phase.(*waiting); ok && w.number == e.Number {
		a.endWait()
	}
	for _, r := range a.step.requests {
		if r.last.Number != e.Number {
			continue
		}
		switch e.End {
		case WaitMissed:
			a.conclude(r, report.HandedOver)
		case WaitStopped:
			a.conclude(r, report.Stopped)
		case WaitInterrupted:
			a.conclude(r, report.Interrupted)
		default:
			a.noteTryMade(r)
			a.conclude(r, report.Retrying) // also when Give up came a moment too late to stop it
		}
	}
}

func (a *handler) noteTryMade(r *request) {
	a.noteNextTry(r)
	if r.pastLadder {
		recovery(&r.report).ExtraTries++
	}
	if r.notice != (Notice{}) {
		a.limits.Attempts++
		recovery(&r.report).Redirects++
		r.report.Note(a.moment(report.DidRedirect))
	}
}

// endWait notes how long a request really waited, if that was cut short.
func (a *handler) endWait() {
	w, ok := a.phase.(*waiting)
	if !ok {
		return
	}
	a.phase = working{}
	if r := w.request; r != nil {
		a.do(LeaveQueue{r.report.Provider})
		try := r.lastTry()
		try.WaitMs = min(try.WaitMs, max(0, a.Now.Sub(try.At).Round(time.Millisecond).Milliseconds()))
	}
}

// cancel ends the turn of an agent that was paused in the middle of this wait, if any.
func (a *handler) cancel(w *waiting) {
	switch {
	case w == nil:
	case w.request != nil:
		a.failPaused(w.request)
	default:
		a.endGap(w, OrderFail)
	}
}

// SkipWait is the person's Retry now. It starts the round that the agent waits for; a request is hurried by its provider's queue.
type SkipWait struct{}

func (SkipWait) apply(a *handler) {
	w, ok := a.phase.(*waiting)
	if !ok {
		return
	}
	for _, r := range a.step.requests {
		if r.report.Outcome == report.Retrying {
			r.report.Note(a.moment(report.DidSkipWait))
		}
	}
	if w.request == nil {
		a.noteInGap(w, report.DidSkipWait)
		a.endGap(w, OrderPass)
	}
}

// GiveUp ends the wait, and lets the original error surface.
type GiveUp struct{}

func (GiveUp) apply(a *handler) {
	w, ok := a.phase.(*waiting)
	if !ok {
		return
	}
	a.abandon()
	if w.request != nil {
		a.failRequest(w.request, report.Stopped, "giving up, as the user asked")
	} else {
		a.noteInGap(w, report.DidCancel)
		a.endGap(w, OrderFail)
	}
	a.turn.givenUp = true
}

// leaveRecover ends a wait that only Recover sits out, as the new mode would have it.
func (a *handler) leaveRecover(w *waiting) {
	switch w.reason {
	case ForOutage:
		a.giveUp(w.request, w.request.last.RetryAfter > a.Settings.Retry.MaxWait)
	case IdleGoal:
		a.stopSpacing(w)
	}
}
