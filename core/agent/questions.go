package agent

import (
	"time"
)

// askingAfter is how long an agent waits for the person before that is shown. One who is at the desk answers sooner.
const askingAfter = time.Minute

// question is an agent's wait for an approval or an answer in DSH.
type question struct {
	reason Reason
	since  time.Time
	due    bool // it has lasted long enough to be shown
}

func (q *question) dueAt() time.Time { return q.since.Add(askingAfter) }

// Asks says that the agent has been waiting for the person since Ago. With no Reason it waits no longer.
type Asks struct {
	Reason Reason
	Ago    time.Duration
}

func (e Asks) apply(a *handler) {
	a.closeQuestion()
	if e.Reason != "" {
		a.noteActivity()
		a.step.question = &question{reason: e.Reason, since: a.Now.Add(-e.Ago)}
	}
}

// showQuestion waits for the agent to be working, since a pause matters more.
func (a *handler) showQuestion() {
	if q := a.step.question; q != nil && q.due && a.phase == (working{}) {
		a.phase = asking{q}
		a.raise(Alert{Kind: AgentAsking, Question: a.questionView(q)})
	}
}

func (a *handler) closeQuestion() {
	if _, ok := a.phase.(asking); ok {
		a.phase = working{}
	}
	a.step.question = nil
}

// WaitingFor returns what the agent waits for from the person, however briefly so far, or nothing.
func (a *Agent) WaitingFor() Reason {
	if q := a.step.question; q != nil {
		return q.reason
	}
	return ""
}
