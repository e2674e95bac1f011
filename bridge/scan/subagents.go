package scan

import (
	"context"
	"slices"
	"time"

	"unstuck/bridge/dsh"
	"unstuck/bridge/sessionlog"
	"unstuck/core/agent"
	"unstuck/core/loop"
)

// subagents reads what a session's subagents did from their own logs, as a live parent hears of it while they work.
type subagents struct {
	path   string // of the parent's log
	config loop.Config
	known  map[string]bool
	due    []timedWork // in order of time
}

type timedWork struct {
	at time.Time
	agent.SubagentWork
}

func (s *subagents) meet(ctx context.Context, id string) {
	if !s.known[id] {
		s.read(ctx, id, id)
		slices.SortStableFunc(s.due, func(a, b timedWork) int { return a.at.Compare(b.at) })
	}
}

// read takes the log of the subagent, or of one below it.
func (s *subagents) read(ctx context.Context, subagent, id string) {
	s.known[id] = true
	path, found := sessionlog.SubagentLog(s.path, id)
	if !found {
		return
	}
	var below []string
	before := len(s.due)
	// A fault in it is told when its own turn comes.
	_, _ = sessionlog.Read(ctx, path, func(e sessionlog.Event) {
		switch e.Kind {
		case sessionlog.Inherited:
			s.due, below = s.due[:before], nil
		case sessionlog.SubagentStart, sessionlog.SubagentMessage:
			below = append(below, e.Subagent)
		case sessionlog.Call:
			call := loop.Parse(dsh.WithTraits(e.Call))
			if work, counts := call.Work(s.config); counts {
				s.due = append(s.due, timedWork{e.Time, agent.SubagentWork{Subagent: subagent, Work: work}})
			}
		}
	})
	for _, id := range below {
		if !s.known[id] {
			s.read(ctx, subagent, id)
		}
	}
}

// takeUntil returns the work that was done by this time, once.
func (s *subagents) takeUntil(now time.Time) (done []timedWork) {
	n := slices.IndexFunc(s.due, func(w timedWork) bool { return w.at.After(now) })
	if n < 0 {
		n = len(s.due)
	}
	done, s.due = s.due[:n], s.due[n:]
	return done
}
