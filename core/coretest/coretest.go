// Package coretest gives tests a real engine in a temporary folder, and agents that do as they are told.
package coretest

import (
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/require"

	"unstuck/core"
	"unstuck/core/home"
	"unstuck/core/loop"
	"unstuck/core/report"
	"unstuck/core/retry"
	"unstuck/core/settings"
	"unstuck/core/store"
)

// Engine returns an engine that keeps its files in dir until the test ends.
func Engine(t testing.TB, dir string, clock clockwork.Clock) *core.Engine {
	t.Helper()
	dirs := home.At(dir)
	db, err := store.Open(dirs.Reports(), clock)
	require.NoError(t, err)
	t.Cleanup(func() { _ = db.Close() })
	return core.New(core.Options{Settings: settings.Open(dirs.Settings()), Reports: db, Clock: clock, Version: "test"})
}

// Command is something that the engine asked a host to do.
type Command struct {
	Agent    string
	Cut      []core.Notice
	Wake     string
	Failure  int
	Order    core.Order
	Drop     *core.Drop
	Abandon  bool
	Open     bool
	HaltGoal string
	Revive   bool
}

// Host stands for a DSH process, and records what it is asked to do.
type Host struct {
	*core.Host
	mu       sync.Mutex
	commands []Command
	memos    map[string]string
	confirms bool
}

// Connect adds a host with the first release's plugin to the engine.
func Connect(engine *core.Engine, info core.HostInfo) *Host {
	h := &Host{}
	h.Host = engine.Connect(info, h)
	return h
}

// Cut implements core.Commands.
func (h *Host) Cut(agent string, _ core.Position, notices []core.Notice) {
	h.note(Command{Agent: agent, Cut: notices})
}

// Wake implements core.Commands.
func (h *Host) Wake(agent, text string) { h.note(Command{Agent: agent, Wake: text}) }

// Pace implements core.Commands.
func (h *Host) Pace(agent string, failure int, order core.Order) {
	h.note(Command{Agent: agent, Failure: failure, Order: order})
}

func (h *Host) note(c Command) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.commands = append(h.commands, c)
}

// Commands returns all that the host was asked to do, oldest first.
func (h *Host) Commands() []Command {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Clone(h.commands)
}

// Agent is a scripted agent of a Host.
type Agent struct {
	ID        string
	GoalID    string // of the goal that its steps say is running
	host      *Host
	at        core.Position
	calls     int
	failures  int
	responses int
}

// Start begins an agent's first turn.
func (h *Host) Start(info core.AgentInfo) *Agent {
	a := &Agent{ID: info.ID, host: h}
	h.Describe(info, 0, a.at)
	a.NewTurn(true)
	return a
}

// NewTurn asks for the first step of the next turn.
func (a *Agent) NewTurn(byPerson bool) core.Verdict {
	a.at = core.Position{Turn: a.at.Turn + 1}
	return a.Step(byPerson)
}

// Step asks for the next step, and goes idle if that is refused.
func (a *Agent) Step(byPerson bool) core.Verdict {
	a.at.Step++
	return a.obey(a.host.BeginStep(a.ID, core.NextStep{At: a.at, ByPerson: byPerson, Number: a.failures, GoalID: a.GoalID}))
}

func (a *Agent) obey(verdict core.Verdict) core.Verdict {
	if a.host.confirms {
		a.host.Applied(a.ID, a.failures)
	}
	if verdict.Hold {
		a.host.Ended(a.ID, core.TurnEnd{})
	}
	return verdict
}

// Call finishes a tool call. The nth call has the id call-n and the events 2n and 2n+1, which each Spend and Say moves up by one.
func (a *Agent) Call(call loop.Call) {
	a.calls++
	call.ID, call.Seqs = fmt.Sprint("call-", a.calls), []int{2*a.calls + a.responses, 2*a.calls + a.responses + 1}
	a.host.Call(a.ID, call)
}

// Repeat makes the same failing call in each of n steps, and returns the verdict on the step after them.
func (a *Agent) Repeat(tool string, n int) (verdict core.Verdict) {
	for range n {
		a.Call(loop.Call{Tool: tool, Arguments: `{"path":"a.txt"}`, IsError: true, Output: "Error: it failed"})
		verdict = a.Step(false)
	}
	return verdict
}

// Busy is a provider's passing failure.
func Busy() core.Failure {
	return core.Failure{Failure: retry.Failure{Code: "SERVER", Status: 503}, Provider: "deepseek", Message: "The service is busy"}
}

// Fail fails the current step's request, and returns the order that answered it.
func (a *Agent) Fail(f core.Failure) core.Order {
	a.failures++
	f.Number, f.At = a.failures, a.at
	a.host.Failure(a.ID, f)
	return a.Order()
}

// Order returns the order that stands for the agent's latest failure.
func (a *Agent) Order() (order core.Order) {
	for _, c := range a.host.Commands() {
		if c.Agent == a.ID && c.Failure == a.failures {
			order = c.Order
		}
	}
	return order
}

// EndWait ends the wait after the latest failure, as the plugin would.
func (a *Agent) EndWait(end core.WaitEnd) { a.host.Waited(a.ID, a.failures, end) }

// Answer ends the current step's response.
func (a *Agent) Answer() { a.host.Answered(a.ID, loop.Response{}, "", report.Tokens{}) }

// Idle ends the turn. Retries that were given up raise their alert only now.
func (a *Agent) Idle() { a.host.Ended(a.ID, core.TurnEnd{}) }
