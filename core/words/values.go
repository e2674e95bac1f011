package words

import (
	"time"

	"github.com/dustin/go-humanize"
)

// Counted words a message whose one value is a count, which it may show as N with separators.
func (l Language) Counted(id string, count int) string {
	return l.T(id, "Count", count, "N", humanize.Comma(int64(count)))
}

// When words a moment as briefly as its distance from today allows.
func (l Language) When(t, now time.Time) string {
	t = t.Local()
	if t.Format(time.DateOnly) == now.Format(time.DateOnly) {
		return l.T("page.time.today", "Time", t.Format("15:04"))
	}
	return l.Day(t, now) + " " + t.Format("15:04")
}

// Day leaves out the year if that is this one.
func (l Language) Day(t, now time.Time) string {
	if t.Year() == now.Year() {
		return t.Format(l.T("page.time.day-layout"))
	}
	return t.Format(l.T("page.time.date-layout"))
}

// Clip shortens text that a model, tool or provider chose, so that it cannot swamp a page.
func Clip(text string, runes int) string {
	for i := range text {
		if runes--; runes < 0 {
			return text[:i] + "…"
		}
	}
	return text
}
