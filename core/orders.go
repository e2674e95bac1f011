package core

import (
	"time"

	"unstuck/core/internal/agent"
)

// What the engine tells a Host. Package agent describes the fields.

// Verdict answers an agent that is about to take a step, or to end its turn.
type Verdict struct {
	Hold      bool
	Notices   []Notice
	Silence   time.Duration
	Droppable bool
	Spare     string
	Fold      *Fold
	Gap       time.Duration
	GoOn      *Notice
	Rearm     bool
}

// Notice is a message for the session.
type Notice struct {
	Summary string `json:"summary"`
	Text    string `json:"text"`
}

// Fold takes whole steps out of what the model is sent.
type Fold struct {
	Responses []int  `json:"responses"`
	Notice    Notice `json:"notice"`
	Stub      Notice `json:"stub"`
}

// Drop says why a request is ended, and what follows.
type Drop struct {
	Code    string
	Message string
	Again   bool
	Of      int
	Notices []Notice
	Silence time.Duration
	Spare   string
	Own     bool
}

// The codes of the failures that Unstuck itself causes.
const (
	SilentCode    = agent.SilentCode
	RepeatingCode = agent.RepeatingCode
)

// Order tells the plugin what to do about a failure.
type Order struct {
	Action OrderAction
	Wait   time.Duration
	Log    string
	Report string
	Of     int
	Spare  string
	Notice Notice
}

// OrderAction is the kind of an Order.
type OrderAction string

// The orders.
const (
	OrderWait    = OrderAction(agent.OrderWait)
	OrderFail    = OrderAction(agent.OrderFail)
	OrderPass    = OrderAction(agent.OrderPass)
	OrderOffer   = OrderAction(agent.OrderOffer)
	OrderCompact = OrderAction(agent.OrderCompact)
)
