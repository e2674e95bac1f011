package agent

import (
	"unstuck/core/internal/phase"
	"unstuck/core/internal/status"
	"unstuck/core/report"
)

// mostRevivals bounds how often a run goes on after a crash, whatever it gets done in between.
const mostRevivals = 8

// Loaded names the time for which the plugin has had the agent. It is another one after DSH has loaded it anew.
type Loaded struct{ ID string }

func (e Loaded) apply(a *moment) {
	if a.where.Loaded == e.ID {
		return
	}
	a.where.Loaded, a.counted = e.ID, report.Spending{}
	if !a.Can.Rescue || a.HaltKey() == "" {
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
	Torn       bool // the last turn has no end, as after a crash
	Ended      bool // it has one
	GoalActive bool // nobody has paused, blocked or completed its goal
}

// A run has one chance to go on by itself. After that it is stopped like any other.
func (e Opened) apply(a *moment) {
	stop := a.currentStop()
	if !a.where.MayRevive || a.Phase() != phase.Stopped {
		return
	}
	a.where.MayRevive, a.memoChanged = false, true
	crashed := e.Torn || stop.Reason == status.Crashed
	// An app that saw the crash knows better than the log, in which an agent that waits for its subagents has ended.
	unfinished := a.run.Goal && e.GoalActive || !a.run.Goal && (!e.Ended || stop.Reason == status.Crashed)
	inTime := a.Now.Sub(stop.Since) <= a.Settings.Recovery.Patience
	if crashed && unfinished && inTime && a.recovers() && a.hasAttempts() && a.limits.Revivals < mostRevivals {
		a.do(Revive{revivalNotice})
	}
}

// Revived says that the plugin has set the agent going, as a Revive asked.
type Revived struct{}

func (Revived) apply(a *moment) {
	if a.Phase() != phase.Stopped {
		return
	}
	a.limits.Attempts++
	a.limits.Revivals++
	a.run.Revivals++
	a.lift(working{})
	a.continueRun()
}
