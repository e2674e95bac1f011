package fleet

import (
	"cmp"
	"slices"

	"unstuck/core/agent"
	"unstuck/core/retry"
)

// The agents that wait for one provider share a queue, since its Retry-After binds them all.

func (f *Fleet) joinQueue(m *member, join agent.JoinQueue) {
	queue := f.queues[join.Provider]
	if queue == nil {
		queue = new(retry.Line[*member])
		f.queues[join.Provider] = queue
	}
	if join.Timed {
		queue.Rejoin(f.now.Time, m, join.Wait)
	} else {
		f.schedule(queue.Join(join.Wait.FailedAt, m, join.Wait))
	}
}

func (f *Fleet) leaveQueue(m *member, provider string) {
	if queue := f.queues[provider]; queue != nil {
		if queue.Leave(f.now.Time, m); queue.Len() == 0 {
			delete(f.queues, provider)
		}
	}
}

func (f *Fleet) providerAnswered(provider string) {
	if queue := f.queues[provider]; queue != nil {
		f.schedule(queue.Answered(f.now.Time))
	}
}

// schedule tells each agent whose time has moved.
func (f *Fleet) schedule(moves []retry.Move[*member]) {
	for _, move := range moves {
		f.tell(move.Who, agent.Scheduled{Due: move.Due})
	}
}

// waiting returns the agents that wait, in the order in which their troubles began.
func (f *Fleet) waiting() []*member {
	waiting := slices.DeleteFunc(f.members(), func(m *member) bool { return m.Phase() != agent.Waiting })
	slices.SortFunc(waiting, func(a, b *member) int { return cmp.Or(a.WaitingSince().Compare(b.WaitingSince()), byArrival(a, b)) })
	return waiting
}
