package fleet

import (
	"cmp"
	"slices"
	"time"

	"unstuck/core/agent"
)

// MaxAgents is how many agents are tracked at once, over all hosts.
const MaxAgents = 2000

// member is an agent with its place in the fleet.
type member struct {
	*agent.Agent
	host    *host // nil while no connected DSH has it
	arrival int
	timer   time.Time

	// Of the subagents beneath a topmost agent.
	loops []*sharedLoop
	ended []endedSubagent

	leftAt  time.Time
	unread  bool    // its log may tell of an end that the app has missed
	asked   []*host // that has dropped it, or has been asked to look at it since
	looking *host   // the one of those that has yet to answer

	unloaded   bool // its host has only looked at its session
	archived   bool
	resumption *resumption
}

func byArrival(a, b *member) int { return cmp.Compare(a.arrival, b.arrival) }

func (f *Fleet) newMember(id string) *member {
	f.arrivals++
	return &member{Agent: agent.New(id, f.settings.Loop()), arrival: f.arrivals}
}

// members returns the agents that connected hosts have, host by host.
func (f *Fleet) members() (all []*member) {
	for _, h := range f.hosts {
		all = append(all, h.members()...)
	}
	return all
}

// About is what a plugin says of one of its agents.
type About struct {
	Host  int
	Agent string
	Event agent.Event
}

func (e About) apply(f *Fleet) {
	h := f.host(e.Host)
	f.hearFrom(h)
	if seen, ok := e.Event.(agent.Seen); ok {
		f.takeUnloaded(h, e.Agent, seen)
		return
	}
	m := h.agents[e.Agent]
	if m == nil && !onlyFollowsUp(e.Event) {
		m = f.admit(h, e.Agent)
	}
	if m == nil {
		f.letPass(h, e.Agent, e.Event)
		return
	}
	if m.unloaded {
		m.unloaded = false
		f.tell(m, agent.Arrives{})
	}
	switch event := e.Event.(type) {
	case agent.Describe:
		h.info.LogFormat, m.archived = max(h.info.LogFormat, event.LogFormat), event.Archived
	case agent.Opened:
		f.endLoading(m, nil)
	}
	f.tellWithFamily(m, e.Event)
}

// onlyFollowsUp reports whether an event means nothing about an agent that is new.
func onlyFollowsUp(event agent.Event) bool {
	switch event.(type) {
	case agent.Applied, agent.Waited, agent.Folded, agent.Dropped, agent.Stopping, agent.TurnEnd, agent.GoalLeft, agent.Opened, agent.Revived,
		agent.LetGo, agent.SpokenTo:
		return true
	}
	return false
}

// letPass answers a question about an agent that is not guarded, so that DSH does not wait.
func (f *Fleet) letPass(h *host, id string, event agent.Event) {
	switch question := event.(type) {
	case agent.NextStep:
		f.send(h, id, agent.Verdict{Number: question.Number})
	case agent.Stopping:
		f.send(h, id, agent.Verdict{Number: question.Number})
	case agent.Held:
		f.send(h, id, agent.Verdict{Number: question.Number})
	case agent.RequestFailed:
		f.send(h, id, agent.Pace{Number: question.Number, Action: agent.OrderPass})
	}
}

// admit returns nil if there is no room for the agent, or a later connection has it.
func (f *Fleet) admit(h *host, id string) *member {
	tracked := 0
	for _, other := range f.hosts {
		m, sameProcess := other.agents[id], other.process() == h.process()
		switch {
		case m == nil || other.info.DSHHome != h.info.DSHHome:
		case sameProcess && other.info.ID > h.info.ID: // it has connected again, and this is what was left on the old connection
			return nil
		case sameProcess || !m.IsBusy():
			f.leave(m)
		}
		tracked += len(other.agents)
	}
	if tracked >= MaxAgents && !f.forgetOldestIdle() {
		f.setCrowded(true)
		return nil
	}
	m := f.findAway(id, h.info.DSHHome)
	if m == nil {
		m = f.newMember(id)
	}
	if !m.LastProcess().Is(h.process()) {
		f.stopAwaitingProcessOf(m)
	}
	f.place(m, h)
	f.tell(m, agent.Arrives{})
	return m
}

func (f *Fleet) place(m *member, h *host) {
	f.away = slices.DeleteFunc(f.away, func(other *member) bool { return other == m })
	m.host, m.unread, h.agents[m.Info().ID] = h, false, m
}

func (f *Fleet) forgetOldestIdle() bool {
	idle := slices.DeleteFunc(f.members(), func(m *member) bool { return m.Phase() != agent.Idle || m.IsRunning() })
	if len(idle) > 0 {
		f.leave(slices.MinFunc(idle, byArrival))
	}
	return len(idle) > 0
}

func (f *Fleet) setCrowded(crowded bool) {
	if crowded != f.crowded {
		f.crowded = crowded
		f.do(Crowded(crowded))
	}
}

func (f *Fleet) leave(m *member) {
	f.endLoading(m, ErrNotLoaded)
	f.tell(m, agent.Leaves{WaitingFor: m.familyWaitsFor()})
	delete(m.host.agents, m.Info().ID)
	m.host, m.leftAt, m.asked, m.looking, m.unloaded = nil, f.now.Time, []*host{m.host}, nil, false
	if m.Info().Parent == "" && (m.isUnfinished() || m.HasOpenGoal()) {
		f.away = append(f.away, m)
	}
	f.setCrowded(false)
}

// Disposed says that DSH has dropped an agent.
type Disposed struct {
	Host  int
	Agent string
}

func (e Disposed) apply(f *Fleet) {
	if m := f.host(e.Host).agents[e.Agent]; m != nil {
		f.noteIfEnded(m)
		f.leave(m)
		f.interrupt([]*member{m}, agent.Quit)
	}
}

func (f *Fleet) phaseChanged(m *member, h *host, change agent.Announce) {
	if change.From.AtWork() && change.To == agent.Idle { // an idle agent makes room for a new one
		f.setCrowded(false)
	}
	if change.To.AtWork() {
		f.watchPulse(h)
	}
	if root := h.rootOf(m); root != m {
		if change.To == agent.Working {
			root.forgetEnded(m.Info().ID)
		}
		f.tellOfSubagents(root)
	}
}

// familyWaitsFor returns what the topmost agent of a family, or one beneath it, waits for from the person.
func (m *member) familyWaitsFor() agent.Reason {
	if m.Info().Parent != "" || !m.IsRunning() {
		return ""
	}
	for _, other := range m.host.agents {
		if reason := other.WaitingFor(); reason != "" && other.root() == m {
			return reason
		}
	}
	return ""
}
