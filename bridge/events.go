package bridge

import (
	"cmp"
	"strings"
	"time"
	"unicode/utf8"

	"unstuck/bridge/dsh"
	"unstuck/core/agent"
	"unstuck/core/check"
	"unstuck/core/fleet"
	"unstuck/core/loop"
	"unstuck/core/report"
	"unstuck/core/words"
)

// Longest texts that are kept, in bytes.
const (
	maxName        = 256
	maxMessageText = 4096
	maxAsked       = 16 << 10
	maxPath        = 4096
)

// handle passes one of the plugin's messages to the engine, and answers it if it asks something.
func (p *peer) handle(m *inbound) {
	if len(m.Agent) > maxName {
		p.complain(words.Error("error.agent.long-id"))
		return
	}
	if p.isCrashing() && (m.Type == "bye" || m.Type == "gone" || m.Type == "asking" || m.End == string(agent.ShutDown)) {
		return
	}
	switch eventOf, handler := agentEvents[m.Type], handlers[m.Type]; {
	case eventOf != nil:
		p.tell(m.Agent, eventOf(m))
	case handler != nil:
		handler(p, m)
	default:
		p.complain(words.Error("error.plugin.unknown-type"))
		if m.ID != 0 {
			p.pushes.add(outbound{Type: "answer", ID: m.ID})
		}
	}
	if m.ID != 0 { // from here, so that DSH need not wait for another goroutine to wake
		p.send()
	}
}

func (p *peer) tell(id string, event agent.Event) {
	p.engine.Tell(fleet.About{Host: p.host, Agent: id, Event: event})
}

// isCrashing reports whether DSH has just met a fatal error, so that the orderly shutdown which follows is nobody's wish.
func (p *peer) isCrashing() bool {
	const shutdownTime = 10 * time.Second
	return time.Since(p.failedAt) < shutdownTime
}

// agentEvents has the types of message that are one event of an agent.
var agentEvents = map[string]func(*inbound) agent.Event{
	"step": func(m *inbound) agent.Event {
		return agent.NextStep{
			At: m.position(), Number: m.ID, ByPerson: m.Person, Round: m.Round, Firing: m.Firing, Heard: m.Heard,
			Asked: clip(m.Text, maxAsked), GoalID: clip(m.GoalID, maxName), Previous: m.Previous.turnEnd(),
		}
	},
	"stopping": func(m *inbound) agent.Event {
		return agent.Stopping{Number: m.ID, AtLimit: m.AtLimit, PlanMode: m.PlanMode, Asked: clip(m.Text, maxAsked), Interjected: m.Person}
	},
	"response": func(m *inbound) agent.Event {
		response := loop.Response{Seq: m.Seq, HasCalls: m.Calls, Interrupted: m.Interrupted}
		return agent.Response{
			Response: response, Empty: m.Empty, Provider: clip(m.Provider, maxName), Cost: m.Usage.Tokens(), BilledTo: clip(m.BilledTo, maxName),
		}
	},
	"short-answer": func(m *inbound) agent.Event {
		return agent.ShortAnswer{
			Number: m.ID, Text: clip(m.Text, maxMessageText), Summary: m.Summary, Asked: clip(m.Asked, maxAsked), Given: clip(m.Given, maxAsked),
		}
	},
	"silent": func(m *inbound) agent.Event {
		return agent.Silent{At: m.position(), Provider: clip(m.Provider, maxName), Lasted: duration(m.AgoMs)}
	},
	"billed": func(m *inbound) agent.Event {
		return agent.Billed{Models: spentOn(m.BilledTo, m.Usage, m.Estimate), Provider: clip(m.Provider, maxName)}
	},
	"failure":   func(m *inbound) agent.Event { return agent.RequestFailed{Failure: failureOf(m)} },
	"waited":    func(m *inbound) agent.Event { return agent.Waited{Number: m.ID, End: m.How} },
	"gap":       func(m *inbound) agent.Event { return agent.InGap{Number: m.ID, Left: duration(m.LeftMs)} },
	"held":      func(m *inbound) agent.Event { return agent.Held{Number: m.ID} },
	"let-go":    func(*inbound) agent.Event { return agent.LetGo{} },
	"spoken-to": func(*inbound) agent.Event { return agent.SpokenTo{} },
	"answering": func(m *inbound) agent.Event { return agent.Answering{Provider: clip(m.Provider, maxName)} },
	"dropped":   func(*inbound) agent.Event { return agent.Dropped{} },
	"folded":    func(m *inbound) agent.Event { return agent.Folded{Calls: m.Count} },
	"goal-met":  func(*inbound) agent.Event { return agent.GoalMet{} },
	"goal-left": func(m *inbound) agent.Event { return agent.GoalLeft{Cleared: m.Cleared} },
	"running":   func(m *inbound) agent.Event { return agent.Running{Droppable: m.Droppable} },
	"asking":    func(m *inbound) agent.Event { return asksOf(m) },
	"applied":   func(m *inbound) agent.Event { return agent.Applied{Number: m.ID} },
	"job":       func(m *inbound) agent.Event { return agent.Checked{News: check.OfJob(dsh.JobNotice(m.Text))} },
	"idle":      func(m *inbound) agent.Event { return turnEndOf(m) },
	"seen":      func(m *inbound) agent.Event { return agent.Seen{LogEnd: logEndOf(m), Title: clip(m.Title, maxName)} },
	"opened":    func(m *inbound) agent.Event { return agent.Opened{LogEnd: logEndOf(m)} },
	"revived":   func(*inbound) agent.Event { return agent.Revived{} },
}

// handlers has the other types of message that a plugin sends after its hello.
var handlers = map[string]func(*peer, *inbound){
	"agent":  (*peer).describe,
	"text":   (*peer).text,
	"call":   (*peer).call,
	"missed": (*peer).missed,
	"memo": func(p *peer, m *inbound) {
		if len(m.Memo) <= agent.MaxMemo {
			p.tell(m.Agent, agent.Restore{Memo: m.Memo})
		}
	},
	"models": (*peer).models,
	"gone":   func(p *peer, m *inbound) { p.engine.Tell(fleet.Disposed{Host: p.host, Agent: m.Agent}) },
	"pong":   func(p *peer, _ *inbound) { p.engine.Tell(fleet.Pong{Host: p.host}) },
	"address": func(p *peer, m *inbound) {
		p.engine.Tell(fleet.Serves{Host: p.host, Page: pageLinks(m.URLs)})
	},
	"not-opened": func(p *peer, m *inbound) {
		p.engine.Tell(fleet.NotOpened{Host: p.host, Agent: m.Agent, Cause: cmp.Or(loadFailures[m.Code], fleet.ErrNotLoaded)})
	},
	"bye":     func(p *peer, _ *inbound) { p.engine.Tell(fleet.Quits{Host: p.host}) },
	"failing": func(p *peer, _ *inbound) { p.failedAt = time.Now() },
	"slash":   (*peer).slash,
	"part":    (*peer).part,
}

func (m *inbound) position() agent.Position { return agent.Position{Turn: m.Turn, Step: m.Step} }

func (m *inbound) waitingFor() agent.Reason {
	if m.What == agent.ForApproval || m.What == agent.ForAnswer {
		return m.What
	}
	return ""
}

func asksOf(m *inbound) agent.Asks {
	asks := agent.Asks{Reason: m.waitingFor(), Ago: duration(m.AgoMs)}
	if asks.Reason == agent.ForApproval {
		asks.Text, asks.Target = clip(dsh.ApprovalText(m.Tool, m.Text), maxMessageText), clip(dsh.Target(m.Arguments), maxMessageText)
	} else {
		asks.Text = clip(dsh.QuestionText(m.Arguments), maxMessageText)
	}
	return asks
}

func (p *peer) describe(m *inbound) {
	if m.FoundAt != 0 {
		p.engine.CatchUp(fleet.Found{Host: p.host, Agent: m.Agent, Loaded: clip(m.Loaded, maxName), At: time.UnixMilli(m.FoundAt)})
	}
	info := agent.Info{ID: m.Agent, Parent: clip(m.Parent, maxName), Project: clip(m.Cwd, maxPath), Title: clip(m.Title, maxName)}
	p.tell(m.Agent, agent.Describe{
		Info: info, At: m.position(), HeadlessProfile: clip(m.Headless, maxName),
		Attended: m.Attended, Archived: m.Archived, LogFormat: m.Format, Unwritable: m.Format > dsh.NewestLogFormat,
	})
	p.tell(m.Agent, agent.Loaded{ID: clip(m.Loaded, maxName)})
}

func (p *peer) text(m *inbound) {
	const longestPiece = 16 << 10 // so that a huge text holds the engine's lock for no longer than a usual one
	if m.Channel != loop.Answer && m.Channel != loop.Reasoning && m.Channel != loop.Arguments {
		return
	}
	rest := m.Text
	for len(rest) > longestPiece {
		n := longestPiece
		for n > longestPiece-utf8.UTFMax && !utf8.RuneStart(rest[n]) {
			n--
		}
		p.tell(m.Agent, agent.Text{Channel: m.Channel, Delta: rest[:n]})
		rest = rest[n:]
	}
	p.tell(m.Agent, agent.Text{Channel: m.Channel, Delta: rest})
}

func (p *peer) models(m *inbound) {
	const most = 500
	var names []string
	for _, name := range m.Models[:min(len(m.Models), most)] {
		names = append(names, clip(name, maxName))
	}
	p.engine.Tell(fleet.Knows{Host: p.host, Models: names})
}

func callOf(m *inbound) loop.Call {
	const callAndResult = 2
	return dsh.WithTraits(loop.Call{
		ID: m.CallID, Nested: m.Nested, Tool: m.Tool, Arguments: m.Arguments,
		IsError: m.IsError, Code: m.Code, Output: m.Content.String(),
		Seqs: append([]int(nil), m.Seqs[:min(len(m.Seqs), callAndResult)]...),
	})
}

func spentOn(model string, given, estimate dsh.Usage) report.Models {
	return report.SpentOn(clip(model, maxName), report.Usage{Tokens: given.Tokens(), Estimated: estimate.Tokens()})
}

// duration is capped at a year, so that an absurd Retry-After cannot overflow it.
func duration(ms float64) time.Duration {
	const year = 365 * 24 * time.Hour
	return time.Duration(min(max(ms, 0)*float64(time.Millisecond), float64(year)))
}

// clip cuts text between characters, into a copy that does not keep a huge original alive.
func clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}
