package store

import (
	"math"

	"unstuck/core/report"
)

// What queries ask of a record in memory, as they ask it of a row.

func toolOf(r report.Report) string {
	if r.Loop == nil {
		return ""
	}
	return r.ToolName
}

func retryOf(r report.Report) report.Retry {
	if r.Retry == nil {
		return report.Retry{}
	}
	return *r.Retry
}

func actionOf(r report.Report) report.Action {
	switch {
	case r.Loop != nil:
		return r.Action
	case r.Budget != nil:
		return r.Budget.Action
	}
	return ""
}

// had reports whether this was done about it. A loop that was redirected and then paused had both.
func had(r report.Report, action report.Action) bool {
	return actionOf(r) == action || action == report.Redirected && r.Recovery != nil && r.Recovery.Redirects > 0
}

// notEnded is the end of a run that is running, which so never expires.
const notEnded = math.MaxInt64

func endOf(r report.Run) int64 {
	if r.Outcome == report.RunRunning {
		return notEnded
	}
	return max(r.EndedAt.UnixMicro(), r.StartedAt.UnixMicro())
}
