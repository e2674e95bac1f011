package web

import (
	"cmp"
	"slices"
	"time"

	"unstuck/core/report"
	"unstuck/core/words"
)

// moment is one line of a timeline.
type moment struct {
	at         time.Time
	text, tone string
	deed       report.Deed // if it tells of one
	undated    bool        // its time only places it
}

// gapAt stands for lines that were not kept.
func gapAt(at time.Time, text string) moment {
	return moment{at: at, text: text, tone: "plain", undated: true}
}

var deedTones = map[report.Deed]string{report.DidPause: "warn", report.DidResume: "good", report.DidCancel: "plain"}

func (s plainStory) deed(what report.Deed, at time.Time) moment {
	text := cmp.Or(s.known("deed."+string(what)), words.Clip(string(what), 60))
	if what == report.DidPause && s.r.FromScan() {
		text = s.T("page.timeline.would-pause")
	}
	return moment{at: at, text: text, tone: cmp.Or(deedTones[what], "accent"), deed: what}
}

// withHistory puts what was done among the moments, each at its time.
func (s plainStory) withHistory(moments []moment) []moment {
	if h := s.r.History; h != nil {
		for i, m := range h.Moments {
			if h.Omitted > 0 && i == len(h.Moments)/2 {
				moments = append(moments, gapAt(m.At, s.Counted("deeds.omitted", h.Omitted)))
			}
			moments = append(moments, s.deed(m.What, m.At))
		}
	}
	return inOrder(moments)
}

func (s plainStory) timeline() []moment { return s.heldTimeline(s.T("page.timeline.noticed"), hold{}) }

// hold is the latest pause for a trouble. It is all that a report of an earlier version knows of its history.
type hold struct{ pausedAt, resumedAt time.Time }

func (s plainStory) heldTimeline(noticed string, h hold) []moment {
	moments := []moment{{at: s.r.StartedAt, text: noticed, tone: "plain"}}
	if !h.pausedAt.IsZero() && !s.r.History.Has(report.DidPause) {
		moments = append(moments, s.deed(report.DidPause, h.pausedAt))
	}
	moments = s.withLift(s.withHistory(moments), h.resumedAt)
	last, ending := moments[len(moments)-1], s.ending(s.r)
	_, tone := s.verdict()
	switch {
	case ending == "":
		return s.withLastSeen(moments)
	case s.r.Ending == report.Stuck:
		return s.withUnseenEnd(moments, ending, tone)
	case s.r.Ending == report.Resumed && (last.at.Equal(h.resumedAt) || last.deed == report.DidResume): // that line has said it
		return moments
	}
	return append(moments, moment{at: s.r.UpdatedAt, text: ending, tone: tone})
}

// withLift adds the end of a pause. Where that was the person's doing, it takes the place of that line.
func (s plainStory) withLift(moments []moment, at time.Time) []moment {
	if at.IsZero() {
		return moments
	}
	moments = slices.DeleteFunc(moments, func(m moment) bool { return m.at.Equal(at) && m.deed == report.DidResume })
	return inOrder(append(moments, moment{at: at, text: s.T("page.timeline.lifted"), tone: deedTones[report.DidResume]}))
}

func (s plainStory) withLastSeen(moments []moment) []moment {
	if len(moments) == 0 || s.r.UpdatedAt.Sub(moments[len(moments)-1].at) < time.Second {
		return moments
	}
	return append(moments, moment{at: s.r.UpdatedAt, text: s.T("page.timeline.latest"), tone: "plain"})
}

// withUnseenEnd adds an end whose time the report does not have, such as that of a DSH that went away.
func (s plainStory) withUnseenEnd(moments []moment, text, tone string) []moment {
	return append(s.withLastSeen(moments), moment{at: s.r.UpdatedAt, text: text, tone: tone, undated: true})
}

func inOrder(moments []moment) []moment {
	slices.SortStableFunc(moments, func(a, b moment) int { return a.at.Compare(b.at) })
	return moments
}

// timeOf words a moment's time, with its day if that is not the one on which the trouble began.
func (v view) timeOf(m moment, began time.Time) string {
	at := m.at.Local()
	if at.Format(time.DateOnly) == began.Local().Format(time.DateOnly) {
		return at.Format(time.TimeOnly)
	}
	return v.Day(at, v.now) + " " + at.Format(time.TimeOnly)
}
