package core

import (
	"time"

	"unstuck/core/agent"
	"unstuck/core/fleet"
	"unstuck/core/health"
	"unstuck/core/report"
)

func (e *Engine) handle(event fleet.Event) error {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.handleLocked(event)
}

// handleLocked is the one loop: it gives the fleet an event, and carries out all that follows, in order.
func (e *Engine) handleLocked(event fleet.Event) (refusal error) {
	for _, effect := range e.fleet.Handle(event, e.now()) {
		switch effect := effect.(type) {
		case fleet.Refusal:
			refusal = effect.Err
		case fleet.LoadsEnded:
			effect.To <- effect.Err
		case fleet.Send:
			e.plugins[effect.Host](effect.Agent, effect.Order)
		case fleet.Forget:
			delete(e.plugins, effect.Host)
		case fleet.ReadLogs:
			go e.readLogs(effect.Runs...)
		case fleet.Crowded:
			e.swapProblemLocked(health.CrowdProblem, crowding(effect))
		case agent.SpareTried:
			e.swapProblemLocked(health.SpareProblem, spareFailure(effect))
		case agent.SaveReport:
			e.saveReportLocked(effect)
		case agent.SaveRun:
			e.saveRunLocked(effect)
		case agent.MarkResumed:
			e.markResumed(effect.ReportID)
		case agent.Raise:
			e.publishLocked(Event{Type: AlertEvent, Agent: effect.Alert.Agent, Alert: &effect.Alert})
		case agent.Announce:
			e.announceLocked(effect)
		case agent.Redraw:
			e.signalLocked()
		case agent.SetTimer:
			e.setTimerLocked(effect.At)
		}
	}
	return refusal
}

// saveReportLocked hands a report to the store, which writes it in the background.
func (e *Engine) saveReportLocked(save agent.SaveReport) {
	if e.wantedLocked(ReportEvent) {
		e.publishLocked(Event{Type: ReportEvent, Agent: save.Agent, Report: new(save.Report.Clone())})
	}
	if save.IfStored {
		e.opts.Reports.Amend(save.Report.ID, func(r *report.Report) { *r = save.Report })
	} else {
		e.opts.Reports.Put(save.Report)
	}
	e.signalLocked()
}

func (e *Engine) saveRunLocked(save agent.SaveRun) {
	if save.Change == agent.CostChanged {
		e.opts.Reports.PutRunSoon(save.Run)
	} else {
		e.opts.Reports.PutRun(save.Run)
	}
	if save.Change == agent.OutcomeChanged {
		save.Run.Memo, save.Run.ReportIDs = "", nil
		e.publishLocked(Event{Type: RunEvent, Agent: save.Agent, Run: &save.Run})
		e.signalLocked()
	} else {
		e.signalTokensLocked()
	}
}

func (e *Engine) markResumed(reportID string) {
	now := e.opts.Clock.Now()
	e.opts.Reports.Amend(reportID, func(r *report.Report) {
		if r.Ending == report.Stuck {
			r.Ending, r.UpdatedAt = report.Resumed, now
			r.Note(report.Moment{At: now, What: report.DidResume})
		}
	})
}

func (e *Engine) announceLocked(change agent.Announce) {
	if change.From == agent.Gone { // an agent that comes back starts as a new one does
		change.From = agent.Idle
	}
	if change.From != change.To {
		e.publishLocked(Event{Type: PhaseEvent, Agent: change.Agent, From: change.From, Phase: change.To, Reason: change.Reason})
	}
	e.signalLocked()
}

func (e *Engine) setTimerLocked(at time.Time) {
	if e.timer != nil {
		e.timer.Stop()
	}
	if !at.IsZero() {
		e.timer = e.opts.Clock.AfterFunc(max(e.opts.Clock.Until(at), time.Nanosecond), func() { e.Tell(fleet.TimeUp{}) })
	}
}
