package agent

import (
	"cmp"
	"time"
)

const (
	// showQuestionAfter lets a request pass unseen that DSH decides by itself, with nobody asked.
	showQuestionAfter = 250 * time.Millisecond
	// tellQuestionAfter is how long an agent waits before the person is alerted. One who is at the desk answers sooner.
	tellQuestionAfter = time.Minute
)

// question is an agent's wait for an approval or an answer in DSH.
type question struct {
	Asks
	since       time.Time
	shown, told bool
}

// dueAt returns when more is to be made of the question, or the zero time.
func (q *question) dueAt() time.Time {
	switch {
	case q == nil || q.told:
		return time.Time{}
	case q.shown:
		return q.since.Add(tellQuestionAfter)
	}
	return q.since.Add(showQuestionAfter)
}

// Asks says that the agent has been waiting for the person since Ago. With no Reason it waits no longer.
type Asks struct {
	Reason       Reason
	Text, Target string // as in Question
	Ago          time.Duration
}

func (e Asks) apply(a *handler) {
	a.closeQuestion()
	if e.Reason != "" {
		a.noteActivity()
		a.step.question = &question{Asks: e, since: a.Now.Add(-e.Ago)}
		a.advanceQuestion()
	}
}

// advanceQuestion takes the passing of time.
func (a *handler) advanceQuestion() {
	q := a.step.question
	if q == nil || q.told {
		return
	}
	waited := a.Now.Sub(q.since)
	q.shown, q.told = q.shown || waited >= showQuestionAfter, waited >= tellQuestionAfter
	if view, asks := a.Question(a.Env); asks && q.told {
		a.raise(Alert{Kind: AgentAsking, Question: view})
	}
}

// showQuestion waits for the agent to be working, since a pause stays in force while it asks.
func (a *handler) showQuestion() {
	if q := a.shownQuestion(); q != nil && a.phase == (working{}) {
		a.phase = asking{q}
	}
}

func (a *Agent) shownQuestion() *question {
	if q := a.step.question; q != nil && q.shown && (a.Phase().AtWork() || a.isPaused()) {
		return q
	}
	return nil
}

func (a *handler) closeQuestion() {
	if _, ok := a.phase.(asking); ok {
		a.phase = working{}
	}
	a.step.question = nil
}

// Question returns what the agent asks of the person. It may be paused too: no pause holds before its step is over.
func (a *Agent) Question(env Env) (view Question, asks bool) {
	q := a.shownQuestion()
	if q == nil {
		return Question{}, false
	}
	return Question{Info: a.info, Reason: q.Reason, Since: q.since, RunID: cmp.Or(env.Family.RunID, a.run.ID), Text: q.Text, Target: q.Target}, true
}

// WaitingFor returns what the agent waits for from the person, however briefly so far, or nothing.
func (a *Agent) WaitingFor() Reason {
	if q := a.step.question; q != nil {
		return q.Reason
	}
	return ""
}
