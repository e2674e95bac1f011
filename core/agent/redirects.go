package agent

import (
	"unstuck/core/loop"
	"unstuck/core/report"
)

// redirect is Recover's answer to a loop. It waits for the next step, so that it covers calls that ran in parallel.
type redirect struct {
	trouble   *trouble // nil when none is due
	undropped []int    // the response that a drop came too late for
}

// isSteering reports whether a redirect or a drop is on its way.
func (a *Agent) isSteering() bool { return a.redirect.trouble != nil || a.unconfirmed.drop != nil }

func (a *handler) planRedirect(t *trouble, undropped []int) {
	t.modelTold, a.redirect = true, redirect{t, undropped}
}

// dueRedirect returns the same redirect at each step, until the plugin has applied it.
func (a *handler) dueRedirect() *Fold {
	t := a.redirect.trouble
	if t == nil {
		return nil
	}
	if !a.recovers() || a.isPaused() {
		t.modelTold, a.redirect = false, redirect{}
		return nil
	}
	fold := &Fold{Notice: redirectNotice(t.report.Loop), Stub: foldStub, Responses: a.redirect.undropped}
	if !t.isInStream() && !t.isRule(loop.IdleRounds) {
		fold.Responses = a.evidence.watcher.Repeats()
	}
	return fold
}

// Folded says how many calls the latest Fold took out of what the model is sent.
type Folded struct{ Calls int }

func (e Folded) apply(a *handler) {
	if t := a.unconfirmed.fold; t != nil && e.Calls > 0 {
		recovery(&t.report).FoldedCalls += e.Calls
		a.save(t)
	}
	a.unconfirmed.fold = nil
}

func (a *handler) dropResponse(t *trouble) {
	t.modelTold, a.unconfirmed.drop, a.unconfirmed.droppedAt = true, t, a.Now
	a.do(Drop{
		At: a.step.at, Code: RepeatingCode, Message: "Unstuck dropped a response that kept repeating itself.",
		Again: true, Of: a.Settings.Recovery.Attempts, Silence: a.step.silence,
		Notices: []Notice{redirectNotice(t.report.Loop)},
	})
}

// Dropped says that a request was ended as a Drop asked, and is being made again.
type Dropped struct{}

func (Dropped) apply(a *handler) {
	a.beginAnswer()
	if t := a.unconfirmed.drop; t != nil {
		recovery(&t.report).DroppedResponses++
		a.noteSteered(t, report.DidDrop)
	}
	if r := a.unconfirmed.reconnect; r != nil {
		a.noteReconnect(r)
	}
	a.unconfirmed.drop, a.unconfirmed.reconnect = nil, nil
}

// dropMissed deals with a response that ended before its drop reached DSH: the next step takes it out instead,
// unless it made calls, whose results the model needs.
func (a *handler) dropMissed() {
	t := a.unconfirmed.drop
	if t == nil {
		return
	}
	a.unconfirmed.drop = nil
	if a.step.answer.HasCalls {
		a.planRedirect(t, nil)
	} else {
		a.planRedirect(t, []int{a.step.answer.Seq})
	}
}
