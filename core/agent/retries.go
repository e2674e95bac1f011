package agent

import (
	"fmt"
	"slices"
	"time"

	"unstuck/core/report"
	"unstuck/core/retry"
)

// Failure is a model request that failed.
type Failure struct {
	retry.Failure
	Number   int // names the failure in orders, and in Waited
	At       Position
	Provider string
	Message  string
	Cause    Cause
	Endless  bool // the user has set DSH itself to retry for ever, which Unstuck never cuts short
	Final    bool // it never passes by waiting
	Invalid  bool // the request itself is blamed, which relays also do for their own faults
	BadForm  bool // it is Invalid, in words that say what is wrong with it
	Cost     report.Tokens
	BilledTo string // PROVIDER/MODEL

	Model     string
	Overflow  bool // the request does not fit the model's context
	Malformed bool // the arguments of a call are not JSON
	BrokenOff bool // the stream broke
	Summary   bool // it is DSH's request for a summary of the context, and not the step's own
	Optional  bool // it is one that DSH asks for early, and can go on without
	Declined  bool // it has been told before, and nothing came of an OrderOffer or an OrderCompact

	NoSummary    bool // the summary came, but cut, blank or as thinking only
	WorkedBefore bool // the request holds an earlier response of the model's

	// The plugin remembers these two, so that a request outlives a restart of the app.
	Continues string        // the Report of the latest order in this step
	Left      time.Duration // set when the failure is an old one, whose wait is still under way
}

// RequestFailed asks what to do about a failure. The answer is a Pace.
type RequestFailed struct {
	Failure
	Earlier report.Report // the one that it Continues, if the store has that
}

func (e RequestFailed) apply(a *handler) {
	a.moveTo(e.At)
	if !e.Summary || !a.isPaused() { // DSH may ask for a summary before a step that is refused
		a.goToWork()
	}
	r := a.requestTo(e.Provider)
	r.takeUp(e.Earlier, e.Failure)
	if !e.Declined {
		a.noteFailure(r, e.Failure)
	}
	r.last = e.Failure
	a.answerFailure(r)
}

func (a *handler) answerFailure(r *request) {
	switch e := r.last; {
	case e.Left > 0 && !a.isPaused():
		a.rejoinQueue(r)
	case a.mayNotRequest():
		if r.report.TryCount() > 0 && e.Left == 0 && !e.Declined {
			a.addTry(r)
		}
		a.failPaused(r)
	case r.final != "":
		a.order(r, r.final, "")
	case a.spare.InUse && a.spareCanStandIn(e):
		a.returnToSpare(r)
	case e.Optional:
		a.retrySummary(r)
	case e.NoSummary:
		a.askForSummaryAgain(r)
	case a.mayCompact(e):
		a.order(r, OrderCompact, "")
	case a.isSpare(e.Provider) && !e.Repairable:
		a.spareFailed(r)
	case e.Declined && !e.Overflow && r.report.TryCount() > 0:
		if !a.goPastLadder(r) {
			a.giveUp(r, e.RetryAfter > a.Settings.Retry.MaxWait)
		}
	default:
		a.retry(r)
	}
}

// mayCompact reports whether the failure is an overflow in words that DSH does not know.
func (a *handler) mayCompact(f Failure) bool {
	return f.Overflow && !f.Repairable && !f.Declined && !f.Summary && a.recovers()
}

// retrySummary gives a summary that DSH can do without the ladder and no more. DSH asks anew before each step, so after one
// is given up the rest get no retry either.
func (a *handler) retrySummary(r *request) {
	verdict, wait := retry.Decide(a.Settings.Retry, r.last.Failure, r.report.TryCount())
	switch {
	case a.limits.SummaryGivenUp:
		a.order(r, OrderFail, "")
	case verdict == retry.Again && (!r.last.NoSummary || r.report.TryCount() < a.Settings.Recovery.Attempts):
		a.addTry(r)
		a.keepProvider(r)
		a.joinQueue(r, ForRetry, wait)
		return
	default:
		a.addTry(r)
		a.failRequest(r, report.GaveUp, "going on without a summary")
		r.report.Ending = "" // the agent is not stuck for it
		a.saveRequest(r)
		a.limits.SummaryGivenUp, a.memoChanged = true, true
	}
	a.step.requests = slices.DeleteFunc(a.step.requests, func(other *request) bool { return other == r }) // the step's own begins afresh
}

// askForSummaryAgain skips the ladder: the provider is well, and each try costs a whole context.
func (a *handler) askForSummaryAgain(r *request) {
	a.addTry(r)
	a.keepProvider(r)
	if !a.recovers() || !a.tellModel(r) {
		a.giveUp(r, false)
	}
}

func (a *handler) noteFailure(r *request, f Failure) {
	if r.alikeInRow++; r.report.TryCount() > 0 && !alike(r.last, f) {
		r.varied, r.alikeInRow = true, 1
	}
	if r.longBreaks++; !f.BrokenOff || a.step.answer.bytes < longAnswer {
		r.longBreaks = 0
	}
	r.notice, r.nextTryOn, a.step.silentSince = Notice{}, "", time.Time{}
	r.report.AnsweredAt = time.Time{}
	if a.isSpare(f.Provider) {
		a.step.sentToSpare = false
	}
	cost := a.costOf(f.BilledTo, f.Cost)
	a.ledger.AddOther(cost)
	addCost(&r.report, cost.Plus(a.step.answer.estimate))
	a.beginAnswer()
}

// retry takes a failure up the ladder.
func (a *handler) retry(r *request) {
	f, retried := r.last, r.report.TryCount()
	verdict, wait := retry.Decide(a.Settings.Retry, f.Failure, retried)
	if f.Final && verdict != retry.Leave {
		verdict = retry.Skip
	}
	switch {
	case verdict == retry.Leave:
		a.order(r, OrderPass, "")
		if retried > 0 {
			a.conclude(r, report.HandedOver)
		}
	case verdict == retry.Skip && retried == 0:
		a.order(r, lastOrder(f), "")
	case verdict == retry.Again:
		a.addTry(r)
		r.backoff = a.Settings.Retry.Rung(retried + 1)
		a.joinQueue(r, ForRetry, wait)
	default:
		a.addTry(r)
		if verdict == retry.Skip || !a.goPastLadder(r) {
			a.giveUp(r, verdict == retry.TooLong)
		}
	}
}

// lastOrder ends Unstuck's part in a failure. An endless policy is the user's own choice, and so takes over.
func lastOrder(f Failure) OrderAction {
	if f.Endless {
		return OrderPass
	}
	return OrderFail
}

func (a *handler) giveUp(r *request, waitTooLong bool) {
	outcome, why := report.GaveUp, fmt.Sprintf("giving up after %d requests", r.report.TryCount())
	if waitTooLong {
		outcome, why = report.WaitTooLong, fmt.Sprintf("giving up: it asks for %s, more than Unstuck may wait", r.last.RetryAfter)
	}
	if r.last.Endless {
		outcome, why = report.HandedOver, "leaving it to DSH's own retry policy"
	}
	if r.last.BadForm { // no time mends it
		r.report.ComeBackAt = time.Time{}
	}
	r.final = lastOrder(r.last)
	a.order(r, r.final, why)
	a.conclude(r, outcome)
	for _, other := range a.step.requests { // that has been taking turns with it
		if other.report.Outcome == report.Retrying && a.hasSpare() {
			a.conclude(other, outcome)
		}
	}
}

// lastRetry is the number of the last retry, or 0 in an outage, where time sets the limit.
func (a *handler) lastRetry(w *waiting) int {
	if w.reason == ForOutage {
		return 0
	}
	return max(a.Settings.Retry.MaxRetries, w.request.report.TryCount())
}
