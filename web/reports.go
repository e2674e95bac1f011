package web

import (
	"cmp"

	"github.com/labstack/echo/v4"

	"unstuck/core/report"
	"unstuck/core/store"
)

// reportsPage is all that the list of reports shows.
type reportsPage struct {
	reports []report.Report
	paging  paging // its query is the filter, as the form has it
	stats   store.Stats
	menus   []menu
}

// charted returns how many of the reports are within the chart's days.
func (p reportsPage) charted() int {
	sum, _ := chartTotals(p.stats.Days)
	return sum.Loops + sum.Retries + sum.Others
}

func (s *Server) reportsScreen(c echo.Context, v view) (screen, error) {
	query := filterQuery(c)
	filter, err := s.parseFilter(query, v.Snapshot)
	if err != nil {
		return screen{}, err
	}
	db := s.engine.Reports()
	stats, statsErr := overviewStats(db, filter)
	total, countErr := db.Count(filter)
	paging := pageOf(c, query, total)
	filter.Offset, filter.Limit = paging.start(), reportsPerPage
	reports, listErr := db.List(filter)
	tools, toolsErr := db.Tools()
	projects, projectsErr := db.Projects()

	page := reportsPage{reports: reports, paging: paging, stats: stats, menus: v.menus(query, tools, projects)}
	return screen{section: "reports", title: v.T("page.reports"), body: v.reports(page), steady: true},
		cmp.Or(countErr, listErr, statsErr, toolsErr, projectsErr)
}
