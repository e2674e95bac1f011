package web

import (
	"errors"
	"net/url"
	"slices"

	"github.com/labstack/echo/v4"

	"unstuck/core/agent"
	"unstuck/core/report"
	"unstuck/core/store"
)

func reportURL(id string) string { return "/reports/" + url.PathEscape(id) }

// addressOf is reportURL for a report that may also be a scan's.
func addressOf(r report.Report) string {
	if r.FromScan() {
		return "/scan/" + url.PathEscape(r.ID)
	}
	return reportURL(r.ID)
}

// reportScreen takes the query of the list that it was opened from, and leads back to that.
func (s *Server) reportScreen(c echo.Context, v view) (screen, error) {
	id := c.Param("id")
	r, err := s.storedReport(id)
	if errors.Is(err, errNoReport) && v.isLive(id) {
		return screen{section: "reports", title: v.T("page.report.deleted"), body: v.deletedReport(id, listQuery(c))}, nil
	}
	if err != nil {
		return screen{}, err
	}
	return screen{section: "reports", title: v.summary(r), body: v.report(r, listQuery(c), s.wayToReport(v, r))}, nil
}

func (s *Server) storedReport(id string) (report.Report, error) {
	r, err := s.engine.Reports().Get(id)
	if errors.Is(err, store.ErrNotFound) {
		return r, errNoReport
	}
	return r, err
}

// isLive reports whether the trouble of this report still holds an agent.
func (v view) isLive(id string) bool {
	return slices.ContainsFunc(needsIn(v.Snapshot), func(n need) bool { return n.reportID == id }) ||
		slices.ContainsFunc(v.Retries, func(w agent.Wait) bool { return w.ID == id })
}

func (s *Server) deleteReport(c echo.Context, _ view) (answer, error) {
	if err := s.engine.Reports().Delete(c.Param("id")); err != nil && !errors.Is(err, store.ErrNotFound) {
		return answer{}, err
	}
	return answer{GoTo: withQuery("/reports", listQuery(c))}, nil
}

func (v view) position(r report.Report) string {
	return v.T("page.report.position", "Turn", r.Turn, "Step", r.Step)
}

// fact is one line of a list of details. One with no value is left out.
type fact struct{ name, value string }

func (v view) facts(r report.Report) []fact {
	return append(v.story(r).facts(),
		fact{v.T("page.filter.project"), r.Project},
		fact{v.T("page.report.session"), r.SessionID},
		fact{v.T("page.report.where"), v.position(r)})
}
