package fleet

import (
	"slices"
	"time"

	"unstuck/core/agent"
	"unstuck/core/report"
)

// Refused lists, by pid and home, the processes that have only a plugin of another version. Their runs go on unseen.
type Refused struct{ Processes []agent.Process }

func (e Refused) apply(f *Fleet) { f.refused = e.Processes }

func (f *Fleet) isRefused(m *member) bool {
	return slices.ContainsFunc(f.refused, func(p agent.Process) bool { return p.Is(m.LastProcess()) })
}

// awaitRefused has their logs read again in a while, since their DSH is alive.
func (f *Fleet) awaitRefused(agents []*member) {
	for _, m := range agents {
		m.unread = m.IsRunning()
	}
	f.awaitReturn(agents, agent.Interrupted)
}

// Found is an agent that its DSH had before it had this plugin, as after an upgrade. It has yet to be described.
type Found struct {
	Host   int
	Agent  string
	Loaded string    // as in agent.Loaded
	At     time.Time // from then on the plugin has seen all
}

// UnseenRun returns the run whose log is to be read for it.
func (f *Fleet) UnseenRun(e Found) (report.Run, bool) {
	h := f.host(e.Host)
	if m := f.findAway(e.Agent, h.info.DSHHome); m != nil {
		return m.UnseenRun(e.Loaded, h.process())
	}
	return report.Run{}, false
}

// CaughtUp is what the log shows of that run, up to when the agent was found.
type CaughtUp struct {
	Found
	End agent.LoggedEnd
}

func (e CaughtUp) apply(f *Fleet) {
	if m := f.findAway(e.Agent, f.host(e.Host).info.DSHHome); m != nil {
		f.tell(m, agent.CaughtUp{LoggedEnd: e.End})
	}
}
