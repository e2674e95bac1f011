package core

import (
	"unstuck/core/loop"
	"unstuck/core/report"
)

// Released names that the app itself no longer uses.

const alertBacklog = 64

// Alerts returns a channel of loops, pauses for them, and retries that were given up, for one reader. While it is
// full, alerts are dropped.
//
// Deprecated: Events has every kind of alert, for any number of readers.
func (e *Engine) Alerts() <-chan Alert { return e.alerts }

func (e *Engine) feedAlerts(alert Alert) {
	plain := Alert{Kind: alert.Kind, Agent: alert.Agent, Report: alert.Report}
	if alert.Kind == AgentStopped {
		plain.Kind = RetriesFailed
	}
	isLoop := plain.Report.Loop != nil && (plain.Kind == AgentPaused || plain.Kind == LoopObserved)
	if isLoop || plain.Report.Retry != nil && plain.Kind == RetriesFailed {
		select {
		case e.alerts <- plain:
		default:
		}
	}
}

// Step decides whether an agent may make its next model request.
//
// Deprecated: Use BeginStep.
func (h *Host) Step(id string, at Position, byPerson bool) Verdict {
	return h.BeginStep(id, NextStep{At: at, ByPerson: byPerson})
}

// Stopping returns the notices to append before an agent's turn ends.
//
// Deprecated: Use EndingTurn.
func (h *Host) Stopping(id string) []Notice {
	h.Interjected(id) // so that nothing is counted as continued
	return h.EndingTurn(id, false).Notices
}

// Idle says that an agent has stopped working, for whatever reason.
//
// Deprecated: Use Ended.
func (h *Host) Idle(id string) { h.Ended(id, TurnEnd{}) }

// Response says that the model's response has ended.
//
// Deprecated: Use Answered.
func (h *Host) Response(id string, response loop.Response) {
	h.Answered(id, response, "", report.Tokens{})
}

// Rehearsal tells whether a severe finding in a log would have begun a pause. The zero value is an agent at work.
//
// Deprecated: Use Replay.
type Rehearsal struct{ paused, refused bool }

// Step takes the start of a step, and reports whether it lifts a pause.
func (r *Rehearsal) Step(byPerson bool) (lifted bool) {
	lifted = r.paused && byPerson
	r.paused = r.paused && !byPerson
	r.refused = r.paused
	return lifted
}

// Loop takes a severe finding, and reports whether it begins a pause. One in the same step as another belongs to that pause.
func (r *Rehearsal) Loop() (paused bool) {
	paused = !r.paused || r.refused
	r.paused, r.refused = true, false
	return paused
}
