package agent

import (
	"fmt"
	"time"

	"unstuck/core/loop"
)

// visible is as much of an agent as it takes to tell that views must look again. Reports say so themselves.
type visible struct {
	info        Info
	phase       Phase
	turn        int
	building    loop.Progress
	silentSince time.Time
	wait        *waiting
	question    *question
	halt        string
	goal        GoalState
	onSpare     bool
	staysThere  bool
	held        bool
	busy        bool
	unwritable  bool
}

func (a *Agent) visible() visible {
	wait, _ := a.phase.(*waiting)
	g := visible{a.info, a.Phase(), a.step.at.Turn, a.evidence.building, a.step.silentSince, wait, a.shownQuestion(), a.HaltKey(), "", a.isOnSpare(), a.spare.Stays, a.step.held, a.IsBusy(), a.unwritable}
	if g.halt != "" {
		g.goal = a.goal
	}
	if a.where.away {
		g.phase = Gone
	}
	return g
}

// Info says who the agent is.
func (a *Agent) Info() Info { return a.info }

// Turn is the number of its latest.
func (a *Agent) Turn() int { return a.step.at.Turn }

// IsUnwritable reports whether nothing may be added to its session.
func (a *Agent) IsUnwritable() bool { return a.unwritable }

// IsBusy reports whether a turn of the agent's is under way.
func (a *Agent) IsBusy() bool {
	pause, isPaused := a.phase.(*paused)
	return a.Phase().AtWork() || isPaused && (pause.stage != held || pause.waits)
}

// IsInCalls reports whether its response is over, and it waits for what it has called.
func (a *Agent) IsInCalls() bool { return a.step.answer.ended && a.step.answer.HasCalls }

// Status is how the agent stands, in any phase.
func (a *Agent) Status(env Env) Status {
	view := Status{
		Info: a.info, Turn: a.step.at.Turn, Building: a.evidence.building,
		Running: a.IsBusy(), Paused: a.isPaused(), Mode: env.Mode,
		Phase: a.Phase(), Tokens: a.ledger.Total().Sum().Tokens, SilentSince: a.step.silentSince,
		RunID: a.run.ID, RunTokens: a.run.Tokens, Models: a.run.Spent(),
	}
	if a.run.ID == "" {
		view.Models = a.ledger.Total()
	}
	if t := a.pausedFor(); t != nil && t.isByHand() && a.shownQuestion() != nil {
		view.Phase = Asking
	}
	if a.step.held {
		view.Phase, view.Paused, view.Running = Paused, true, false
	}
	if a.isOnSpare() {
		view.Spare, view.StaysOnSpare = env.Settings.Recovery.Fallback, a.spare.Stays
	}
	if t := a.ongoingLoop(); t != nil && a.Phase().AtWork() {
		r := t.report
		view.Looping = Looping{ReportID: r.ID, Rule: r.Rule, ToolName: r.ToolName, Count: r.Count, Action: r.Action}
		view.Building = loop.Progress{}
	}
	return view
}

// Details returns what belongs to the agent's phase: a Pause, Stop or Wait, or nil.
func (a *Agent) Details(env Env) any {
	switch p := a.phase.(type) {
	case *paused:
		if !a.IsEnding() {
			return a.pauseView(p)
		}
	case stopped:
		return a.stopView(p.stop)
	case *waiting:
		return (&handler{Agent: a, Env: env}).waitView(p)
	}
	return nil
}

// Ended is how the agent is listed while no DSH has it. It is false if the agent needs no person.
func (a *Agent) Ended() (Stop, bool) {
	switch p := a.phase.(type) {
	case stopped:
		return a.stopView(p.stop), true
	case *paused:
		pause := a.pauseView(p)
		return a.stopView(&Stop{Key: a.HaltKey(), Reason: pause.Reason, Since: pause.Since, ReportID: pause.ReportID}), true
	}
	return Stop{}, false
}

// WaitingSince returns when the trouble that the agent waits out began, or the zero time.
func (a *Agent) WaitingSince() time.Time {
	if w, ok := a.phase.(*waiting); ok {
		return w.troubleBegan()
	}
	return time.Time{}
}

// Pause is for an agent that is paused, also one that this ends.
func (a *Agent) Pause() Pause { return a.pauseView(a.phase.(*paused)) }

func (a *Agent) pauseView(p *paused) Pause {
	r := p.trouble.report
	view := Pause{Info: a.info, Key: r.ID, ReportID: r.ID, Reason: p.trouble.reason(), RunID: a.run.ID}
	switch {
	case r.Budget != nil:
		view.Since, view.Spent, view.Budget, view.Daily = r.Budget.PausedAt, r.Budget.Spent, r.Budget.Limit, r.Budget.Daily
	case r.Loop != nil:
		view.Since, view.Rule, view.ToolName, view.Count = r.PausedAt, r.Rule, r.ToolName, r.Count
	default:
		view.Since, view.ReportID = r.StartedAt, ""
	}
	return view
}

func (a *Agent) stopView(stop *Stop) Stop {
	view := *stop
	view.Info, view.Goal, view.RunID = a.info, a.goal.isHalted(), a.run.ID
	return view
}

func (a *handler) waitView(w *waiting) Wait {
	total := w.due.Sub(w.began).Milliseconds()
	view := Wait{
		ID: a.waitID(w), Agent: a.info, Reason: w.reason, Long: w.isLong(), NextAt: w.due,
		TotalMs: total, RemainingMs: min(max(0, w.due.Sub(a.Now).Milliseconds()), total),
	}
	view.Key = fmt.Sprintf("%s.%d", view.ID, w.number)
	if r := w.request; r != nil {
		view.Provider, view.Code, view.Status, view.Message, view.Cause = r.last.Provider, r.last.Code, r.last.Status, r.last.Message, r.last.Cause
		view.Retry, view.MaxRetries, view.ComeBackAt = r.report.TryCount(), a.lastRetry(w), r.report.ComeBackAt
		view.GiveUpAt = a.givesUpAt(w)
	} else if w.rounds != nil {
		view.Retry, view.GiveUpAt = recovery(&w.rounds.report).PacedRounds, a.Now.Add(a.patienceLeft(w.rounds.since))
	}
	return view
}

// waitID is that of the wait's report, where it has one.
func (a *Agent) waitID(w *waiting) string {
	switch {
	case w.request != nil:
		return w.request.report.ID
	case w.rounds != nil:
		return w.rounds.report.ID
	}
	return a.info.ID
}

// givesUpAt is the time of the last try, if all fail at once and the provider names no time.
func (a *handler) givesUpAt(w *waiting) time.Time {
	r, ladder, last := w.request, a.Settings.Retry, w.due
	for n := r.report.TryCount() + 1; n <= ladder.MaxRetries && w.reason == ForRetry; n++ {
		last = last.Add(ladder.Rung(n))
	}
	if end := a.Now.Add(a.patienceLeft(r.since)); a.recovers() && a.waitsOut(r) && end.After(last) {
		return end
	}
	return last
}

func (a *handler) waitsOut(r *request) bool {
	return a.spare.InUse || a.isSpare(r.report.Provider) || !r.hopeless() && !r.isModelsOwnDoing()
}
