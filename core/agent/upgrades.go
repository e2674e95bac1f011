package agent

import (
	"time"

	"unstuck/core/report"
)

// Only DSH's log tells what an agent did between two plugins, unless the first has handed it over to the second.

// UnseenRun returns the run whose log is to be read when a plugin has found the agent. It is false if the app has missed nothing of one.
func (a *Agent) UnseenRun(loaded string, in Process) (report.Run, bool) {
	run := a.run.Run
	if a.where.Loaded == loaded || !a.where.Is(in) || !a.IsRunning() && a.HaltKey() == "" {
		return run, false
	}
	if a.wasTakenForGone() || a.isPausing() {
		run.Outcome, run.EndedAt = report.RunRunning, time.Time{}
	}
	return run, true
}

// wasTakenForGone reports whether its run may have been ended only because its plugin went away.
func (a *Agent) wasTakenForGone() bool {
	p, isStopped := a.phase.(stopped)
	return isStopped && (p.stop.Reason == Quit || p.stop.Reason == Crashed || p.stop.Reason == Interrupted)
}

// CaughtUp is what the log shows of that run.
type CaughtUp struct{ LoggedEnd }

func (e CaughtUp) apply(a *handler) {
	if a.wasTakenForGone() && !e.Reopened {
		a.lift(idle{})
	}
	if a.HaltKey() == "" || a.isPausing() {
		a.continueRun()
	}
	id := a.run.ID
	e.LoggedEnd.apply(a)
	if a.isPaused() {
		a.endRun(report.RunPaused, 0)
	} else if e.NextRun && a.run.ID == id { // whose start nobody saw, and that is none of this one's
		a.lift(idle{})
		a.changeRun(run{}, TurnEnd{How: Completed})
	}
}
