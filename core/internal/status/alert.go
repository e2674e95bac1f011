package status

import (
	"time"

	"unstuck/core/report"
	"unstuck/core/settings"
)

// Alert is an event that deserves a notification.
type Alert struct {
	Kind   AlertKind
	Agent  AgentInfo
	Report report.Report

	Stop     Stop
	Question Question
	Wait     Wait
	Since    time.Time
	Spare    string
	Mode     settings.Mode
}

// AlertKind says why an alert was raised.
type AlertKind string

// The kinds of alert.
const (
	AgentPaused   AlertKind = "paused"
	LoopObserved  AlertKind = "observed"
	RetriesFailed AlertKind = "gave-up"
	AgentStopped  AlertKind = "stopped"
	AgentAsking   AlertKind = "asking"
	BudgetSpent   AlertKind = "budget"
	StreamSilent  AlertKind = "silent"
	LongWait      AlertKind = "long-wait"
	LoopGoesOn    AlertKind = "loop-goes-on"
	BalanceEmpty  AlertKind = "balance"
	LongOutage    AlertKind = "long-outage"
	OnSpare       AlertKind = "spare"
	SpareFailed   AlertKind = "spare-failed"
	GoalCompleted AlertKind = "goal"
)
