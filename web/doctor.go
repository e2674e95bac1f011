package web

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"unstuck/core/health"

	"github.com/labstack/echo/v4"
)

var checkLooks = map[health.CheckLevel]struct {
	order int
	tone  string
}{
	health.CheckFailed:  {0, "bad"},
	health.CheckWarning: {1, "warn"},
	health.CheckOK:      {2, "good"},
}

func doctorScreen(_ echo.Context, v view) (screen, error) {
	return screen{section: "doctor", title: v.T("page.doctor"), body: v.doctor()}, nil
}

func (s *Server) doctorChecks(c echo.Context) error {
	checks := slices.SortedStableFunc(slices.Values(s.services.Doctor(c.Request().Context())), func(a, b health.Check) int {
		return cmp.Compare(checkLooks[a.Level].order, checkLooks[b.Level].order)
	})
	return render(c, http.StatusOK, s.view(c).checks(checks))
}

func (s *Server) testNotification(_ echo.Context, v view) (answer, error) {
	result := outcome{Text: v.T("doctor.test.sent")}
	if err := s.engine.TestNotification(); err != nil {
		result = outcome{Text: v.T("doctor.test.failed", "Detail", err), Failed: true}
	}
	return answer{Outcomes: []outcome{result}}, nil
}

// checksAsText is for a bug report.
func (v view) checksAsText(checks []health.Check) string {
	lines := []string{"Unstuck " + v.Version}
	for _, check := range checks {
		lines = append(lines, "["+string(check.Level)+"] "+check.Finding(v.Language))
	}
	return strings.Join(lines, "\n")
}
