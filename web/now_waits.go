package web

import (
	"fmt"
	"time"

	"unstuck/core/agent"
)

func (v view) waitState(w agent.Wait) string {
	if w.Reason == agent.IdleGoal {
		return v.T("page.gap")
	}
	return v.PageVoice().Failure(w.Code, w.Status)
}

// stopwatch is the text of a countdown. The script goes on to write it during the last hour.
func (v view) stopwatch(ms int64) string {
	seconds := (max(ms, 0) + 999) / 1000
	if left := time.Duration(seconds) * time.Second; left >= time.Hour {
		return v.roughSpan(left)
	}
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}
