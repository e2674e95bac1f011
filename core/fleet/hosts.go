package fleet

import (
	"maps"
	"slices"
	"time"

	"unstuck/core/agent"
)

// HostInfo describes one connection of a DSH process.
type HostInfo struct {
	ID          int       `json:"id"` // later connections have higher ones
	Process     string    `json:"-"`  // the random id that it made at its start
	PID         int       `json:"pid"`
	DSHVersion  string    `json:"dshVersion"` // empty when the plugin could not tell
	DSHHome     string    `json:"dshHome"`
	Plugin      string    `json:"plugin"`    // fingerprint of the plugin file that is loaded
	LogFormat   int       `json:"logFormat"` // the highest among its sessions so far
	ConnectedAt time.Time `json:"connectedAt"`
	Page        Links     `json:"-"` // where it is DSH Web
}

type host struct {
	info     HostInfo
	agents   map[string]*member
	models   []string
	quitting bool
	pulse    pulse
}

func (h *host) process() agent.Process {
	return agent.Process{ID: h.info.Process, PID: h.info.PID, Home: h.info.DSHHome}
}

func (h *host) members() []*member { return slices.SortedFunc(maps.Values(h.agents), byArrival) }

// host panics for a connection that is not open, since each tells its events in order.
func (f *Fleet) host(id int) *host {
	return f.hosts[slices.IndexFunc(f.hosts, func(h *host) bool { return h.info.ID == id })]
}

func (f *Fleet) send(h *host, id string, order agent.Order) { f.do(Send{h.info.ID, id, order}) }

// Connects adds a DSH process.
type Connects struct{ Info HostInfo }

func (e Connects) apply(f *Fleet) {
	e.Info.ConnectedAt = f.now.Time
	h := &host{info: e.Info, agents: map[string]*member{}}
	f.hosts = append(f.hosts, h)
	f.giveTimeToSpeak(h)
	f.findHosts()
	f.do(agent.Redraw{})
}

// Knows says which models a process can use, each as PROVIDER/MODEL.
type Knows struct {
	Host   int
	Models []string
}

func (e Knows) apply(f *Fleet) {
	f.host(e.Host).models = e.Models
	f.do(agent.Redraw{})
}

// LineLost makes all of a host's agents start afresh: the event that was lost may be the one that showed progress.
type LineLost struct{ Host int }

func (e LineLost) apply(f *Fleet) {
	for _, m := range f.host(e.Host).members() {
		f.tell(m, agent.EventLost{})
	}
}

// Quits says that a process is shutting down in good order, or is unloading the plugin.
type Quits struct{ Host int }

func (e Quits) apply(f *Fleet) { f.host(e.Host).quitting = true }

// Disconnects ends a connection. A run that was under way counts as interrupted unless its agent soon comes back.
type Disconnects struct{ Host int }

func (e Disconnects) apply(f *Fleet) {
	h := f.host(e.Host)
	left := h.members()
	for _, m := range left { // parents first, while they still have their subagents
		f.leave(m)
	}
	f.hosts = slices.DeleteFunc(f.hosts, func(other *host) bool { return other == h })
	if h.quitting {
		f.awaitReturn(left, agent.Quit)
	} else {
		f.awaitReturn(left, agent.Crashed)
	}
	f.findHosts() // for what this process was asked to look at
	f.do(Forget(e))
	f.do(agent.Redraw{})
}
