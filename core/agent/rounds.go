package agent

import (
	"time"

	"unstuck/core/loop"
)

// Turns that begin by themselves can go on for ever: a goal's, and those of a parent and its subagents who wake each other.

// Message is what a subagent tells its parent, while it works or when it has ended.
type Message struct {
	From string `json:"from"` // its session's id
	Text string `json:"text"`
}

// SubagentWork tells an agent of a call that was made by one of its subagents, or below that.
type SubagentWork struct {
	Subagent string
	Work     loop.Work
}

func (e SubagentWork) apply(a *handler) { a.evidence.watcher.SeeWork(e.Subagent, e.Work) }

// beginTurn returns how long to wait before the turn's first step.
func (a *handler) beginTurn(e NextStep) (gap time.Duration) {
	a.evidence.building = loop.Progress{}
	watcher := a.evidence.watcher
	next := watcher.NewWokenTurn
	switch {
	case e.ByPerson || !e.Round && len(e.Heard) == 0:
		watcher.NewTurn(e.ByPerson)
		return 0
	case e.Round:
		next = watcher.NewRound
	}
	moved := watcher.TurnMoved()
	finding, isIdle := next()
	if !isIdle { // after a redirect the count is low, whatever the turn did
		a.settleTroubles(func(t *trouble) bool { return t.isIdleGoal() || t.isRule(loop.IdleRounds) && moved })
		return 0
	}
	if t := a.found(finding); t != nil && finding.Severe && a.spacesRounds(t) {
		a.unconfirmed.gap = t
		return a.nextGap(t)
	}
	return 0
}

// isIdleGoal tells a goal that may only be waiting from vain delegation, which Recover redirects like any loop.
func (t *trouble) isIdleGoal() bool { return t.isRule(loop.IdleRounds) && t.report.ToolName == "" }
