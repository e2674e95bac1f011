package core

import (
	"time"

	"unstuck/core/internal/agent"
	"unstuck/core/loop"
	"unstuck/core/report"
	"unstuck/core/settings"
)

// Replay tells what Pause would have done to a logged agent, by giving its events to the same code as a live one's. Each
// method returns the reports that the event began or changed. The log goes on after a pause, as an agent does whose
// refusal came too late.
type Replay struct {
	agent *agent.Agent
	env   agent.Env
}

// NewReplay returns an agent at the start of its log.
func NewReplay(rules loop.Config) *Replay {
	s := settings.Default()
	s.FailureLimit, s.ExcludeTools, s.Detectors = rules.FailureLimit, rules.ExcludeTools, rules.Rules
	return &Replay{agent: agent.New("", rules), env: agent.Env{Settings: &s, Mode: settings.Pause}}
}

// Step takes the start of a step.
func (r *Replay) Step(at time.Time, step NextStep) []report.Report {
	return r.handle(at, step.forAgent())
}

// Text takes more of a response.
func (r *Replay) Text(at time.Time, channel loop.Channel, text string) []report.Report {
	return r.handle(at, agent.Text{Channel: channel, Delta: text})
}

// Response takes the end of a response.
func (r *Replay) Response(at time.Time, response loop.Response) []report.Report {
	return r.handle(at, agent.Response{Response: response})
}

// Call takes a finished call.
func (r *Replay) Call(at time.Time, call loop.Call) []report.Report {
	return r.handle(at, agent.Call{ParsedCall: loop.Parse(call)})
}

// Lift makes the rules start afresh, as the person's message that ends a pause does.
func (r *Replay) Lift() { r.agent.Handle(agent.EventLost{}, r.env) }

func (r *Replay) handle(at time.Time, event agent.Event) (changed []report.Report) {
	r.env.Now = at
	for _, effect := range r.agent.Handle(event, r.env) {
		if save, ok := effect.(agent.SaveReport); ok {
			changed = append(changed, save.Report)
		}
	}
	return changed
}
