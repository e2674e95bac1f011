package agent

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"unstuck/core/internal/resettime"
	"unstuck/core/report"
	"unstuck/core/words"
)

// keptTries bounds a request's report. Past it, tries go from the middle.
const keptTries = 200

// request is one step's request to one provider, from its first failure on.
type request struct {
	report     report.Report
	last       Failure
	since      start
	longBreaks int           // tries in a row whose long answer broke off
	notice     Notice        // for its next try
	nextTryOn  string        // the spare, if its next try goes there
	pushed     bool          // the person has had the one message about it that reaches them when away
	varied     bool          // its failures have not all been alike
	alikeInRow int           // how many of the latest have
	backoff    time.Duration // the latest wait that was Unstuck's own choice
	pastLadder bool          // its latest wait was
	personTold bool          // that it is a long wait
	final      OrderAction   // once set, the answer to every further failure
}

func (a *handler) findRequest(provider string) *request {
	for _, r := range a.step.requests {
		if r.report.Provider == provider {
			return r
		}
	}
	return nil
}

func (a *handler) requestTo(provider string) *request {
	a.rejoinOutage(provider)
	if r := a.findRequest(provider); r != nil {
		return r
	}
	r := &request{report: a.newReport(report.KindRetry), since: a.startAt(a.Now)}
	r.report.Retry = &report.Retry{Provider: provider}
	a.step.requests = append(a.step.requests, r)
	return r
}

// takeUp carries on the report that an earlier connection, or an earlier run of the app, began on this request.
func (r *request) takeUp(earlier report.Report, f Failure) {
	if r.report.TryCount() > 0 || earlier.Retry == nil || len(earlier.Tries) == 0 ||
		earlier.SessionID != r.report.SessionID || earlier.Provider != f.Provider {
		return
	}
	r.report, r.last, r.backoff = earlier, f, time.Duration(earlier.LastTry().WaitMs)*time.Millisecond
	r.since.At = earlier.StartedAt
	r.varied = slices.ContainsFunc(earlier.Tries, func(t report.Try) bool { return t.Code != f.Code || t.Status != f.Status })
}

// moveTo catches up with a step whose start the app has missed.
func (a *handler) moveTo(at Position) {
	if a.step.at != at {
		a.settleRequests(report.Interrupted)
		a.step.at = at
	}
}

// alike leaves out the words that have a digit in them, such as a request's id.
func alike(a, b Failure) bool {
	steadyWords := func(text string) []string {
		return slices.DeleteFunc(strings.Fields(text), func(word string) bool { return strings.ContainsAny(word, "0123456789") })
	}
	return a.Code == b.Code && a.Status == b.Status && slices.Equal(steadyWords(a.Message), steadyWords(b.Message))
}

func (a *handler) addTry(r *request) {
	if len(r.report.Tries) == keptTries {
		r.report.Tries = slices.Delete(r.report.Tries, keptTries/2, keptTries/2+1)
		r.report.OmittedTries++
	}
	try := report.Try{At: a.Now, Code: r.last.Code, Status: r.last.Status, Cause: string(r.last.Cause)}
	if at := a.step.at; at != (Position{r.report.Turn, r.report.Step}) {
		try.Turn, try.Step = at.Turn, at.Step
	}
	r.report.Tries = append(r.report.Tries, try)
	r.report.ComeBackAt, _ = resettime.Read(r.last.Message, a.Now)
	if r.last.RetryAfter > a.Settings.Retry.MaxWait {
		r.report.ComeBackAt = a.Now.Add(r.last.RetryAfter)
	}
}

func (r *request) lastTry() *report.Try { return &r.report.Tries[len(r.report.Tries)-1] }

// order sends the plugin an order other than a wait, and with a remark also a line for DSH's log.
func (a *handler) order(r *request, action OrderAction, remark string) {
	a.do(Pace{Number: r.last.Number, Action: action, Log: a.logLine(r, remark)})
}

func (a *handler) logLine(r *request, remark string) string {
	if remark == "" || !a.Settings.Retry.Log {
		return ""
	}
	failure := words.Plain().Failure(r.last.Code, r.last.Status)
	return fmt.Sprintf("%s failed (%s) in %s; %s", r.last.Provider, failure, a.info.ID, remark)
}

// failRequest lets the error surface, though more tries were due.
func (a *handler) failRequest(r *request, outcome report.Outcome, remark string) {
	r.final = OrderFail
	a.order(r, OrderFail, remark)
	a.conclude(r, outcome)
}

func (a *handler) failPaused(r *request) {
	outcome := report.GaveUp
	if t := a.pausedFor(); t != nil && t.isByHand() {
		outcome = report.Stopped
	}
	a.failRequest(r, outcome, "giving up, since the agent is paused")
}

func (a *handler) conclude(r *request, outcome report.Outcome) {
	if w, ok := a.phase.(*waiting); ok && w.request == r {
		a.endWait()
	}
	r.report.Outcome, r.report.Ending = outcome, ""
	switch {
	case outcome == report.Recovered, outcome == report.AnsweredElsewhere:
		r.report.Ending = report.GotPast
	case r.ranOut():
		r.report.Ending = report.Stuck
	}
	if r.report.TryCount() > 0 {
		a.saveRequest(r)
	}
}

func (a *handler) saveRequest(r *request) {
	r.report.UpdatedAt = a.Now
	a.do(SaveReport{Agent: a.info, Report: r.report.Clone()})
}

// isOpen reports whether more tries may follow, Unstuck's or DSH's own.
func (r *request) isOpen() bool {
	return r.report.Outcome == report.Retrying || r.report.Outcome == report.HandedOver
}

func (r *request) ranOut() bool {
	return r.report.Outcome == report.GaveUp || r.report.Outcome == report.WaitTooLong
}

// requestsAnswered closes the step's requests after the model has answered. One that was given up stays so,
// but raises no alert: something else, such as a fallback model, has saved the turn.
func (a *handler) requestsAnswered(provider string) {
	for _, r := range a.step.requests {
		switch {
		case r.isOpen() && provider != "" && provider != r.report.Provider:
			r.report.AnsweredAt = a.answerBegan()
			a.conclude(r, report.AnsweredElsewhere)
		case r.isOpen():
			r.report.AnsweredAt = cmp.Or(r.report.AnsweredAt, a.answerBegan())
			a.conclude(r, report.Recovered)
			a.do(ProviderAnswered{r.report.Provider})
		case r.ranOut():
			r.report.Ending = report.GotPast
			a.saveRequest(r)
		}
	}
	a.step.requests = nil
	a.do(ProviderAnswered{provider})
	a.noteAnswerFrom(provider)
}

// settleRequests closes the requests of a step that ended with no answer, and returns the one that ran out last.
func (a *handler) settleRequests(ifOpen report.Outcome) (failed *request) {
	for _, r := range a.step.requests {
		if r.report.Outcome == report.Retrying {
			a.conclude(r, ifOpen)
		} else if r.ranOut() && (failed == nil || r.last.Number > failed.last.Number) {
			failed = r
		}
	}
	a.step.requests = nil
	return failed
}
