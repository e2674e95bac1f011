package tray

import (
	"time"

	"unstuck/core/agent"
	"unstuck/core/words"
)

// A countdown is a wait as it stands at one moment.
type countdown struct {
	agent.Wait
	now  time.Time
	left time.Duration
}

func countdownOf(w agent.Wait, now time.Time, sinceSnapshot time.Duration) countdown {
	return countdown{Wait: w, now: now, left: max(time.Duration(w.RemainingMs)*time.Millisecond-sinceSnapshot, 0)}
}

// unit is what the countdown counts in. Seconds say nothing of a long wait, and each would repaint the menu.
func (c countdown) unit() time.Duration {
	if c.Long && c.left > time.Minute {
		return time.Minute
	}
	return time.Second
}

// changesIn returns 0 when it will not.
func (c countdown) changesIn() time.Duration {
	if c.left == 0 {
		return 0
	}
	return (c.left-1)%c.unit() + 1
}

// leftWords rounds up, so that a countdown reaches zero when the wait ends.
func (c countdown) leftWords(lang words.Language) string {
	return durationWords(lang, (c.left + c.unit() - 1).Truncate(c.unit()))
}

// words holds nothing that a model or provider chose, so it is safe in a tooltip, which some panels read as markup
// and some do not.
func (c countdown) words(lang words.Language) string {
	var what string
	switch c.Reason {
	case agent.IdleGoal:
		what = "tray.wait.round"
	case agent.ForOutage: // time sets its limit, and not a number of tries
		what = "tray.wait.outage"
	default:
		what = "tray.wait.retry"
	}
	when := ".in"
	if c.left == 0 {
		when = ".due"
	} else if c.unit() == time.Minute {
		when = ".at"
	}
	return lang.T(what+when, "Retry", c.Retry, "Max", c.MaxRetries, "Left", c.leftWords(lang), "Time", clockWords(lang, c.NextAt, c.now))
}

// durationWords gives the two largest units, and leaves out a zero.
func durationWords(lang words.Language, d time.Duration) string {
	hours, minutes, seconds := int(d/time.Hour), int(d%time.Hour/time.Minute), int(d%time.Minute/time.Second)
	id := "tray.minutes-seconds"
	switch {
	case hours > 0 && minutes > 0:
		id = "tray.hours-minutes"
	case hours > 0:
		id = "tray.hours"
	case minutes == 0:
		id = "tray.seconds"
	case seconds == 0:
		id = "tray.minutes"
	}
	return lang.T(id, "Hours", hours, "Minutes", minutes, "Seconds", seconds)
}

func silenceUnit(lasted time.Duration) time.Duration {
	if lasted < time.Minute {
		return time.Second
	}
	return time.Minute
}

func silenceWords(lang words.Language, lasted time.Duration) string {
	return lang.T("tray.silent", "Lasted", durationWords(lang, lasted.Truncate(silenceUnit(lasted))))
}

// dateWords stays true however long it is shown.
func dateWords(lang words.Language, at time.Time) string {
	return at.Local().Format(lang.T("tray.date"))
}

// clockWords leaves out today's date.
func clockWords(lang words.Language, at, now time.Time) string {
	if at.Local().Format(time.DateOnly) == now.Local().Format(time.DateOnly) {
		return at.Local().Format("15:04")
	}
	return dateWords(lang, at)
}

func sinceWords(lang words.Language, at time.Time) string {
	return lang.T("tray.since", "Time", dateWords(lang, at))
}

func comeBackWords(lang words.Language, at time.Time) string {
	if at.IsZero() {
		return ""
	}
	return lang.T("tray.come-back", "Time", dateWords(lang, at))
}
