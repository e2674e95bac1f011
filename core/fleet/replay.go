package fleet

import (
	"time"

	"unstuck/core/agent"
	"unstuck/core/loop"
	"unstuck/core/report"
	"unstuck/core/settings"
)

// Replay tells what Pause would have done to a logged agent, by giving its events to the same code as a live one's. The log
// goes on after a pause, as an agent does whose refusal came too late.
type Replay struct{ fleet *Fleet }

// NewReplay returns an agent at the start of its log.
func NewReplay(rules loop.Config) Replay {
	s := settings.Default()
	s.Mode, s.FailureLimit, s.ExcludeTools, s.Detectors = settings.Pause, rules.FailureLimit, rules.ExcludeTools, rules.Rules
	r := Replay{New(s)}
	r.fleet.Handle(Connects{}, Time{})
	return r
}

// Tell returns the reports that the event began or changed.
func (r Replay) Tell(at time.Time, event agent.Event) (changed []report.Report) {
	for _, effect := range r.fleet.Handle(About{Event: event}, Time{Time: at}) {
		if save, ok := effect.(agent.SaveReport); ok {
			changed = append(changed, save.Report)
		}
	}
	return changed
}
