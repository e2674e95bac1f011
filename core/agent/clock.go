package agent

import "time"

// start is when something began. Time for which the machine sleeps is no part of how long it has lasted.
type start struct {
	At    time.Time
	slept time.Duration // the Env's, at that time
}

func (a *handler) startAt(at time.Time) start { return start{at, a.Slept} }

func (a *handler) lasted(s start) time.Duration { return a.Now.Sub(s.At) - (a.Slept - s.slept) }

// patienceLeft returns how much of recover.patience is left for something that began then.
func (a *handler) patienceLeft(s start) time.Duration {
	return a.Settings.Recovery.Patience - a.lasted(s)
}

// TimeUp says that the time of the latest SetTimer has come.
type TimeUp struct{}

func (TimeUp) apply(a *handler) {
	a.advanceQuestion()
	if at := a.run.finishAt; !at.IsZero() && !a.Now.Before(at) {
		a.finishAfterSubagents()
	}
	a.tellOfLongOutage()
}

// timer returns when the agent next needs a TimeUp, or the zero time. Of the things that need one, no two go together.
func (a *Agent) timer() time.Time {
	if at := a.step.question.dueAt(); !at.IsZero() {
		return at
	}
	if r := a.untoldOutage(); r != nil {
		return r.since.At.Add(longOutage)
	}
	return a.run.finishAt
}
