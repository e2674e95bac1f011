package web

import (
	"slices"
	"time"

	"unstuck/core/report"
)

// outcome lists how a trouble came out and what it cost, as far as its report knows.
func (v view) outcome(r report.Report) []fact {
	facts := []fact{
		{v.T("page.report.ending"), v.ending(r)},
		{v.T("outage.lasted"), v.outageSpan(r)},
		{v.T("page.report.recovery"), r.Recovery.In(v.Language)},
	}
	cost := v.T("page.cost")
	if r.Loop != nil {
		cost = v.T("page.cost.loop")
	}
	facts = append(facts, v.costFacts(cost, r.Spent())...)
	if r.Recovery != nil && r.Recovery.DroppedResponses+r.Recovery.Reconnects > 0 {
		facts = append(facts, fact{v.T("recovery.billed"), v.T("recovery.billed.about")})
	}
	if r.Retry != nil && !r.ComeBackAt.IsZero() {
		facts = append(facts, fact{v.T("page.report.come-back"), v.when(r.ComeBackAt)})
	}
	if r.Loop != nil && r.Followed != nil {
		facts = append(facts, fact{v.T("page.report.followed"), v.aftermath(*r.Followed)})
	}
	return slices.DeleteFunc(facts, func(f fact) bool { return f.value == "" })
}

// outageSpan is how long a request kept failing. It is empty for other reports, and for less than a second.
func (v view) outageSpan(r report.Report) string {
	if r.Retry == nil {
		return ""
	}
	end := r.UpdatedAt
	switch {
	case r.Outcome == report.GaveUp, r.Outcome == report.WaitTooLong, r.Outcome == report.AnsweredElsewhere: // its end was not seen
		end = r.LastTry().At
	case r.Outcome == report.Recovered, !r.AnsweredAt.IsZero():
		end = r.AnswerTime()
	case r.Outcome == report.Retrying:
		return v.T("outage.so-far", "Span", v.roughSpan(v.now.Sub(r.StartedAt)))
	}
	lasted := end.Sub(r.StartedAt).Truncate(time.Second)
	switch {
	case lasted <= 0:
		return ""
	case r.Outcome == report.AnsweredElsewhere:
		return v.T("outage.at-least", "Span", v.span(lasted))
	}
	return v.span(lasted)
}

// cameOutWell is false where another model answered: what is wrong with this one, such as its name or key, may still be.
func cameOutWell(r report.Report) bool {
	if r.Retry != nil && r.Outcome == report.AnsweredElsewhere {
		return false
	}
	return r.Ending == report.GotPast || r.Ending == report.ChangedCourse || r.Retry != nil && r.Outcome == report.Recovered
}

// ending is empty while the trouble goes on, though its report is stored as stuck all that time.
func (v view) ending(r report.Report) string {
	if v.GoesOn(r) {
		return ""
	}
	switch {
	case r.Ending == report.GotPast && r.History.Has(report.DidSkipWait):
		return v.T("ending.recovered.skipped")
	case r.Ending == report.GotPast && mayHaveHadHelp(r):
		return v.T("ending.recovered.answered")
	case r.Ending == report.Resumed && !wasLetGoOn(r):
		return v.T("ending.resumed.helped")
	}
	return v.known("ending." + string(r.Ending) + ".about")
}

// mayHaveHadHelp is true of a failure that a person mends outside Unstuck, as by a top-up. It is also true of the retries of
// earlier versions, which did not record Retry now.
func mayHaveHadHelp(r report.Report) bool {
	return r.Retry != nil && (r.AnsweredAt.IsZero() ||
		r.Outcome == report.Recovered && (r.LastTry().Cause != "" || slices.Contains([]string{"key", "balance"}, failureClass(r.LastTry()))))
}

// wasLetGoOn is false of a trouble that never halted its agent, and that it got past after a person's word.
func wasLetGoOn(r report.Report) bool {
	return r.Loop == nil && r.Cutoff == nil || r.Loop != nil && r.Action == report.Paused || r.History.Has(report.DidResume)
}
