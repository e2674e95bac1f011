package coretest

import (
	"time"

	"unstuck/core"
	"unstuck/core/loop"
	"unstuck/core/report"
)

// current is a Host with all that Recover needs, which confirms nothing.
type current struct{ *Host }

// ConnectCurrent adds a host with the second release's plugin to the engine.
func ConnectCurrent(engine *core.Engine, info core.HostInfo) *Host {
	h := &Host{memos: map[string]string{}}
	h.Host = engine.Connect(info, current{h})
	return h
}

func (c current) Keep(agent, memo, _ string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.memos[agent] = memo
}

func (c current) Abandon(agent string) { c.note(Command{Agent: agent, Abandon: true}) }

func (c current) Drop(agent string, _ core.Position, drop core.Drop) {
	c.note(Command{Agent: agent, Drop: &drop})
}

// Memo returns what the engine last left in the host's care about an agent.
func (h *Host) Memo(agent string) string {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.memos[agent]
}

// Agent returns a script's hold on an agent that the engine has met in some other way than Start.
func (h *Host) Agent(id string) *Agent {
	return &Agent{ID: id, host: h, at: core.Position{Turn: 1, Step: 1}}
}

// Round asks for the first step of a goal's next round. A gap before it ends with EndWait.
func (a *Agent) Round() core.Verdict {
	a.failures++
	a.at = core.Position{Turn: a.at.Turn + 1, Step: 1}
	return a.obey(a.host.BeginStep(a.ID, core.NextStep{At: a.at, Number: a.failures, Round: true, GoalID: a.GoalID}))
}

// Spend ends a response that makes calls, and cost so many tokens of input.
func (a *Agent) Spend(tokens int) {
	a.respond(true, report.Tokens{Input: tokens, Total: tokens})
}

// Say streams an answer that makes no call.
func (a *Agent) Say(text string) {
	a.host.Text(a.ID, loop.Answer, text)
	a.respond(false, report.Tokens{})
}

func (a *Agent) respond(calls bool, cost report.Tokens) {
	a.responses++
	a.host.Answered(a.ID, loop.Response{Seq: 2*a.calls + a.responses + 1, HasCalls: calls}, "deepseek", cost)
}

// Ask makes the agent wait for the person, as it has for a minute already. The engine shows it a moment later, once its
// clock has moved.
func (a *Agent) Ask(reason core.Reason) { a.host.Asks(a.ID, reason, time.Minute) }

// Hang says that the request has brought no token for so long.
func (a *Agent) Hang(lasted time.Duration) { a.host.Silent(a.ID, a.at, "deepseek", lasted) }

// End ends the turn.
func (a *Agent) End(end core.TurnEnd) { a.host.Ended(a.ID, end) }

// Finish ends the turn cleanly.
func (a *Agent) Finish() { a.End(core.TurnEnd{How: core.Completed}) }

// Die ends the turn in the error of Busy.
func (a *Agent) Die() {
	busy := Busy()
	a.End(core.TurnEnd{How: core.Failed, Code: busy.Code, Status: busy.Status, Message: busy.Message})
}
