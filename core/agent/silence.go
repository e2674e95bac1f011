package agent

import (
	"fmt"
	"time"

	"unstuck/core/report"
	"unstuck/core/retry"
)

// Silent says that the request at this position has brought no token for so long.
type Silent struct {
	At       Position
	Provider string
	Lasted   time.Duration
}

func (e Silent) apply(a *handler) {
	a.noteActivity()
	a.moveTo(e.At)
	first := a.step.silentSince.IsZero()
	if first {
		a.step.silentSince = a.Now.Add(-e.Lasted)
	}
	switch {
	case !a.Phase().AtWork() && !a.isPausing():
	case a.recovers() && a.step.droppable:
		a.reconnect(a.requestTo(e.Provider), e.Lasted)
	case first:
		a.raise(Alert{Kind: StreamSilent, Since: a.step.silentSince})
	}
}

// reconnect closes a hung stream, and gives the next one twice as long: a slow model may only be reading.
func (a *handler) reconnect(r *request, lasted time.Duration) {
	message := fmt.Sprintf("Unstuck closed a request that brought no token for %s.", lasted.Round(time.Second))
	r.last = Failure{Failure: retry.Failure{Code: SilentCode}, At: a.step.at, Provider: r.report.Provider, Message: message}
	if r.report.TryCount() == 0 {
		r.report.StartedAt, r.since.At = a.step.silentSince, a.step.silentSince
	}
	r.report.AnsweredAt = time.Time{}
	left := a.patienceLeft(r.since)
	drop := Drop{At: a.step.at, Code: SilentCode, Message: message, Again: left > 0}
	if drop.Again {
		a.step.silence = max(min(2*lasted.Round(time.Second/10), left), a.Settings.Recovery.Silence)
		drop.Silence, a.unconfirmed.reconnect = a.step.silence, r
		a.changeProvider(r, &drop)
	} else {
		r.final = OrderFail
		a.addTry(r)
		a.conclude(r, report.GaveUp)
	}
	a.do(drop)
}

func (a *handler) noteReconnect(r *request) {
	a.addTry(r)
	a.noteNextTry(r)
	recovery(&r.report).Reconnects++
	a.conclude(r, report.Retrying)
	if r.report.Recovery.Reconnects == 2 { // one that a single new connection cures is nobody's business
		a.raise(Alert{Kind: StreamSilent, Since: a.step.silentSince, Report: r.report.Clone()})
	}
}
