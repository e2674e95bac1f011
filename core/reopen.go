package core

import (
	"slices"
	"time"

	"unstuck/core/internal/agent"
)

// reopenWithin is how old an ended run may be for a DSH to be asked to load its session.
const reopenWithin = 7 * 24 * time.Hour

// reopenLocked asks one DSH at a time to open the session of each ended agent, so that only one takes it up.
func (e *Engine) reopenLocked() {
	for _, m := range e.away {
		stop, listed := m.Ended()
		isOpening := m.opening && slices.Contains(e.hosts, m.asked[len(m.asked)-1])
		if !listed || isOpening || e.isAwaitedLocked(m) || e.opts.Clock.Since(stop.Since) > reopenWithin {
			continue
		}
		pid, home := m.LastHost()
		m.opening, m.asked = false, slices.DeleteFunc(m.asked, func(h *Host) bool { return !slices.Contains(e.hosts, h) })
		for _, h := range e.hosts {
			if h.can.Rescue && !h.quitting && h.info.DSHHome == home && !slices.Contains(m.asked, h) {
				m.opening, m.asked = true, append(m.asked, h)
				h.commands.(Rescuer).Open(stop.ID, pid)
				break
			}
		}
	}
}

// Opened answers Rescuer.Open, after the agent has been described.
func (h *Host) Opened(id string, opened Opened) { h.tellKnown(id, opened) }

// NotOpened says that the process cannot open the session, so that another may try.
func (h *Host) NotOpened(id string) {
	e := h.engine
	e.mu.Lock()
	defer e.mu.Unlock()
	if m := e.awayLocked(id, h.info.DSHHome); m != nil && m.opening && m.asked[len(m.asked)-1] == h {
		m.opening = false
		e.reopenLocked()
	}
}

// Revived says that the agent has been set going, as Rescuer.Revive asked.
func (h *Host) Revived(id string) { h.tellKnown(id, agent.Revived{}) }
