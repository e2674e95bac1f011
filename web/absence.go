package web

import (
	"strconv"
	"time"

	"unstuck/core/store"
)

// absence is a time in which runs ended while nobody looked at the page. What they were is in the store.
type absence struct {
	From time.Time `json:"from"`
	To   time.Time `json:"to"`             // zero while it lasts
	Seen bool      `json:"seen,omitempty"` // it has been on Now while the person looked
}

func (a *absence) key() string { return strconv.FormatInt(a.From.UnixMilli(), 10) }

// runs selects those that ended in it, by the whole milliseconds that a link can carry.
func (a *absence) runs() store.RunFilter {
	filter := store.RunFilter{EndedFrom: time.UnixMilli(a.From.UnixMilli() + 1)}
	if !a.To.IsZero() {
		filter.EndedTo = time.UnixMilli(a.To.UnixMilli() + 1)
	}
	return filter
}

// pendingLocked returns the absence to tell of if the person comes back now, or nil.
func (a *attention) pendingLocked(now time.Time) *absence {
	earlier, latest := a.state.Absence, &absence{From: a.state.LookedAt}
	if !a.isAbsentLocked(now) {
		return earlier
	}
	if earlier != nil && earlier.Seen && a.sinceLookLocked(now) >= longAbsence {
		earlier = nil
	}
	// An error counts as news, and the recap then says that the runs cannot be read.
	if n, err := a.engine.Reports().CountRuns(latest.runs()); n == 0 && err == nil {
		return earlier
	}
	if earlier != nil {
		latest.From = earlier.From
	}
	return latest
}
