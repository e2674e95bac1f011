package fleet

import (
	"slices"
	"time"

	"unstuck/core/agent"
)

// How a parent is shown for what its subagents do.

const (
	keptEndedSubagents = 200
	endedShownFor      = 24 * time.Hour
)

// endedSubagent is one that its loop has ended. The topmost agent keeps it, since its own parent may end too.
type endedSubagent struct {
	agent.Pause
	run string
}

func (f *Fleet) noteIfEnded(m *member) {
	if root := m.root(); root != m && m.IsEnding() {
		root.ended = append(root.ended[max(0, len(root.ended)+1-keptEndedSubagents):], endedSubagent{m.Pause(), root.Run().ID})
	}
}

// forgetEnded is for a subagent that has been sent back to work.
func (m *member) forgetEnded(id string) {
	m.ended = slices.DeleteFunc(m.ended, func(e endedSubagent) bool { return e.ID == id })
}

// endedSubagents returns those of the agent's latest run.
func (m *member) endedSubagents(now Time) (ended []agent.Pause) {
	for _, e := range m.ended {
		if e.run == m.Run().ID && now.Sub(e.Since) < endedShownFor {
			ended = append(ended, e.Pause)
		}
	}
	return ended
}

// beneath is what the subagents below an agent are doing.
type beneath struct{ working, waiting, asking, paused bool }

// waitsOnQuestion reports whether an agent is taken to be in a call that waits for a subagent that asks.
func (b beneath) waitsOnQuestion(m *member) bool { return b.asking && m.IsInCalls() }

func (h *host) beneathEach(members []*member, statuses []agent.Status) map[*member]beneath {
	below := map[*member]beneath{}
	for i, m := range members {
		for above := range h.above(m) {
			b, phase := below[above], statuses[i].Phase
			below[above] = beneath{
				waiting: b.waiting || phase == agent.Waiting, asking: b.asking || phase == agent.Asking, paused: b.paused || phase == agent.Paused,
			}
		}
	}
	for i, m := range members { // afterwards, since it depends on who asks
		for above := range h.above(m) {
			b := below[above]
			b.working = b.working || statuses[i].Phase == agent.Working && !below[m].waitsOnQuestion(m)
			below[above] = b
		}
	}
	return below
}

// withFamilies amends the status of each of these agents by that of those beneath it.
func (h *host) withFamilies(members []*member, statuses []agent.Status, now Time) {
	below := h.beneathEach(members, statuses)
	for i, m := range members {
		status, b := &statuses[i], below[m]
		if ended := m.endedSubagents(now); ended != nil {
			status.EndedSubagents = oncePerKey(ended)
		}
		switch {
		case b == beneath{}:
		case status.Phase == agent.Paused: // it may be in a call that lasts for as long as they are held
			status.Running = b.working
		case status.Phase == agent.Working && b.waitsOnQuestion(m) && !b.working:
			status.Phase, status.SubagentAsks = agent.Asking, true
		case status.Phase == agent.Idle && (b.working || b.waiting):
			status.Phase, status.Running, status.AwaitsSubagents = agent.Working, true, true
		case status.Phase == agent.Idle:
			status.AwaitsSubagents = true
		}
	}
}
