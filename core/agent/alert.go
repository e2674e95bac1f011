package agent

import (
	"time"

	"unstuck/core/report"
	"unstuck/core/settings"
)

// Alert is an event that deserves a notification. Which parts are filled depends on its Kind. Its report may not
// have reached the store yet, and the person may have deleted it.
type Alert struct {
	Kind   AlertKind     `json:"kind"`
	Agent  Info          `json:"-"` // the Event has it
	About  []report.Run  `json:"-"` // its run, as it then stood; for a subagent the topmost agent's, and for a DSH all that it had under way
	Report report.Report `json:"report,omitzero"`

	Stop     Stop          `json:"stop,omitzero"`
	Question Question      `json:"question,omitzero"`
	Wait     Wait          `json:"wait,omitzero"`
	Since    time.Time     `json:"since,omitzero"`
	Runs     int           `json:"runs,omitempty"`
	Spare    string        `json:"spare,omitempty"`
	Mode     settings.Mode `json:"mode,omitempty"` // the one that the agent is under
	Ends     bool          `json:"ends,omitempty"` // the pause ends a subagent, and so needs nobody
}

// AlertKind says why an alert was raised.
type AlertKind string

// The kinds of alert, and the parts that each has.
const (
	AgentPaused     AlertKind = "paused"       // Report, of a loop or a budget
	LoopObserved    AlertKind = "observed"     // Report
	RetriesFailed   AlertKind = "gave-up"      // Report; for a subagent, since any other agent is then stopped
	AgentStopped    AlertKind = "stopped"      // Stop, and perhaps Report
	AgentAsking     AlertKind = "asking"       // Question
	BudgetSpent     AlertKind = "budget"       // Report; in Observe
	StreamSilent    AlertKind = "silent"       // Since, and perhaps Report
	LongWait        AlertKind = "long-wait"    // Wait and Report
	LoopGoesOn      AlertKind = "loop-goes-on" // Report; outside Observe, of a loop that earns only a notice and has not heeded it
	BalanceEmpty    AlertKind = "balance"      // Wait and Report; Recover keeps trying
	LongOutage      AlertKind = "long-outage"  // Since and Report; Recover has waited for half an hour, and keeps trying
	OnSpare         AlertKind = "spare"        // Spare, and perhaps the Report of the outage
	SpareFailed     AlertKind = "spare-failed" // Spare, and the Report of its failures
	DSHEnded        AlertKind = "dsh-ended"    // Runs, and the Stop of the first of them; not for an orderly quit
	DSHFrozen       AlertKind = "dsh-frozen"   // Since and Runs; the Agent is the first of those at work
	GoalCompleted   AlertKind = "goal"
	LongRunFinished AlertKind = "finished" // a message that took over ten minutes
	TestAlert       AlertKind = "test"     // no Agent
)

// TroubleBegan is for the alerts that a restarted app may raise again, and is zero for the others. An agent's alert
// repeats an earlier one of its kind if its trouble had begun by the time of that.
func (a Alert) TroubleBegan() time.Time {
	switch a.Kind {
	case AgentAsking:
		return a.Question.Since
	case StreamSilent, DSHFrozen:
		return a.Since
	case LongWait, LongOutage, BalanceEmpty:
		return a.Report.StartedAt
	case DSHEnded:
		return a.Stop.Since
	}
	return time.Time{}
}
