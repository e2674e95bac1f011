package bridge

import (
	"strings"
	"time"

	"unstuck/bridge/dsh"
	"unstuck/core"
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
	maxMemo        = 64 << 10
)

// maxTokens keeps an absurd figure from overflowing a sum.
const maxTokens = 1e12

// handle passes one of the plugin's messages to the engine, and answers it if it asks something.
func (p *peer) handle(m *inbound) {
	if len(m.Agent) > maxName {
		p.complain(words.Error("error.agent.long-id"))
		return
	}
	if p.isCrashing() && (m.Type == "bye" || m.Type == "gone" || m.End == string(core.ShutDown)) {
		return
	}
	if handler := handlers[m.Type]; handler != nil {
		handler(p, m)
		return
	}
	p.complain(words.Error("error.plugin.unknown-type"))
	if m.ID != 0 {
		p.send(outbound{Type: "answer", ID: m.ID})
	}
}

// isCrashing reports whether DSH has just met a fatal error, so that the orderly shutdown which follows is nobody's wish.
func (p *peer) isCrashing() bool {
	const shutdownTime = 10 * time.Second
	return time.Since(p.failedAt) < shutdownTime
}

// handlers has every type of message that a plugin sends after its hello.
var handlers = map[string]func(*peer, *inbound){
	"agent": (*peer).describe,
	"step": func(p *peer, m *inbound) {
		p.answer(m, p.host.BeginStep(m.Agent, core.NextStep{
			At: m.position(), Number: m.ID, ByPerson: m.Person, Round: m.Round,
			Asked: clip(m.Text, maxAsked), GoalID: clip(m.GoalID, maxName), Previous: m.Previous.turnEnd(),
		}))
	},
	"stopping": func(p *peer, m *inbound) {
		if m.Person {
			p.host.Interjected(m.Agent)
		}
		p.answer(m, p.host.BeforeEnd(m.Agent, core.Stopping{Number: m.ID, AtLimit: m.AtLimit, PlanMode: m.PlanMode, Asked: clip(m.Text, maxAsked)}))
	},
	"call": func(p *peer, m *inbound) {
		if !dsh.Aborted(m.Code) {
			p.host.Call(m.Agent, callOf(m))
		}
	},
	"text": func(p *peer, m *inbound) {
		if m.Channel == loop.Answer || m.Channel == loop.Reasoning || m.Channel == loop.Arguments {
			p.host.Text(m.Agent, m.Channel, m.Text)
		}
	},
	"response": func(p *peer, m *inbound) {
		response := loop.Response{Seq: m.Seq, HasCalls: m.Calls, Interrupted: m.Interrupted}
		p.host.Answered(m.Agent, response, clip(m.Provider, maxName), m.Usage.tokens())
	},
	"asking": func(p *peer, m *inbound) {
		if m.What == "" || m.What == core.ForApproval || m.What == core.ForAnswer {
			p.host.Asks(m.Agent, m.What, duration(m.AgoMs))
		}
	},
	"silent": func(p *peer, m *inbound) {
		p.host.Silent(m.Agent, m.position(), clip(m.Provider, maxName), duration(m.AgoMs))
	},
	"memo": func(p *peer, m *inbound) {
		if len(m.Memo) <= maxMemo {
			p.host.Restore(m.Agent, m.Memo, m.MovedOn && !p.confirms) // such a plugin tells more, in missed
		}
	},
	"failure":   func(p *peer, m *inbound) { p.host.Failure(m.Agent, failureOf(m)) },
	"waited":    func(p *peer, m *inbound) { p.host.Waited(m.Agent, m.ID, m.How) },
	"gap":       func(p *peer, m *inbound) { p.host.Spacing(m.Agent, m.ID, duration(m.LeftMs)) },
	"dropped":   func(p *peer, m *inbound) { p.host.Dropped(m.Agent) },
	"folded":    func(p *peer, m *inbound) { p.host.Folded(m.Agent, m.Count) },
	"goal-met":  func(p *peer, m *inbound) { p.host.GoalMet(m.Agent) },
	"goal-left": func(p *peer, m *inbound) { p.host.GoalLeft(m.Agent, m.Cleared) },
	"running":   func(p *peer, m *inbound) { p.host.Running(m.Agent, m.Droppable) },
	"applied":   func(p *peer, m *inbound) { p.host.Applied(m.Agent, m.ID) },
	"billed": func(p *peer, m *inbound) {
		p.host.Billed(m.Agent, spending(m.Usage, m.Estimate), clip(m.Provider, maxName))
	},
	"missed":     func(p *peer, m *inbound) { p.host.CatchUp(m.Agent, missedOf(m)) },
	"idle":       func(p *peer, m *inbound) { p.host.Ended(m.Agent, turnEndOf(m)) },
	"gone":       func(p *peer, m *inbound) { p.host.Gone(m.Agent) },
	"opened":     func(p *peer, m *inbound) { p.host.Opened(m.Agent, openedOf(m)) },
	"not-opened": func(p *peer, m *inbound) { p.host.NotOpened(m.Agent) },
	"revived":    func(p *peer, m *inbound) { p.host.Revived(m.Agent) },
	"models":     (*peer).models,
	"bye":        func(p *peer, _ *inbound) { p.host.Quits() },
	"failing":    func(p *peer, _ *inbound) { p.failedAt = time.Now() },
	"slash": func(p *peer, m *inbound) {
		p.slash(m.ID, core.AgentInfo{ID: m.Agent, Project: clip(m.Cwd, maxPath)}, m.Text)
	},
}

func (m *inbound) position() core.Position { return core.Position{Turn: m.Turn, Step: m.Step} }

func (p *peer) describe(m *inbound) {
	info := core.AgentInfo{ID: m.Agent, Parent: clip(m.Parent, maxName), Project: clip(m.Cwd, maxPath), Title: clip(m.Title, maxName)}
	p.host.Describe(info, m.Format, m.position())
	if m.Loaded != "" {
		p.host.Loaded(m.Agent, clip(m.Loaded, maxName))
	}
	if m.Format > dsh.NewestLogFormat {
		p.host.Unwritable(m.Agent)
	}
}

func (p *peer) models(m *inbound) {
	const most = 500
	var names []string
	for _, name := range m.Models[:min(len(m.Models), most)] {
		names = append(names, clip(name, maxName))
	}
	p.host.Knows(names)
}

func callOf(m *inbound) loop.Call {
	const callAndResult = 2
	return dsh.WithTraits(loop.Call{
		ID: m.CallID, Nested: m.Nested, Tool: m.Tool, Arguments: m.Arguments,
		IsError: m.IsError, Code: m.Code, Output: m.Content.String(),
		Seqs: append([]int(nil), m.Seqs[:min(len(m.Seqs), callAndResult)]...),
	})
}

// tokens counts a write to the cache as input, which is how it is billed.
func (u usage) tokens() report.Tokens {
	count := func(n float64) int { return int(min(max(n, 0), maxTokens)) }
	return report.Tokens{}.Plus(report.Tokens{Input: count(u.Input + u.CacheWrite), Output: count(u.Output), CacheRead: count(u.CacheRead)})
}

func spending(given, estimate usage) report.Spending {
	return report.Spending{Tokens: given.tokens(), Estimated: estimate.tokens()}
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
