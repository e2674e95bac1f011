// Package status holds the plain values in which an agent says how it stands. Package core has a released type of the
// same name for each, which describes its fields.
package status

import (
	"time"

	"unstuck/core/internal/phase"
	"unstuck/core/loop"
	"unstuck/core/report"
	"unstuck/core/settings"
)

// AgentInfo names an agent. Its ID is DSH's session id.
type AgentInfo struct {
	ID      string `json:"sessionId"`
	Parent  string `json:"parentId,omitempty"`
	Project string `json:"project"`
	Title   string `json:"-"`
}

// Reason says why an agent is in its phase.
type Reason string

// The reasons.
const (
	ForLoop   Reason = "loop"
	ForBudget Reason = "budget"
	ByHand    Reason = "by-hand"

	ForError    Reason = "error"
	OutputLimit Reason = "output-limit"
	Unfinished  Reason = "unfinished"
	Released    Reason = "released"
	GoalBlocked Reason = "blocked"
	OutOfRounds Reason = "out-of-rounds"
	SignedOut   Reason = "signed-out"
	ByPlugin    Reason = "by-plugin"
	Crashed     Reason = "crashed"
	Quit        Reason = "quit"
	Interrupted Reason = "interrupted"

	ForApproval Reason = "approval"
	ForAnswer   Reason = "answer"

	ForRetry  Reason = "retry"
	ForOutage Reason = "outage"
	IdleGoal  Reason = "idle-goal"
)

// Agent is an agent at work.
type Agent struct {
	AgentInfo
	Turn     int
	Running  bool
	Paused   bool
	Building loop.Progress

	Phase       phase.Phase
	Mode        settings.Mode
	Tokens      report.Tokens
	Looping     Looping
	SilentSince time.Time

	Spare     string
	RunID     string
	RunTokens report.Tokens
}

// Looping is a loop that an agent is in while nothing holds it. The zero value means none.
type Looping struct {
	ReportID string
	Rule     loop.Rule
	ToolName string
	Count    int
	Action   report.Action
}

// Pause is an agent that is held.
type Pause struct {
	AgentInfo
	Key      string
	ReportID string
	Rule     loop.Rule
	ToolName string
	Count    int
	Since    time.Time
	Reason   Reason
	Spent    int
	Budget   int
	RunID    string
}

// Stop is an agent whose work ended unfinished. It goes into the memo as it is.
type Stop struct {
	AgentInfo
	Key      string    `json:"key"`
	Reason   Reason    `json:"reason"`
	Since    time.Time `json:"since"`
	Goal     bool      `json:"goal,omitempty"`
	ReportID string    `json:"reportId,omitempty"`
	RunID    string    `json:"runId,omitempty"`

	Code       string    `json:"code,omitempty"`
	Status     int       `json:"status,omitempty"`
	Message    string    `json:"-"`
	Cause      Cause     `json:"cause,omitempty"`
	ComeBackAt time.Time `json:"comeBackAt,omitzero"`
}

// Question is an agent that has waited a minute or more for the person, in DSH.
type Question struct {
	AgentInfo
	Reason Reason
	Since  time.Time
}

// Wait is a countdown to the next try of a failed model request, or to a goal's next round.
type Wait struct {
	ID          string
	Agent       AgentInfo
	Provider    string
	Code        string
	Status      int
	Message     string
	Cause       Cause
	Retry       int
	MaxRetries  int
	TotalMs     int64
	RemainingMs int64

	Key        string
	Reason     Reason
	Long       bool
	NextAt     time.Time
	GiveUpAt   time.Time
	ComeBackAt time.Time
}

// Cause marks a failure that waiting seldom cures.
type Cause string

// The causes that are usually permanent.
const (
	BadKey      Cause = "key"
	NoBalance   Cause = "balance"
	Banned      Cause = "banned"
	NoSuchModel Cause = "model"
	Refused     Cause = "refused"
)

// IsLasting reports whether no wait cures it. A top-up cures an empty balance.
func (c Cause) IsLasting() bool { return c != "" && c != NoBalance }
