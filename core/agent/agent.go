// Package agent holds all that is known of one agent, and decides what to do about each thing that happens to it.
//
// It has no lock, timer, file or socket. An Event goes into Handle, and plain Effects come out for the caller to carry
// out, so a live agent and its log pass through the same code. Each event stands in the file of its job, with what it does.
package agent

import (
	"cmp"
	"slices"
	"time"

	"unstuck/core/internal/ledger"
	"unstuck/core/loop"
	"unstuck/core/report"
	"unstuck/core/settings"
)

// Agent is one DSH session. It is not safe for concurrent use.
type Agent struct {
	info       Info
	unwritable bool   // nothing may be added to its session
	attended   bool   // it is in DSH Web, where a person can answer
	headless   string // the profile of its DSH, if that is a headless one
	where      whereabouts
	job        uint64 // a digest of what a subagent was first asked

	phase     inPhase
	turn      turn
	step      step
	lastStep  Position  // the latest whose start the app has heard of
	endedTurn int       // the latest whose end it has
	goal      GoalState // as of that end
	onlyAsked bool      // the person's last word was a question, or asked for a plan

	evidence    evidence
	troubles    []*trouble
	notices     []Notice // due at the next step, besides those of its troubles
	redirect    redirect
	unconfirmed unconfirmed
	limits      limits
	spare       spare
	orderedHold HoldAction // as the plugin has it

	run       run
	setAside  run           // a goal's that the person has stopped, and may resume after other runs
	suspended *suspended    // while the run is a firing that has come into another
	ledger    ledger.Ledger // of its own tokens
	counted   report.Models // of its family's, as far as the plugin has told them
	budget    budget

	revision int // of its memo
	lastSeen time.Time
}

// limits counts what Recover has done since the person's last word. It goes into the memo as it is.
type limits struct {
	Attempts  int              `json:"attempts,omitempty"` // redirects and continuations since the last progress
	GoOns     int              `json:"goOns,omitempty"`    // continuations since the last call
	Revivals  int              `json:"revivals,omitempty"`
	Subagents stoppedSubagents `json:"subagents,omitzero"`

	SummaryGivenUp  bool `json:"summaryGivenUp,omitempty"` // one that DSH can do without
	ToldOfSpare     bool `json:"toldOfSpare,omitempty"`
	ToldSpareFailed bool `json:"toldSpareFailed,omitempty"`
}

// New returns an idle agent.
func New(id string, rules loop.Config) *Agent {
	return &Agent{info: Info{ID: id}, phase: idle{}, evidence: evidence{watcher: loop.NewWatcher(rules)}}
}

// Env is what an agent's decisions depend on, besides the agent.
type Env struct {
	Now      time.Time
	Slept    time.Duration // how much of all time up to Now the machine has slept
	Settings *settings.Settings
	Mode     settings.Mode // the one that this agent is under
	Process  Process       // that has the agent; the zero value while none does
	Family   Family
	Ceiling  func() Ceiling // nil where none is set
}

// Family is what a subagent needs to know of the agents above it and beside it.
type Family struct {
	RunID string
	Top   report.Top
	Ends  bool // the Hold of one above it ends it
	// SharedReport returns the id of the report that other subagents have of this loop, if any. It is nil for a topmost agent.
	SharedReport func(rule loop.Rule, pattern []uint64) string
}

// Event is something that happened to an agent.
type Event interface{ apply(*handler) }

// handler is an agent in its surroundings, while one event is handled or one view is taken.
type handler struct {
	*Agent
	Env
	effects []Effect
	verdict *Verdict

	// What is to be saved at the end.
	memoChanged, runChanged, costChanged bool
}

// Handle applies an event to the agent, and returns what is to be done about it, in order.
func (a *Agent) Handle(event Event, env Env) []Effect {
	m := &handler{Agent: a, Env: env}
	before, timer := a.visible(), a.timer()

	event.apply(m)
	m.showQuestion()

	if after := a.visible(); after.phase != before.phase {
		m.effects = slices.Insert(m.effects, 0, Effect(a.announce(before.phase, after.phase)))
	} else if after != before {
		m.do(Redraw{})
	}
	m.keepChanges()
	m.orderHold()
	if at := a.timer(); !at.Equal(timer) {
		m.do(SetTimer{At: at})
	}
	if m.verdict != nil { // last, since DSH goes on as soon as it has that
		m.do(*m.verdict)
	}
	return m.effects
}

func (a *Agent) announce(from, to Phase) Announce {
	if to == Gone {
		return Announce{Agent: a.info, From: from, To: to}
	}
	return Announce{Agent: a.info, From: from, To: to, Reason: a.reason()}
}

func (a *handler) do(effect Effect) { a.effects = append(a.effects, effect) }

func (a *handler) raise(alert Alert) {
	alert.Agent, alert.Mode, alert.Ends = a.info, a.Mode, alert.Kind == AgentPaused && a.IsEnding()
	if a.run.ID != "" {
		alert.About = []report.Run{a.run.Run}
	}
	if alert.tellsOfSubagents() && a.run.ToldUnfinished != a.run.Subagents.Unfinished {
		a.run.ToldUnfinished, a.memoChanged = a.run.Subagents.Unfinished, true
	}
	a.do(Raise{alert})
}

// Describe says who the agent is and where it stands.
type Describe struct {
	Info Info
	At   Position

	HeadlessProfile string // empty in any other DSH

	Archived   bool // DSH refuses its steps
	LogFormat  int
	Attended   bool // it is in DSH Web
	Unwritable bool // nothing may be added to a session in that format, so Recover cannot act on it
}

func (e Describe) apply(a *handler) {
	a.info, a.unwritable, a.attended, a.headless = e.Info, e.Unwritable, e.Attended, e.HeadlessProfile
	if e.At.Turn > a.step.at.Turn && !a.Phase().AtWork() {
		a.step.at = e.At
	}
}

// SettingsChanged says that the Env has other settings from now on.
type SettingsChanged struct {
	NewRules bool // loops are judged differently, so the evidence so far is void
}

func (e SettingsChanged) apply(a *handler) {
	if e.NewRules {
		a.discardEvidence()
	}
	if a.Mode == settings.Observe {
		a.releaseForObserve(decided)
	}
	if w, ok := a.phase.(*waiting); ok && a.Mode != settings.Recover {
		a.leaveRecover(w)
	}
	if !a.hasSpare() {
		a.spare = spare{}
	}
}

func (a *Agent) isSubagent() bool { return a.info.Parent != "" }

// recovers reports whether Recover acts for this agent. Where it cannot, it acts as Pause.
func (a *handler) recovers() bool { return a.Mode == settings.Recover && !a.unwritable }

func (a *handler) hasAttempts() bool { return a.limits.Attempts < a.Settings.Recovery.Attempts }

// runID is that of the run which the agent works for, also if it is a subagent.
func (a *handler) runID() string { return cmp.Or(a.Family.RunID, a.run.ID) }

func (a *handler) newReport(kind report.Kind) report.Report {
	return report.Report{
		SchemaVersion: report.SchemaVersion, ID: report.NewID(), Kind: kind,
		SessionID: a.info.ID, Turn: a.step.at.Turn, Step: a.step.at.Step, StartedAt: a.Now,
		Project: a.info.Project, DSHHome: a.Process.Home, RunID: a.runID(), Top: a.Family.Top,
	}
}
