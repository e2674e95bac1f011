package bridge

import (
	"cmp"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"

	"unstuck/bridge/install"
	"unstuck/bridge/plugin"
	"unstuck/core"
	"unstuck/core/agent"
	"unstuck/core/fleet"
	"unstuck/core/health"
	"unstuck/core/words"
)

// triesAgainWithin is how long a refused plugin may stay away before its DSH counts as gone. It tries every second.
const triesAgainWithin = 5 * time.Second

// refusals are the DSH processes that run only a plugin of another version. They are known by pid and home, which is
// all that every version tells alike.
type refusals struct {
	engine  *core.Engine
	version string // the app's

	mu       sync.Mutex
	refused  map[agent.Process]refusal
	admitted map[agent.Process]int // connections
}

type refusal struct {
	cause  error
	expiry clockwork.Timer
}

func newRefusals(engine *core.Engine) *refusals {
	return &refusals{engine: engine, version: engine.Snapshot().Version, refused: map[agent.Process]refusal{}, admitted: map[agent.Process]int{}}
}

func processOf(hello inbound) agent.Process {
	return agent.Process{PID: hello.PID, Home: clip(hello.Home, maxPath)}
}

// add notes a plugin of another version, and returns what the person can do about it.
func (r *refusals) add(p agent.Process) error {
	cause := r.remedyFor(p)
	r.mu.Lock()
	defer r.mu.Unlock()
	before, known := r.refused[p]
	switch {
	case known:
		before.expiry.Reset(triesAgainWithin)
	case r.admitted[p] > 0 || len(r.refused) >= MaxHosts: // a bundle may be loaded beside the right plugin
		return cause
	default:
		before.expiry = r.engine.Clock().AfterFunc(triesAgainWithin, func() { r.drop(p) })
	}
	r.refused[p] = refusal{cause, before.expiry}
	r.tellLocked()
	return cause
}

// admit notes that the process has the right plugin, until leave is called.
func (r *refusals) admit(p agent.Process) (leave func()) {
	r.mu.Lock()
	r.admitted[p]++
	r.mu.Unlock()
	r.drop(p)
	return func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		if r.admitted[p]--; r.admitted[p] == 0 {
			delete(r.admitted, p)
		}
	}
}

func (r *refusals) drop(p agent.Process) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if gone, known := r.refused[p]; known {
		gone.expiry.Stop()
		delete(r.refused, p)
		r.tellLocked()
	}
}

// tellLocked shows one process at a time, each with its own remedy.
func (r *refusals) tellLocked() {
	processes := slices.SortedFunc(maps.Keys(r.refused), func(a, b agent.Process) int {
		return cmp.Or(cmp.Compare(a.PID, b.PID), cmp.Compare(a.Home, b.Home))
	})
	var first error
	if len(processes) > 0 {
		first = r.refused[processes[0]].cause
	}
	r.engine.Tell(fleet.Refused{Processes: processes})
	r.engine.ReportProblem(health.VersionProblem, first)
}

// remedyFor looks in the process's home for why it runs another version.
func (r *refusals) remedyFor(p agent.Process) error {
	state := install.Target{DSHHome: p.Home, Plugin: plugin.Source, Version: r.version}.State()
	outdated := slices.IndexFunc(state.Bundles, func(b install.Bundle) bool { return !b.Current })
	switch {
	case state.Row == install.RowCurrent:
	case outdated >= 0:
		return words.Error("error.version.bundle", "PID", p.PID, "Profile", state.Bundles[outdated].Profile)
	case len(state.Bundles) == 0:
		return words.Error("error.version.install", "PID", p.PID, "Home", p.Home)
	}
	return words.Error("error.version.restart", "PID", p.PID)
}
