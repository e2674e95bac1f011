package fleet

import (
	"cmp"
	"slices"
	"time"

	"unstuck/core/agent"
	"unstuck/core/words"
)

// A DSH that has loaded a session locks every other process out of it, and cannot unload it. So the session of an ended
// agent is only looked at, which is enough to list it with its buttons. It is loaded when it is to go on.

// lookWithin is how old an ended run may be for a DSH to be asked about its session.
const lookWithin = 7 * 24 * time.Hour

// Why an agent that the person has resumed does not go on, or not yet.
var (
	ErrArchived    = words.Error("error.session.archived")
	ErrSessionHeld = words.Error("error.session.held")
	ErrNotLoaded   = words.Error("error.session.not-loaded")
	ErrLoading     = words.Error("error.session.loading")
)

// findHosts asks one DSH at a time to look at the session of each ended agent, so that only one takes it up.
func (f *Fleet) findHosts() {
	for _, m := range f.away {
		stop, listed := m.Ended()
		if !listed || slices.Contains(f.hosts, m.looking) || f.isAwaited(m) || f.now.Sub(stop.Since) > lookWithin {
			continue
		}
		last := m.LastProcess()
		m.looking, m.asked = nil, slices.DeleteFunc(m.asked, func(h *host) bool { return !slices.Contains(f.hosts, h) })
		for _, h := range f.hosts {
			if !h.quitting && h.info.DSHHome == last.Home && !slices.Contains(m.asked, h) {
				m.looking, m.asked = h, append(m.asked, h)
				f.send(h, stop.ID, agent.Look{LastPID: last.PID})
				break
			}
		}
	}
}

// takeUnloaded gives an ended agent to the host that has looked at its session.
func (f *Fleet) takeUnloaded(h *host, id string, seen agent.Seen) {
	if m := f.findAway(id, h.info.DSHHome); m != nil && m.looking == h && h.agents[id] == nil {
		f.place(m, h)
		m.unloaded = true
		f.tell(m, seen)
	}
}

// NotOpened says that a process cannot do a Look or an Open.
type NotOpened struct {
	Host  int
	Agent string
	Cause error
}

func (e NotOpened) apply(f *Fleet) {
	h := f.host(e.Host)
	if m := h.agents[e.Agent]; m != nil {
		f.endLoading(m, e.Cause)
	} else if m := f.findAway(e.Agent, h.info.DSHHome); m != nil && m.looking == h {
		m.looking = nil
		f.findHosts()
	}
}

// resumption is a Resume that waits for sessions to be loaded.
type resumption struct {
	Resume
	loading int
	err     error // the first
}

// LoadsEnded answers a Resume that was refused with ErrLoading. Err is nil if all its agents now go on.
type LoadsEnded struct {
	To  chan<- error
	Err error
}

func (f *Fleet) loadToResume(m *member, r *resumption) {
	m.resumption = r
	r.loading++
	f.send(m.host, m.Info().ID, agent.Open{})
}

// endLoading resumes the agent if that is what its session was loaded for, unless there is a cause not to.
func (f *Fleet) endLoading(m *member, cause error) {
	r := m.resumption
	if r == nil {
		return
	}
	if m.resumption = nil; cause == nil {
		f.tell(m, r.forAgent())
	}
	r.err = cmp.Or(r.err, cause)
	if r.loading--; r.loading == 0 {
		f.do(LoadsEnded{r.OnceLoaded, r.err})
	}
}
