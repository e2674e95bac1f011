package agent

import (
	"unstuck/core/report"
)

// mostRevivals bounds how often a run goes on after a crash, whatever it gets done in between.
const mostRevivals = 8

// Loaded names the time for which the plugin has had the agent. It is another one after DSH has loaded it anew.
type Loaded struct{ ID string }

func (e Loaded) apply(a *handler) {
	if a.where.Loaded == e.ID {
		return
	}
	a.where.Loaded, a.counted = e.ID, report.Spending{}
	if a.HaltKey() == "" {
		return
	}
	a.memoChanged = true
	if a.run.GoalID != "" && !a.run.GoalMet && a.goal != "" {
		a.do(HaltGoal{ID: a.run.GoalID, ByPause: a.isPaused()})
	}
	if a.where.MayRevive {
		a.do(Open{})
	}
}

// Opened says that a DSH has loaded the session, and what its log shows.
type Opened struct {
	Halted     bool // the work had been brought to a halt, as by a quit, and was not torn from under the agent
	GoalActive bool // nobody has paused, blocked or completed its goal
}

// A run has one chance to go on by itself. After that it is stopped like any other.
func (e Opened) apply(a *handler) {
	stop := a.currentStop()
	if !a.where.MayRevive || a.Phase() != Stopped {
		return
	}
	a.where.MayRevive, a.memoChanged = false, true
	crashed := !e.Halted || stop.Reason == Crashed // an app that saw the crash knows better than the log
	unfinished := (!a.run.Goal || e.GoalActive) && !a.where.TakenOver
	inTime := a.Now.Sub(stop.Since) <= a.Settings.Recovery.Patience
	if crashed && unfinished && inTime && a.recovers() && a.hasAttempts() && a.limits.Revivals < mostRevivals {
		a.do(Revive{revivalNotice})
	}
}

// Revived says that the plugin has set the agent going, as a Revive asked.
type Revived struct{}

func (Revived) apply(a *handler) {
	if a.Phase() != Stopped {
		return
	}
	a.limits.Attempts++
	a.limits.Revivals++
	a.run.Revivals++
	a.lift(working{})
	a.continueRun()
}
