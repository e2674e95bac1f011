package web

import (
	"cmp"
	"fmt"
	"math/bits"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/labstack/echo/v4"

	"unstuck/core/agent"
	"unstuck/core/report"
	"unstuck/core/store"
)

// runsPage is all that the list of runs shows.
type runsPage struct {
	runs   []report.Run
	filter store.RunFilter
	paging paging
	menus  []menu
}

func (s *Server) runsScreen(c echo.Context, v view) (screen, error) {
	query := runsQuery(c)
	filter, err := parseRunFilter(query)
	if err != nil {
		return screen{}, err
	}
	page, err := s.runsPages.get(v, c.Request().URL.RawQuery, func() (runsPage, error) {
		db := s.engine.Reports()
		total, countErr := db.CountRuns(filter)
		paging := pageOf(c, query, total)
		filter.Offset, filter.Limit = paging.start(), reportsPerPage
		runs, listErr := db.ListRuns(filter)
		projects, projectsErr := db.RunProjects()
		menus := []menu{
			{"project", options(projects, query.Get("project"), projectLabel(projects))},
			{"outcome", options(report.RunOutcomes(), query.Get("outcome"), v.runOutcomeName)},
		}
		return runsPage{runs, filter, paging, menus}, cmp.Or(countErr, listErr, projectsErr)
	})
	return screen{section: "runs", title: v.T("page.runs"), body: v.runs(page)}, err
}

// runsQuery returns the filters that a request sets. "since" and "until" bound a run's end, in Unix milliseconds.
func runsQuery(c echo.Context) url.Values { return queryOf(c, "project", "outcome", "since", "until") }

func parseRunFilter(query url.Values) (store.RunFilter, error) {
	since, sinceErr := parseMoment(query.Get("since"))
	until, untilErr := parseMoment(query.Get("until"))
	if err := cmp.Or(sinceErr, untilErr); err != nil {
		return store.RunFilter{}, errBadRequest.because(err)
	}
	return store.RunFilter{Project: query.Get("project"), Outcome: report.RunOutcome(query.Get("outcome")), EndedFrom: since, EndedTo: until}, nil
}

func parseMoment(text string) (time.Time, error) {
	if text == "" {
		return time.Time{}, nil
	}
	const bits = 48 // some thousand years, which still fit in microseconds
	ms, err := strconv.ParseInt(text, 10, bits)
	return time.UnixMilli(ms), err
}

// runsURL leads to the list of what a filter selects.
func runsURL(f store.RunFilter) string {
	moment := func(t time.Time) string {
		if t.IsZero() {
			return ""
		}
		return strconv.FormatInt(t.UnixMilli(), 10)
	}
	return withQuery("/runs", withValues(nil, "project", f.Project, "outcome", string(f.Outcome), "since", moment(f.EndedFrom), "until", moment(f.EndedTo)))
}

// endedBetween words the filter that has no field of its own, if it is set.
func (v view) endedBetween(f store.RunFilter) string {
	switch {
	case f.EndedFrom.IsZero() && f.EndedTo.IsZero():
		return ""
	case f.EndedTo.IsZero():
		return v.T("page.runs.since", "From", v.when(f.EndedFrom))
	case f.EndedFrom.IsZero():
		return v.T("page.runs.until", "To", v.when(f.EndedTo))
	}
	return v.T("page.runs.between", "From", v.when(f.EndedFrom), "To", v.when(f.EndedTo))
}

func (v view) runOutcomeName(outcome string) string {
	return cmp.Or(v.known("page.run.outcome."+outcome), outcome)
}

// runState is a run's outcome, unless it waits for the person in DSH.
func (v view) runState(r report.Run) (text, tone string) {
	if slices.ContainsFunc(v.Asking, func(q agent.Question) bool { return q.RunID == r.ID }) {
		return v.phaseBadge(agent.Asking)
	}
	_, tone = runLook(r.Outcome)
	return v.runOutcomeName(string(r.Outcome)), tone
}

// runLook returns an outcome's icon and tone. Only a finished run looks like success.
func runLook(outcome report.RunOutcome) (icon, tone string) {
	switch outcome {
	case report.RunRunning:
		return "now", "accent"
	case report.RunFinished:
		return "ok", "good"
	case report.RunPaused:
		return "pause", "warn"
	case report.RunBlocked, report.RunOutOfRounds:
		return "warning", "warn"
	case report.RunFailed:
		return "failed", "bad"
	case report.RunInterrupted:
		return "plug", "bad"
	}
	return "exclude", "plain"
}

func (v view) runKind(r report.Run) string {
	switch {
	case r.Goal:
		return v.T("page.run.goal")
	case r.Firing:
		return v.T("page.run.schedule")
	}
	return v.T("page.run.message")
}

func (v view) runDuration(r report.Run) string {
	lasted := r.Duration(v.now)
	switch {
	case r.Outcome == report.RunRunning:
		return v.T("page.run.so-far", "Span", v.roughSpan(lasted))
	case lasted < time.Second:
		return v.span(lasted)
	case lasted < time.Hour:
		return v.span(lasted.Truncate(time.Second))
	}
	return v.roughSpan(lasted)
}

func runURL(id string) string { return "/runs/" + url.PathEscape(id) }

func (v view) leadsToRun(id string) bool { return id != "" && id != v.shownRun }

// runPartURL changes when what it leads to may have, which makes the script load it again. DSH writes its log a moment
// after the event, so it also changes as the run's start or end recedes, ever more rarely.
func (v view) runPartURL(r report.Run, part string) string {
	doublings := func(since time.Time) int { return bits.Len(uint(max(v.now.Sub(since)/time.Second, 0))) }
	age := doublings(r.StartedAt)
	if r.Outcome != report.RunRunning {
		age = min(doublings(r.EndedAt), 4)
	}
	return fmt.Sprintf("%s/%s?for=%s-%t-%s-%d", runURL(r.ID), part, v.Language, r.Goal, url.QueryEscape(string(r.Outcome)), age)
}

func (s *Server) runName(c echo.Context) error {
	r, err := s.storedRun(c.Param("id"))
	if err != nil {
		return err
	}
	name, _ := s.services.RunName(c.Request().Context(), r) // the run's page says why its log cannot be read
	return render(c, http.StatusOK, s.view(c).runNameText(r, name))
}

// runsAnswer spares the store a question that each redraw would ask again while the runs are as they were.
type runsAnswer[T any] struct {
	mu     sync.Mutex
	key    string
	answer T
}

func (a *runsAnswer[T]) get(v view, question string, ask func() (T, error)) (T, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	// The time counts too, since runs expire.
	key := fmt.Sprintln(v.RunsRevision, v.ReportsRevision, v.Settings.KeepDays, v.Language, v.now.Unix()/60, question)
	if key != a.key {
		answer, err := ask()
		if err != nil {
			return answer, err
		}
		a.key, a.answer = key, answer
	}
	return a.answer, nil
}
