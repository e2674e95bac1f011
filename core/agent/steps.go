package agent

import (
	"cmp"
	"slices"
	"time"

	"unstuck/core/internal/prose"
	"unstuck/core/loop"
	"unstuck/core/report"
	"unstuck/core/settings"
)

// Position is a step of a session.
type Position struct{ Turn, Step int }

func (p Position) isAfter(other Position) bool {
	return p.Turn > other.Turn || p.Turn == other.Turn && p.Step > other.Step
}

// step is what lasts from one model request to the next.
type step struct {
	at          Position
	answer      answer
	requests    []*request // that have failed, one for each provider
	question    *question
	gap         time.Duration // that it was told to wait first
	held        bool          // it waits in DSH, for a pause of its own or of an agent above it
	sentToSpare bool          // its latest try
	droppable   bool          // the plugin can drop its request
	silence     time.Duration // after which its request has hung
	silentSince time.Time     // while it has
}

// NextStep is a model request that an agent is about to make.
type NextStep struct {
	At       Position
	Number   int  // names it in Applied, and a gap before it in orders and in Waited
	ByPerson bool // it carries a person's message, or the person has just resumed the goal
	Round    bool // it begins a round of a goal
	Firing   bool // it begins a firing of a schedule

	Heard []Message // that it carries from the agent's subagents

	Asked    string  // what the person says with it, the goal's objective, or the scheduled task's prompt
	GoalID   string  // of a goal that is running, or that this step sets going again
	Previous TurnEnd // with a turn's first step; DSH does not go idle between turns that are queued
}

func (e NextStep) apply(a *handler) {
	newTurn := e.At.Step <= 1 || a.step.at.Turn != 0 && a.step.at.Turn != e.At.Turn
	verdict := Verdict{Rearm: e.ByPerson && a.isPaused()}
	a.enterStep(e)
	a.step.answer.whole = true
	a.noteAsked(e.Asked)
	a.noteJob(e.Asked)
	if a.isSubagent() && e.At.Step <= 1 {
		a.do(TellTop{SubagentBegan{a.info, e.Asked}})
	}
	for _, message := range e.Heard {
		a.evidence.watcher.Hear(message.From, message.Text)
	}

	if !e.ByPerson || a.Mode == settings.Observe { // the plugin never refuses a person's step
		a.checkBudget()
	}
	if newTurn {
		verdict.Gap = a.beginTurn(e)
	}
	a.evidence.watcher.BeginResponse()
	if p, ok := a.phase.(*paused); ok {
		verdict.Hold = !p.waits
		p.refuseStep()
	}
	verdict.Fold = a.dueRedirect()
	verdict.Notices, verdict.Short = a.takeNotices(), prose.LongestError
	verdict.Silence, verdict.Droppable, verdict.Spare = a.Settings.Recovery.Silence, a.recovers(), a.spareForStep()
	a.step.silence, a.unconfirmed.droppable, a.unconfirmed.redirect = verdict.Silence, verdict.Droppable, verdict.Fold != nil
	a.memoChanged = a.memoChanged || a.unconfirmed.redirect
	a.answer(verdict)
}

// enterStep is as much of a step as also holds for one that the app hears of later.
func (a *handler) enterStep(e NextStep) {
	a.endTurnBefore(e)
	a.endStep(report.Interrupted)
	woken := a.turn.woken
	otherWork := a.enterRun(e)
	a.step, a.lastStep, a.endedTurn, a.unconfirmed = step{at: e.At}, e.At, 0, unconfirmed{question: e.Number}

	stop := a.currentStop()
	switch {
	case e.ByPerson && !woken && stop != nil && stop.Reason != Released && a.goal.isHalted() && e.GoalID == "":
		a.goToWork() // their message may be about something else, and the goal stays halted
		a.startAfresh()
	case e.ByPerson:
		a.letGoOn()
	case !a.isPaused():
		a.goToWork()
	}
	a.where.MayRevive, a.where.TakenOver = false, false
	if e.At.Step <= 1 {
		a.turn.began = a.Now
	}
	if e.GoalID != "" && !a.isPaused() {
		a.goal, a.turn.stopBefore = GoalRunning, nil
	}
	if otherWork {
		a.troubles = slices.DeleteFunc(a.troubles, func(t *trouble) bool { return t != a.pausedFor() })
	}
}

// endStep closes what a step has left open, and returns the request that was given up last, if any.
func (a *handler) endStep(ifOpen report.Outcome) (failed *request) {
	failed = a.settleRequests(ifOpen)
	a.endWait()
	a.closeQuestion()
	a.step.silentSince, a.step.held, a.step.sentToSpare, a.step.answer.began = time.Time{}, false, false, time.Time{}
	return failed
}

// Answering says that a try has brought its first token. That ends an outage, unless the stream then breaks.
type Answering struct{ Provider string }

func (e Answering) apply(a *handler) {
	a.step.answer.began, a.step.answer.bySpare, a.step.sentToSpare = a.Now, a.isSpare(e.Provider), false
	if r := a.findRequest(e.Provider); r != nil && r.isOpen() && r.report.AnsweredAt.IsZero() {
		r.report.AnsweredAt = a.Now
		a.saveRequest(r)
	}
}

// answerBegan is now for an answer whose first token the app has not heard of.
func (a *handler) answerBegan() time.Time { return cmp.Or(a.step.answer.began, a.Now) }

// Text is more of the response that is streaming.
type Text struct {
	Channel loop.Channel
	Delta   string
}

func (e Text) apply(a *handler) {
	a.noteActivity()
	if p, ok := a.phase.(*paused); ok {
		a.overtakePause(p)
	}
	a.step.answer.add(e.Channel, e.Delta)
	a.step.silentSince, a.step.held = time.Time{}, false
	a.judge(a.evidence.watcher.Text(e.Channel, e.Delta))
}

// Response is the end of the model's response.
type Response struct {
	loop.Response
	Empty    bool // DSH has logged it without a character
	Provider string
	Cost     report.Tokens
	BilledTo string // PROVIDER/MODEL
}

func (e Response) apply(a *handler) {
	a.noteActivity()
	a.step.answer.Response, a.step.answer.ended = e.Response, true
	if a.step.answer.bytes == 0 && !e.Empty { // it was not streamed
		a.step.answer.whole = false
	}
	a.step.silentSince = time.Time{}
	a.ledger.AddResponse(e.Seq, a.costOf(e.BilledTo, e.Cost))
	if a.step.answer.loop != nil {
		a.chargeStreamLoop(a.ledger.Charge())
	}
	if !e.Interrupted {
		a.requestsAnswered(e.Provider)
		a.goToWork()
		a.dropMissed()
	}
	a.judge(a.evidence.watcher.EndResponse(e.Response))
}

// Call is a finished tool call.
type Call struct{ loop.ParsedCall }

func (e Call) apply(a *handler) {
	a.noteActivity()
	a.limits.GoOns = 0
	finding, isLoop := a.evidence.watcher.See(e.ParsedCall)
	if !isLoop && !a.countRepeat(&e.ParsedCall) {
		a.noteWork(&e.ParsedCall)
	}
	a.judge(finding, isLoop)
}
