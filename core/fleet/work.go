package fleet

import "unstuck/core/agent"

// shareWork tells those above a subagent of its call, since a parent whose subagents get on is in no loop.
func (f *Fleet) shareWork(m *member, call agent.Call) {
	if m.Info().Parent == "" {
		return
	}
	work, counts := call.Work(f.settings.Loop())
	if !counts {
		return
	}
	for above := range m.host.above(m) {
		f.tell(above, agent.SubagentWork{Subagent: m.Info().ID, Work: work})
		m = above
	}
}
