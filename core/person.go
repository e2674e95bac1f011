package core

import (
	"errors"
	"slices"

	"unstuck/core/internal/agent"
	"unstuck/core/words"
)

// Errors of the person's acts, when the id names nothing that is still there.
var (
	ErrNotPaused  = words.Error("error.agent.not-paused")
	ErrNotStopped = words.Error("error.agent.not-stopped")
	ErrNotWaiting = words.Error("error.agent.not-waiting")
	ErrNotWorking = errors.New("no such agent is at work")
)

// Pause holds the agent with this session id before its next step, in any mode, until Resume. An empty id means all that
// are at work. A subagent cannot be held without ending it, so it stands for the topmost agent above it.
func (e *Engine) Pause(id string) error {
	e.mu.Lock()
	defer e.mu.Unlock()
	err := ErrNotWorking
	for m := range e.agentsLocked() {
		if root := m.root(); (id == "" || id == m.Info().ID) && root.Info().Parent == "" && root.MayPause() {
			e.handleLocked(root, agent.Pause{})
			err = nil
		}
	}
	return err
}

// Resume sets a paused or stopped agent going with the instruction, or else with a plain request to go on. The id is
// its session's, or the Key of its pause or stop, and empty for all of them.
func (e *Engine) Resume(id, instruction string) error {
	return e.resume(id, agent.Resume{Instruction: instruction}, Paused, Stopped)
}

// Allow is Resume for paused agents only, and lets the pattern that paused each pass for the rest of its session.
func (e *Engine) Allow(id, instruction string) error {
	return e.resume(id, agent.Resume{Instruction: instruction, Allow: true}, Paused)
}

func (e *Engine) resume(id string, resume agent.Resume, from ...Phase) error {
	if err := CheckInstruction(resume.Instruction); err != nil {
		return err
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	if !e.tellHaltedLocked(id, resume, from...) {
		return ErrNotPaused
	}
	return nil
}

// Dismiss takes a stopped or ended agent off its list and leaves it idle. The id is its session's or its stop's Key,
// and empty for all of them.
func (e *Engine) Dismiss(id string) error {
	e.mu.Lock()
	defer e.mu.Unlock()
	found := e.tellHaltedLocked(id, agent.Dismiss{}, Stopped)
	for _, m := range e.away {
		if m.HaltKey() != "" && m.isNamed(id) {
			e.handleLocked(m, agent.Dismiss{})
			found = true
		}
	}
	if !found {
		return ErrNotStopped
	}
	e.pruneAwayLocked()
	return nil
}

func (m *member) isNamed(id string) bool { return id == "" || id == m.Info().ID || id == m.HaltKey() }

// tellHaltedLocked gives the event to each agent in one of the phases that the id names, and reports whether there was any.
func (e *Engine) tellHaltedLocked(id string, event agent.Event, phases ...Phase) (found bool) {
	for m := range e.agentsLocked() {
		if slices.Contains(phases, m.Phase()) && m.isNamed(id) {
			e.handleLocked(m, event)
			found = true
		}
	}
	return found
}

// RetryNow ends the wait with this id, or all with an empty id, and runs the request again.
func (e *Engine) RetryNow(id string) error {
	return e.withWaiting(id, func(waiting []*member) {
		for _, m := range waiting {
			e.handleLocked(m, agent.SkipGap{})
		}
		for _, queue := range e.queues {
			inQueue := slices.DeleteFunc(slices.Clone(waiting), func(m *member) bool { return queue.Due(m).IsZero() })
			if len(inQueue) > 0 {
				e.scheduleLocked(queue.Hurry(e.opts.Clock.Now(), inQueue...))
			}
		}
	})
}

// GiveUp ends the wait with this id, or all with an empty id, and lets the original error surface.
func (e *Engine) GiveUp(id string) error {
	return e.withWaiting(id, func(waiting []*member) {
		for _, m := range waiting {
			e.handleLocked(m, agent.GiveUp{})
		}
	})
}

// withWaiting takes a Wait's ID or Key, and also a session id, which is what people have at hand in DSH.
func (e *Engine) withWaiting(id string, act func([]*member)) error {
	e.mu.Lock()
	defer e.mu.Unlock()
	named := slices.DeleteFunc(e.waitingLocked(), func(m *member) bool {
		wait := e.waitLocked(m)
		return id != "" && id != wait.ID && id != wait.Key && id != wait.Agent.ID
	})
	if len(named) == 0 {
		return ErrNotWaiting
	}
	act(named)
	return nil
}
