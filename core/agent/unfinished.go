package agent

import (
	"slices"
	"time"

	"unstuck/core/internal/prose"
	"unstuck/core/loop"
	"unstuck/core/report"
)

// mostGoOns bounds the continuations in a row with no call. Prose that starts over, or is gibberish, can pass for progress.
const mostGoOns = 8

// answer is as much of the current response as it takes to tell whether it ended unfinished.
type answer struct {
	loop.Response
	text    prose.Answer
	bytes   int  // of text, reasoning and arguments
	whole   bool // the app has seen it from its start
	ended   bool
	thought bool // it has reasoning
	isError bool // its text is a gateway's

	began   time.Time // with its first token
	bySpare bool

	loop     *trouble      // that was found while it streamed, and so bears its cost
	estimate report.Models // of its cost, if it has come to nothing

	leftToPerson bool // their message decides what follows it
}

// beginAnswer forgets a response that came to nothing, before its request is made again.
func (a *handler) beginAnswer() {
	a.step.answer = answer{whole: true}
	a.evidence.watcher.BeginResponse()
}

func (r *answer) hasBegun() bool { return !r.began.IsZero() }

func (r *answer) add(channel loop.Channel, delta string) {
	r.bytes += len(delta)
	r.thought = r.thought || channel == loop.Reasoning
	if channel == loop.Answer {
		r.text.Add(delta)
	}
}

// ShortAnswer is a response with no call that DSH has yet to take. The answer is a Verdict.
type ShortAnswer struct {
	Number  int
	Text    string
	Summary bool   // of the context, and not the step's own
	Asked   string // what the person last said
	Given   string // what the model was sent since its last response, such as results, and any earlier text that it quotes
}

// A gateway may send its error as the model's text. As a failure it stays out of the context, and is tried again like any other.
func (e ShortAnswer) apply(a *handler) {
	origin := prose.Origin{Asked: e.Asked, Given: e.Given, Thought: a.step.answer.thought}
	isError := prose.IsGatewayError(e.Text) && (e.Summary || !origin.Explains(e.Text))
	a.step.answer.isError = isError && !e.Summary
	a.verdict = &Verdict{Number: e.Number}
	if isError && a.Settings.Retry.Enabled {
		a.verdict.FailAs = ErrorTextCode
	}
}

// flaw says why the response is no whole answer, if it is none.
func (a *handler) flaw() report.CutoffCause {
	switch r := &a.step.answer; {
	case !r.ended || !r.whole || r.HasCalls, r.text.IsBlank() && a.owesNoAnswer():
		return ""
	case r.text.IsBlank(), r.isError:
		return report.NoAnswer
	case r.text.EndsInCallTags():
		return report.StrayTags
	case r.text.BreaksOff():
		return report.MidSentence
	}
	return ""
}

// owesNoAnswer is also true of one that waits for its subagents, since they will wake it.
func (a *handler) owesNoAnswer() bool { return a.run.MayBeSilent || a.run.subagentsAtWork }

func (a *handler) cutoff(e Stopping) report.CutoffCause {
	r := &a.step.answer
	if e.AtLimit {
		return report.OutputLimit
	}
	switch flaw := a.flaw(); {
	case flaw != "":
		return flaw
	case e.PlanMode || a.onlyAsked: // to go on would turn a plan into work
		return ""
	case r.ended && r.whole && !r.HasCalls && r.text.Announces():
		return report.Announced
	}
	return ""
}

// Stopping is a turn that is about to end by itself.
type Stopping struct {
	Number   int    // names it in Applied
	AtLimit  bool   // one of its responses reached the output limit
	PlanMode bool   // DSH's
	Asked    string // what the person last said, or the goal's objective in a round

	// Interjected says that a person's message is waiting or has come since the output limit was reached. Unless the agent
	// is in the middle of its calls, that message decides what follows.
	Interjected bool
}

func (e Stopping) apply(a *handler) {
	a.unconfirmed = unconfirmed{question: e.Number}
	if e.Interjected {
		a.step.answer.leftToPerson = !a.step.answer.HasCalls
	}
	a.noteAsked(e.Asked)
	verdict := Verdict{GoOn: a.continueUnfinished(e)}
	verdict.Rearm = e.AtLimit && a.recovers() && (verdict.GoOn != nil || a.step.answer.leftToPerson)
	verdict.Notices = a.takeNotices()
	a.unconfirmed.goOn = verdict.GoOn != nil
	a.answer(verdict)
}

// continueUnfinished returns the notice with which a turn that is about to end goes on, or nil to let it end.
func (a *handler) continueUnfinished(e Stopping) *Notice {
	if a.step.answer.leftToPerson || a.isPaused() && !a.isPausing() {
		return nil
	}
	if !a.recovers() {
		a.turn.unfinished = a.flaw() != "" || a.callWrittenAsText() != nil
		return nil
	}
	if a.redirect.undropped != nil { // the redirect needs a step to take effect
		a.turn.unfinished = true
		return &goOnNotice
	}
	t := a.unfinishedTrouble(e)
	if t == nil {
		return nil
	}
	a.turn.cutoff, a.turn.unfinished = t, true // until the plugin says that it goes on
	a.save(t)
	if !a.hasAttempts() || a.limits.GoOns >= mostGoOns {
		return nil
	}
	t.modelTold, a.unconfirmed.continued = true, t
	return new(continueNotice(t.report))
}

func (a *handler) noteContinuation(t *trouble) {
	a.limits.Attempts++
	a.limits.GoOns++
	recovery(&t.report).Continuations++
	t.report.Note(a.moment(report.DidContinue))
	if t.report.Loop != nil {
		t.report.Action = report.Redirected
	}
	a.save(t)
}

// unfinishedTrouble returns what keeps the latest response from being an end, or nil.
func (a *handler) unfinishedTrouble(e Stopping) *trouble {
	if t := a.callWrittenAsText(); t != nil {
		return t
	}
	cause := a.cutoff(e)
	if cause == "" {
		return nil
	}
	t := a.cutoffTrouble(cause)
	a.noteShown(t, []int{a.step.answer.Seq})
	return t
}

// callWrittenAsText returns that trouble if the latest response has it.
func (a *handler) callWrittenAsText() *trouble {
	for _, t := range a.troubles {
		if t.isRule(loop.ToolMarkup) && t.lastShown == a.ledger.Responses() {
			return t
		}
	}
	return nil
}

func (a *handler) cutoffTrouble(cause report.CutoffCause) *trouble {
	for _, t := range slices.Backward(a.troubles) {
		if t.isOpen() && t.report.Cutoff != nil && t.report.Cutoff.Cause == cause && !t.Helped {
			return t
		}
	}
	t := a.newTrouble(report.KindCutoff)
	t.modelTold, t.report.Cutoff = true, &report.Cutoff{Cause: cause}
	return t
}
