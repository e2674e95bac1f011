package agent

import (
	"time"

	"unstuck/core/loop"
	"unstuck/core/report"
	"unstuck/core/settings"
)

// Info names an agent. Its ID is DSH's session id.
type Info struct {
	ID      string `json:"sessionId"`
	Parent  string `json:"parentId,omitempty"`
	Project string `json:"project"` // its working folder
	Title   string `json:"-"`       // empty until DSH has made one
}

// Reason says why an agent is in its phase.
type Reason string

// The reasons.
const (
	ForLoop   Reason = "loop"    // paused
	ForBudget Reason = "budget"  // paused
	ByHand    Reason = "by-hand" // paused: the person asked for it, and there is no report

	ForError    Reason = "error"         // stopped
	OutputLimit Reason = "output-limit"  // stopped
	Unfinished  Reason = "unfinished"    // stopped: Recover asked it to go on in vain, or its goal was left halted
	Released    Reason = "released"      // stopped: a switch to Observe lifted its pause, and nothing restarted it
	Blocked     Reason = "blocked"       // stopped: the model marked its goal blocked
	OutOfRounds Reason = "out-of-rounds" // stopped: its goal used up its rounds
	SignedOut   Reason = "signed-out"    // stopped: DSH cancelled its turn when the sign-in to DeepSeek ended
	ByPlugin    Reason = "by-plugin"     // stopped: some other plugin cancelled its turn
	Crashed     Reason = "crashed"       // stopped: DSH died under it
	Quit        Reason = "quit"          // stopped: DSH was shut down under it, or dropped it
	Interrupted Reason = "interrupted"   // stopped: DSH ended under it, and nobody saw how

	ForApproval Reason = "approval" // asking
	ForAnswer   Reason = "answer"   // asking

	ForRetry  Reason = "retry"     // waiting, on the ladder
	ForOutage Reason = "outage"    // waiting, past the ladder
	IdleGoal  Reason = "idle-goal" // waiting, before a round of a goal that has nothing to do
)

// Status is how an agent stands, in any phase.
type Status struct {
	Info
	Host     int           `json:"host"`
	Turn     int           `json:"turn"`
	Running  bool          `json:"running"`
	Paused   bool          `json:"paused"`
	Building loop.Progress `json:"building,omitzero"`

	Phase       Phase         `json:"phase"`
	Mode        settings.Mode `json:"mode"`   // the one that it is under
	Tokens      report.Tokens `json:"tokens"` // its own, since this app first saw it
	Looping     Looping       `json:"looping,omitzero"`
	SilentSince time.Time     `json:"silentSince,omitzero"` // its request has hung, and brought no token since then

	Spare     string        `json:"spare,omitempty"`    // PROVIDER/MODEL, while it works there
	RunID     string        `json:"runId,omitempty"`    // empty for a subagent
	RunTokens report.Tokens `json:"runTokens,omitzero"` // all that its run has cost, subagents included

	// StaysOnSpare says that its own provider has rejected the conversation, and is not tried again in this run.
	StaysOnSpare bool `json:"staysOnSpare,omitempty"`

	Models report.Models `json:"-"`              // RunTokens by model and with estimated tries, or for a subagent its own Tokens
	Cost   *report.Money `json:"cost,omitempty"` // of its run; only `unstuck status` has it filled in

	DSHURL string `json:"dshUrl,omitempty"` // opens its session in DSH Web, or the topmost one above it

	AwaitsSubagents bool    `json:"awaitsSubagents,omitempty"` // its own turn is over and theirs are not; it is Working while they are
	SubagentAsks    bool    `json:"subagentAsks,omitempty"`    // it is Asking only in that one beneath it is, and none works
	EndedSubagents  []Pause `json:"endedSubagents,omitempty"`  // those of its latest run that a loop has ended
}

// Looping is a loop that an agent is in while nothing holds it. The zero value means none.
type Looping struct {
	ReportID string        `json:"reportId"`
	Rule     loop.Rule     `json:"rule"`
	ToolName string        `json:"toolName"`
	Count    int           `json:"count"`
	Action   report.Action `json:"action"` // observed, or redirected while Recover is at it
}

// Pause is an agent that is held. Resume and Allow take its session id, or its Key to mean this very pause.
type Pause struct {
	Info
	Key      string          `json:"key"` // its ReportID, where it has one
	ReportID string          `json:"reportId,omitempty"`
	Rule     loop.Rule       `json:"rule"`
	ToolName string          `json:"toolName"`
	Count    int             `json:"count"`
	Since    time.Time       `json:"since"`
	Reason   Reason          `json:"reason"`
	Spent    int             `json:"spent,omitempty"`  // tokens, with ForBudget, which has no Rule
	Budget   int             `json:"budget,omitempty"` // likewise
	Daily    *report.Ceiling `json:"daily,omitempty"`  // with ForBudget, in place of those two
	RunID    string          `json:"runId,omitempty"`
	Others   int             `json:"others,omitempty"` // how many more subagents are in the same loop, and share its Key
}

// Stop is an agent whose work ended unfinished. Resume and Dismiss take its session id, or its Key to mean this very stop.
// It goes into the memo as it is.
type Stop struct {
	Info
	Key      string    `json:"key"`
	Reason   Reason    `json:"reason"`
	Since    time.Time `json:"since"`
	Goal     bool      `json:"goal,omitempty"` // its goal is halted, and goes on with it
	ReportID string    `json:"reportId,omitempty"`
	RunID    string    `json:"runId,omitempty"`

	Run *report.Run `json:"-"` // only of one that no DSH has

	// WaitingFor is ForApproval or ForAnswer if DSH ended while the agent waited for that. Its request for it is gone.
	WaitingFor Reason `json:"waitingFor,omitempty"`

	// With ForError. With GoalBlocked, Message is the model's reason, and with ByPlugin the plugin's.
	Code       string    `json:"code,omitempty"`
	Status     int       `json:"status,omitempty"`
	Message    string    `json:"-"`
	Cause      Cause     `json:"cause,omitempty"`
	ComeBackAt time.Time `json:"comeBackAt,omitzero"`
}

// Question is an agent that waits for the person, in DSH.
type Question struct {
	Info
	Reason Reason    `json:"reason"`
	Since  time.Time `json:"since"`
	RunID  string    `json:"runId,omitempty"` // a subagent's is that of the topmost agent
	Text   string    `json:"-"`               // lines: the questions and their options, the plan, or the tool to approve and why
	Target string    `json:"-"`               // the command or file that an approval is for
}

// Wait is a countdown to the next try of a failed model request, or to a goal's next round. RetryNow and GiveUp take
// its ID, which is also the id of its report, or its Key to mean this very countdown and not the next try's.
type Wait struct {
	ID         string `json:"id"`
	Agent      Info   `json:"agent"`
	Provider   string `json:"provider"`
	Code       string `json:"code"`
	Status     int    `json:"status,omitempty"`
	Message    string `json:"-"`
	Cause      Cause  `json:"cause,omitempty"`
	Retry      int    `json:"retry"`      // counted from 1
	MaxRetries int    `json:"maxRetries"` // 0 with ForOutage, where time sets the limit
	TotalMs    int64  `json:"totalMs"`
	// RemainingMs is as of the snapshot. Views count down from it on a monotonic clock of their own, so that
	// a jump of the wall clock moves no countdown.
	RemainingMs int64 `json:"remainingMs"`

	Key        string    `json:"key"`
	Reason     Reason    `json:"reason"`         // with IdleGoal there is no provider, failure or MaxRetries
	Long       bool      `json:"long,omitempty"` // the trouble will have lasted minutes, so times say more than a countdown
	NextAt     time.Time `json:"nextAt"`
	GiveUpAt   time.Time `json:"giveUpAt,omitzero"`   // if every try fails
	ComeBackAt time.Time `json:"comeBackAt,omitzero"` // the reset time that the provider stated
}

// Cause marks a failure that waiting seldom cures.
type Cause string

// The causes that are usually permanent.
const (
	BadKey      Cause = "key"
	NoBalance   Cause = "balance"
	Banned      Cause = "banned" // the account
	NoSuchModel Cause = "model"
	Refused     Cause = "refused" // for its content
	BadHistory  Cause = "history" // an image or an earlier message is not accepted
)

// isLasting reports whether no wait cures it. A top-up cures an empty balance.
func (c Cause) isLasting() bool { return c != "" && c != NoBalance }
