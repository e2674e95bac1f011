package wording

import (
	"time"

	"unstuck/core/report"
)

// StateID returns the id, in the tray's and the page's catalog, of the word for how a report's trouble stands now.
// A report is stored as stuck both while its trouble goes on and when that just ended, so live says whether an agent
// is still held, waiting or looping for it.
func StateID(r report.Report, live bool) string {
	action, resumedAt := report.Observed, time.Time{}
	switch {
	case r.Retry != nil:
		return "outcome." + string(r.Outcome)
	case r.Loop != nil:
		action, resumedAt = r.Action, r.ResumedAt
	case r.Budget != nil:
		action, resumedAt = r.Budget.Action, r.Budget.ResumedAt
	}
	neverLifted := action == report.Paused && resumedAt.IsZero()
	switch {
	case r.Ending != "" && r.Ending != report.Stuck:
		return "ending." + string(r.Ending)
	case live && neverLifted:
		return "action.paused"
	case live && action == report.Redirected:
		return "state.redirecting"
	case live && r.Recovery != nil:
		return "state.recovering"
	case live && r.Loop != nil:
		return "state.looping"
	case neverLifted || r.Ending == report.Stuck:
		return "ending.stuck"
	case !resumedAt.IsZero():
		return "ending.resumed"
	case r.Cutoff != nil && r.Recovery != nil:
		return "action.continued"
	}
	return "action." + string(action)
}
