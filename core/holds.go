package core

import (
	"slices"
	"time"

	"unstuck/core/internal/status"
	"unstuck/core/report"
)

// What those need to know who pass an alert on later than it was raised, perhaps after a restart of the app.

// Holds reports whether an alert is true at this moment. One that tells of an event, such as a crash or a completed
// goal, always is. Any other may hold again after it has not, as when its DSH reconnects; Subscribe tells when to ask anew.
func (e *Engine) Holds(alert Alert) bool {
	id := alert.Agent.ID
	switch alert.Kind {
	case AgentPaused:
		return e.anyAgent(id, func(m *member) bool { return m.HaltKey() == alert.Report.ID })
	case AgentStopped:
		return e.anyAgent(id, func(m *member) bool { return m.HaltKey() == alert.Stop.Key })
	case AgentAsking:
		return e.anyAgent(id, func(m *member) bool {
			question, asks := m.Details(e.envLocked(m)).(status.Question)
			return asks && question.Since.Equal(alert.Question.Since)
		})
	case StreamSilent:
		return e.anyAgent(id, func(m *member) bool { return m.View(e.envLocked(m)).SilentSince.Equal(alert.Since) })
	case LoopObserved, LoopGoesOn:
		return e.anyAgent(id, func(m *member) bool { return m.View(e.envLocked(m)).Looping.ReportID == alert.Report.ID })
	case LongWait, LongOutage, BalanceEmpty: // by the report, since the agent does not wait while a try is under way
		r, _ := e.opts.Reports.Recall(alert.Report.ID)
		retrying := r.Retry != nil && r.Outcome == report.Retrying
		return retrying && (alert.Kind != BalanceEmpty || Cause(r.LastTry().Cause) == NoBalance)
	}
	return true
}

// Awaits reports whether the DSH that had this agent may be about to come back, and tell what has happened meanwhile.
func (e *Engine) Awaits(id string) bool { return e.anyAgent(id, e.isAwaitedLocked) }

// anyAgent asks, under the lock, each agent with this session id, whether or not a DSH has it.
func (e *Engine) anyAgent(id string, is func(*member) bool) bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	return slices.ContainsFunc(e.hosts, func(h *Host) bool { return h.agents[id] != nil && is(h.agents[id]) }) ||
		slices.ContainsFunc(e.away, func(m *member) bool { return m.Info().ID == id && is(m) })
}

// TroubleBegan is for the alerts that a restarted engine may raise again, and is zero for the others. An agent's alert
// repeats an earlier one of its kind if its trouble had begun by the time of that.
func (a Alert) TroubleBegan() time.Time {
	switch a.Kind {
	case AgentAsking:
		return a.Question.Since
	case StreamSilent:
		return a.Since
	case LongWait, LongOutage, BalanceEmpty:
		return a.Report.StartedAt
	case DSHEnded:
		return a.Stop.Since
	}
	return time.Time{}
}
