package agent

import (
	"time"

	"unstuck/core/settings"
)

// A refused step would end a subagent, and lose its work. So under a pause it waits instead, wherever someone can answer.

const (
	// HoldOutlastsApp is long enough for the app to restart. After it, DSH goes on as it would without the plugin.
	HoldOutlastsApp = 25 * time.Second
	// unattendedHold is how long subagents wait for a Resume outside DSH Web. A headless DSH cannot exit before they end.
	unattendedHold = 30 * time.Second
)

// Hold returns what the agent's pause means for the subagents beneath it, and for itself if it is one.
func (a *Agent) Hold(now time.Time) HoldAction {
	p, ok := a.phase.(*paused)
	switch {
	case !ok:
		return HoldNone
	case a.IsEnding():
		return HoldEnd
	case p.waits || a.attended || p.trouble.isByHand() || now.Sub(a.pauseView(p).Since) < unattendedHold:
		return HoldWait
	}
	return HoldEnd
}

// IsEnding reports whether it is a subagent that a pause ends, since nobody is there to lift it.
func (a *Agent) IsEnding() bool {
	p, ok := a.phase.(*paused)
	return ok && a.isSubagent() && !p.waits
}

// waitsIfPaused reports whether it is a subagent for which the person can decide.
func (a *handler) waitsIfPaused() bool {
	return a.isSubagent() && a.attended && a.Mode == settings.Pause
}

// orderHold tells the plugin of a hold that has changed. A later plugin is told anew.
func (a *handler) orderHold() {
	switch hold := a.Hold(a.Now); {
	case a.where.away:
		a.orderedHold = HoldNone
	case hold != a.orderedHold:
		RepeatHold{}.apply(a)
	}
}

// RepeatHold asks for the agent's Hold again, since a subagent waits on what the plugin has of it.
type RepeatHold struct{}

func (RepeatHold) apply(a *handler) {
	a.orderedHold = a.Hold(a.Now)
	a.do(Hold{a.orderedHold})
}

// Held says, every few seconds, that a subagent waits before a request. The answer shows that the app is alive.
type Held struct{ Number int }

func (e Held) apply(a *handler) {
	a.step.held = true
	a.verdict = &Verdict{Number: e.Number}
}

// LetGo says that it waits no longer.
type LetGo struct{}

func (LetGo) apply(a *handler) { a.step.held = false }

// SpokenTo says that the person has sent a message to a paused agent in the middle of a call. That may be waiting for the
// subagents that the pause holds, and no step would ever bring the message.
type SpokenTo struct{}

func (SpokenTo) apply(a *handler) {
	if p, ok := a.phase.(*paused); ok && p.stage == decided {
		a.letGoOn()
	}
}
