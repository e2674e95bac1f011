package web

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"unstuck/core/report"
)

func (s *Server) evidence(find func(id string) (report.Report, error)) echo.HandlerFunc {
	return func(c echo.Context) error {
		r, err := find(c.Param("id"))
		if err != nil {
			return err
		}
		evidence, err := s.services.Evidence(c.Request().Context(), r)
		return render(c, http.StatusOK, s.view(c).evidence(r, evidence, err))
	}
}

// evidenceURL changes with the report and the language, which makes the script load the evidence again.
func (v view) evidenceURL(r report.Report) string {
	return fmt.Sprintf("%s/evidence?for=%s-%d", addressOf(r), v.Language, r.UpdatedAt.UnixMilli())
}

// countNote says why the evidence holds less or more than the report tells of, if it does.
func (v view) countNote(r report.Report, excerpts []report.Excerpt) string {
	covered := len(excerpts)
	for _, e := range excerpts {
		covered += e.Omitted
	}
	switch {
	case covered == 0 && r.Loop != nil && r.Rule.InStream():
		return v.T("page.evidence.none.stream")
	case covered == 0:
		return v.T("page.evidence.none")
	case r.Loop != nil && len(r.CallIDs) > 0 && covered < r.Count:
		return v.T("page.evidence.partial", "N", number(r.Count-covered), "Total", number(r.Count))
	case r.Retry != nil && covered < r.TryCount():
		return v.T("page.evidence.partial", "N", number(r.TryCount()-covered), "Total", number(r.TryCount()))
	case r.Retry != nil && covered > r.TryCount():
		return v.T("page.evidence.more", "N", number(covered), "Total", number(r.TryCount()))
	}
	return ""
}

// indented lays out arguments that are JSON, and leaves the rest as the model wrote them.
func indented(arguments string) string {
	const oneLine, tooDeep = 100, 50 // indenting grows with the square of the nesting
	var out bytes.Buffer
	brackets := strings.Count(arguments, "[") + strings.Count(arguments, "{")
	if len(arguments) <= oneLine || brackets > tooDeep || json.Indent(&out, []byte(arguments), "", "  ") != nil {
		return arguments
	}
	return out.String()
}

// repetition is an excerpt, and the later ones in a row that say exactly the same.
type repetition struct {
	report.Excerpt
	seqs []int
	last time.Time
}

func (r repetition) period() string {
	from, to := r.Time.Local().Format(time.TimeOnly), r.last.Local().Format(time.TimeOnly)
	if from == to {
		return from
	}
	return from + "–" + to
}

func repetitions(excerpts []report.Excerpt) (list []repetition) {
	for _, e := range excerpts {
		if n := len(list) - 1; n >= 0 && !e.Cut && e.Omitted == 0 && sameContent(list[n].Excerpt, e) {
			list[n].seqs, list[n].last = append(list[n].seqs, e.Seq), e.Time
		} else {
			list = append(list, repetition{e, []int{e.Seq}, e.Time})
		}
	}
	return list
}

func sameContent(a, b report.Excerpt) bool {
	a.Seq, a.Time, a.Omitted = b.Seq, b.Time, b.Omitted
	return a == b
}

// eventNumbers lists a few numbers, and of many the first and the last.
