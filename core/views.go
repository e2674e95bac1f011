package core

import (
	"maps"
	"slices"
	"time"

	"unstuck/core/internal/status"
	"unstuck/core/settings"
	"unstuck/core/words"
)

// Snapshot returns the state of everything at this moment.
func (e *Engine) Snapshot() Snapshot {
	e.mu.Lock()
	defer e.mu.Unlock()
	s := Snapshot{
		Version: e.opts.Version, Mode: e.settings.Mode, URL: e.url, Demo: e.opts.Demo,
		Hosts: []HostInfo{}, Agents: []Agent{}, Paused: []Pause{}, Retries: []Wait{}, Problems: []Problem{},
		Stopped: []Stop{}, Asking: []Question{}, Ended: e.endedLocked(), Finished: append([]Finish{}, e.finished...),
		Recent: append(e.recent[:0:0], e.recent...), ReportsRevision: e.revision, RunsRevision: e.runsRevision, Settings: e.settings,
	}
	for _, h := range e.hosts {
		s.Hosts, s.Models = append(s.Hosts, h.info), append(s.Models, h.models...)
		for _, m := range h.visibleAgentsLocked() {
			env := e.envLocked(m)
			view := agentOf(m.View(env))
			view.Host = h.info.ID
			s.Agents = append(s.Agents, view)
			switch details := m.Details(env).(type) {
			case status.Pause:
				s.Paused = append(s.Paused, pauseOf(details))
			case status.Stop:
				s.Stopped = append(s.Stopped, stopOf(details))
			case status.Question:
				s.Asking = append(s.Asking, questionOf(details))
			}
		}
	}
	s.Models = slices.Compact(slices.Sorted(slices.Values(s.Models)))
	for _, m := range e.waitingLocked() {
		s.Retries = append(s.Retries, e.waitLocked(m))
	}
	for _, kind := range slices.Sorted(maps.Keys(e.problems)) {
		s.Problems = append(s.Problems, e.problems[kind])
	}
	if cause := e.recoverObstacleLocked(); cause != nil {
		s.Problems = append(s.Problems, newProblem(RecoverProblem, cause))
	}
	return s
}

func (h *Host) visibleAgentsLocked() []*member {
	shown := map[*member]bool{}
	for _, m := range h.agents {
		if m.Phase() == Idle {
			continue
		}
		for ; m != nil && !shown[m]; m = m.parent() {
			shown[m] = true
		}
	}
	return slices.SortedFunc(maps.Keys(shown), byArrival)
}

// recoverObstacleLocked says why Recover acts as Pause for some agents, or returns nil.
func (e *Engine) recoverObstacleLocked() error {
	inProject := slices.ContainsFunc(e.settings.Projects, func(p settings.Project) bool { return p.Mode == settings.Recover })
	if e.settings.Mode != settings.Recover && !inProject {
		return nil
	}
	for _, h := range e.hosts {
		if !h.info.Recovers {
			return words.Error("error.recover.old-plugin")
		}
	}
	for a := range e.agentsLocked() {
		if a.IsUnwritable() {
			return words.Error("error.recover.log-format")
		}
	}
	return nil
}

// Subscribe returns a channel that holds a value whenever the snapshot may have changed since it was last
// received from. Changes merge, so a slow subscriber delays nobody.
func (e *Engine) Subscribe() (changed <-chan struct{}, cancel func()) {
	ch := make(chan struct{}, 1)
	e.mu.Lock()
	defer e.mu.Unlock()
	e.subscribers[ch] = struct{}{}
	return ch, func() {
		e.mu.Lock()
		defer e.mu.Unlock()
		delete(e.subscribers, ch)
	}
}

// Refresh makes the views look again, after a change outside the engine such as launch at login.
func (e *Engine) Refresh() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.signalLocked()
}

func (e *Engine) signalLocked() {
	for ch := range e.subscribers {
		select {
		case ch <- struct{}{}:
		default:
		}
	}
}

// tokensShownEvery keeps an ordinary step from redrawing every view just for its tokens.
const tokensShownEvery = 2 * time.Second

func (e *Engine) signalTokensLocked() {
	if e.tokensDue || len(e.subscribers) == 0 {
		return
	}
	e.tokensDue = true
	e.opts.Clock.AfterFunc(tokensShownEvery, func() {
		e.mu.Lock()
		defer e.mu.Unlock()
		e.tokensDue = false
		e.signalLocked()
	})
}

// SetURL records where the page is. The address carries no token.
func (e *Engine) SetURL(url string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.url = url
	e.signalLocked()
}
