package fleet

import (
	"slices"
	"time"

	"unstuck/core/agent"
	"unstuck/core/report"
)

// An agent is its session, not its connection: one with something unfinished stays known while no DSH has it.

const (
	// returnWithin is how long a DSH may be out of reach before it counts as gone. A plugin reconnects within 2 s.
	returnWithin = 5 * time.Second
	speaksWithin = time.Second // of all its agents, once it is back
	keptEnded    = 100
	keptGoals    = 50 // idle agents whose goal the person may resume
)

// absence is the agents of a connection that was lost, while their DSH may still come back.
type absence struct {
	agents []*member
	reason agent.Reason // if it does not
	until  time.Time    // zero once that has passed, while their logs are read
}

// Starts brings back the agents whose stored runs the app left unfinished when it last ran.
type Starts struct{ Runs []report.Run }

func (e Starts) apply(f *Fleet) {
	for _, run := range e.Runs {
		m := f.newMember(run.SessionID)
		f.tell(m, agent.Stored{Run: run})
		m.leftAt, m.unread = m.LastSeen(), m.isUnfinished()
		f.away = append(f.away, m)
	}
	f.awaitReturn(slices.Clone(f.away), agent.Interrupted)
}

func (m *member) isUnfinished() bool { return m.IsRunning() || m.HaltKey() != "" }

func (f *Fleet) findAway(id, home string) *member {
	for _, m := range slices.Backward(f.away) {
		if m.Info().ID == id && m.LastProcess().Home == home {
			return m
		}
	}
	return nil
}

func (f *Fleet) awaitReturn(agents []*member, reason agent.Reason) {
	f.pruneAway()
	agents = slices.DeleteFunc(agents, func(m *member) bool { return !slices.Contains(f.away, m) })
	if len(agents) > 0 {
		f.awaited, f.timersChanged = append(f.awaited, &absence{agents, reason, f.now.Add(returnWithin)}), true
	}
}

// giveTimeToSpeak keeps a DSH that returns at the last moment, as with a new plugin, from seeming to have dropped its agents.
func (f *Fleet) giveTimeToSpeak(h *host) {
	for _, lost := range f.awaited {
		isItsOwn := slices.ContainsFunc(lost.agents, func(m *member) bool { return m.LastProcess().Is(h.process()) })
		if spoken := f.now.Add(speaksWithin); isItsOwn && lost.until.Before(spoken) {
			lost.until, f.timersChanged = spoken, true
		}
	}
}

func (f *Fleet) isAwaited(m *member) bool {
	return slices.ContainsFunc(f.awaited, func(lost *absence) bool { return slices.Contains(lost.agents, m) })
}

// stopAwaiting ends an absence, once the logs have told what the app has missed.
func (f *Fleet) stopAwaiting(lost *absence) {
	lost.until = time.Time{}
	if runs := lost.unreadRuns(); len(runs) > 0 {
		f.do(ReadLogs{runs})
	} else {
		f.endAbsence(lost)
	}
}

func (lost *absence) unreadRuns() (runs []report.Run) {
	for _, m := range lost.agents {
		if m.unread {
			runs = append(runs, m.Run())
		}
	}
	return runs
}

// Unread returns the run whose log is to be read before this host goes on with its session: it may have ended in another process.
func (f *Fleet) Unread(hostID int, id string) (report.Run, bool) {
	h := f.host(hostID)
	if m := f.findAway(id, h.info.DSHHome); m != nil && m.unread && h.agents[id] == nil && !m.LastProcess().Is(h.process()) {
		return m.Run(), true
	}
	return report.Run{}, false
}

// LogRead is what DSH's log shows of a run.
type LogRead struct {
	RunID string
	End   agent.LoggedEnd
	Found bool
}

func (e LogRead) apply(f *Fleet) {
	for _, lost := range slices.Clone(f.awaited) {
		for _, m := range lost.agents {
			if m.unread && m.Run().ID == e.RunID {
				if m.unread = false; e.Found {
					f.tell(m, e.End)
				}
				if m.Run().ID != e.RunID { // that was a firing, and this is the run that it had come into
					m.unread = true
					f.do(ReadLogs{[]report.Run{m.Run()}})
				}
			}
		}
		if lost.until.IsZero() && len(lost.unreadRuns()) == 0 {
			f.endAbsence(lost)
		}
	}
}

// NoneReturns says that no DSH that is out of reach will come back.
type NoneReturns struct{}

func (NoneReturns) apply(f *Fleet) {
	f.refused = nil
	for len(f.awaited) > 0 {
		f.endAbsence(f.awaited[0])
	}
}

func (f *Fleet) endAbsence(lost *absence) {
	f.awaited, f.timersChanged = slices.DeleteFunc(f.awaited, func(other *absence) bool { return other == lost }), true
	var gone, refused []*member
	for _, m := range lost.agents {
		m.unread = false
		switch {
		case m.host != nil || f.isAwaited(m):
		case slices.ContainsFunc(f.hosts, func(h *host) bool { return m.LastProcess().Is(h.process()) }):
			f.interrupt([]*member{m}, agent.Quit) // it is back and has spoken of all its agents, so it dropped this one meanwhile
		case f.isRefused(m):
			refused = append(refused, m)
		default:
			gone = append(gone, m)
		}
	}
	f.awaitRefused(refused)
	f.interrupt(gone, lost.reason)
	f.findHosts()
}

// stopAwaitingProcessOf takes it as proof of a DSH's end that another has one of its sessions.
func (f *Fleet) stopAwaitingProcessOf(taken *member) {
	for _, lost := range f.awaited {
		if slices.Contains(lost.agents, taken) {
			f.interrupt(slices.DeleteFunc(slices.Clone(lost.agents), func(m *member) bool {
				return m.host != nil || m.unread || m.LastProcess() != taken.LastProcess()
			}), lost.reason)
		}
	}
}

// interrupt ends the runs that a DSH has left under way. The person hears of it once for all, unless they quit it.
func (f *Fleet) interrupt(agents []*member, reason agent.Reason) {
	alert := agent.Alert{Kind: agent.DSHEnded}
	for _, m := range agents {
		if !m.IsRunning() {
			continue
		}
		alert.About = append(alert.About, m.Run())
		f.tell(m, agent.HostEnded{Reason: reason, Ago: max(f.now.Sub(m.leftAt), 0)})
		alert.Runs++
		if stop, _ := m.Ended(); alert.Runs == 1 || stop.WaitingFor != "" { // which only the person can get going
			alert.Agent, alert.Mode, alert.Stop = m.Info(), f.modeOf(m), stop
		}
	}
	if alert.Runs > 0 && reason != agent.Quit {
		f.do(agent.Raise{Alert: alert})
	}
	f.pruneAway()
}

// pruneAway forgets those that nothing is left to say of, and the oldest of too many. Their runs stay stored.
func (f *Fleet) pruneAway() {
	ended := slices.DeleteFunc(slices.Clone(f.away), func(m *member) bool { return m.HaltKey() == "" })
	for _, m := range ended[:max(len(ended)-keptEnded, 0)] {
		f.tell(m, agent.Forget{})
	}
	goals := slices.DeleteFunc(slices.Clone(f.away), func(m *member) bool { return m.isUnfinished() || !m.HasOpenGoal() })
	for _, m := range goals[:max(len(goals)-keptGoals, 0)] {
		f.tell(m, agent.Forget{})
	}
	f.away = slices.DeleteFunc(f.away, func(m *member) bool { return !m.isUnfinished() && !m.HasOpenGoal() })
	f.do(agent.Redraw{})
}
