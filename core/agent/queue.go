package agent

import (
	"fmt"
	"strconv"
	"time"

	"unstuck/core/report"
	"unstuck/core/retry"
)

// joinQueue makes the request wait its own time, and its turn among the other agents on its provider.
func (a *handler) joinQueue(r *request, reason Reason, own time.Duration) {
	r.report.Outcome, r.report.Ending, r.pastLadder = report.Retrying, "", reason == ForOutage
	a.phase = &waiting{number: r.last.Number, reason: reason, request: r, began: a.Now}
	a.do(JoinQueue{Provider: r.report.Provider, Wait: a.ownWait(r, own)})
}

// rejoinQueue shows a wait that the plugin is already timing.
func (a *handler) rejoinQueue(r *request) {
	if r.report.TryCount() == 0 {
		a.addTry(r)
	}
	reason := ForRetry
	r.pastLadder = r.report.TryCount() > a.Settings.Retry.MaxRetries || r.last.RetryAfter > a.Settings.Retry.MaxWait
	if r.pastLadder {
		reason = ForOutage
	}
	due := a.Now.Add(r.last.Left)
	began := due.Add(-max(due.Sub(r.lastTry().At), r.last.Left))
	w := &waiting{number: r.last.Number, reason: reason, request: r, began: began, due: due}
	a.phase, r.personTold = w, w.isLong()
	r.pushed = r.pastLadder && r.last.Cause == NoBalance || a.lasted(r.since) >= longOutage
	a.do(JoinQueue{Provider: r.report.Provider, Wait: a.ownWait(r, due.Sub(r.lastTry().At)), Timed: true})
	r.report.Outcome, r.report.Ending, r.lastTry().WaitMs = report.Retrying, "", due.Sub(began).Milliseconds()
	a.saveRequest(r)
	if !a.recovers() {
		a.leaveRecover(w)
	}
}

func (a *handler) ownWait(r *request, own time.Duration) retry.Wait {
	return retry.Wait{FailedAt: r.lastTry().At, Own: own, RetryAfter: r.last.RetryAfter, Max: a.Settings.Retry.MaxWait}
}

// Scheduled says when the agent's turn in its provider's queue comes. That may move.
type Scheduled struct{ Due time.Time }

func (e Scheduled) apply(a *handler) {
	w, ok := a.phase.(*waiting)
	if !ok || w.request == nil {
		return
	}
	r, isFirst := w.request, w.due.IsZero()
	w.due, r.lastTry().WaitMs = e.Due, e.Due.Sub(r.lastTry().At).Milliseconds()
	order := Pace{Number: r.last.Number, Action: OrderWait, Wait: max(0, e.Due.Sub(a.Now)), Report: r.report.ID, Spare: r.nextTryOn, Notice: r.notice}
	count := strconv.Itoa(r.report.TryCount())
	if w.reason != ForOutage {
		order.Of = max(a.Settings.Retry.MaxRetries, 1)
		count += "/" + strconv.Itoa(a.lastRetry(w))
	}
	if isFirst {
		order.Log = a.logLine(r, fmt.Sprintf("retry %s in %s", count, order.Wait.Round(100*time.Millisecond)))
	}
	a.do(order)
	a.saveRequest(r)
	if isFirst {
		a.tellOfWait(w)
	}
}
