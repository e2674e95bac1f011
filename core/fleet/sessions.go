package fleet

import (
	"slices"
	"time"

	"unstuck/core/agent"
)

// reopenWithin is how old an ended run may be for a DSH to be asked to load its session.
const reopenWithin = 7 * 24 * time.Hour

// reopen asks one DSH at a time to open the session of each ended agent, so that only one takes it up.
func (f *Fleet) reopen() {
	for _, m := range f.away {
		stop, listed := m.Ended()
		isOpening := m.opening && slices.Contains(f.hosts, m.asked[len(m.asked)-1])
		if !listed || isOpening || f.isAwaited(m) || f.now.Sub(stop.Since) > reopenWithin {
			continue
		}
		last := m.LastProcess()
		m.opening, m.asked = false, slices.DeleteFunc(m.asked, func(h *host) bool { return !slices.Contains(f.hosts, h) })
		for _, h := range f.hosts {
			if !h.quitting && h.info.DSHHome == last.Home && !slices.Contains(m.asked, h) {
				m.opening, m.asked = true, append(m.asked, h)
				f.send(h, stop.ID, agent.Open{LastPID: last.PID})
				break
			}
		}
	}
}

// NotOpened says that a process cannot open the session, so that another may try.
type NotOpened struct {
	Host  int
	Agent string
}

func (e NotOpened) apply(f *Fleet) {
	h := f.host(e.Host)
	if m := f.findAway(e.Agent, h.info.DSHHome); m != nil && m.opening && m.asked[len(m.asked)-1] == h {
		m.opening = false
		f.reopen()
	}
}
