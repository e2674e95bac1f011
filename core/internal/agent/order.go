package agent

import "time"

// Drop says why a request is ended, and what follows.
type Drop struct {
	Code    string        // of the failure that DSH sees
	Message string        // likewise
	Again   bool          // ask again at once; otherwise it is a failure like any other
	Of      int           // how many such tries there may be, for DSH's chat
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
)

// Verdict answers an agent that is about to take a step, or to end its turn.
type Verdict struct {
	Hold    bool
	Notices []Notice

	// These are for a Recoverer only.
	Silence   time.Duration // report a request that brings no token for so long, through Host.Silent
	Droppable bool          // make the request in such a way that it can be dropped
	Spare     string        // for a Rescuer: send the request to this PROVIDER/MODEL
	Fold      *Fold
	Gap       time.Duration // wait before this step, as for an Order with the step's number
	GoOn      *Notice       // the turn is unfinished: continue with this
	Rearm     bool          // the goal: at a step that lifts a pause, or once the output limit has ended the turn
}

// Fold takes whole steps out of what the model is sent.
type Fold struct {
	Responses []int  // the logged events that begin those steps
	Notice    Notice // takes their place, or is appended where they are not the latest
	Stub      Notice // takes the place of any that other work follows
}

// Order tells the plugin what to do about a failure.
type Order struct {
	Action OrderAction
	Wait   time.Duration // with OrderWait, from now
	Log    string        // a line for DSH's log, if any
	Report string        // with OrderWait, the id of the request's report
	Of     int           // with OrderWait to a Keeper, how many such waits there may be, for DSH's chat

	// With OrderWait to a Rescuer.
	Spare  string // where the next try goes, if not to the agent's own provider
	Notice Notice // for the next try, if it has a Text
}

// OrderAction is the kind of an Order.
type OrderAction string

// The orders.
const (
	OrderWait OrderAction = "wait" // then run the step again
	OrderFail OrderAction = "fail" // let the error surface, without DSH's own retries; refuse a spaced round
	OrderPass OrderAction = "pass" // leave it to DSH

	// For a Rescuer. If nothing comes of these, the failure is told again, as Declined.
	OrderOffer   OrderAction = "offer"   // to other plugins, without DSH's own retries
	OrderCompact OrderAction = "compact" // to DSH's compaction, as an overflow
)
