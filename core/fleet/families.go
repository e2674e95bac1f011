package fleet

import (
	"unstuck/core/agent"
	"unstuck/core/report"
)

// parentOf returns nil where the host has no such agent, or there is no host.
func (h *host) parentOf(m *member) *member {
	if h == nil || m.Info().Parent == "" {
		return nil
	}
	return h.agents[m.Info().Parent]
}

// rootOf returns the topmost agent above this one that is known, or itself.
func (h *host) rootOf(m *member) *member {
	const deepest = 64 // parents may name each other
	for range deepest {
		parent := h.parentOf(m)
		if parent == nil {
			break
		}
		m = parent
	}
	return m
}

func (m *member) root() *member { return m.host.rootOf(m) }

// tellWithFamily first lets the topmost agent know what the event costs, and check the family's budget before a request.
func (f *Fleet) tellWithFamily(m *member, event agent.Event) {
	switch e := event.(type) {
	case agent.Spent:
		f.bill(m, e.Spending, e.Provider)
		return
	case agent.Response:
		f.bill(m, report.Spending{Tokens: e.Cost}, e.Provider)
	case agent.RequestFailed:
		f.bill(m, report.Spending{Tokens: e.Cost}, e.Provider)
		f.askRoot(m)
	case agent.Call:
		f.shareWork(m, e)
	case agent.NextStep:
		f.askRoot(m)
	}
	f.tell(m, event)
}

func (f *Fleet) bill(m *member, cost report.Spending, provider string) {
	if cost != (report.Spending{}) {
		f.tell(m.root(), agent.Spent{Spending: cost, Provider: provider})
	}
}

func (f *Fleet) askRoot(m *member) {
	if root := m.root(); root != m {
		f.tell(root, agent.SubagentRequests{})
	}
}

// tellOfSubagents lets the topmost agent of a family know whether any below it is at work.
func (f *Fleet) tellOfSubagents(root *member) {
	atWork := false
	for _, m := range root.host.agents {
		atWork = atWork || m != root && m.IsBusy() && m.root() == root
	}
	f.tell(root, agent.Subagents{AtWork: atWork})
}

func (f *Fleet) letFamilyGoOn(root *member) {
	for _, m := range root.host.members() {
		if m != root && m.root() == root {
			f.tell(m, agent.FamilyGoesOn{})
		}
	}
}
