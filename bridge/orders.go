package bridge

import (
	"slices"
	"time"

	"unstuck/core"
)

// commandsFor gives the engine only what the plugin's hello says that it can do.
func commandsFor(p *peer, abilities []string) core.Commands {
	can := func(needed ...string) bool {
		return !slices.ContainsFunc(needed, func(ability string) bool { return !slices.Contains(abilities, ability) })
	}
	switch {
	case can("keep", "fold", "drop", "gap", "go-on", "confirm", "rescue"):
		return rescuer{recoverer{keeper{p}}}
	case can("keep", "fold", "drop", "gap", "go-on"):
		return recoverer{keeper{p}}
	case can("keep"):
		return keeper{p}
	}
	return p
}

type (
	keeper    struct{ *peer }
	recoverer struct{ keeper }
	rescuer   struct{ recoverer }
)

func (p *peer) answer(question *inbound, verdict core.Verdict) {
	p.send(outbound{
		Type: "answer", ID: question.ID, Agent: question.Agent, Hold: verdict.Hold, Notices: verdict.Notices,
		SilenceMs: milliseconds(verdict.Silence), Droppable: verdict.Droppable,
		Fold: verdict.Fold, GapMs: milliseconds(verdict.Gap), GoOn: verdict.GoOn, Rearm: verdict.Rearm, Spare: verdict.Spare,
	})
}

// Cut implements core.Commands.
func (p *peer) Cut(agent string, at core.Position, notices []core.Notice) {
	p.pushes.add(outbound{Type: "cut", Agent: agent, Turn: at.Turn, Step: at.Step, Notices: notices})
}

// Wake implements core.Commands.
func (p *peer) Wake(agent, text string) {
	p.pushes.add(outbound{Type: "wake", Agent: agent, Text: text})
}

// Pace implements core.Commands.
func (p *peer) Pace(agent string, failure int, order core.Order) {
	message := outbound{Type: "order", Agent: agent, ID: failure, Action: order.Action, Report: order.Report, Log: order.Log, Of: order.Of}
	if order.Action == core.OrderWait {
		message.Ms, message.Spare = new(milliseconds(order.Wait)), order.Spare
	}
	if order.Notice.Text != "" {
		message.Notices = []core.Notice{order.Notice}
	}
	p.pushes.add(message)
}

// Keep implements core.Keeper.
func (k keeper) Keep(agent, memo, lastWords string) {
	k.pushes.add(outbound{Type: "keep", Agent: agent, Memo: memo, Text: lastWords})
}

// Abandon implements core.Keeper.
func (k keeper) Abandon(agent string) {
	k.pushes.add(outbound{Type: "abandon", Agent: agent})
}

// Drop implements core.Recoverer.
func (r recoverer) Drop(agent string, at core.Position, drop core.Drop) {
	r.pushes.add(outbound{
		Type: "drop", Agent: agent, Turn: at.Turn, Step: at.Step, Code: drop.Code, Text: drop.Message,
		Again: drop.Again, Of: drop.Of, Notices: drop.Notices, SilenceMs: milliseconds(drop.Silence), Spare: drop.Spare, Own: drop.Own,
	})
}

// Watch implements core.Confirmer.
func (r rescuer) Watch(agent string, silence time.Duration) {
	r.pushes.add(outbound{Type: "watch", Agent: agent, SilenceMs: milliseconds(silence)})
}

// Open implements core.Rescuer.
func (r rescuer) Open(agent string, lastPID int) {
	r.pushes.add(outbound{Type: "open", Agent: agent, PID: lastPID})
}

// HaltGoal implements core.Rescuer.
func (r rescuer) HaltGoal(agent, goalID string, byPause bool) {
	r.pushes.add(outbound{Type: "halt-goal", Agent: agent, GoalID: goalID, ByPause: byPause})
}

// Revive implements core.Rescuer.
func (r rescuer) Revive(agent string, notice core.Notice) {
	r.pushes.add(outbound{Type: "revive", Agent: agent, Notice: &notice})
}

// milliseconds rounds up, so that no wait is shorter than was asked.
func milliseconds(d time.Duration) int64 { return (d + time.Millisecond - 1).Milliseconds() }
