package core

import (
	"slices"
	"time"

	"unstuck/core/agent"
	"unstuck/core/report"
)

// EventVersion is the version of an Event's JSON. New fields and new types do not raise it.
const EventVersion = 1

// eventBacklog is how many events a subscriber may be behind.
const eventBacklog = 1024

// EventType says which fields of an Event are filled.
type EventType string

// The types of event.
const (
	PhaseEvent  EventType = "phase"  // From, Phase and perhaps Reason
	ReportEvent EventType = "report" // Report, which is new or has changed
	AlertEvent  EventType = "alert"  // Alert
	RunEvent    EventType = "run"    // Run, which has begun, ended or gone on; without its ReportIDs
)

// Event is something that happened in the engine. Its JSON holds no title and no error text. Subscribers share what
// it points to, and must not modify that.
type Event struct {
	SchemaVersion int        `json:"schemaVersion"`
	Number        uint64     `json:"number"`           // rises through one run of the app
	Missed        int        `json:"missed,omitempty"` // events that this subscriber lost just before, by reading too slowly
	Time          time.Time  `json:"time"`
	Type          EventType  `json:"type"`
	Agent         agent.Info `json:"agent,omitzero"`

	From   agent.Phase    `json:"from,omitempty"`
	Phase  agent.Phase    `json:"phase,omitempty"`
	Reason agent.Reason   `json:"reason,omitempty"`
	Report *report.Report `json:"report,omitempty"`
	Alert  *agent.Alert   `json:"alert,omitempty"`
	Run    *report.Run    `json:"run,omitempty"`
}

type listener struct {
	types  []EventType
	events chan Event
	missed int
}

func (l *listener) wants(t EventType) bool { return len(l.types) == 0 || slices.Contains(l.types, t) }

// Events returns the events of these types from now on, or of all types with none given. A subscriber that falls
// behind loses events and delays nobody. cancel closes the channel.
func (e *Engine) Events(types ...EventType) (events <-chan Event, cancel func()) {
	l := &listener{types: types, events: make(chan Event, eventBacklog)}
	e.mu.Lock()
	defer e.mu.Unlock()
	e.listeners[l] = struct{}{}
	return l.events, func() {
		e.mu.Lock()
		defer e.mu.Unlock()
		if _, open := e.listeners[l]; open {
			delete(e.listeners, l)
			close(l.events)
		}
	}
}

func (e *Engine) wantedLocked(t EventType) bool {
	for l := range e.listeners {
		if l.wants(t) {
			return true
		}
	}
	return false
}

func (e *Engine) publishLocked(event Event) {
	e.eventCount++
	event.SchemaVersion, event.Number, event.Time = EventVersion, e.eventCount, e.opts.Clock.Now()
	for l := range e.listeners {
		if !l.wants(event.Type) {
			continue
		}
		event.Missed = l.missed
		select {
		case l.events <- event:
			l.missed = 0
		default:
			l.missed++
		}
	}
}
