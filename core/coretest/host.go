package coretest

import (
	"cmp"
	"fmt"
	"sync"

	"unstuck/core"
	"unstuck/core/agent"
	"unstuck/core/fleet"
)

// Host stands for a DSH process and its plugin, and records what it is asked to do.
type Host struct {
	ID      int
	process string
	engine  *core.Engine

	mu     sync.Mutex
	orders []sentOrder
}

type sentOrder struct {
	agent string
	order agent.Order
}

// Connect adds a host to the engine. Unless the info names its process, the pid does.
func Connect(engine *core.Engine, info fleet.HostInfo) *Host {
	info.Process = cmp.Or(info.Process, fmt.Sprint("process-", info.PID))
	h := &Host{engine: engine, process: info.Process}
	h.ID = engine.Connect(info, func(id string, order agent.Order) {
		h.mu.Lock()
		defer h.mu.Unlock()
		h.orders = append(h.orders, sentOrder{id, order})
	})
	return h
}

// Tell gives the engine an event of one agent, and returns the verdict if it asked for one.
func (h *Host) Tell(id string, event agent.Event) (verdict agent.Verdict) {
	before := len(h.sent())
	h.engine.Tell(fleet.About{Host: h.ID, Agent: id, Event: event})
	for _, sent := range h.sent()[before:] {
		if answer, ok := sent.order.(agent.Verdict); ok && sent.agent == id {
			verdict = answer
		}
	}
	return verdict
}

func (h *Host) sent() []sentOrder {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.orders
}

// Dispose drops an agent.
func (h *Host) Dispose(id string) { h.engine.Tell(fleet.Disposed{Host: h.ID, Agent: id}) }

// Close ends the connection, as a crash does.
func (h *Host) Close() { h.engine.Tell(fleet.Disconnects{Host: h.ID}) }

// Quit ends it in good order.
func (h *Host) Quit() {
	h.engine.Tell(fleet.Quits{Host: h.ID})
	h.Close()
}

// Orders returns the orders of one type for the agent with this id, or for all with an empty one, oldest first.
func Orders[T agent.Order](h *Host, id string) (orders []T) {
	for _, sent := range h.sent() {
		if order, ok := sent.order.(T); ok && (id == "" || id == sent.agent) {
			orders = append(orders, order)
		}
	}
	return orders
}

// Latest returns the last of those Orders, or the zero value.
func Latest[T agent.Order](h *Host, id string) (latest T) {
	if orders := Orders[T](h, id); len(orders) > 0 {
		latest = orders[len(orders)-1]
	}
	return latest
}

// Memo returns what the engine last left in the host's care about an agent.
func (h *Host) Memo(id string) string { return Latest[agent.Keep](h, id).Memo }

// Describe says who an agent is and where it stands.
func (h *Host) Describe(info agent.Info, at agent.Position) {
	h.Tell(info.ID, agent.Describe{Info: info, At: at})
	h.Tell(info.ID, agent.Loaded{ID: h.process})
}

// Restore gives a memo back, and says whether the agent has taken a step since that was kept.
func (h *Host) Restore(id, memo string, movedOn bool) {
	h.Tell(id, agent.Restore{Memo: memo})
	h.Tell(id, agent.Missed{MovedOn: movedOn})
}
