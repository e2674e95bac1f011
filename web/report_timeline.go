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
	gap        bool // it stands for lines that were not kept, and its time only places it
}

func gapAt(at time.Time, text string) moment {
	return moment{at: at, text: text, tone: "plain", gap: true}
}

var deedTones = map[report.Deed]string{report.DidPause: "warn", report.DidResume: "good"}

func (s plainStory) deed(what report.Deed, at time.Time) moment {
	text := cmp.Or(s.known("deed."+string(what)), words.Clip(string(what), 60))
	if what == report.DidPause && s.r.FromScan() {
		text = s.T("page.timeline.would-pause")
	}
	return moment{at: at, text: text, tone: cmp.Or(deedTones[what], "accent")}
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
	slices.SortStableFunc(moments, func(a, b moment) int { return a.at.Compare(b.at) })
	return moments
}

func (s plainStory) timeline() []moment { return s.heldTimeline(s.T("page.timeline.noticed"), hold{}) }

// hold is the latest pause for a trouble. It is all that a report of an earlier version knows of its history.
type hold struct{ pausedAt, resumedAt time.Time }

func (s plainStory) heldTimeline(noticed string, h hold) []moment {
	moments := []moment{{at: s.r.StartedAt, text: noticed, tone: "plain"}}
	for _, m := range []report.Moment{{At: h.pausedAt, What: report.DidPause}, {At: h.resumedAt, What: report.DidResume}} {
		noted := s.r.History != nil && slices.ContainsFunc(s.r.History.Moments, func(n report.Moment) bool { return n.What == m.What })
		if !m.At.IsZero() && !noted {
			moments = append(moments, s.deed(m.What, m.At))
		}
	}
	moments = s.withHistory(moments)
	last := moments[len(moments)-1]
	if last.text == s.T("deed.resumed") && s.stateID() == "ending.resumed" { // that line has said how it ended
		return moments
	}
	if ending := s.ending(s.r); ending != "" {
		_, tone := s.verdict()
		return append(moments, moment{at: s.r.UpdatedAt, text: ending, tone: tone})
	}
	if s.r.UpdatedAt.Sub(last.at) >= time.Second {
		return append(moments, moment{at: s.r.UpdatedAt, text: s.T("page.timeline.latest"), tone: "plain"})
	}
	return moments
}
