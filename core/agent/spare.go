package agent

import (
	"time"

	"unstuck/core/report"
)

// spare is how the agent stands with recover.fallback. It goes into the memo as it is.
type spare struct {
	InUse bool      `json:"inUse,omitempty"` // it has answered, and the agent's own provider has not since
	OwnAt time.Time `json:"ownAt,omitzero"`  // when the agent's own provider is tried again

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

// spareForStep returns where a step's request is to go, or nothing for the agent's own provider.
func (a *handler) spareForStep() string {
	if !a.hasSpare() {
		a.spare = spare{}
	}
	if a.spare.InUse && a.Now.Before(a.spare.OwnAt) {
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

// goToSpare makes the next try on the spare, at once, and reports whether it does. The two then take turns, with a wait
// after each failure of the spare, until one answers.
func (a *handler) goToSpare(r *request) bool {
	f, name := r.last, a.Settings.Recovery.Fallback
	triedLast := a.step.sentToSpare // and yet the failure is of its own provider, so the plugin did not obey
	a.step.sentToSpare = false
	if !a.hasSpare() || triedLast || f.Declined || f.Invalid || f.Provider+"/"+f.Model == name ||
		a.Now.Before(a.spare.notBefore) || a.patienceLeft(r.since) <= 0 {
		return false
	}
	a.spare.outage, a.spare.OwnAt = r, a.Now.Add(max(a.Settings.Recovery.Interval, f.RetryAfter))
	a.step.sentToSpare, r.pastLadder, a.memoChanged = true, false, true
	a.do(Pace{Number: f.Number, Action: OrderWait, Spare: name, Of: 1, Report: r.report.ID, Log: a.logLine(r, "trying "+name)})
	a.conclude(r, report.Retrying)
	return true
}

// spareFailed waits, and then tries the agent's own provider again. Whatever is wrong with the spare, that may yet answer.
func (a *handler) spareFailed(r *request) {
	a.addTry(r)
	a.step.sentToSpare, a.spare.notBefore = false, a.Now.Add(r.last.RetryAfter)
	if r.hopeless() || r.last.Final || r.last.Cause != "" || r.report.TryCount() > a.Settings.Retry.MaxRetries {
		a.do(SpareTried{Name: r.report.Provider, Failure: new(r.report.LastTry())})
		spareAlert{Alert{Kind: SpareFailed, Spare: r.report.Provider, Report: r.report.Clone()}}.apply(a)
	}

	var ownRetryAfter time.Duration
	if own := a.step.requests[0]; own != r {
		r.since, r.backoff = own.since, max(r.backoff, own.backoff)
		ownRetryAfter = max(own.report.LastTry().At.Add(own.last.RetryAfter).Sub(a.Now), 0)
	}
	if ownRetryAfter > a.Settings.Recovery.Interval { // so the spare has the next turn too
		r.nextTryOn, ownRetryAfter = r.report.Provider, r.last.RetryAfter
	}
	r.last.RetryAfter, r.backoff = 0, max(r.backoff, a.Settings.Retry.Rung(1)/2)
	if !a.hasSpare() || !a.waitOut(r, ownRetryAfter) {
		a.giveUp(r, false)
	}
}

// changeProvider lets the agent's own provider and the spare take turns at a request that hangs. One hang is a hiccup,
// unless the request was only a look whether its own provider is back.
func (a *handler) changeProvider(r *request, drop *Drop) {
	switch {
	case a.isSpare(r.report.Provider):
		drop.Own, a.step.sentToSpare = true, false
	case a.hasSpare() && (a.spare.InUse || r.report.TryCount() > 0):
		drop.Spare, a.spare.outage, a.spare.OwnAt = a.Settings.Recovery.Fallback, r, a.Now.Add(a.Settings.Recovery.Interval)
	}
}

// noteAnswerFrom follows the agent to the spare and back.
func (a *handler) noteAnswerFrom(provider string) {
	onSpare, r := a.isSpare(provider), a.spare.outage
	if onSpare {
		a.do(SpareTried{Name: provider})
	}
	if onSpare == a.spare.InUse {
		return
	}
	a.spare.InUse, a.memoChanged = onSpare, true
	alert := Alert{Kind: OnSpare, Spare: provider}
	if r != nil {
		if onSpare {
			recovery(&r.report).Spare = provider
			r.report.Note(a.moment(report.DidUseSpare))
		} else {
			r.report.Note(a.moment(report.DidLeaveSpare))
		}
		a.saveRequest(r)
		alert.Report = r.report.Clone()
	}
	if onSpare {
		spareAlert{alert}.apply(a)
	} else {
		a.spare = spare{}
	}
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
