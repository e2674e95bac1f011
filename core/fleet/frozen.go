package fleet

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"unstuck/core/agent"
	"unstuck/core/words"
)

// A frozen DSH keeps its connection, and its plugin's own timers stand still with it. So the fleet asks for signs of life.

// checksPerSilence is how many checks fit into recover.silence. Checks are counted and not time, since only one comes after
// the machine has slept or the app itself has stood still.
const checksPerSilence = 10

// pulse is what is known of a DSH's signs of life, while it has work under way.
type pulse struct {
	checkAt    time.Time // zero while it has none
	unanswered int       // pings in a row
	askedAt    time.Time // the first of those
}

func (p pulse) isFrozen() bool { return p.unanswered > checksPerSilence }

// markSilent keeps the agents of a frozen DSH from being shown as working.
func (p pulse) markSilent(agents []agent.Status) {
	for i, status := range agents {
		if p.isFrozen() && status.Phase == agent.Working && status.SilentSince.IsZero() {
			agents[i].SilentSince = p.askedAt
		}
	}
}

// watchPulse asks for the next check, unless one is coming.
func (f *Fleet) watchPulse(h *host) {
	if silence := f.settings.Recovery.Silence; silence > 0 && h.pulse.checkAt.IsZero() {
		h.pulse.checkAt, f.timersChanged = f.now.Add(silence/checksPerSilence), true
	}
}

func (f *Fleet) checkPulse(h *host) {
	h.pulse.checkAt = time.Time{}
	runs := h.runsUnderWay()
	if len(runs) == 0 || f.settings.Recovery.Silence == 0 {
		f.hearFrom(h)
		return
	}
	if h.pulse.unanswered++; h.pulse.unanswered == 1 {
		h.pulse.askedAt = f.now.Time
		f.send(h, "", agent.Ping{})
	}
	if h.pulse.unanswered == checksPerSilence+1 {
		first := runs[0]
		alert := agent.Alert{Kind: agent.DSHFrozen, Agent: first.Info(), Mode: f.modeOf(first), Since: h.pulse.askedAt, Runs: len(runs)}
		for _, m := range runs {
			run := m.Run()
			run.SessionID, run.Project = m.Info().ID, m.Info().Project // the app may have missed the start of its work
			alert.About = append(alert.About, run)
		}
		f.do(agent.Raise{Alert: alert})
		f.do(agent.Redraw{})
	}
	f.watchPulse(h)
}

// runsUnderWay returns the topmost agents whose work is not over.
func (h *host) runsUnderWay() []*member {
	return slices.DeleteFunc(h.members(), func(m *member) bool { return m.root() != m || !m.IsRunning() && !m.Phase().AtWork() })
}

// Pong answers a Ping.
type Pong struct{ Host int }

func (e Pong) apply(f *Fleet) { f.hearFrom(f.host(e.Host)) }

func (f *Fleet) hearFrom(h *host) {
	if h.pulse.isFrozen() {
		f.do(agent.Redraw{})
	}
	h.pulse.unanswered = 0
}

// Frozen names the DSH processes that have work under way and do not answer, or returns nil.
func (f *Fleet) Frozen() error {
	var pids []string
	for _, h := range f.hosts {
		if h.pulse.isFrozen() {
			pids = append(pids, strconv.Itoa(h.info.PID))
		}
	}
	if pids == nil {
		return nil
	}
	return words.Error("error.dsh.frozen", "PIDs", strings.Join(pids, ", "))
}
