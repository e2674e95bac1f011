package core

import (
	"time"

	"unstuck/core/internal/agent"
	"unstuck/core/internal/asleep"
	"unstuck/core/report"
)

// handleLocked gives an agent an event and carries out all that follows. It returns the verdict, if the event asked for one.
func (e *Engine) handleLocked(m *member, event agent.Event) (verdict Verdict) {
	for _, effect := range m.Handle(event, e.envLocked(m)) {
		if answer, ok := effect.(agent.Answer); ok {
			verdict = verdictOf(answer.Verdict)
		} else {
			e.carryOutLocked(m, effect)
		}
	}
	return verdict
}

func (e *Engine) envLocked(m *member) agent.Env {
	env := agent.Env{Now: e.opts.Clock.Now(), Slept: asleep.Counted(), Settings: &e.settings, Mode: e.modeLocked(m)}
	if h := m.host; h != nil {
		env.Can, env.PID, env.DSHHome = h.can, h.info.PID, h.info.DSHHome
	}
	if root := m.root(); root != m {
		env.Family = root.AsFamily(&e.settings)
	}
	return env
}

func (e *Engine) carryOutLocked(m *member, effect agent.Effect) {
	switch effect := effect.(type) {
	case agent.SaveReport:
		e.saveReportLocked(m, effect)
	case agent.SaveRun:
		e.saveRunLocked(m, effect)
	case agent.MarkResumed:
		e.markResumed(effect.ReportID)
	case agent.Raise:
		e.raiseLocked(alertOf(effect.Alert))
	case agent.Announce:
		e.announceLocked(m, effect)
	case agent.Redraw:
		e.signalLocked()
	case agent.SpareTried:
		e.swapProblemLocked(SpareProblem, spareFailure(effect))
	case agent.SetTimer:
		e.setTimerLocked(m, effect.At)
	case agent.TellParent:
		if parent := m.parent(); parent != nil {
			e.handleLocked(parent, effect.Event)
		}
	case agent.JoinQueue:
		e.joinQueueLocked(m, effect)
	case agent.LeaveQueue:
		e.leaveQueueLocked(m, effect.Provider)
	case agent.ProviderAnswered:
		e.providerAnsweredLocked(effect.Provider)
	default:
		if m.host != nil {
			m.host.order(m.Info().ID, effect)
		}
	}
}

// order passes an effect on to the plugin. An agent asks no more of one than its Abilities say.
func (h *Host) order(id string, effect agent.Effect) {
	switch order := effect.(type) {
	case agent.Cut:
		h.commands.Cut(id, Position(order.At), noticesOf(order.Notices))
	case agent.Pace:
		h.commands.Pace(id, order.Number, orderOf(order.Order))
	case agent.Wake:
		h.commands.Wake(id, order.Text)
	case agent.Keep:
		h.commands.(Keeper).Keep(id, order.Memo, order.LastWords)
	case agent.Abandon:
		h.commands.(Keeper).Abandon(id)
	case agent.Watch:
		h.commands.(Confirmer).Watch(id, order.Silence)
	case agent.Open:
		h.commands.(Rescuer).Open(id, 0)
	case agent.HaltGoal:
		h.commands.(Rescuer).HaltGoal(id, order.ID, order.ByPause)
	case agent.Revive:
		h.commands.(Rescuer).Revive(id, Notice(order.Notice))
	case agent.DropResponse:
		h.commands.(Recoverer).Drop(id, Position(order.At), dropOf(order.Drop))
	}
}

// saveReportLocked hands a report to the store, which writes it in the background.
func (e *Engine) saveReportLocked(m *member, save agent.SaveReport) {
	if e.wantedLocked(ReportEvent) {
		e.publishLocked(Event{Type: ReportEvent, Agent: m.Info(), Report: new(save.Report.Clone())})
	}
	if save.IfStored {
		e.opts.Reports.Amend(save.Report.ID, func(r *report.Report) { *r = save.Report })
	} else {
		e.opts.Reports.Put(save.Report)
	}
	e.signalLocked()
}

func (e *Engine) saveRunLocked(m *member, save agent.SaveRun) {
	if save.Change == agent.CostChanged {
		e.opts.Reports.PutRunSoon(save.Run)
	} else {
		e.opts.Reports.PutRun(save.Run)
	}
	e.listIfFinishedLocked(m, save.Run)
	if save.Change == agent.OutcomeChanged {
		save.Run.Memo, save.Run.ReportIDs = "", nil
		e.publishLocked(Event{Type: RunEvent, Agent: m.Info(), Run: &save.Run})
		e.signalLocked()
	}
}

func (e *Engine) markResumed(reportID string) {
	now := e.opts.Clock.Now()
	e.opts.Reports.Amend(reportID, func(r *report.Report) {
		if r.Ending == report.Stuck {
			r.Ending, r.UpdatedAt = report.Resumed, now
			r.Note(report.DidResume, now)
		}
	})
}

func (e *Engine) raiseLocked(alert Alert) {
	e.publishLocked(Event{Type: AlertEvent, Agent: alert.Agent, Alert: &alert})
	e.feedAlerts(alert)
}

func (e *Engine) announceLocked(m *member, change agent.Announce) {
	if change.From.AtWork() && change.To == Idle { // an idle agent makes room for a new one
		e.swapProblemLocked(CrowdProblem, nil)
	}
	if change.From == Gone { // an agent that comes back starts as a new one does
		change.From = Idle
	}
	if change.From != change.To {
		e.publishLocked(Event{Type: PhaseEvent, Agent: m.Info(), From: change.From, Phase: change.To, Reason: Reason(change.Reason)})
	}
	if root := m.root(); root != m {
		e.tellOfSubagentsLocked(root)
	} else if change.From == Paused && m.host != nil {
		e.letFamilyGoOnLocked(m)
	}
	e.signalLocked()
}

func (e *Engine) setTimerLocked(m *member, at time.Time) {
	if m.timer != nil {
		m.timer.Stop()
	}
	if at.IsZero() {
		return
	}
	m.timer = e.opts.Clock.AfterFunc(max(e.opts.Clock.Until(at), time.Nanosecond), func() {
		e.mu.Lock()
		defer e.mu.Unlock()
		e.handleLocked(m, agent.TimeUp{})
	})
}

// billLocked charges a request's cost to the agent's family.
func (e *Engine) billLocked(m *member, cost report.Spending, provider string) {
	if cost != (report.Spending{}) {
		e.handleLocked(m.root(), agent.Spent{Spending: cost, Provider: provider})
		e.signalTokensLocked()
	}
}
