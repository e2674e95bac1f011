package agent

import "time"

// Order is an Effect that goes to the plugin. It is one of the types in this file.
type Order interface{ isOrder() }

func (Verdict) isOrder()  {}
func (Pace) isOrder()     {}
func (Cut) isOrder()      {}
func (Drop) isOrder()     {}
func (Wake) isOrder()     {}
func (Abandon) isOrder()  {}
func (Watch) isOrder()    {}
func (Look) isOrder()     {}
func (Ping) isOrder()     {}
func (Open) isOrder()     {}
func (HaltGoal) isOrder() {}
func (Revive) isOrder()   {}
func (Keep) isOrder()     {}
func (Hold) isOrder()     {}

// Verdict answers an agent that is about to take a step, to take a short answer, or to end its turn.
type Verdict struct {
	Number    int // of the question
	Hold      bool
	Notices   []Notice
	Silence   time.Duration // report a request that brings no token for so long, as Silent
	Droppable bool          // make the request in such a way that it can be dropped
	Spare     string        // send the request to this PROVIDER/MODEL
	Short     int           // ask about an answer of at most so many characters before DSH takes it, as a ShortAnswer
	FailAs    string        // that answer is a failed request, with this code
	Fold      *Fold
	Gap       time.Duration // wait before this step, as for a Pace with the step's number
	GoOn      *Notice       // the turn is unfinished: continue with this
	Rearm     bool          // the goal: at a step that lifts a pause, or once the output limit has ended the turn
}

// Fold takes whole steps out of what the model is sent.
type Fold struct {
	Responses []int  `json:"responses"` // the logged events that begin those steps
	Notice    Notice `json:"notice"`    // takes their place, or is appended where they are not the latest
	Stub      Notice `json:"stub"`      // takes the place of any that other work follows
}

// Pace answers the failure, or ends the gap, with this number. A later one replaces an earlier one.
type Pace struct {
	Number int
	Action OrderAction
	Log    string // a line for DSH's log, if any

	// With OrderWait.
	Wait   time.Duration // from now
	Report string        // the id of the request's report
	Of     int           // how many such waits there may be, for DSH's chat; 0 if only time limits them
	Spare  string        // where the next try goes, if not to the agent's own provider
	Notice Notice        // for the next try, if it has a Text
}

// OrderAction is what a Pace asks for.
type OrderAction string

// The actions.
const (
	OrderWait OrderAction = "wait" // then run the step again
	OrderFail OrderAction = "fail" // let the error surface, without DSH's own retries; refuse a spaced round
	OrderPass OrderAction = "pass" // leave it to DSH

	// If nothing comes of these, the failure is told again, as Declined.
	OrderOffer   OrderAction = "offer"   // to other plugins, without DSH's own retries
	OrderCompact OrderAction = "compact" // to DSH's compaction, as an overflow
)

// Hold says what the subagents beneath the agent do in place of any request, and the agent too if it is one. It stands until the
// next, or until the app has been away for HoldOutlastsApp.
type Hold struct{ Action HoldAction }

// HoldAction is what a Hold asks for.
type HoldAction string

// The actions.
const (
	HoldNone HoldAction = ""
	HoldWait HoldAction = "wait"
	HoldEnd  HoldAction = "end"
)

// Drop ends the request that is streaming at this position, if it still is, and keeps none of its response.
type Drop struct {
	At      Position
	Code    string        // of the failure that DSH sees
	Message string        // likewise
	Again   bool          // ask again at once; otherwise it is a failure like any other
	Of      int           // how many such tries there may be, for DSH's chat; 0 if only time limits them
	Notices []Notice      // for the new request
	Silence time.Duration // after which the new request has hung

	// It goes where the last one went, unless one of these says otherwise.
	Spare string
	Own   bool // to the agent's own provider
}

// The codes of the failures that Unstuck itself causes.
const (
	SilentCode    = "UNSTUCK_SILENT"
	RepeatingCode = "UNSTUCK_REPEATING"
	ErrorTextCode = "UNSTUCK_ERROR_TEXT"
	NoSummaryCode = "UNSTUCK_NO_SUMMARY"
)

type (
	// Cut ends the response that is streaming at this position, if it still is, and its turn.
	Cut struct {
		At      Position
		Notices []Notice
		Waits   bool // it is a subagent that waits for the person, in a turn that the last notice begins
	}
	// Wake sends a message in the person's name, and re-arms a goal that trouble halted.
	Wake struct{ Text string }
	// Abandon says that the person has let the turn go, so it is no stop and its goal is never re-armed.
	Abandon struct {
		StopFamily bool // and cancel what it and its subagents still have under way
	}
	// Watch asks to hear of it when the request that is under way brings no token for so long.
	Watch struct{ Silence time.Duration }
	// Look asks a DSH that can load sessions to read this one's log. The answer is Seen. One with no locks loads it, unless
	// the process with LastPID is still alive.
	Look struct{ LastPID int }
	// Open loads the session, if it is not loaded yet. The answer is Opened.
	Open struct{}
	// Ping asks the process, and no agent, for a sign of life.
	Ping struct{}
	// HaltGoal tells a plugin that has just met the agent which goal Wake is to re-arm.
	HaltGoal struct {
		ID      string
		ByPause bool // so any message of the person's re-arms it too
	}
	// Revive sets the agent and its goal going with a notice. The answer is Revived.
	Revive struct{ Notice Notice }
	// Keep leaves the agent's memo in the plugin's care. If DSH ends before the agent has gone on, it prints LastWords.
	Keep struct{ Memo, LastWords string }
)
