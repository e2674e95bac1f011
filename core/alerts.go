package core

import (
	"unstuck/core/agent"
	"unstuck/core/report"
	"unstuck/core/words"
)

// ErrNoNotifier is the error of TestNotification when nothing in this app shows notifications.
var ErrNoNotifier = words.Error("error.desktop.no-notifier")

// SetNotifier says whether something shows this engine's alerts on the desktop.
func (e *Engine) SetNotifier(present bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.notifier = present
	e.signalLocked()
}

// TestNotification asks for a desktop notification, even while they are switched off. Nothing can tell whether the
// desktop then shows it.
func (e *Engine) TestNotification() error {
	e.mu.Lock()
	defer e.mu.Unlock()
	if !e.notifier {
		return ErrNoNotifier
	}
	e.publishLocked(Event{Type: AlertEvent, Alert: &agent.Alert{Kind: agent.TestAlert}})
	return nil
}

// StillTrue reports whether an alert is true at this moment, for those who pass one on later than it was raised. It may be
// true again after it was not, as when its DSH reconnects; Subscribe tells when to ask anew.
func (e *Engine) StillTrue(alert agent.Alert) bool {
	if run, finished := alert.FinishedRun(); finished && e.endedOtherwise(alert, run.ID) {
		return false
	}
	switch alert.Kind {
	case agent.LongWait, agent.LongOutage, agent.BalanceEmpty: // by the report, since the agent does not wait while a try is under way
		r, _ := e.opts.Reports.Recall(alert.Report.ID)
		retrying := r.Retry != nil && r.Outcome == report.Retrying
		return retrying && (alert.Kind != agent.BalanceEmpty || agent.Cause(r.LastTry().Cause) == agent.NoBalance)
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.fleet.StillTrue(alert, e.now())
}

// endedOtherwise reports whether a run that had finished has since gone on, and come to another end.
func (e *Engine) endedOtherwise(alert agent.Alert, runID string) bool {
	stored, err := e.opts.Reports.GetRun(runID)
	if err != nil || stored.Outcome == report.RunRunning { // the store lags a moment
		return false
	}
	return stored.Outcome != report.RunFinished || alert.IsMadeGoodIn(stored)
}

// Awaits reports whether the DSH that had this agent may be about to come back, and tell what has happened meanwhile.
func (e *Engine) Awaits(id string) bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.fleet.Awaits(id)
}
