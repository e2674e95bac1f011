package core

import (
	"log/slog"

	"unstuck/core/health"
	"unstuck/core/report"
	"unstuck/core/store"
)

const recentReports = 5

// reportsChanged shows what the store now holds.
func (e *Engine) reportsChanged([]report.Report) {
	e.reading.Lock()
	defer e.reading.Unlock()
	recent, err := e.opts.Reports.List(store.Filter{Limit: recentReports})
	if err != nil {
		slog.Warn("cannot list the recent reports", "error", err)
	}
	e.ReportProblem(health.StorageProblem, e.opts.Reports.Problem())

	e.mu.Lock()
	defer e.mu.Unlock()
	e.recent = recent
	e.revision++
	e.signalLocked()
}

// runsChanged comes after every response of every agent, so the views hear of it as they do of tokens: a little later.
func (e *Engine) runsChanged() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.runsRevision++
	e.signalTokensLocked()
}
