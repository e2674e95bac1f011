package coretest

import (
	"time"

	"unstuck/core"
)

// rescuer is a Host with all that today's plugin can do. Its Agents confirm the verdict on each step.
type rescuer struct{ current }

// ConnectRescuer adds a host with today's plugin to the engine.
func ConnectRescuer(engine *core.Engine, info core.HostInfo) *Host {
	h := &Host{memos: map[string]string{}, confirms: true}
	h.Host = engine.Connect(info, rescuer{current{h}})
	return h
}

func (rescuer) Watch(string, time.Duration) {}

func (r rescuer) Open(agent string, _ int) { r.note(Command{Agent: agent, Open: true}) }

func (r rescuer) HaltGoal(agent, goalID string, _ bool) {
	r.note(Command{Agent: agent, HaltGoal: goalID})
}

func (r rescuer) Revive(agent string, _ core.Notice) { r.note(Command{Agent: agent, Revive: true}) }

// StartGoal begins an agent's first turn, as the first round of a goal.
func (h *Host) StartGoal(info core.AgentInfo) *Agent {
	a := &Agent{ID: info.ID, GoalID: "goal-of-" + info.ID, host: h}
	h.Describe(info, 0, a.at)
	a.Round()
	return a
}
