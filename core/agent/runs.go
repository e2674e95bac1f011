package agent

import (
	"cmp"
	"time"

	"unstuck/core/check"
	"unstuck/core/report"
)

// settleTime is how long a run stays open after its last subagent has ended, since that usually wakes the agent.
const settleTime = 3 * time.Second

// run is the latest run of an agent that is no subagent. It goes into the memo as it is.
type run struct {
	report.Run
	GoalID    string `json:"goalId,omitempty"`
	GoalMet   bool   `json:"goalMet,omitempty"` // from then on, nothing changes its outcome
	MetInTurn int    `json:"metInTurn,omitempty"`
	// MayBeSilent says that nobody waits for an answer, so that to give none is no flaw.
	MayBeSilent  bool    `json:"mayBeSilent,omitempty"`
	ToldOfFinish bool    `json:"toldOfFinish,omitempty"` // a job that wakes the agent opens the run again
	LetPast      float64 `json:"letPast,omitempty"`      // the daily ceiling past which the person has let it go on

	Checks check.Tracker `json:"checks,omitzero"`

	Roster         roster `json:"roster,omitempty"`
	ToldUnfinished int    `json:"toldUnfinished,omitempty"` // of how many subagents an alert has said so

	subagentsAtWork bool
	awaitsWorkflow  bool      // as of its latest turn's end; it may yet do a subagent's job over
	hasJobs         bool      // as of its latest turn's end
	finishAt        time.Time // unless the agent takes a step first
}

// Run returns the agent's latest run, or the zero value.
func (a *Agent) Run() report.Run { return a.run.Run }

// IsRunning reports whether its latest run is not over yet.
func (a *Agent) IsRunning() bool { return a.run.Outcome == report.RunRunning }

// HasOpenGoal reports whether one of its runs goes on if the person resumes a goal, however much later.
func (a *Agent) HasOpenGoal() bool {
	return a.run.isOpenGoal() || a.setAside.isOpenGoal() || a.suspended != nil && a.suspended.Run.isOpenGoal()
}

func (r *run) isOpenGoal() bool { return r.GoalID != "" && !r.GoalMet }

// endTurnBefore takes the end of a turn that the app has not heard of, where the next step's run depends on it: the work
// that a firing comes into may have stopped, and the goal that a person's message would belong to may be over.
func (a *handler) endTurnBefore(e NextStep) {
	end := e.Previous
	goalIsOver := a.run.Goal && e.GoalID == "" && !a.turn.woken && (end.Goal == GoalComplete || end.Goal == "" && end.How == Broken)
	if end.How != "" && a.IsRunning() && a.endedTurn != e.At.Turn-1 && (a.isFiring(e) || goalIsOver) {
		end.apply(a)
	}
}

// enterRun finds the run that a step belongs to, and reports whether the agent has turned to other work. It is called
// before the step changes anything else.
func (a *handler) enterRun(e NextStep) (otherWork bool) {
	if a.isSubagent() {
		return false
	}
	if a.isFiring(e) {
		a.beginFiring(e)
	} else {
		otherWork = a.chooseRun(e)
	}
	switch {
	case a.isPaused() && !e.ByPerson:
		a.endRun(report.RunPaused, 0)
	case e.ByPerson || e.Round || a.run.Outcome != report.RunCancelled:
		a.continueRun()
	}
	r := &a.run
	if goal, goalID := r.Goal || e.Round || e.GoalID != "", cmp.Or(e.GoalID, r.GoalID); !r.Firing && (goal != r.Goal || goalID != r.GoalID) {
		r.Goal, r.GoalID, a.memoChanged = goal, goalID, true
	}
	if e.GoalID != "" && e.GoalID != a.setAside.GoalID { // a session has one goal at a time
		a.setAside = run{}
	}
	if r.HeadlessProfile != a.headless {
		r.HeadlessProfile, a.memoChanged = a.headless, true
	}
	a.extendRun(e.At.Turn)
	r.MayBeSilent, r.finishAt = r.MayBeSilent && (!e.ByPerson || a.turn.woken), time.Time{}
	return otherWork
}

// chooseRun reports whether it has put another run in place of an earlier one.
func (a *handler) chooseRun(e NextStep) bool {
	if a.suspended != nil && a.beginsRun(e) {
		a.keepCause(e.Previous)
		a.leaveFiring(a.outcomeOf(e.Previous), e.Previous.Ago)
	}
	before := a.run.ID
	if e.GoalID != "" && e.GoalID == a.setAside.GoalID && e.At.Step <= 1 && a.run.GoalID == "" && a.suspended == nil {
		a.changeRun(a.setAside, e.Previous)
	} else if a.beginsRun(e) {
		a.changeRun(a.newRun(e.At.Turn), e.Previous)
	}
	return before != "" && before != a.run.ID
}

func (a *handler) extendRun(toTurn int) {
	if a.run.ID != "" && toTurn > a.run.LastTurn {
		a.run.LastTurn, a.memoChanged = toTurn, true
	}
}

func (a *handler) beginsRun(e NextStep) bool {
	r := &a.run
	switch stop := a.currentStop(); {
	case r.ID == "", r.Firing && e.Round && (e.ByPerson || !a.isPaused()):
		return true
	case e.GoalID != "" && r.GoalID != "":
		return e.GoalID != r.GoalID
	case !e.ByPerson || e.At.Step > 1 || a.turn.woken:
		return false
	case r.Goal && !r.GoalMet: // their message belongs to a goal that they have not let go
		return !e.Round && !a.IsRunning() && !a.isPaused() && !a.goal.isHalted()
	case a.isPaused() || stop != nil && stop.Reason == Released:
		return e.Round
	}
	return true
}

func (a *handler) newRun(turn int) run {
	return run{Run: report.Run{
		SchemaVersion: report.RunVersion, ID: report.NewID(), SessionID: a.info.ID, Project: a.info.Project, DSHHome: a.Process.Home,
		FirstTurn: turn, StartedAt: a.Now, Outcome: report.RunRunning, Check: report.CheckNone,
	}}
}

// changeRun ends the latest run, whose last turn ended in this way, and goes on with another.
func (a *handler) changeRun(next run, end TurnEnd) {
	a.run.hasJobs, a.run.awaitsWorkflow = end.HasJobs, false
	a.keepCause(end)
	a.endRun(a.outcomeOf(end), end.Ago)
	if next.ID == a.setAside.ID {
		a.setAside = run{}
	} else if a.run.isOpenGoal() {
		a.setAside = a.run
	}
	a.switchRun(next)
	a.goal, a.runChanged = "", true
}

// switchRun saves the latest run as it stands. The memo goes with the next.
func (a *handler) switchRun(next run) {
	a.memoChanged = true
	if a.run.ID != "" {
		a.do(SaveRun{Agent: a.info, Run: a.run.Run, Change: a.runChange()})
	}
	next.subagentsAtWork = a.run.subagentsAtWork
	a.run, a.runChanged = next, false
}

// continueRun opens a run again that had ended.
func (a *handler) continueRun() {
	if a.run.ID != "" && !a.run.GoalMet && !a.IsRunning() {
		a.run.Outcome, a.run.EndedAt, a.runChanged = report.RunRunning, time.Time{}, true
		a.run.Failure = report.Failure{}
		a.shareOutcome()
	}
}

// endRun gives a run that is not over its outcome.
func (a *handler) endRun(outcome report.RunOutcome, ago time.Duration) {
	if !a.IsRunning() {
		return
	}
	r := &a.run
	r.Outcome, r.EndedAt, r.finishAt, a.runChanged = outcome, a.Now.Add(-ago), time.Time{}, true
	if r.EndedAt.Before(r.StartedAt) {
		r.EndedAt = r.StartedAt
	}
	if p, ok := a.phase.(stopped); ok && outcome == report.RunFailed {
		r.Failure = p.stop.failure()
	}
	a.tellOfLongRun()
	if !r.GoalMet { // whose alert follows
		a.tellOfUnfinishedSubagents()
	}
	a.shareOutcome()
}

// outcomeOf reads the end of a run's last turn.
func (a *handler) outcomeOf(e TurnEnd) report.RunOutcome {
	answered := a.step.answer.ended && !a.step.answer.HasCalls && !a.step.answer.Interrupted
	if a.run.Firing {
		e.Goal = ""
	}
	switch {
	case e.Goal == GoalComplete && a.run.Goal:
		return report.RunFinished
	case e.How == ShutDown:
		return report.RunInterrupted
	case a.turn.givenUp:
		return report.RunCancelled
	case e.Goal == GoalBlocked:
		return report.RunBlocked
	case e.Goal == GoalOutOfRounds:
		return report.RunOutOfRounds
	case e.How == Failed, e.How == AtLimit && !e.LeftToPerson, e.Goal == GoalHalted, a.turn.unfinished:
		return report.RunFailed
	case e.How == Broken, e.How == "" && !answered, a.run.Goal:
		return report.RunCancelled
	}
	return report.RunFinished
}

// GoalMet says that the agent has completed its goal.
type GoalMet struct{ Ago time.Duration }

func (e GoalMet) apply(a *handler) {
	if a.suspended != nil {
		a.leaveFiring(report.RunFinished, 0)
	}
	if a.run.GoalMet {
		return
	}
	a.settleTroubles(func(*trouble) bool { return true })
	if a.HaltKey() != "" && !a.IsBusy() { // the person has completed it
		a.lift(idle{})
	}
	a.continueRun()
	a.run.Goal, a.run.GoalMet, a.run.MetInTurn, a.turn.stopBefore = true, true, a.step.at.Turn, nil
	a.endRun(report.RunFinished, e.Ago)
	a.raise(Alert{Kind: GoalCompleted})
}

// GoalLeft says that the person has paused or cleared a goal that trouble had halted.
type GoalLeft struct{ Cleared bool }

func (e GoalLeft) apply(a *handler) {
	if a.HaltKey() == "" || a.IsBusy() {
		return
	}
	a.goal, a.memoChanged = "", true
	switch {
	case a.isPaused():
		a.noteCancelled()
		a.continueRun()
		a.endRun(report.RunCancelled, 0)
		a.lift(idle{})
	case e.Cleared: // if it is only paused, the work that was stopped is still to be done
		a.lift(idle{})
	}
}

// Subagents tells the topmost agent of a family whether any below it is at work.
type Subagents struct{ AtWork bool }

func (e Subagents) apply(a *handler) {
	a.run.subagentsAtWork, a.run.finishAt = e.AtWork, time.Time{}
	if e.AtWork && a.run.Outcome == report.RunFinished && a.Phase() == Idle { // a workflow has taken long over its next subagent
		a.continueRun()
	}
	if !e.AtWork && a.IsRunning() && !a.run.Goal && a.Phase() == Idle {
		a.run.finishAt = a.Now.Add(settleTime)
	}
}

func (a *handler) finishAfterSubagents() {
	if a.suspended == nil {
		a.endRun(report.RunFinished, settleTime)
		return
	}
	a.finishOrStop(TurnEnd{How: Completed, Goal: a.goal, Ago: settleTime}, nil)
	a.turn = turn{}
}
