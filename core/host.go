package core

import (
	"maps"
	"slices"
	"time"
	"unicode/utf8"

	"unstuck/core/internal/agent"
	"unstuck/core/internal/status"
	"unstuck/core/loop"
	"unstuck/core/report"
)

// Host is one connected DSH process. Its methods are called from one goroutine, in the order of the events,
// and accept an agent that they meet for the first time.
type Host struct {
	engine   *Engine
	commands Commands
	can      agent.Abilities
	info     HostInfo
	agents   map[string]*member
	models   []string
	quitting bool
}

// Connect adds a DSH process. Where commands is also a Keeper, Recoverer, Confirmer or Rescuer, the engine makes use of that.
func (e *Engine) Connect(info HostInfo, commands Commands) *Host {
	e.mu.Lock()
	defer e.mu.Unlock()
	h := &Host{engine: e, commands: commands, info: info, agents: map[string]*member{}}
	_, h.can.Keep = commands.(Keeper)
	_, h.can.Recover = commands.(Recoverer)
	_, h.can.Confirm = commands.(Confirmer)
	_, h.can.Rescue = commands.(Rescuer)
	e.serial++
	h.info.ID, h.info.ConnectedAt, h.info.Recovers = e.serial, e.opts.Clock.Now(), h.can.Recover
	e.hosts = append(e.hosts, h)
	e.reopenLocked()
	e.signalLocked()
	return h
}

// Quits says that the process is shutting down in good order, or is unloading the plugin.
func (h *Host) Quits() {
	h.engine.mu.Lock()
	defer h.engine.mu.Unlock()
	h.quitting = true
}

// Close ends the connection. A run that was under way counts as interrupted unless its agent soon comes back.
func (h *Host) Close() {
	e := h.engine
	e.mu.Lock()
	defer e.mu.Unlock()
	left := slices.SortedFunc(maps.Values(h.agents), byArrival)
	for _, m := range left {
		e.leaveLocked(m)
	}
	e.hosts = slices.DeleteFunc(e.hosts, func(other *Host) bool { return other == h })
	switch {
	case h.quitting:
		e.awaitReturnLocked(left, Quit)
	case h.can.Confirm:
		e.awaitReturnLocked(left, Crashed)
	default:
		e.awaitReturnLocked(left, Interrupted)
	}
	e.reopenLocked() // what this process was asked to open
	e.signalLocked()
}

// Describe says who an agent is and where it stands.
func (h *Host) Describe(info AgentInfo, logFormat int, at Position) {
	h.engine.findMode(info.Project)
	h.readBeforeTaking(info.ID)
	h.with(info.ID, func(m *member) {
		h.info.LogFormat = max(h.info.LogFormat, logFormat)
		h.engine.handleLocked(m, agent.Describe{Info: status.AgentInfo(info), At: agent.Position(at)})
	})
}

// Knows says which models the process can use, each as PROVIDER/MODEL.
func (h *Host) Knows(models []string) {
	h.engine.mu.Lock()
	defer h.engine.mu.Unlock()
	h.models = models
	h.engine.signalLocked()
}

// Loaded names the time for which the plugin has had an agent. Its count of the agent's tokens begins with it.
func (h *Host) Loaded(id, loaded string) { h.tell(id, agent.Loaded{ID: loaded}) }

// CatchUp tells a new connection, after Restore, what an agent did meanwhile.
func (h *Host) CatchUp(id string, missed Missed) { h.tell(id, missed.forAgent()) }

// Applied says that the plugin has carried out the Verdict on the question with this number.
func (h *Host) Applied(id string, number int) { h.tellKnown(id, agent.Applied{Number: number}) }

// Billed tells a cost that no response or failure tells of, such as a summary's. The provider may be unknown.
func (h *Host) Billed(id string, cost report.Spending, provider string) {
	h.with(id, func(m *member) { h.engine.billLocked(m, cost, provider) })
}

// Unwritable says that an agent's session is in a format to which nothing may be added, so Recover cannot act on it.
func (h *Host) Unwritable(id string) { h.tell(id, agent.Unwritable{}) }

// Restore gives back an agent's memo, on a new connection. movedOn says that the agent has taken a step since.
// A memo that cannot be read is ignored, which holds nobody.
func (h *Host) Restore(id, memo string, movedOn bool) {
	h.tell(id, agent.Restore{Memo: memo, MovedOn: movedOn})
}

// Running says that an agent is at work, to an app that has missed the start of its turn.
// droppable says that its step began with a Verdict that was Droppable.
func (h *Host) Running(id string, droppable bool) { h.tell(id, agent.Running{Droppable: droppable}) }

// BeginStep decides whether an agent may make its next model request.
func (h *Host) BeginStep(id string, step NextStep) (verdict Verdict) {
	h.with(id, func(m *member) {
		h.engine.askRootLocked(m)
		verdict = h.engine.handleLocked(m, step.forAgent())
	})
	return verdict
}

// Text shows the rules more of the response that is streaming, and ends it if it has run away.
func (h *Host) Text(id string, channel loop.Channel, delta string) {
	const longestPiece = 16 << 10 // so that a huge text holds the lock for no longer than a usual one
	for len(delta) > longestPiece {
		n := longestPiece
		for n > longestPiece-utf8.UTFMax && !utf8.RuneStart(delta[n]) {
			n--
		}
		h.tell(id, agent.Text{Channel: channel, Delta: delta[:n]})
		delta = delta[n:]
	}
	h.tell(id, agent.Text{Channel: channel, Delta: delta})
}

// Answered says that the model's response has ended, which provider gave it, and what it cost.
func (h *Host) Answered(id string, response loop.Response, provider string, cost report.Tokens) {
	h.with(id, func(m *member) {
		h.engine.billLocked(m, report.Spending{Tokens: cost}, provider)
		h.engine.handleLocked(m, agent.Response{Response: response, Provider: provider, Cost: cost})
	})
}

// Call shows the rules a finished tool call. It is parsed before the lock is taken, so a huge one holds up no other host.
func (h *Host) Call(id string, call loop.Call) { h.tell(id, agent.Call{ParsedCall: loop.Parse(call)}) }

// Failure decides about a failed model request, and answers through Commands.Pace.
func (h *Host) Failure(id string, f Failure) {
	earlier, _ := h.engine.opts.Reports.Recall(f.Continues)
	tracked := false
	h.with(id, func(m *member) {
		tracked = true
		h.engine.billLocked(m, report.Spending{Tokens: f.Cost}, f.Provider)
		h.engine.askRootLocked(m)
		h.engine.handleLocked(m, agent.RequestFailed{Failure: f.forAgent(), Earlier: earlier})
	})
	if !tracked {
		h.commands.Pace(id, f.Number, Order{Action: OrderPass})
	}
}

// Waited says that the wait after the failure with this number, or before the step with it, is over.
func (h *Host) Waited(id string, failure int, end WaitEnd) {
	h.tellKnown(id, agent.Waited{Number: failure, End: agent.WaitEnd(end)})
}

// Spacing says that an agent is in a gap before a goal's round, which an earlier connection began.
func (h *Host) Spacing(id string, number int, left time.Duration) {
	h.tell(id, agent.InGap{Number: number, Left: left})
}

// Silent says that the request at this position has brought no token for so long.
func (h *Host) Silent(id string, at Position, provider string, lasted time.Duration) {
	h.tell(id, agent.Silent{At: agent.Position(at), Provider: provider, Lasted: lasted})
}

// Asks says that an agent has been waiting for the person since ago: ForApproval or ForAnswer. An empty reason says
// that it waits no longer.
func (h *Host) Asks(id string, reason Reason, ago time.Duration) {
	h.tell(id, agent.Asks{Reason: status.Reason(reason), Ago: ago})
}

// Folded says how many calls the latest Fold took out of what the model is sent.
func (h *Host) Folded(id string, calls int) { h.tellKnown(id, agent.Folded{Calls: calls}) }

// Dropped says that a request was ended as a Drop asked, and is being made again.
func (h *Host) Dropped(id string) { h.tellKnown(id, agent.Dropped{}) }

// Interjected says, before BeforeEnd, that a person's message is waiting or has come since the output limit was reached.
// Unless the agent is in the middle of its calls, that message decides what follows.
func (h *Host) Interjected(id string) { h.tellKnown(id, agent.Interjected{}) }

// BeforeEnd decides whether a turn that is about to end goes on.
func (h *Host) BeforeEnd(id string, stopping Stopping) Verdict { return h.tellKnown(id, stopping) }

// EndingTurn is BeforeEnd for a plugin that tells only whether a response of the turn reached the output limit.
func (h *Host) EndingTurn(id string, atLimit bool) Verdict {
	return h.BeforeEnd(id, Stopping{AtLimit: atLimit})
}

// Ended says that an agent has stopped working, and why.
func (h *Host) Ended(id string, end TurnEnd) { h.tellKnown(id, end.forAgent()) }

// GoalMet says that an agent has completed its goal.
func (h *Host) GoalMet(id string) { h.tell(id, agent.GoalMet{}) }

// GoalLeft says that the person has paused or cleared a goal that trouble had halted.
func (h *Host) GoalLeft(id string, cleared bool) { h.tellKnown(id, agent.GoalLeft{Cleared: cleared}) }

// Gone says that DSH has dropped an agent.
func (h *Host) Gone(id string) {
	h.withKnown(id, func(m *member) {
		h.engine.leaveLocked(m)
		h.engine.interruptLocked([]*member{m}, Quit)
	})
}

// LostEvent makes every agent start afresh: the event that was lost may be the one that showed progress.
func (h *Host) LostEvent() {
	h.engine.mu.Lock()
	defer h.engine.mu.Unlock()
	for _, m := range h.agents {
		h.engine.handleLocked(m, agent.EventLost{})
	}
}

func (h *Host) tell(id string, event agent.Event) {
	h.with(id, func(m *member) { h.engine.handleLocked(m, event) })
}

// tellKnown is for an event that means nothing about an agent that is new.
func (h *Host) tellKnown(id string, event agent.Event) (verdict Verdict) {
	h.withKnown(id, func(m *member) { verdict = h.engine.handleLocked(m, event) })
	return verdict
}
