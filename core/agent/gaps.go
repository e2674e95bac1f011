package agent

import (
	"time"

	"unstuck/core/report"
	"unstuck/core/settings"
)

// firstGap is the wait before the first spaced round. Each later one is twice as long.
const firstGap = time.Second

// spacesRounds reports whether the trouble is a goal that only waits, and Recover still has patience with it.
func (a *handler) spacesRounds(t *trouble) bool {
	return t.isIdleGoal() && a.recovers() && a.Phase().AtWork() &&
		a.Settings.Recovery.Attempts > 0 && a.patienceLeft(t.since) > 0
}

// nextGap returns how long to wait before one more round.
func (a *handler) nextGap(t *trouble) time.Duration {
	a.step.gap = min(max(2*t.Gap, firstGap), a.Settings.Recovery.Interval, a.patienceLeft(t.since))
	return a.step.gap
}

// spaceRound takes a gap that the plugin has begun.
func (a *handler) spaceRound(t *trouble, number int) {
	if a.isPaused() {
		a.do(Pace{Number: number, Action: OrderFail})
		return
	}
	t.Gap, t.report.Action = a.step.gap, report.Redirected
	recovery(&t.report).PacedRounds++
	a.save(t)
	w := a.beginGap(t, number, t.Gap)
	switch {
	case !a.recovers():
		a.stopSpacing(w)
	case !t.PersonTold && w.isLong():
		t.PersonTold = true
		a.raise(Alert{Kind: LongWait, Wait: a.waitView(w), Report: t.report.Clone()})
	}
}

func (a *handler) beginGap(rounds *trouble, number int, gap time.Duration) *waiting {
	a.endWait()
	w := &waiting{number: number, reason: IdleGoal, rounds: rounds, began: a.Now, due: a.Now.Add(gap)}
	a.phase = w
	return w
}

// InGap says that the agent waits before a goal's round, as an earlier connection ordered.
type InGap struct {
	Number int
	Left   time.Duration
}

func (e InGap) apply(a *handler) {
	if a.isPaused() {
		a.do(Pace{Number: e.Number, Action: OrderFail})
		return
	}
	a.goToWork()
	if w := a.beginGap(nil, e.Number, e.Left); !a.recovers() {
		a.stopSpacing(w)
	}
}

// noteInGap records what the person did about a gap, if its report is known.
func (a *handler) noteInGap(w *waiting, what report.Deed) {
	if w.rounds != nil {
		w.rounds.report.Note(a.moment(what))
		a.save(w.rounds)
	}
}

func (a *handler) endGap(w *waiting, action OrderAction) {
	a.do(Pace{Number: w.number, Action: action})
	a.endWait()
}

// stopSpacing ends a gap outside Recover.
func (a *handler) stopSpacing(w *waiting) {
	if w.rounds == nil || a.Mode == settings.Observe {
		a.endGap(w, OrderPass)
		return
	}
	a.pause(w.rounds, refused)
	a.save(w.rounds)
	a.raiseAbout(w.rounds, AgentPaused)
}
