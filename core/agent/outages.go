package agent

import (
	"time"

	"unstuck/core/internal/outage"
	"unstuck/core/report"
)

// What Recover does about a failure once the ladder is spent.

const (
	// longOutage is how long one must last before it is worth a message to someone who is away.
	longOutage = 30 * time.Minute
	// longAnswer is how many bytes a response must have had for its length to be blamed when it breaks off.
	longAnswer = 1000
	// steadyTries is how many like failures in a row outweigh the other ones before them.
	steadyTries = 5
)

// goPastLadder reports whether there is anything more to do about the request, and does it.
func (a *handler) goPastLadder(r *request) bool {
	switch {
	case !a.recovers():
		return false
	case r.isModelsOwnDoing():
		return a.tellModel(r)
	case r.hopeless():
		return a.compactHistory(r)
	}
	return a.goToSpare(r) || a.offerToOthers(r) || a.waitOut(r, r.last.RetryAfter)
}

// hopeless reports whether waiting past the ladder would be in vain, or is DSH's own business.
func (r *request) hopeless() bool {
	f := r.last
	timeNamed := f.RetryAfter > 0 || !r.report.ComeBackAt.IsZero()
	if f.BadForm && !f.Endless { // a time that comes with it is a relay's cooldown, and buys one more try
		steady := !r.varied || r.alikeInRow >= steadyTries
		return steady && (!timeNamed || r.report.Recovery != nil && r.report.Recovery.ExtraTries > 0)
	}
	return f.Cause.isLasting() || f.Endless || f.Overflow || f.Invalid && !r.varied && !timeNamed
}

// compactHistory has DSH replace a history that the provider no longer accepts by a summary, and reports whether it does.
// That loses detail, so it comes last, and once.
func (a *handler) compactHistory(r *request) bool {
	f := r.last
	if f.Cause != BadHistory || !f.WorkedBefore || r.report.History.Has(report.DidCompact) || f.Summary || f.Declined || f.Endless {
		return false
	}
	r.report.Note(a.moment(report.DidCompact))
	a.order(r, OrderCompact, "compacting the history")
	a.conclude(r, report.Retrying)
	return true
}

func (r *request) isModelsOwnDoing() bool {
	return !r.last.Endless && (r.last.Malformed || r.longBreaks >= min(max(r.report.TryCount(), 2), 3))
}

func (a *handler) tellModel(r *request) bool {
	if !a.hasAttempts() {
		return false
	}
	switch {
	case r.last.NoSummary:
		r.notice = noSummaryNotice
	case r.last.Malformed:
		r.notice = malformedNotice
	default:
		r.notice = brokenOffNotice
	}
	a.joinQueue(r, ForRetry, a.Settings.Retry.Rung(1))
	return true
}

// offerToOthers gives DSH's other plugins, such as one for a fallback model, their turn. If none takes it, the failure
// comes back as Declined.
func (a *handler) offerToOthers(r *request) bool {
	if r.last.Declined || r.last.Summary {
		return false
	}
	a.order(r, OrderOffer, "")
	a.conclude(r, report.Retrying)
	return true
}

// waitOut waits before one more try, and reports whether recover.patience reaches to one.
func (a *handler) waitOut(r *request, retryAfter time.Duration) bool {
	limits := outage.Limits{Interval: a.Settings.Recovery.Interval, Patience: a.Settings.Recovery.Patience}
	state := outage.Outage{Lasted: a.lasted(r.since), LastWait: r.backoff, RetryAfter: retryAfter}
	if !r.report.ComeBackAt.IsZero() {
		state.ResetIn = r.report.ComeBackAt.Sub(a.Now)
	}
	wait, inTime := limits.Next(state)
	if !inTime {
		return false
	}
	r.backoff = limits.Backoff(r.backoff)
	a.joinQueue(r, ForOutage, wait)
	return true
}

// tellOfWait tells the person, once each, of an empty balance and of a wait that will be long.
func (a *handler) tellOfWait(w *waiting) {
	r, kind := w.request, LongWait
	switch {
	case r.pastLadder && r.last.Cause == NoBalance && !r.pushed && !a.isSpare(r.report.Provider):
		kind, r.pushed = BalanceEmpty, true
	case r.personTold || !w.isLong():
		return
	}
	r.personTold = true
	a.raise(Alert{Kind: kind, Wait: a.waitView(w), Report: r.report.Clone()})
}

// untoldOutage returns the request that Recover is waiting out, unless the person has had a message about it.
func (a *Agent) untoldOutage() *request {
	if len(a.step.requests) == 0 || a.step.answer.hasBegun() {
		return nil
	}
	r := a.step.requests[0]
	if r.pushed || r.report.Outcome != report.Retrying || !r.pastLadder && r.report.Recovery == nil {
		return nil
	}
	return r
}

func (a *handler) tellOfLongOutage() {
	if r := a.untoldOutage(); r != nil && !a.Now.Before(r.since.At.Add(longOutage)) {
		r.pushed = true
		a.raise(Alert{Kind: LongOutage, Since: r.since.At, Report: r.report.Clone()})
	}
}
