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
	ID     int
	engine *core.Engine

	mu     sync.Mutex
	orders []sentOrder
}

type sentOrder struct {
	agent string
	order agent.Order
}

// Connect adds a host to the engine. Unless the info names its process, the pid does.
func Connect(engine *core.Engine, info fleet.HostInfo) *Host {
	h := &Host{engine: engine}
	info.Process = cmp.Or(info.Process, fmt.Sprint("process-", info.PID))
	h.ID = engine.Connect(info, func(id string, order agent.Order) {
		h.mu.Lock()
		defer h.mu.Unlock()
		h.orders = append(h.orders, sentOrder{id, order})
	})
	return h
}

// Tell gives the engine an event of one agent, and returns the verdict if it asked for one.
func (h *Host) Tell(id string, event agent.Event) (verdict agent.Verdict) {
	before := len(Orders[agent.Verdict](h, id))
	h.engine.Tell(fleet.About{Host: h.ID, Agent: id, Event: event})
	if verdicts := Orders[agent.Verdict](h, id); len(verdicts) > before {
		verdict = verdicts[before]
	}
	return verdict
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
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, sent := range h.orders {
		if order, ok := sent.order.(T); ok && (id == "" || id == sent.agent) {
			orders = append(orders, order)
		}
	}
	return orders
}

// Memo returns what the engine last left in the host's care about an agent.
func (h *Host) Memo(id string) (memo string) {
	for _, keep := range Orders[agent.Keep](h, id) {
		memo = keep.Memo
	}
	return memo
}

// Describe says who an agent is and where it stands.
func (h *Host) Describe(info agent.Info, at agent.Position) {
	h.Tell(info.ID, agent.Describe{Info: info, At: at})
}
