package bridge

import (
	"cmp"
	"slices"
	"sync"

	"unstuck/core/fleet"
)

// maxPushes has room for an answer, an order, a memo and a wake-up to every agent.
const maxPushes = 4 * fleet.MaxAgents

// outbox holds what the engine has for one plugin, so that the engine never waits for a socket.
type outbox struct {
	mu         sync.Mutex
	filled     sync.Cond
	queue      []outbound
	overflowed bool
	closed     bool
}

func newOutbox() *outbox {
	o := &outbox{}
	o.filled.L = &o.mu
	return o
}

func (o *outbox) add(message outbound) {
	o.mu.Lock()
	defer o.mu.Unlock()
	defer o.filled.Signal()
	replaced := slices.IndexFunc(o.queue, func(queued outbound) bool { return message.replaces(&queued) })
	switch {
	case replaced >= 0:
		message.Log = cmp.Or(message.Log, o.queue[replaced].Log)
		o.queue[replaced] = message
	case len(o.queue) == maxPushes:
		o.overflowed = true
	default:
		o.queue = append(o.queue, message)
	}
}

// replaces reports whether a message makes an earlier one pointless. When many agents share a provider, each new
// Retry-After can move them all, and only the latest order matters.
func (m *outbound) replaces(earlier *outbound) bool {
	return m.Type == earlier.Type && (m.Type == "changed" || m.Type == "order" && m.ID == earlier.ID || m.Type == "keep" && m.Agent == earlier.Agent)
}

func (o *outbox) take() []outbound {
	o.mu.Lock()
	defer o.mu.Unlock()
	queue := o.queue
	o.queue = nil
	return queue
}

// drain calls send whenever there is something to take, until the outbox is closed. It returns false when it has
// overflowed.
func (o *outbox) drain(send func()) bool {
	for {
		o.mu.Lock()
		for len(o.queue) == 0 && !o.closed && !o.overflowed {
			o.filled.Wait()
		}
		overflowed, closed := o.overflowed, o.closed
		o.mu.Unlock()
		if overflowed || closed {
			return !overflowed
		}
		send()
	}
}

func (o *outbox) close() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.closed = true
	o.filled.Signal()
}
