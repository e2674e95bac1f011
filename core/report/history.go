package report

import (
	"slices"
	"time"
)

// History is what was done about a trouble, oldest first.
type History struct {
	Moments []Moment `json:"moments"`
	// Omitted were taken out of the middle of Moments, because a long history keeps its first and latest only.
	Omitted int `json:"omitted,omitzero"`
}

// Moment is one thing that was done, and when.
type Moment struct {
	At   time.Time `json:"at"`
	What Deed      `json:"what"`
	Turn int       `json:"turn,omitzero"` // the agent's latest, where that is known
}

// Deed is a thing that Unstuck or the person did. A stored one may be unknown to this version.
type Deed string

// The deeds.
const (
	DidRedirect   Deed = "redirected"
	DidDrop       Deed = "dropped"   // a response
	DidContinue   Deed = "continued" // the model was asked to go on
	DidCompact    Deed = "compacted" // DSH was asked to, since the provider did not accept the history
	DidPause      Deed = "paused"
	DidResume     Deed = "resumed"      // the person let it go on, after a pause or a stop
	DidSkipWait   Deed = "skipped-wait" // the person
	DidCancel     Deed = "cancelled"    // the person ended work that was paused, or that waited for its next round
	DidUseSpare   Deed = "spare"        // the agent went over to recover.fallback
	DidMissSpare  Deed = "spare-failed" // it gave no answer
	DidLeaveSpare Deed = "back-from-spare"
)

// keptAtEachEnd is how many moments a history keeps of its start, and of its end.
const keptAtEachEnd = 20

// Note adds to the report's history. It makes a new one, so no copy of the report is changed.
func (r *Report) Note(moment Moment) {
	var h History
	if r.History != nil {
		h = *r.History
	}
	h.Moments = append(slices.Clone(h.Moments), moment)
	if len(h.Moments) > 2*keptAtEachEnd {
		h.Moments = slices.Delete(h.Moments, keptAtEachEnd, keptAtEachEnd+1)
		h.Omitted++
	}
	r.History = &h
}

// Has reports whether that was done, as far as the history goes.
func (h *History) Has(what Deed) bool {
	return h != nil && slices.ContainsFunc(h.Moments, func(m Moment) bool { return m.What == what })
}

func (h *History) clone() *History {
	if h == nil {
		return nil
	}
	return &History{Moments: slices.Clone(h.Moments), Omitted: h.Omitted}
}
