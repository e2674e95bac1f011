package agent

import (
	"time"

	"unstuck/core/loop"
	"unstuck/core/report"
)

// turn is what decides how the end of the current turn is read.
type turn struct {
	began      time.Time
	stopBefore *Stop    // the stop that it began under, with no person's word
	cutoff     *trouble // its latest answer that was unfinished
	unfinished bool     // Recover could not get it to go on, so even a clean end is a stop
	givenUp    bool     // by the person, so an error is no stop
	woken      bool     // the person has pressed Resume or Continue, and its step is yet to come
	endDue     bool     // and before that, the end of the turn that was paused
}

// TurnEnd is how an agent came to stop working.
type TurnEnd struct {
	How     How
	Code    string // of the error
	Status  int
	Reason  Reason // of a turn that Failed with no error, since a plugin cancelled it
	Message string // of the error, or why the model marked its goal blocked or a plugin cancelled the turn
	Cause   Cause
	Goal    GoalState
	Ago     time.Duration // set when it happened before this connection began

	// LeftToPerson says that the person has spoken since the output limit was reached, and has had a whole answer.
	LeftToPerson bool
	// AwaitsWorkflow says that one of its workflows runs in the background, which may have no subagent yet.
	AwaitsWorkflow bool
	// HasJobs says that a job of its own, a workflow or a command, still runs. The job's end will wake it.
	HasJobs bool
}

// How is the way in which a turn ended. The zero value means that it has had none in this DSH.
type How string

// The ways.
const (
	Completed How = "completed"
	Broken    How = "broken" // refused, or aborted by the person or by a cut
	Failed    How = "failed"
	AtLimit   How = "at-limit"
	ShutDown  How = "shut-down" // DSH is quitting, or is dropping the agent
)

// GoalState says what has become of an agent's goal. The zero value means that there is none to go on with.
type GoalState string

// The states of a goal.
const (
	GoalRunning     GoalState = "running"       // its next round follows
	GoalHalted      GoalState = "halted"        // it was running when trouble came, and Wake re-arms it
	GoalBlocked     GoalState = "blocked"       // by the model; Wake re-arms it
	GoalOutOfRounds GoalState = "out-of-rounds" // Wake gives it as many again
	GoalComplete    GoalState = "complete"
)

// isHalted reports whether the goal is unmet, and goes on only if the person says so.
func (g GoalState) isHalted() bool {
	return g == GoalHalted || g == GoalBlocked || g == GoalOutOfRounds
}

// The plugin tells of an end again on each new connection, and when the goal changes afterwards.
func (e TurnEnd) apply(a *handler) {
	if e.How == "" && a.HaltKey() != "" { // it has had no turn in this DSH
		return
	}
	if e.How == "" && a.IsRunning() && a.Phase() == Idle && e.Goal != GoalComplete { // between two plugins, and no log has told how
		if e.Goal != GoalRunning && !a.goesOnBelow(e) {
			a.interrupt(Interrupted, 0)
		}
		return
	}
	if a.turn.endDue {
		a.turn.endDue = false
		return
	}
	ifOpen := report.Interrupted
	if a.isPersonsStop(e) {
		ifOpen = report.Stopped
	}
	failed := a.endStep(ifOpen)
	e = a.correct(e)
	a.evidence.watcher.BeginResponse() // frees what was held of a response that never ended
	a.evidence.building, a.unconfirmed, a.endedTurn, a.memoChanged = loop.Progress{}, unconfirmed{}, a.step.at.Turn, true
	a.run.hasJobs, a.run.awaitsWorkflow = e.HasJobs, e.AwaitsWorkflow
	if e.Goal == GoalComplete && a.run.Goal {
		GoalMet{e.Ago}.apply(a)
	}
	if e.How != ShutDown { // what DSH does to a goal on its way out is not the person's doing
		a.goal = e.Goal
	}

	if a.endsBeforePause(e) {
		a.lift(working{})
		a.continueRun()
	}
	if p, ok := a.phase.(*paused); ok {
		a.endPausedTurn(p)
		return
	}
	if e.How == Completed {
		a.settleTroubles(a.endedWell)
	}
	switch p, isStopped := a.phase.(stopped); {
	case isStopped:
		a.reviewStop(p.stop, e)
	case a.isSubagent():
		a.endSubagent(e, failed)
	default:
		a.finishOrStop(e, failed)
	}
	a.turn = turn{}
}

// isPersonsStop reports whether the person ended the turn, and not DSH, a plugin or a pause of Unstuck's own.
func (a *handler) isPersonsStop(e TurnEnd) bool {
	t := a.pausedFor()
	return a.turn.givenUp || e.How == Broken && (t == nil || t.isByHand())
}

// correct makes up for DSH's ending a turn at the limit however whole its last answer is.
func (a *handler) correct(e TurnEnd) TurnEnd {
	isOld := a.Phase() == Idle && a.endedTurn != 0 && a.endedTurn == a.step.at.Turn
	if e.How == AtLimit && (isOld || e.LeftToPerson || a.step.answer.leftToPerson) {
		e.How = Completed
	}
	return e
}

// goesOnBelow reports whether subagents work on after the turn, or are about to.
func (a *handler) goesOnBelow(e TurnEnd) bool { return a.run.subagentsAtWork || e.AwaitsWorkflow }

// endsBeforePause reports whether the work came to its end with no further step for the person's own pause to hold.
func (a *handler) endsBeforePause(e TurnEnd) bool {
	return a.isPausing() && (e.How == Completed || e.How == Broken) && !a.turn.unfinished && e.Goal != GoalRunning && !a.goesOnBelow(e)
}

// endSubagent never stops it: DSH tells its parent, which goes on.
func (a *handler) endSubagent(e TurnEnd, failed *request) {
	if a.Phase().AtWork() {
		end := EndOfSubagent(a.info, e.How)
		if end.Finished && a.turn.unfinished || !end.Finished && a.Family.Ends {
			end.Finished, end.Died = false, true
		}
		a.do(TellTop{end})
	}
	switch {
	case !a.Phase().AtWork() || a.Family.Ends || a.turn.givenUp:
	case e.How == Failed || a.turn.unfinished && e.How != Broken:
		a.tellParentOfStop(Notice{}, nil)
	case e.How == Completed:
		a.do(TellParent{subagentFinished{}})
	}
	a.phase = idle{}
	if failed != nil && !a.Family.Ends {
		a.raise(Alert{Kind: RetriesFailed, Report: failed.report.Clone()})
	}
}

// finishOrStop ends a turn that no pause has ended. failed is the request that was given up in its last step, if any.
func (a *handler) finishOrStop(e TurnEnd, failed *request) {
	if a.suspended != nil && e.How != ShutDown && !a.endFiring(e) {
		return
	}
	if a.run.Firing { // a goal is never its own
		e.Goal = ""
	}
	outcome, reason, before := a.outcomeOf(e), a.stopReason(e), a.turn.stopBefore
	a.phase = idle{}
	switch {
	case e.How == ShutDown:
		a.interrupt(Quit, e.Ago)
	case a.turn.givenUp:
	case a.run.GoalMet && a.run.MetInTurn == a.step.at.Turn: // only its closing words are missing
	case before != nil && reason == Unfinished && e.Goal == GoalHalted:
		a.phase = stopped{before} // a turn that a job or a message began may end well, but starts no goal
	case reason != "":
		a.stop(reason, e, failed)
	case e.Goal == GoalRunning, outcome == report.RunFinished && a.goesOnBelow(e):
		return
	}
	a.endRun(outcome, e.Ago)
	if a.run.GoalMet && !a.run.subagentsAtWork { // one may have died since the goal's alert
		a.tellOfUnfinishedSubagents()
	}
}
