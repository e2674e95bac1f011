package core

import (
	"cmp"
	"slices"

	"unstuck/core/internal/agent"
	"unstuck/core/internal/status"
	"unstuck/core/retry"
)

// The agents that wait for one provider share a queue, since its Retry-After binds them all.

func (e *Engine) joinQueueLocked(m *member, join agent.JoinQueue) {
	queue := e.queues[join.Provider]
	if queue == nil {
		queue = new(retry.Line[*member])
		e.queues[join.Provider] = queue
	}
	if join.Timed {
		queue.Rejoin(e.opts.Clock.Now(), m, join.Wait)
	} else {
		e.scheduleLocked(queue.Join(join.Wait.FailedAt, m, join.Wait))
	}
}

func (e *Engine) leaveQueueLocked(m *member, provider string) {
	if queue := e.queues[provider]; queue != nil {
		if queue.Leave(e.opts.Clock.Now(), m); queue.Len() == 0 {
			delete(e.queues, provider)
		}
	}
}

func (e *Engine) providerAnsweredLocked(provider string) {
	if queue := e.queues[provider]; queue != nil {
		e.scheduleLocked(queue.Answered(e.opts.Clock.Now()))
	}
}

// scheduleLocked tells each agent whose time has moved.
func (e *Engine) scheduleLocked(moves []retry.Move[*member]) {
	for _, move := range moves {
		e.handleLocked(move.Who, agent.Scheduled{Due: move.Due})
	}
}

// waitingLocked returns the agents that wait, in the order in which their troubles began.
func (e *Engine) waitingLocked() (waiting []*member) {
	for m := range e.agentsLocked() {
		if m.Phase() == Waiting {
			waiting = append(waiting, m)
		}
	}
	slices.SortFunc(waiting, func(a, b *member) int { return cmp.Or(a.WaitingSince().Compare(b.WaitingSince()), byArrival(a, b)) })
	return waiting
}

func (e *Engine) waitLocked(m *member) Wait {
	wait, _ := m.Details(e.envLocked(m)).(status.Wait)
	return waitOf(wait)
}
