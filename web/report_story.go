package web

import (
	"cmp"

	"unstuck/core/report"
	"unstuck/core/words"
)

// story is how the page tells the reports of one kind.
type story interface {
	emblem() (icon, tone string)
	verdict() (text, tone string)
	advice() string // one line for the person, or none
	timeline() []moment
	facts() []fact
	hasEvidence() bool
}

// story is the one place on the page that tells kinds apart.
func (v view) story(r report.Report) story {
	plain := plainStory{v, r}
	switch {
	case r.Loop != nil:
		return loopStory{plain}
	case r.Retry != nil:
		return retryStory{plain}
	case r.Budget != nil:
		return budgetStory{plain}
	case r.Cutoff != nil:
		return cutoffStory{plain}
	}
	return plain
}

func (v view) summary(r report.Report) string { return r.In(v.PageVoice()) }

// known is T for an id made from a stored name, which a later version may have written. It is empty for one that
// has no message.
func (v view) known(id string) string {
	if text := v.T(id); text != id {
		return text
	}
	return ""
}

// plainStory tells what every report has. It is all that a report of an unknown kind gets.
type plainStory struct {
	view
	r report.Report
}

func (plainStory) emblem() (icon, tone string) { return "info", "plain" }
func (plainStory) advice() string              { return "" }
func (plainStory) facts() []fact               { return nil }
func (plainStory) hasEvidence() bool           { return false }

var stateTones = map[string]string{
	"action.paused": "warn", "action.continued": "accent",
	"state.looping": "warn", "state.redirecting": "accent", "state.recovering": "accent",
	"ending.changed-course": "good", "ending.recovered": "good",
	"outcome.retrying": "accent", "outcome.recovered": "good", "outcome.gave-up": "bad", "outcome.wait-too-long": "bad",
	"outcome.answered-elsewhere": "accent",
}

func (s plainStory) stateID() string { return s.r.StateID(s.GoesOn(s.r)) }

// verdict tells how things stand now. A state that a later version wrote is shown by its stored name.
func (s plainStory) verdict() (text, tone string) {
	id := s.stateID()
	return cmp.Or(s.known(id), words.Clip(string(report.StateOf(id)), 60)), cmp.Or(stateTones[id], "plain")
}

func (s plainStory) actionName(action report.Action) string {
	return cmp.Or(s.known("action."+string(action)), words.Clip(string(action), 60))
}
