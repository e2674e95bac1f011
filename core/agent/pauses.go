package agent

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"unstuck/core/report"
)

// What Unstuck sends in the person's name when they give no instruction.
const (
	resumeText   = "Continue, but do not repeat what kept failing: take another approach."
	continueText = "Continue where you left off."
	askAgainText = "DSH ended while you were waiting for my answer or approval. I have not given it: ask me again."
	allowText    = "Continue. What you were repeating is allowed here, so go on with it if the task needs it."
)

// paused is an agent that is held until a person acts.
type paused struct {
	trouble       *trouble
	stage         pauseStage
	waits         bool            // it is a subagent that waits for the person, within its turn; any other is ended
	historyBefore *report.History // for a pause that turns out never to have held
}

// pauseStage is how far a pause has come. DSH learns of one only at the agent's next step, and may not obey in time.
type pauseStage uint8

const (
	decided pauseStage = iota // calls that are running still finish
	cutting                   // DSH was told to end the response
	refused                   // DSH was told not to take a step
	held                      // the turn has ended
)

func (p *paused) refuseStep() {
	if p.stage != held {
		p.stage = refused
	}
}

func (a *Agent) pausedFor() *trouble {
	if p, ok := a.phase.(*paused); ok {
		return p.trouble
	}
	return nil
}

func (a *handler) pause(t *trouble, stage pauseStage) {
	wait, _ := a.phase.(*waiting)
	a.endWait()
	p := &paused{trouble: t, stage: stage, waits: a.waitsIfPaused(), historyBefore: t.report.History}
	a.phase, a.turn.stopBefore, a.memoChanged = p, nil, true
	t.mark(report.Paused, a.Now)
	t.report.Note(a.moment(report.DidPause))
	t.report.UpdatedAt = a.Now // the notice goes out before the report is saved
	a.endRun(report.RunPaused, 0)
	a.cancel(wait)
	if stage == cutting {
		a.cut(p)
	}
}

func (a *handler) cut(p *paused) {
	p.stage = cutting
	a.do(Cut{a.step.at, a.dueNotices(), p.waits})
}

// mark records what was done, in whichever part of the report has a place for it.
func (t *trouble) mark(action report.Action, pausedAt time.Time) {
	if b := t.report.Budget; b != nil {
		b.Action, b.PausedAt = action, pausedAt
	} else if t.report.Loop != nil {
		t.report.Action, t.report.PausedAt = action, pausedAt
	}
}

// endPausedTurn is the end of a paused agent's turn.
func (a *handler) endPausedTurn(p *paused) {
	if p.stage == cutting {
		a.takeNotices() // they went with the cut
	}
	if p.waits && p.stage == cutting { // its next turn has begun
		p.stage = decided
		return
	}
	p.waits = false
	if a.isSubagent() && (p.stage != held || !a.turn.began.IsZero()) { // the second is one that was sent back
		a.do(TellTop{SubagentEnded{Subagent: a.info, Died: true}})
		a.tellParentOfStop(subagentNotice(p.trouble.report), p.trouble.pattern)
	}
	a.turn.began = time.Time{}
	p.stage, a.memoChanged = held, true // the memo gets what the loop came to after the pause was decided
}

// overtakePause takes a request that a paused agent has made all the same. After a refusal that means that DSH got
// the refusal too late. The agent has moved on, and holding it now could stop healthy work.
func (a *handler) overtakePause(p *paused) {
	if p.trouble.isByHand() {
		p.stage = decided
		return
	}
	switch p.stage {
	case refused: // the evidence stands, and one more repeat pauses it
		p.trouble.mark(report.Observed, time.Time{})
		p.trouble.modelToldOfPause = false // the plugin drops the notice of a refusal that comes late
		p.trouble.report.History = p.historyBefore
		a.phase = working{}
		a.save(p.trouble)
		a.continueRun()
	case held:
		a.movedOn()
		a.phase = working{}
	}
}

// letGoOn is what follows a person's word, whether or not the agent was halted.
func (a *handler) letGoOn() {
	stop := a.currentStop()
	if t := a.pausedFor(); t != nil {
		a.letPastCeiling(t.report)
		t.report.Note(a.moment(report.DidResume))
		if t.isOpen() {
			t.report.Ending = report.Resumed
		}
	}
	a.lift(working{})
	a.startAfresh()
	a.continueRun()
	if stop != nil {
		a.noteContinued(stop.ReportID)
	}
}

// startAfresh gives the agent new limits, and the person the credit for what follows.
func (a *handler) startAfresh() {
	a.limits, a.budget, a.redirect, a.memoChanged = limits{}, budget{}, redirect{}, true
	if s := a.suspended; s != nil {
		s.Limits, s.Spent, s.SpentOn, s.exceeded = limits{}, report.Tokens{}, nil, nil
	}
	for _, t := range a.troubles {
		t.Steered, t.Helped = 0, true
	}
}

// lift ends the pause or the stop, if there is one. A loop then needs fresh evidence.
func (a *handler) lift(next inPhase) {
	if t := a.pausedFor(); t != nil && !t.isByHand() {
		if t.report.Budget != nil {
			t.report.Budget.ResumedAt, a.budget.exceeded = a.Now, nil
		} else {
			t.report.ResumedAt = a.Now
		}
		a.save(t)
		a.discardEvidence()
	}
	a.phase, a.turn, a.redirect, a.memoChanged = next, turn{}, redirect{}, true
}

// releaseForObserve lifts a pause without setting anything going. The pause has come at least as far as the stage.
func (a *handler) releaseForObserve(atLeast pauseStage) {
	p, ok := a.phase.(*paused)
	if !ok || p.trouble.isByHand() || a.where.away {
		return
	}
	goOn := func(next inPhase) {
		if p.trouble.report.Budget != nil {
			p.trouble.report.Ending = "" // nothing is stuck, and no later event would say so
		}
		a.lift(next)
		a.continueRun()
	}
	switch {
	case p.waits || max(p.stage, atLeast) == decided:
		goOn(working{})
	case p.stage == held && a.run.subagentsAtWork && !a.goal.isHalted(): // they will wake it
		goOn(idle{})
	default: // its turn is over
		a.lift(stopped{&Stop{Key: report.NewID(), Reason: Released, Since: a.Now, ReportID: p.trouble.report.ID}})
	}
	if p.trouble.isTokenBudget() {
		a.budget.exceeded = p.trouble // the person knows
	}
}

// Resume sets a paused or stopped agent going with the instruction, or else with a plain request to go on.
type Resume struct {
	Instruction string
	Allow       bool // the pattern that paused it may pass for the rest of its session
}

func (e Resume) apply(a *handler) {
	if a.HaltKey() == "" {
		return
	}
	text := continueText
	if stop := a.currentStop(); stop != nil && stop.WaitingFor != "" {
		text = askAgainText
	}
	if t := a.pausedFor(); t != nil && t.report.Loop != nil {
		text = resumeText
		if e.Allow {
			a.evidence.watcher.SetAllowed(slices.Concat(a.evidence.watcher.Allowed(), t.pattern))
			t.report.Ending, text = report.Allowed, allowText
		}
	}
	p, _ := a.phase.(*paused)
	inStep := p != nil && p.stage == decided
	a.letGoOn()
	if inStep && p.trouble.report.Loop == nil && strings.TrimSpace(e.Instruction) == "" { // it goes on, and has nothing to be told
		return
	}
	stillAtWork := a.isSubagent() || inStep && a.run.subagentsAtWork // and its next step may be hours away
	a.turn.woken, a.turn.endDue = !stillAtWork, p != nil && (p.stage == cutting || p.stage == refused && !p.waits)
	a.do(Wake{cmp.Or(strings.TrimSpace(e.Instruction), text)})
}

// HaltKey names the very pause or stop that the agent is in, or is empty.
func (a *Agent) HaltKey() string {
	switch p := a.phase.(type) {
	case *paused:
		return p.trouble.report.ID
	case stopped:
		return p.stop.Key
	}
	return ""
}

// PauseByHand is the person's wish that the agent take no further step, in any mode.
type PauseByHand struct{}

func (PauseByHand) apply(a *handler) {
	if a.MayPause() {
		a.pause(troubleByHand(report.NewID(), a.Now), a.firstStage())
	}
}

// MayPause reports whether the agent is at work, if only through its subagents or its goal's next round.
func (a *Agent) MayPause() bool {
	return a.Phase().AtWork() || a.Phase() == Idle && a.IsRunning()
}

// troubleByHand is a trouble of no kind. It is not reported, and the model is not told.
func troubleByHand(key string, at time.Time) *trouble {
	return &trouble{report: report.Report{ID: key, StartedAt: at}}
}

func (t *trouble) isByHand() bool { return t.report.Kind == "" }

// isPausing reports whether the person has paused the agent, and the step that was under way still goes on.
func (a *Agent) isPausing() bool {
	p, ok := a.phase.(*paused)
	return ok && p.trouble.isByHand() && p.stage == decided
}

// firstStage is where a pause begins that no event of the agent's own has brought on.
func (a *Agent) firstStage() pauseStage {
	if a.Phase().AtWork() {
		return decided
	}
	return held
}
