package fleet

import (
	"errors"
	"slices"

	"unstuck/core/agent"
	"unstuck/core/words"
)

// Why the person's act is refused, when its id names nothing that is still there. An empty id names all that it can apply to.
var (
	ErrNotPaused  = words.Error("error.agent.not-paused")
	ErrNotStopped = words.Error("error.agent.not-stopped")
	ErrNotWaiting = words.Error("error.agent.not-waiting")
	ErrNotWorking = words.Error("error.agent.not-working")
)

// IsOver reports whether an act was refused because the pause, stop or wait that it names is no longer there.
func IsOver(err error) bool {
	return errors.Is(err, ErrNotPaused) || errors.Is(err, ErrNotStopped) || errors.Is(err, ErrNotWaiting)
}

// Pause holds the agent with this session id before its next step, in any mode, until Resume. A subagent stands for the
// topmost agent above it.
type Pause struct{ ID string }

func (e Pause) apply(f *Fleet) {
	found := false
	for _, m := range f.members() {
		if root := m.root(); (e.ID == "" || e.ID == m.Info().ID) && root.Info().Parent == "" && root.MayPause() {
			f.tell(root, agent.PauseByHand{})
			found = true
		}
	}
	if !found {
		f.do(Refusal{ErrNotWorking})
	}
}

// Resume sets a paused or stopped agent going. The ID is its session's, or the Key of its pause or stop.
type Resume struct {
	ID          string
	Instruction string
	Allow       bool // for paused agents only: the pattern that paused each may pass for the rest of its session

	OnceLoaded chan<- error // comes back in LoadsEnded
}

func (e Resume) forAgent() agent.Resume {
	return agent.Resume{Instruction: e.Instruction, Allow: e.Allow}
}

func (e Resume) apply(f *Fleet) {
	named := slices.DeleteFunc(f.haltedOrBeneath(e.ID), func(m *member) bool {
		return e.Allow && m.Phase() != agent.Paused || m.resumption != nil
	})
	r := &resumption{Resume: e}
	for _, m := range named {
		switch {
		case m.unloaded:
			f.loadToResume(m, r)
		case m.archived:
			r.err = ErrArchived
		default:
			f.tell(m, e.forAgent())
		}
	}
	switch {
	case len(named) == 0:
		f.do(Refusal{ErrNotPaused})
	case r.loading > 0:
		f.do(Refusal{ErrLoading})
	case r.err != nil:
		f.do(Refusal{r.err})
	}
}

// Dismiss takes a paused, stopped or ended agent off its list and leaves it idle. The ID is as for Resume.
type Dismiss struct{ ID string }

func (e Dismiss) apply(f *Fleet) {
	f.tellEach(halted(append(f.members(), f.away...), e.ID), agent.Dismiss{}, ErrNotStopped)
	f.pruneAway()
}

// halted returns the paused and stopped agents that the id names, and those that share a pause with them.
func halted(among []*member, id string) []*member {
	among = slices.DeleteFunc(slices.Clone(among), func(m *member) bool { return m.HaltKey() == "" || m.IsEnding() })
	keys := map[string]bool{id: true}
	for _, m := range among {
		if id == "" || id == m.Info().ID {
			keys[m.HaltKey()] = true
		}
	}
	return slices.DeleteFunc(among, func(m *member) bool { return !keys[m.HaltKey()] })
}

// haltedOrBeneath lets a session that is not halted stand for its subagents, since it is the one that people have open in DSH.
func (f *Fleet) haltedOrBeneath(id string) []*member {
	if named := halted(f.members(), id); len(named) > 0 {
		return named
	}
	return slices.DeleteFunc(halted(f.members(), ""), func(m *member) bool { return m.root().Info().ID != id })
}

func (f *Fleet) tellEach(named []*member, event agent.Event, ifNone error) {
	if len(named) == 0 {
		f.do(Refusal{ifNone})
	}
	for _, m := range named {
		f.tell(m, event)
	}
}

// RetryNow ends a wait, and runs the request again. The ID is a Wait's ID or Key, or a session id, which is what people
// have at hand in DSH. A session stands for its subagents too.
type RetryNow struct{ ID string }

func (e RetryNow) apply(f *Fleet) {
	named := slices.DeleteFunc(f.waiting(), func(m *member) bool { return !f.namesWait(e.ID, m) && !m.isBeneath(e.ID) })
	f.tellEach(named, agent.SkipWait{}, ErrNotWaiting)
	for _, queue := range f.queues {
		inQueue := slices.DeleteFunc(slices.Clone(named), func(m *member) bool { return queue.Due(m).IsZero() })
		if len(inQueue) > 0 {
			f.schedule(queue.Hurry(f.now.Time, inQueue...))
		}
	}
}

// GiveUp ends a wait, and lets the original error surface. The ID is as for RetryNow, but a session stands only for itself.
type GiveUp struct{ ID string }

func (e GiveUp) apply(f *Fleet) {
	named := slices.DeleteFunc(f.waiting(), func(m *member) bool { return !f.namesWait(e.ID, m) })
	f.tellEach(named, agent.GiveUp{}, ErrNotWaiting)
}

func (f *Fleet) namesWait(id string, m *member) bool {
	wait, _ := m.Details(f.env(m, f.now)).(agent.Wait)
	return id == "" || id == wait.ID || id == wait.Key || id == wait.Agent.ID
}
