package web

import (
	"time"

	"github.com/labstack/echo/v4"

	"unstuck/core/report"
	"unstuck/core/store"
)

// maxSummed is how many runs are read for the sum of their tokens. Past it the recap gives no sum.
const maxSummed = 1000

// recap is "While you were away": a summary of the stored runs that ended meanwhile.
type recap struct {
	key      string
	since    time.Time
	ended    runGroup
	outcomes []runGroup // of the ended ones
	running  runGroup
	tokens   int // of the ended ones, or zero
	err      error
}

// runGroup is a number of runs, and where to see them.
type runGroup struct {
	outcome report.RunOutcome
	count   int
	url     string
}

// recap returns nil when there is nothing to tell.
func (a *attention) recap(v view) *recap {
	away := a.pending(v.now)
	if away == nil {
		return nil
	}
	r, err := a.recaps.get(v, runsURL(away.runs()), func() (recap, error) { return summarize(a.engine.Reports(), away.runs()) })
	if r.ended.count == 0 && err == nil {
		return nil
	}
	r.key, r.since, r.err = away.key(), away.From, err
	return &r
}

func summarize(db *store.Store, ended store.RunFilter) (r recap, err error) {
	if r.ended, err = groupOf(db, ended); err != nil {
		return recap{}, err
	}
	for _, outcome := range report.RunOutcomes() {
		filter := ended
		filter.Outcome = outcome
		group, err := groupOf(db, filter)
		if err != nil {
			return recap{}, err
		}
		if group.count > 0 {
			r.outcomes = append(r.outcomes, group)
		}
	}
	if r.ended.count <= maxSummed {
		runs, err := db.ListRuns(ended)
		if err != nil {
			return recap{}, err
		}
		for _, run := range runs {
			r.tokens += run.Tokens.Total
		}
	}
	r.running, err = groupOf(db, store.RunFilter{Outcome: report.RunRunning})
	return r, err
}

// groupOf leads straight to a run that is the only one.
func groupOf(db *store.Store, filter store.RunFilter) (runGroup, error) {
	count, err := db.CountRuns(filter)
	group := runGroup{outcome: filter.Outcome, count: count, url: runsURL(filter)}
	if count != 1 || err != nil {
		return group, err
	}
	runs, err := db.ListRuns(filter)
	if len(runs) == 1 {
		group.url = runURL(runs[0].ID)
	}
	return group, err
}

func (s *Server) dismissRecap(c echo.Context, v view) (answer, error) {
	s.attention.dismiss(c.FormValue("key"), v.now)
	return answer{}, nil
}
