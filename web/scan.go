package web

import (
	"cmp"
	"context"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"unstuck/core/loop"
	"unstuck/core/report"
)

const (
	skippedShown = 100 // "unstuck scan" names them all
	scanFreshFor = time.Hour
)

func (s *Server) scanScreen(c echo.Context, v view) (screen, error) {
	state, found := s.scanner.current(), 0
	if state.last != nil {
		found = len(state.last.Reports)
	}
	return screen{section: "scan", title: v.T("page.scan"), body: v.scan(state, pageOf(c, nil, found))}, nil
}

func (s *Server) findingScreen(c echo.Context, v view) (screen, error) {
	last := s.scanner.current().last
	r, err := last.finding(c.Param("id"))
	if err != nil {
		return screen{}, err
	}
	return screen{section: "scan", title: v.summary(r), body: v.finding(last, r, listQuery(c))}, nil
}

func (s *Server) startScan(_ echo.Context, v view) (answer, error) {
	ctx, stop := context.WithCancel(s.ctx)
	id, ok := s.scanner.begin(stop)
	if !ok {
		stop()
		return answer{GoTo: "/scan"}, nil
	}
	finished := &finishedScan{startedAt: v.now, config: v.Settings.Loop(), homes: v.DSHHomes()}
	go func() {
		finished.Scan, finished.err = s.services.Scan(ctx, func(done, total int) {
			s.scanner.progress(id, done, total)
			s.engine.Refresh()
		})
		s.scanner.end(id, finished)
		s.engine.Refresh()
	}()
	return answer{GoTo: "/scan"}, nil
}

// stopScan stops only the scan that the form names. A request that names none means whichever is running.
func (s *Server) stopScan(c echo.Context, _ view) (answer, error) {
	s.scanner.end(cmp.Or(c.FormValue("scan"), s.scanner.current().id), nil)
	return answer{}, nil
}

// outdated says why a scan might find something else now, if it might.
func (v view) outdated(f *finishedScan) string {
	newHome := func(home string) bool { return !slices.Contains(f.homes, home) }
	newTrouble := func(r report.Report) bool { return r.StartedAt.After(f.startedAt) }
	switch {
	case !reflect.DeepEqual(f.config, v.Settings.Loop()):
		return v.T("page.scan.outdated.settings")
	case slices.ContainsFunc(v.DSHHomes(), newHome):
		return v.T("page.scan.outdated.home")
	case slices.ContainsFunc(v.Recent, newTrouble), v.now.Sub(f.startedAt) > scanFreshFor:
		return v.T("page.scan.outdated.time")
	}
	return ""
}

// scanBasis lists when a scan was made, where it looked and with which settings.
func (v view) scanBasis(f *finishedScan) []fact {
	separator := v.T("page.scan.separator")
	var rules []string
	for _, rule := range f.config.Rules {
		rules = append(rules, v.T("rule."+string(rule)))
	}
	ruleNames := cmp.Or(strings.Join(rules, separator), v.T("page.settings.none"))
	if len(rules) == len(loop.Rules()) {
		ruleNames = v.T("page.filter.all")
	}
	return []fact{
		{v.T("page.scan.when"), v.when(f.startedAt)},
		{v.T("page.scan.where"), strings.Join(f.Paths, separator)},
		{v.T("page.scan.rules"), ruleNames},
		{v.T("page.scan.limit"), number(f.config.FailureLimit)},
		{v.T("page.scan.excluded"), strings.Join(f.config.ExcludeTools, separator)},
	}
}

func (v view) skipReason(log report.SkippedLog) string {
	if log.Err == nil {
		return log.Reason
	}
	return v.Explain(log.Err)
}

func wouldPause(reports []report.Report) (count int) {
	for _, r := range reports {
		if r.FromScan() && r.Action == report.Paused {
			count++
		}
	}
	return count
}

func (v view) aftermath(after report.Aftermath) string {
	return v.T("page.scan.after", "Count", after.Calls, "N", number(after.Calls), "Tokens", number(after.Tokens))
}
