package agent

import (
	"time"

	"unstuck/core/report"
)

// spare is how the agent stands with recover.fallback. It goes into the memo as it is.
type spare struct {
	InUse bool      `json:"inUse,omitempty"` // it has answered, and the agent's own provider has not since
	OwnAt time.Time `json:"ownAt,omitzero"`  // when the agent's own provider is tried again
	Stays bool      `json:"stays,omitempty"` // that has rejected the conversation, so it is not tried again in this run
	RunID string    `json:"runId,omitempty"` // in which the agent was last sent there

	outage    *request  // to its own provider, which sent it there
	notBefore time.Time // as the spare has asked
}

func (a *handler) hasSpare() bool {
	return a.recovers() && a.Settings.Recovery.Fallback != ""
}

// isSpare goes by the name that the plugin gives a provider to which it has sent a request on our order.
func (a *handler) isSpare(provider string) bool {
	return provider != "" && provider == a.Settings.Recovery.Fallback
}

// isOnSpare is true from the moment that a try goes there, until the agent's own provider begins to answer.
func (a *Agent) isOnSpare() bool {
	if answer := &a.step.answer; answer.hasBegun() {
		return answer.bySpare
	}
	return a.step.sentToSpare || a.spare.InUse
}

// spareForStep returns where a step's request is to go, or nothing for the agent's own provider.
func (a *handler) spareForStep() string {
	if !a.hasSpare() {
		a.spare = spare{}
	}
	if a.spare.RunID != a.runID() { // nobody has watched the outage between two runs
		a.spare.Stays, a.spare.outage = false, nil
	}
	if a.spare.Stays || a.spare.InUse && a.Now.Before(a.spare.OwnAt) {
		return a.Settings.Recovery.Fallback
	}
	return ""
}

// rejoinOutage makes each later try of the agent's own provider part of the outage that sent it to the spare.
func (a *handler) rejoinOutage(provider string) {
	if r := a.spare.outage; a.spare.InUse && r != nil && r.report.Provider == provider && a.findRequest(provider) == nil {
		r.since, r.final = a.startAt(a.Now), ""
		a.step.requests = append(a.step.requests, r)
	}
}

// spareCanStandIn reports whether the failure is of the agent's own provider, and the spare is another.
func (a *handler) spareCanStandIn(f Failure) bool {
	return a.hasSpare() && !a.isSpare(f.Provider) && !a.isSpare(f.Provider+"/"+f.Model)
}

// leaveOwnProvider chooses the spare for the request's next try.
func (a *handler) leaveOwnProvider(r *request) {
	r.nextTryOn = a.Settings.Recovery.Fallback
	a.spare.outage, a.spare.RunID, a.memoChanged = r, a.runID(), true
	a.spare.OwnAt = a.Now.Add(max(a.Settings.Recovery.Interval, r.last.RetryAfter))
}

// keepProvider sends the request's next try where its last went. Any other try goes to the agent's own provider.
func (a *handler) keepProvider(r *request) {
	if a.isSpare(r.report.Provider) {
		r.nextTryOn = r.report.Provider
	}
}

// goToSpare makes the next try on the spare, at once, and reports whether it does. The two then take turns, with a wait
// after each failure of the spare, until one answers.
func (a *handler) goToSpare(r *request) bool {
	f := r.last
	triedLast := a.step.sentToSpare // and yet the failure is of its own provider, so the plugin did not obey
	a.step.sentToSpare = false
	if !a.spareCanStandIn(f) || triedLast || f.Declined || f.Invalid && !a.spare.InUse ||
		a.Now.Before(a.spare.notBefore) || a.patienceLeft(r.since) <= 0 {
		return false
	}
	a.leaveOwnProvider(r)
	r.pastLadder = false
	a.do(Pace{Number: f.Number, Action: OrderWait, Spare: r.nextTryOn, Of: 1, Report: r.report.ID, Log: a.logLine(r, "trying "+r.nextTryOn)})
	a.conclude(r, report.Retrying)
	return true
}

// returnToSpare answers any failure on the way back. The agent was at work on the spare, and only Recover took it away.
func (a *handler) returnToSpare(r *request) {
	if !r.last.Declined {
		a.addTry(r)
	}
	if f := r.last; f.Invalid || f.Overflow || f.Repairable || f.Cause == Refused { // each later request holds the same
		a.spare.Stays = true
	}
	if a.goToSpare(r) {
		return
	}
	a.leaveOwnProvider(r)
	if r.last.RetryAfter = 0; !a.waitOut(r, a.spare.notBefore.Sub(a.Now)) {
		a.giveUpOnBoth(r)
	}
}

// noteNextTry follows a try that the plugin has begun to the spare, if it went there.
func (a *handler) noteNextTry(r *request) {
	a.step.sentToSpare = r.nextTryOn != ""
	if outage := a.awaitsSpare(); a.step.sentToSpare && outage != nil {
		outage.report.Note(a.moment(report.DidUseSpare))
		a.saveRequest(outage)
	}
}

// awaitsSpare returns the outage, unless the spare has answered in it.
func (a *handler) awaitsSpare() *request {
	if r := a.spare.outage; r != nil && (r.report.Recovery == nil || r.report.Recovery.Spare == "") {
		return r
	}
	return nil
}

// noteSpareMissed takes a try on the spare that has failed or hung.
func (a *handler) noteSpareMissed() {
	if outage := a.awaitsSpare(); outage != nil {
		outage.report.Note(a.moment(report.DidMissSpare))
		a.saveRequest(outage)
	}
}

// spareFailed waits, and then tries the agent's own provider again. Whatever is wrong with the spare, that may yet answer.
func (a *handler) spareFailed(r *request) {
	a.addTry(r)
	a.noteSpareMissed()
	a.spare.notBefore = a.Now.Add(r.last.RetryAfter)
	lasting, ladderSpent := r.hopeless() || r.last.Final, r.report.TryCount() > a.Settings.Retry.MaxRetries
	if lasting || r.last.Cause != "" || ladderSpent {
		a.do(SpareTried{Name: r.report.Provider, Failure: new(r.report.LastTry())})
		spareAlert{Alert{Kind: SpareFailed, Spare: r.report.Provider, Report: r.report.Clone()}}.apply(a)
	}

	var ownRetryAfter time.Duration
	if own := a.step.requests[0]; own != r {
		r.since, r.backoff = own.since, max(r.backoff, own.backoff)
		ownRetryAfter = max(own.report.LastTry().At.Add(own.last.RetryAfter).Sub(a.Now), 0)
	}
	if a.spare.Stays || ownRetryAfter > a.Settings.Recovery.Interval { // so the spare has the next turn too
		r.nextTryOn, ownRetryAfter = r.report.Provider, r.last.RetryAfter
	}
	r.last.RetryAfter, r.backoff = 0, max(r.backoff, a.Settings.Retry.Rung(1)/2)
	if !a.hasSpare() || lasting && ladderSpent && a.ownIsHopeless() || !a.waitOut(r, ownRetryAfter) {
		a.giveUpOnBoth(r)
	}
}

// ownIsHopeless reports whether it would be in vain to wait for the agent's own provider.
func (a *handler) ownIsHopeless() bool {
	own := a.spare.outage
	return a.spare.Stays || own != nil && own.report.Outcome == report.Retrying && own.hopeless()
}

// giveUpOnBoth has Continue begin with the agent's own provider, since the person may have mended that or chosen another.
func (a *handler) giveUpOnBoth(r *request) {
	a.spare.Stays, a.spare.OwnAt, a.memoChanged = false, time.Time{}, true
	a.giveUp(r, false)
}

// changeProvider lets the agent's own provider and the spare take turns at a request that hangs. One hang is a hiccup,
// unless the request was only a look whether its own provider is back.
func (a *handler) changeProvider(r *request, drop *Drop) {
	r.nextTryOn = ""
	switch {
	case a.isSpare(r.report.Provider):
		drop.Own = !a.spare.Stays
		a.noteSpareMissed()
	case a.hasSpare() && (a.spare.InUse || r.report.TryCount() > 0):
		a.leaveOwnProvider(r)
		drop.Spare = r.nextTryOn
	}
}

// noteAnswerFrom follows the agent to the spare and back, once an answer is whole.
func (a *handler) noteAnswerFrom(provider string) {
	switch {
	case a.isSpare(provider):
		a.noteSpareAnswered(provider)
	case a.spare.InUse && a.flaw() == report.NoAnswer: // the way back has failed, so the spare is asked to go on
		a.spare.OwnAt, a.memoChanged = a.Now.Add(a.Settings.Recovery.Interval), true
	default:
		a.leaveSpare(provider)
	}
}

func (a *handler) noteSpareAnswered(provider string) {
	a.do(SpareTried{Name: provider})
	alert := Alert{Kind: OnSpare, Spare: provider}
	if r := a.awaitsSpare(); r != nil {
		recovery(&r.report).Spare = provider
		a.saveRequest(r)
		alert.Report = r.report.Clone()
	}
	if !a.spare.InUse {
		a.spare.InUse, a.memoChanged = true, true
		spareAlert{alert}.apply(a)
	}
}

// leaveSpare takes an answer of the agent's own provider. Only that ends its outage.
func (a *handler) leaveSpare(provider string) {
	if r := a.spare.outage; r != nil && a.spare.InUse {
		back := a.moment(report.DidLeaveSpare)
		back.At = a.answerBegan()
		r.report.Note(back)
		if r.report.Outcome == report.AnsweredElsewhere && r.report.Provider == provider {
			r.report.Outcome, r.report.AnsweredAt = report.Recovered, back.At
		}
		a.saveRequest(r)
	}
	a.spare, a.memoChanged = spare{notBefore: a.spare.notBefore}, a.memoChanged || a.spare.InUse
}

// spareAlert goes up to the topmost agent, so that a family tells the person of each kind only once.
type spareAlert struct{ alert Alert }

func (e spareAlert) apply(a *handler) {
	told := &a.limits.ToldOfSpare
	if e.alert.Kind == SpareFailed {
		told = &a.limits.ToldSpareFailed
	}
	if a.isSubagent() {
		a.do(TellParent{e})
	} else if !*told {
		*told, a.memoChanged = true, true
		a.raise(e.alert)
	}
}
