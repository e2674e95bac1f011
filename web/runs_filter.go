package web

import (
	"cmp"
	"net/url"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"unstuck/core/report"
	"unstuck/core/store"
)

// someUnfinished is the one value of the filter "subagents".
const someUnfinished = "unfinished"

// runsQuery returns the filters that a request sets. "since" and "until" bound a run's end, in Unix milliseconds.
func runsQuery(c echo.Context) url.Values {
	return queryOf(c, "project", "outcome", "check", "subagents", "since", "until")
}

func parseRunFilter(query url.Values) (store.RunFilter, error) {
	since, sinceErr := parseMoment(query.Get("since"))
	until, untilErr := parseMoment(query.Get("until"))
	if query.Has("subagents") && query.Get("subagents") != someUnfinished {
		return store.RunFilter{}, errBadRequest
	}
	if err := cmp.Or(sinceErr, untilErr); err != nil {
		return store.RunFilter{}, errBadRequest.because(err)
	}
	return store.RunFilter{
		Project: query.Get("project"), Outcome: report.RunOutcome(query.Get("outcome")), EndedFrom: since, EndedTo: until,
		Check: report.Check(query.Get("check")), UnfinishedSubagents: query.Has("subagents"),
	}, nil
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
	query := withValues(nil, "project", f.Project, "outcome", string(f.Outcome), "check", string(f.Check))
	if f.UnfinishedSubagents {
		query.Set("subagents", someUnfinished)
	}
	return withQuery("/runs", withValues(query, "since", moment(f.EndedFrom), "until", moment(f.EndedTo)))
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

// outcomeOption names every badge that the runs with this outcome can bear.
func (v view) outcomeOption(outcome string) string {
	if outcome == string(report.RunRunning) {
		return v.T("page.filter.outcome.running")
	}
	return v.runOutcomeName(outcome)
}

func (v view) runMenus(query url.Values, projects []string) []menu {
	return []menu{
		{"project", options(projects, query.Get("project"), projectLabel(projects))},
		{"outcome", options(report.RunOutcomes(), query.Get("outcome"), v.outcomeOption)},
		{"check", options(report.Checks(), query.Get("check"), v.named("page.filter.check."))},
		{"subagents", options([]string{someUnfinished}, query.Get("subagents"), v.named("page.filter.subagents."))},
	}
}
