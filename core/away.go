package core

import (
	"slices"
	"time"

	"github.com/jonboulle/clockwork"

	"unstuck/core/internal/agent"
	"unstuck/core/internal/status"
	"unstuck/core/report"
)

// An agent is its session, not its connection: one with something unfinished stays known while no DSH has it.

const (
	// returnWithin is how long a DSH may be out of reach before it counts as gone. A plugin reconnects within 2 s.
	returnWithin = 5 * time.Second
	keptEnded    = 100
)

// absence is the agents of a connection that was lost, while their DSH may still come back.
type absence struct {
	agents []*member
	reason Reason // if it does not
	timer  clockwork.Timer
}

// takeUpStoredRuns brings back the agents that the app's previous run left unfinished.
func (e *Engine) takeUpStoredRuns() {
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, run := range e.opts.Reports.RunsWithMemo() {
		m := e.newMemberLocked(run.SessionID)
		e.handleLocked(m, agent.Stored{Run: run})
		m.leftAt = m.LastSeen()
		e.away = append(e.away, m)
	}
	e.awaitReturnLocked(slices.Clone(e.away), Interrupted)
}

func (e *Engine) leaveLocked(m *member) {
	e.handleLocked(m, agent.Leaves{})
	delete(m.host.agents, m.Info().ID)
	m.host, m.leftAt, m.asked, m.opening = nil, e.opts.Clock.Now(), []*Host{m.host}, false
	if m.Info().Parent == "" && (m.IsRunning() || m.HaltKey() != "") {
		e.away = append(e.away, m)
	}
	e.swapProblemLocked(CrowdProblem, nil)
}

func (e *Engine) awayLocked(id, home string) *member {
	for _, m := range slices.Backward(e.away) {
		if _, lastHome := m.LastHost(); m.Info().ID == id && lastHome == home {
			return m
		}
	}
	return nil
}

func (e *Engine) awaitReturnLocked(agents []*member, reason Reason) {
	e.pruneAwayLocked()
	if !slices.ContainsFunc(agents, func(m *member) bool { return slices.Contains(e.away, m) }) {
		return
	}
	for _, m := range agents {
		m.unread = reason == Interrupted
	}
	lost := &absence{agents: agents, reason: reason}
	lost.timer = e.opts.Clock.AfterFunc(returnWithin, func() {
		e.mu.Lock()
		defer e.mu.Unlock()
		for _, m := range lost.agents {
			e.readLoggedEndLocked(m)
		}
		e.endAbsenceLocked(lost)
	})
	e.awaited = append(e.awaited, lost)
}

// ReadEndsWith gives the engine a way to read, in DSH's log, how a run ended while the app was not running.
func (e *Engine) ReadEndsWith(read func(report.Run) (LoggedEnd, bool)) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.readEnd = read
}

// readLoggedEndLocked lets go of the lock while it reads.
func (e *Engine) readLoggedEndLocked(m *member) {
	read, run := e.readEnd, m.Run()
	if read == nil || !m.unread || run.ID == "" {
		return
	}
	m.unread = false
	e.mu.Unlock()
	end, found := read(run)
	e.mu.Lock()
	if found && m.host == nil && m.Run().ID == run.ID {
		e.handleLocked(m, end.forAgent())
	}
}

// readBeforeTaking settles how an agent's run ended in another process, before this one goes on with its session.
func (h *Host) readBeforeTaking(id string) {
	e := h.engine
	e.mu.Lock()
	defer e.mu.Unlock()
	if h.agents[id] != nil {
		return
	}
	if m := e.awayLocked(id, h.info.DSHHome); m != nil {
		if pid, _ := m.LastHost(); pid != h.info.PID {
			e.readLoggedEndLocked(m)
		}
	}
}

// Settle stops waiting for any DSH that is out of reach. It is for a caller who knows that none will come back.
func (e *Engine) Settle() {
	e.mu.Lock()
	defer e.mu.Unlock()
	for len(e.awaited) > 0 {
		e.endAbsenceLocked(e.awaited[0])
	}
}

func (e *Engine) endAbsenceLocked(lost *absence) {
	i := slices.Index(e.awaited, lost)
	if i < 0 {
		return
	}
	lost.timer.Stop()
	e.awaited = slices.Delete(e.awaited, i, i+1)
	var gone []*member
	for _, m := range lost.agents {
		pid, home := m.LastHost()
		back := slices.IndexFunc(e.hosts, func(h *Host) bool { return h.is(pid, home) })
		switch {
		case m.host != nil || e.isAwaitedLocked(m) || !m.IsRunning():
		case back < 0:
			gone = append(gone, m)
		case e.hosts[back].can.Confirm: // it has spoken of all its agents, so it dropped this one meanwhile
			e.interruptLocked([]*member{m}, Quit)
		default:
			e.hosts[back].takeLocked(m)
		}
	}
	e.interruptLocked(gone, lost.reason)
	e.reopenLocked()
}

func (e *Engine) isAwaitedLocked(m *member) bool {
	return slices.ContainsFunc(e.awaited, func(lost *absence) bool { return slices.Contains(lost.agents, m) })
}

// interruptLocked ends the runs that a DSH has left under way. The person hears of it once for all, unless they quit it.
func (e *Engine) interruptLocked(agents []*member, reason Reason) {
	alert := Alert{Kind: DSHEnded}
	for _, m := range agents {
		if !m.IsRunning() {
			continue
		}
		e.handleLocked(m, agent.HostEnded{Reason: status.Reason(reason), Ago: max(e.opts.Clock.Since(m.leftAt), 0)})
		if alert.Runs++; alert.Runs == 1 {
			alert.Agent, alert.Mode = m.Info(), e.modeLocked(m)
			alert.Stop, _ = m.Ended()
		}
	}
	if alert.Runs > 0 && reason != Quit {
		e.raiseLocked(alert)
	}
	e.pruneAwayLocked()
}

// pruneAwayLocked forgets those that nothing is left to say of, and the oldest of too many. Their runs stay stored.
func (e *Engine) pruneAwayLocked() {
	ended := slices.DeleteFunc(slices.Clone(e.away), func(m *member) bool { return m.HaltKey() == "" })
	for _, m := range ended[:max(len(ended)-keptEnded, 0)] {
		e.handleLocked(m, agent.Dismiss{})
	}
	e.away = slices.DeleteFunc(e.away, func(m *member) bool { return !m.IsRunning() && m.HaltKey() == "" })
	e.signalLocked()
}

func (e *Engine) endedLocked() []Stop {
	ended := []Stop{}
	for _, m := range e.away {
		if stop, listed := m.Ended(); listed {
			ended = append(ended, stop)
		}
	}
	return ended
}
