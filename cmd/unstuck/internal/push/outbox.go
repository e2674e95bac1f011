package push

import (
	"log/slog"
	"maps"
	"slices"
	"time"

	"unstuck/core"
	"unstuck/core/agent"
	"unstuck/core/report"
)

// An alert is kept for so long at most, among so many.
const (
	keptFor = 24 * time.Hour
	maxKept = 200
)

// queuedAlert is an alert on its way. Its JSON is that of an event's parts, and so holds no title and no error text.
type queuedAlert struct {
	Time      time.Time    `json:"time"` // when it was first raised, by the wall clock, which goes on in sleep
	Agent     agent.Info   `json:"agent"`
	Alert     agent.Alert  `json:"alert"`
	About     []report.Run `json:"about,omitempty"` // the Alert's, whose JSON lacks them as it does the Agent
	SentTo    []urlMark    `json:"sentTo,omitempty"`
	Delivered bool         `json:"delivered,omitempty"` // it is kept only to be known if it is raised again

	restored bool // from the file, and not raised since
	tried    bool
}

// isOwedTo goes by who has had it, and not by who was listed at its time, so a URL that is corrected gets it too.
func (n *queuedAlert) isOwedTo(to urlMark) bool {
	return !n.Delivered && !slices.Contains(n.SentTo, to)
}

func (n *queuedAlert) isLike(other *queuedAlert) bool {
	return n.Alert.Kind == other.Alert.Kind && n.Agent.ID == other.Agent.ID
}

// repeats reports whether both are about one trouble. Within one run of the app, what follows a delivered alert is news.
func (n *queuedAlert) repeats(earlier *queuedAlert) bool {
	began := n.Alert.TroubleBegan()
	lastedThen := !began.IsZero() && !earlier.Time.Before(began) && !earlier.Time.After(n.Time)
	return n.isLike(earlier) && lastedThen && (earlier.restored || !earlier.Delivered)
}

// outbox is the alerts that some URL has yet to get. One that does not hold is passed over but kept, since it may
// hold again once its DSH has reconnected.
type outbox struct {
	Alerts []*queuedAlert  `json:"alerts"`        // oldest first
	Cut    map[urlMark]int `json:"cut,omitempty"` // how many a URL has lost for want of room, and not yet been told of

	changed bool // since it was last saved
}

func (o *outbox) add(event core.Event) {
	n := &queuedAlert{Time: event.Time.Round(0), Agent: event.Agent, Alert: *event.Alert, About: event.Alert.About}
	o.changed = true
	for _, earlier := range slices.Backward(o.Alerts) {
		if n.repeats(earlier) {
			earlier.Alert, earlier.About, earlier.restored = n.Alert, n.About, false
			return
		}
	}
	if n.Alert.Kind == agent.AgentPaused { // one loop may pause an agent twice, and both would hold
		o.Alerts = slices.DeleteFunc(o.Alerts, n.isLike)
	}
	o.Alerts = append(o.Alerts, n)
}

// noteSent records that a URL has accepted these alerts, and the word that so many were cut.
func (o *outbox) noteSent(to urlMark, batch []*queuedAlert, cut int) {
	for _, n := range batch {
		n.SentTo = append(n.SentTo, to)
	}
	if o.Cut[to] > 0 {
		o.Cut[to] -= cut
	}
	o.changed = true
}

// tidy takes out what all of these URLs have had, what is too old, and what there is no room for.
func (o *outbox) tidy(now time.Time, urls []urlMark, holds func(*queuedAlert) bool) {
	before := len(o.Alerts)
	isWanted := func(n *queuedAlert) bool { return !n.Delivered && holds(n) }
	for _, n := range o.Alerts {
		if !n.Delivered && len(urls) > 0 && !slices.ContainsFunc(urls, n.isOwedTo) {
			n.Delivered, n.SentTo, o.changed = true, nil, true
		}
	}
	o.Alerts = slices.DeleteFunc(o.Alerts, func(n *queuedAlert) bool {
		tooOld := now.Sub(n.Time) >= keptFor
		if tooOld && isWanted(n) {
			slog.Warn("an alert could not be pushed within a day, and is given up", "kind", n.Alert.Kind, "session", n.Agent.ID)
		}
		return tooOld || n.Delivered && n.Alert.TroubleBegan().IsZero()
	})
	if len(o.Alerts) > maxKept {
		o.Alerts = slices.DeleteFunc(o.Alerts, func(n *queuedAlert) bool { return !isWanted(n) })
	}
	if tooMany := len(o.Alerts) - maxKept; tooMany > 0 {
		slog.Warn("too many alerts wait to be pushed, and the least urgent are given up", "count", tooMany, "limit", maxKept)
		for range tooMany {
			o.cutLeastUrgent(urls)
		}
	}
	maps.DeleteFunc(o.Cut, func(_ urlMark, count int) bool { return count == 0 || len(o.Alerts) == 0 })
	o.changed = o.changed || len(o.Alerts) != before
}

func (o *outbox) cutLeastUrgent(urls []urlMark) {
	least := slices.MaxFunc(o.Alerts, mostUrgentFirst) // and of those the oldest
	o.Alerts = slices.DeleteFunc(o.Alerts, func(n *queuedAlert) bool { return n == least })
	if o.Cut == nil {
		o.Cut = map[urlMark]int{}
	}
	for _, to := range urls {
		if least.isOwedTo(to) {
			o.Cut[to]++
		}
	}
}
