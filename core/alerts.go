package core

import (
	"time"

	"unstuck/core/internal/status"
	"unstuck/core/report"
	"unstuck/core/settings"
	"unstuck/core/words"
)

// Alert is an event that deserves a notification. Which parts are filled depends on its Kind. Its report may not
// have reached the store yet, and the person may have deleted it.
type Alert struct {
	Kind   AlertKind     `json:"kind"`
	Agent  AgentInfo     `json:"-"` // the Event has it
	Report report.Report `json:"report,omitzero"`

	Stop     Stop          `json:"stop,omitzero"`
	Question Question      `json:"question,omitzero"`
	Wait     Wait          `json:"wait,omitzero"`
	Since    time.Time     `json:"since,omitzero"`
	Runs     int           `json:"runs,omitempty"`
	Spare    string        `json:"spare,omitempty"`
	Mode     settings.Mode `json:"mode,omitempty"` // the one that the agent is under
}

// AlertKind says why an alert was raised.
type AlertKind string

// The kinds of alert, and the parts that each has.
const (
	AgentPaused   = AlertKind(status.AgentPaused)   // Report, of a loop or a budget
	LoopObserved  = AlertKind(status.LoopObserved)  // Report
	RetriesFailed = AlertKind(status.RetriesFailed) // Report; for a subagent, since any other agent is then stopped
	AgentStopped  = AlertKind(status.AgentStopped)  // Stop, and perhaps Report
	AgentAsking   = AlertKind(status.AgentAsking)   // Question
	BudgetSpent   = AlertKind(status.BudgetSpent)   // Report; in Observe
	StreamSilent  = AlertKind(status.StreamSilent)  // Since, and perhaps Report
	LongWait      = AlertKind(status.LongWait)      // Wait and Report
	LoopGoesOn    = AlertKind(status.LoopGoesOn)    // Report; outside Observe, of a loop that earns only a notice and has not heeded it
	BalanceEmpty  = AlertKind(status.BalanceEmpty)  // Wait and Report; Recover keeps trying
	LongOutage    = AlertKind(status.LongOutage)    // Since and Report; Recover has waited for half an hour, and keeps trying
	OnSpare       = AlertKind(status.OnSpare)       // Spare, and perhaps the Report of the outage
	SpareFailed   = AlertKind(status.SpareFailed)   // Spare, and the Report of its failures
	DSHEnded      = AlertKind("dsh-ended")          // Runs, and the Stop of the first of them; not for an orderly quit
	GoalCompleted = AlertKind(status.GoalCompleted)
	TestAlert     = AlertKind("test") // no Agent
)

// ErrNoNotifier is the error of TestNotification when nothing in this app shows notifications.
var ErrNoNotifier = words.Error("error.desktop.no-notifier")

// SetNotifier says whether something shows this engine's alerts on the desktop.
func (e *Engine) SetNotifier(present bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.notifier = present
}

// TestNotification asks for a desktop notification, even while they are switched off. Nothing can tell whether the
// desktop then shows it.
func (e *Engine) TestNotification() error {
	e.mu.Lock()
	defer e.mu.Unlock()
	if !e.notifier {
		return ErrNoNotifier
	}
	e.publishLocked(Event{Type: AlertEvent, Alert: &Alert{Kind: TestAlert}})
	return nil
}
