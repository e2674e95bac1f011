package agent

import (
	"time"

	"unstuck/core/loop"
	"unstuck/core/report"
)

// unconfirmed is the orders that the plugin has yet to say it applied. Nothing counts or shows before it has: an answer
// that comes late is ignored there.
type unconfirmed struct {
	question  int // the number of the step, or of the end of a turn, whose Verdict has the next five
	droppable bool
	redirect  bool
	gap       *trouble
	goOn      bool
	continued *trouble

	fold      *trouble
	drop      *trouble
	droppedAt time.Time
	reconnect *request
}

func (a *handler) answer(verdict Verdict) {
	verdict.Number = a.unconfirmed.question
	a.verdict = &verdict
}

// Applied says that the plugin has carried out the Verdict on the question with this number.
type Applied struct{ Number int }

func (e Applied) apply(a *handler) {
	u := a.unconfirmed
	if u.question != e.Number {
		return
	}
	a.unconfirmed = unconfirmed{}
	a.step.droppable = a.step.droppable || u.droppable
	if t := a.redirect.trouble; u.redirect && t != nil {
		a.redirect, a.unconfirmed.fold = redirect{}, t
		a.evidence.watcher.Recount()
		a.evidence.building, t.loop = loop.Progress{}, 0
		recovery(&t.report).Redirects++
		a.noteSteered(t, report.DidRedirect)
	}
	if u.gap != nil {
		a.spaceRound(u.gap, e.Number)
	}
	if u.goOn {
		a.turn.unfinished = false
	}
	if u.continued != nil {
		a.noteContinuation(u.continued)
	}
}

// noteSteered spends an attempt on a loop.
func (a *handler) noteSteered(t *trouble, deed report.Deed) {
	a.limits.Attempts++
	t.Steered++
	t.report.Action = report.Redirected
	t.report.Note(a.moment(deed))
	a.save(t)
}
