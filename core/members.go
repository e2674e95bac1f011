package core

import (
	"cmp"
	"slices"
	"time"

	"github.com/jonboulle/clockwork"

	"unstuck/core/internal/agent"
	"unstuck/core/report"
	"unstuck/core/words"
)

// MaxAgents is how many agents are tracked at once, over all hosts.
const MaxAgents = 2000

const keptFinished = 200

// member is an agent with its place in the engine. It is reached only under the engine's lock.
type member struct {
	*agent.Agent
	host   *Host // nil while no connected DSH has it
	serial int
	timer  clockwork.Timer

	leftAt  time.Time
	unread  bool    // its log may tell of an end that the app has missed
	asked   []*Host // that has dropped it, or has been asked to open it since
	opening bool    // the last of those has yet to answer
}

func byArrival(a, b *member) int { return cmp.Compare(a.serial, b.serial) }

// Info says who the agent is.
func (m *member) Info() AgentInfo { return AgentInfo(m.Agent.Info()) }

// Ended is how the agent is listed while no DSH has it. It is false if the agent needs no person.
func (m *member) Ended() (Stop, bool) {
	stop, listed := m.Agent.Ended()
	return stopOf(stop), listed
}

func (m *member) parent() *member {
	if m.Info().Parent == "" || m.host == nil {
		return nil
	}
	return m.host.agents[m.Info().Parent]
}

// root returns the topmost agent above this one that is known, or itself.
func (m *member) root() *member {
	const deepest = 64 // parents may name each other
	for range deepest {
		if m.parent() == nil {
			break
		}
		m = m.parent()
	}
	return m
}

func (h *Host) withKnown(id string, use func(*member)) {
	h.engine.mu.Lock()
	defer h.engine.mu.Unlock()
	if m := h.agents[id]; m != nil {
		use(m)
	}
}

// with runs use under the lock, unless the agent is new and there is no room for it, or a later connection has it.
func (h *Host) with(id string, use func(*member)) {
	h.engine.mu.Lock()
	defer h.engine.mu.Unlock()
	m := h.agents[id]
	if m == nil {
		m = h.admitLocked(id)
	}
	if m != nil {
		use(m)
	}
}

func (h *Host) admitLocked(id string) *member {
	e := h.engine
	for _, other := range e.hosts {
		m, sameProcess := other.agents[id], other.info.PID == h.info.PID
		switch {
		case m == nil || other.info.DSHHome != h.info.DSHHome:
		case sameProcess && other.info.ID > h.info.ID: // it has connected again, and this is what was left on the old connection
			return nil
		case sameProcess || !m.IsBusy():
			e.leaveLocked(m)
		}
	}
	if e.agentCountLocked() >= MaxAgents && !e.forgetOldestIdleLocked() {
		e.swapProblemLocked(CrowdProblem, words.Error("error.agent.too-many", "Limit", MaxAgents))
		return nil
	}
	m := e.awayLocked(id, h.info.DSHHome)
	if m == nil {
		m = e.newMemberLocked(id)
	}
	h.takeLocked(m)
	return m
}

func (h *Host) is(pid int, home string) bool { return h.info.PID == pid && h.info.DSHHome == home }

func (h *Host) takeLocked(m *member) {
	h.engine.away = slices.DeleteFunc(h.engine.away, func(other *member) bool { return other == m })
	m.host, m.unread, h.agents[m.Info().ID] = h, false, m
	h.engine.handleLocked(m, agent.Arrives{})
}

func (e *Engine) newMemberLocked(id string) *member {
	e.serial++
	return &member{Agent: agent.New(id, e.settings.Loop()), serial: e.serial}
}

func (e *Engine) agentCountLocked() (n int) {
	for _, h := range e.hosts {
		n += len(h.agents)
	}
	return n
}

func (e *Engine) forgetOldestIdleLocked() bool {
	var oldest *member
	for m := range e.agentsLocked() {
		if m.Phase() == Idle && !m.IsRunning() && (oldest == nil || m.serial < oldest.serial) {
			oldest = m
		}
	}
	if oldest != nil {
		e.leaveLocked(oldest)
	}
	return oldest != nil
}

// askRootLocked lets the topmost agent check the family's budget, before a subagent makes a request.
func (e *Engine) askRootLocked(m *member) {
	if root := m.root(); root != m {
		e.handleLocked(root, agent.SubagentRequests{})
	}
}

// tellOfSubagentsLocked lets the topmost agent of a family know whether any below it is at work.
func (e *Engine) tellOfSubagentsLocked(root *member) {
	atWork := false
	for _, m := range root.host.agents {
		atWork = atWork || m != root && m.IsBusy() && m.root() == root
	}
	e.handleLocked(root, agent.Subagents{AtWork: atWork})
}

func (e *Engine) letFamilyGoOnLocked(root *member) {
	for _, m := range root.host.agents {
		if m != root && m.root() == root {
			e.handleLocked(m, agent.FamilyGoesOn{})
		}
	}
}

// listIfFinishedLocked keeps each agent's latest finished run.
func (e *Engine) listIfFinishedLocked(m *member, run report.Run) {
	if run.Outcome != report.RunFinished {
		return
	}
	e.finished = slices.DeleteFunc(e.finished, func(f Finish) bool { return f.ID == run.SessionID })
	finish := Finish{AgentInfo: m.Info(), At: run.EndedAt, Turn: run.LastTurn, Goal: run.Goal, Tokens: run.Tokens}
	e.finished = append(e.finished[max(0, len(e.finished)+1-keptFinished):], finish)
}
