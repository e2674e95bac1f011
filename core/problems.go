package core

import (
	"log/slog"

	"unstuck/core/agent"
	"unstuck/core/fleet"
	"unstuck/core/health"
	"unstuck/core/words"
)

// Problem returns the problem of this kind, or nil.
func (s Snapshot) Problem(kind health.ProblemKind) error {
	for _, problem := range s.Problems {
		if problem.Kind == kind {
			return problem.Cause()
		}
	}
	return nil
}

// ReportProblem shows a problem in every view and logs it. A nil cause clears it.
func (e *Engine) ReportProblem(kind health.ProblemKind, cause error) {
	e.mu.Lock()
	changed := e.swapProblemLocked(kind, cause)
	e.mu.Unlock()
	if changed && cause != nil {
		slog.Warn(cause.Error(), "problem", kind)
	}
}

func (e *Engine) swapProblemLocked(kind health.ProblemKind, cause error) (changed bool) {
	before := e.problems[kind].Detail
	if cause == nil {
		delete(e.problems, kind)
	} else {
		e.problems[kind] = health.NewProblem(kind, cause)
	}
	if changed = e.problems[kind].Detail != before; changed {
		e.signalLocked()
	}
	return changed
}

func crowding(crowded fleet.Crowded) error {
	if !crowded {
		return nil
	}
	return words.Error("error.agent.too-many", "Limit", fleet.MaxAgents)
}

// spareFailure says what is wrong with recover.fallback, or returns nil.
func spareFailure(tried agent.SpareTried) error {
	switch try := tried.Failure; {
	case try == nil:
		return nil
	case try.Cause == string(agent.NoSuchModel), try.Code == "NO_ADAPTER": // DSH has no such provider
		return words.Error("error.spare.unknown", "Spare", tried.Name)
	default:
		return words.Error("error.spare.failed", "Spare", tried.Name, "Failure", words.Plain().Failure(try.Code, try.Status))
	}
}
