package agent

import (
	"cmp"

	"unstuck/core/internal/resettime"
	"unstuck/core/report"
)

// stopReason says why an end leaves the work unfinished, if it does.
func (a *handler) stopReason(e TurnEnd) Reason {
	switch {
	case e.Goal == GoalBlocked && e.How != Failed:
		return Blocked
	case e.Goal == GoalOutOfRounds && e.How != Failed:
		return OutOfRounds
	case e.How == Failed:
		return cmp.Or(e.Reason, ForError)
	case e.How == AtLimit && e.Goal != GoalRunning:
		return OutputLimit
	case e.Goal == GoalHalted, a.turn.unfinished && e.Goal != GoalRunning && e.How != Broken:
		return Unfinished
	}
	return ""
}

func (a *handler) stop(reason Reason, e TurnEnd, failed *request) {
	stop := &Stop{Key: report.NewID(), Reason: reason, Since: a.Now.Add(-e.Ago)}
	alert := Alert{Kind: AgentStopped}
	switch reason {
	case ForError:
		stop.Code, stop.Status, stop.Message, stop.Cause = e.Code, e.Status, e.Message, e.Cause
		stop.ComeBackAt, _ = resettime.Read(e.Message, stop.Since)
	case Blocked, ByPlugin:
		stop.Message = e.Message
	}
	if failed != nil {
		alert.Report, stop.ComeBackAt = failed.report.Clone(), failed.report.ComeBackAt
	} else if t := a.turn.cutoff; t != nil && t.isOpen() && (reason == Unfinished || reason == OutputLimit) {
		alert.Report = t.report.Clone()
	}
	stop.ReportID = alert.Report.ID
	a.phase = stopped{stop}

	// A schedule that fails in the same way each time it runs is one trouble.
	if before := a.turn.stopBefore; before != nil && before.Reason == stop.Reason && before.Code == stop.Code {
		stop.Key, stop.Since = before.Key, before.Since
		return
	}
	alert.Stop = a.stopView(stop)
	a.raise(alert)
}

// failure is why the run fails, for an agent that is stopped.
func (s *Stop) failure() report.Failure {
	return report.Failure{Reason: string(s.Reason), Code: s.Code, Status: s.Status, Cause: string(s.Cause)}
}

// keepCause is for an end that closes a run and stops no agent, since other work follows at once.
func (a *handler) keepCause(e TurnEnd) {
	if a.IsRunning() && a.outcomeOf(e) == report.RunFailed {
		a.run.Failure = (&Stop{Reason: cmp.Or(a.stopReason(e), Unfinished), Code: e.Code, Status: e.Status, Cause: e.Cause}).failure()
	}
}

// currentStop returns the stop that no person has dealt with yet, or nil.
func (a *Agent) currentStop() *Stop {
	if p, ok := a.phase.(stopped); ok {
		return p.stop
	}
	return a.turn.stopBefore
}

// noteContinued records in a stop's report that a person has let the agent go on.
func (a *handler) noteContinued(reportID string) {
	for _, t := range a.troubles {
		if t.report.ID == reportID && t.isOpen() {
			t.report.Ending = report.Resumed
			t.report.Note(a.moment(report.DidResume))
			a.save(t)
			return
		}
	}
	a.do(MarkResumed{reportID})
}

// Dismiss takes a paused, stopped or ended agent off its list, and leaves it idle.
type Dismiss struct{}

func (Dismiss) apply(a *handler) {
	switch {
	case a.Phase() == Stopped:
		a.lift(idle{})
		a.abandon()
	case a.isPaused() && a.isSubagent(): // it ends as where nobody can answer, and its parent is told why
		a.noteCancelled()
		a.phase.(*paused).waits, a.memoChanged = false, true
		a.do(Redraw{})
	case a.isPaused():
		a.cancelPaused()
	}
}

// cancelPaused ends a paused run as the person's own stop would have.
func (a *handler) cancelPaused() {
	turnGoesOn := a.IsBusy()
	a.noteCancelled()
	a.continueRun()
	a.endRun(report.RunCancelled, 0)
	a.discardEvidence()
	a.phase, a.turn, a.goal, a.memoChanged = idle{}, turn{givenUp: turnGoesOn}, "", true
	a.do(Abandon{StopFamily: true})
}

// noteCancelled records in a pause's report that the person has ended the work.
func (a *handler) noteCancelled() {
	if t := a.pausedFor(); !t.isByHand() {
		t.report.Note(a.moment(report.DidCancel))
		a.save(t)
	}
}

func (a *handler) abandon() {
	a.goal = ""
	a.do(Abandon{})
}

// reviewStop takes an end that the agent is stopped for already.
func (a *handler) reviewStop(stop *Stop, e TurnEnd) {
	switch {
	case (stop.Reason == Blocked || stop.Reason == OutOfRounds) && !e.Goal.isHalted():
		a.phase = idle{} // the person has cleared the goal, or resumed it
	case e.Code == stop.Code && e.Message != "":
		stop.Message = e.Message // no memo holds it
	}
}
