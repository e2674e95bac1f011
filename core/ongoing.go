package core

import (
	"errors"
	"slices"

	"unstuck/core/agent"
	"unstuck/core/report"
	"unstuck/core/store"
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

// GoesOn reports whether a report's trouble is not over: it is Ongoing, or it is a loop or Recover has acted on it, and
// the turn that will show how it comes out has not ended.
func (s Snapshot) GoesOn(r report.Report) bool {
	if slices.Contains(s.Ongoing(), r.ID) {
		return true
	}
	inItsTurn := func(a agent.Status) bool { return a.ID == r.SessionID && a.Phase.AtWork() && a.Turn == r.Turn }
	return (r.Loop != nil || r.Cutoff != nil && r.Recovery != nil) && r.Ending == report.Stuck && slices.ContainsFunc(s.Agents, inItsTurn)
}

// keptOpen bounds the reports of one agent that can be open at a time.
const keptOpen = 16

// LiveStates returns a store.Filter's Live: the reports that are in another state for as long as they go on.
func (s Snapshot) LiveStates(db *store.Store) (map[string]report.State, error) {
	var open []report.Report
	for _, id := range s.Ongoing() {
		r, err := db.Get(id)
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return nil, err
		}
		open = append(open, r)
	}
	for _, a := range s.Agents {
		if !a.Phase.AtWork() {
			continue
		}
		latest, err := db.List(store.Filter{Session: a.ID, State: report.State(report.Stuck), Limit: keptOpen})
		if err != nil {
			return nil, err
		}
		open = append(open, latest...)
	}
	states := map[string]report.State{}
	for _, r := range open {
		if state := r.State(s.GoesOn(r)); state != r.State(false) {
			states[r.ID] = state
		}
	}
	return states, nil
}
