package core

import (
	"unstuck/core/internal/agent"
	"unstuck/core/internal/status"
)

// A released type stays declared in this package, which package agent cannot import. So values are converted where they
// cross, and the agent's own types are free to change.

func (s NextStep) forAgent() agent.NextStep {
	return agent.NextStep{
		At: agent.Position(s.At), Number: s.Number, ByPerson: s.ByPerson, Round: s.Round,
		Asked: s.Asked, GoalID: s.GoalID, Previous: s.Previous.forAgent(),
	}
}

func (f Failure) forAgent() agent.Failure {
	return agent.Failure{
		Failure: f.Failure, Number: f.Number, At: agent.Position(f.At), Provider: f.Provider, Model: f.Model,
		Message: f.Message, Cause: status.Cause(f.Cause), Cost: f.Cost, Continues: f.Continues, Left: f.Left,
		Endless: f.Endless, Final: f.Final, Invalid: f.Invalid, Overflow: f.Overflow, Malformed: f.Malformed, BrokenOff: f.BrokenOff,
		Summary: f.Summary, Optional: f.Optional, Declined: f.Declined,
	}
}

func (e TurnEnd) forAgent() agent.TurnEnd {
	return agent.TurnEnd{
		How: agent.How(e.How), Reason: status.Reason(e.Reason), Code: e.Code, Status: e.Status, Message: e.Message, Cause: status.Cause(e.Cause),
		Goal: agent.GoalState(e.Goal), Ago: e.Ago, LeftToPerson: e.LeftToPerson,
	}
}

func (m Missed) forAgent() agent.Missed {
	missed := agent.Missed{Spent: m.Spent, MovedOn: m.MovedOn}
	for _, s := range m.Starts {
		missed.Starts = append(missed.Starts, agent.Start{Step: s.Step.forAgent(), Ago: s.Ago, SpentBefore: s.SpentBefore})
	}
	return missed
}

func (e LoggedEnd) forAgent() agent.LoggedEnd {
	return agent.LoggedEnd{End: e.End.forAgent(), At: e.At, LastTurn: e.LastTurn, WentOn: e.WentOn, TakenOver: e.TakenOver, Tokens: e.Tokens}
}

func verdictOf(v agent.Verdict) Verdict {
	verdict := Verdict{
		Hold: v.Hold, Notices: noticesOf(v.Notices), Silence: v.Silence, Droppable: v.Droppable,
		Spare: v.Spare, Gap: v.Gap, GoOn: (*Notice)(v.GoOn), Rearm: v.Rearm,
	}
	if f := v.Fold; f != nil {
		verdict.Fold = &Fold{Responses: f.Responses, Notice: Notice(f.Notice), Stub: Notice(f.Stub)}
	}
	return verdict
}

func noticesOf(own []agent.Notice) (notices []Notice) {
	for _, n := range own {
		notices = append(notices, Notice(n))
	}
	return notices
}

func dropOf(d agent.Drop) Drop {
	return Drop{
		Code: d.Code, Message: d.Message, Again: d.Again, Of: d.Of,
		Notices: noticesOf(d.Notices), Silence: d.Silence, Spare: d.Spare, Own: d.Own,
	}
}

func orderOf(o agent.Order) Order {
	return Order{Action: OrderAction(o.Action), Wait: o.Wait, Log: o.Log, Report: o.Report, Of: o.Of, Spare: o.Spare, Notice: Notice(o.Notice)}
}

func agentOf(a status.Agent) Agent {
	return Agent{
		AgentInfo: AgentInfo(a.AgentInfo), Turn: a.Turn, Running: a.Running, Paused: a.Paused, Building: a.Building,
		Phase: a.Phase, Mode: a.Mode, Tokens: a.Tokens, Looping: Looping(a.Looping), SilentSince: a.SilentSince,
		Spare: a.Spare, RunID: a.RunID, RunTokens: a.RunTokens,
	}
}

func pauseOf(p status.Pause) Pause {
	return Pause{
		AgentInfo: AgentInfo(p.AgentInfo), Key: p.Key, Reason: Reason(p.Reason), Since: p.Since, ReportID: p.ReportID, RunID: p.RunID,
		Rule: p.Rule, ToolName: p.ToolName, Count: p.Count, Spent: p.Spent, Budget: p.Budget,
	}
}

func stopOf(s status.Stop) Stop {
	return Stop{
		AgentInfo: AgentInfo(s.AgentInfo), Key: s.Key, Reason: Reason(s.Reason), Since: s.Since, ReportID: s.ReportID, RunID: s.RunID,
		Goal: s.Goal, Code: s.Code, Status: s.Status, Message: s.Message, Cause: Cause(s.Cause), ComeBackAt: s.ComeBackAt,
	}
}

func questionOf(q status.Question) Question {
	return Question{AgentInfo: AgentInfo(q.AgentInfo), Reason: Reason(q.Reason), Since: q.Since}
}

func waitOf(w status.Wait) Wait {
	return Wait{
		ID: w.ID, Key: w.Key, Agent: AgentInfo(w.Agent), Reason: Reason(w.Reason), Long: w.Long,
		Provider: w.Provider, Code: w.Code, Status: w.Status, Message: w.Message, Cause: Cause(w.Cause),
		Retry: w.Retry, MaxRetries: w.MaxRetries, TotalMs: w.TotalMs, RemainingMs: w.RemainingMs,
		NextAt: w.NextAt, GiveUpAt: w.GiveUpAt, ComeBackAt: w.ComeBackAt,
	}
}

func alertOf(a status.Alert) Alert {
	return Alert{
		Kind: AlertKind(a.Kind), Agent: AgentInfo(a.Agent), Report: a.Report, Mode: a.Mode,
		Stop: stopOf(a.Stop), Question: questionOf(a.Question), Wait: waitOf(a.Wait), Since: a.Since, Spare: a.Spare,
	}
}
