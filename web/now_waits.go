package web

import (
	"fmt"
	"time"

	"unstuck/core/agent"
)

// waitWords is the prefix of a wait's messages: a goal's next round is no retry.
func waitWords(w agent.Wait) string {
	if w.Reason == agent.IdleGoal {
		return "page.gap."
	}
	return "page.wait."
}

func (v view) waitState(w agent.Wait) string {
	if w.Reason == agent.IdleGoal {
		return v.T("page.gap")
	}
	return v.voice().Failure(w.Code, w.Status)
}

func (v view) waitLabel(w agent.Wait) string {
	if w.Reason == agent.ForOutage { // how many tries are left is not known
		return v.T("page.wait.next.outage", "Retry", w.Retry)
	}
	return v.T(waitWords(w)+"next", "Retry", w.Retry, "Max", w.MaxRetries)
}

// waitTimes are the times of day that tell more than a countdown.
func (v view) waitTimes(w agent.Wait) (times []string) {
	if w.Long {
		times = append(times, v.T(waitWords(w)+"next-at", "Time", v.when(w.NextAt)))
	}
	if w.Long && !w.GiveUpAt.IsZero() {
		times = append(times, v.T(waitWords(w)+"ends-at", "Time", v.when(w.GiveUpAt)))
	}
	if !w.ComeBackAt.IsZero() {
		times = append(times, v.T("page.wait.resets", "Time", v.when(w.ComeBackAt)))
	}
	return times
}

// stopwatch is the text of a countdown. The script goes on to write it during the last hour.
func (v view) stopwatch(ms int64) string {
	seconds := (max(ms, 0) + 999) / 1000
	if left := time.Duration(seconds) * time.Second; left >= time.Hour {
		return v.roughSpan(left)
	}
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}
