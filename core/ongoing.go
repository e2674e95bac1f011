package core

import (
	"slices"

	"unstuck/core/agent"
	"unstuck/core/report"
)

// Ongoing returns the ids of the reports whose trouble goes on: an agent is paused, waits or loops for it.
func (s Snapshot) Ongoing() (reportIDs []string) {
	for _, pause := range s.Paused {
		if pause.ReportID != "" {
			reportIDs = append(reportIDs, pause.ReportID)
		}
	}
	for _, wait := range s.Retries {
		reportIDs = append(reportIDs, wait.ID)
	}
	for _, a := range s.Agents {
		if a.Looping.ReportID != "" {
			reportIDs = append(reportIDs, a.Looping.ReportID)
		}
	}
	return reportIDs
}

// GoesOn reports whether a report's trouble is not over: it is Ongoing, or Recover has acted on it and the turn that
// will show with what success has not ended.
func (s Snapshot) GoesOn(r report.Report) bool {
	if slices.Contains(s.Ongoing(), r.ID) {
		return true
	}
	inItsTurn := func(a agent.Status) bool { return a.ID == r.SessionID && a.Phase.AtWork() && a.Turn == r.Turn }
	return r.Retry == nil && r.Recovery != nil && r.Ending == report.Stuck && slices.ContainsFunc(s.Agents, inItsTurn)
}
