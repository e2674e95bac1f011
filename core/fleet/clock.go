package fleet

import (
	"slices"
	"time"

	"unstuck/core/agent"
)

// TimeUp says that the time of the latest agent.SetTimer has come. The fleet has one timer for all.
type TimeUp struct{}

func (TimeUp) apply(f *Fleet) {
	f.timer, f.timersChanged = time.Time{}, true
	for _, m := range f.members() {
		if f.isDue(m.timer) {
			m.timer = time.Time{}
			f.tell(m, agent.TimeUp{})
		}
	}
	for _, h := range f.hosts {
		if f.isDue(h.pulse.checkAt) {
			f.checkPulse(h)
		}
	}
	for _, lost := range slices.Clone(f.awaited) {
		if f.isDue(lost.until) {
			f.stopAwaiting(lost)
		}
	}
}

func (f *Fleet) isDue(at time.Time) bool { return !at.IsZero() && !f.now.Before(at) }

func (f *Fleet) resetTimer() {
	if !f.timersChanged {
		return
	}
	f.timersChanged = false
	var next time.Time
	consider := func(at time.Time) {
		if !at.IsZero() && (next.IsZero() || at.Before(next)) {
			next = at
		}
	}
	for _, h := range f.hosts {
		consider(h.pulse.checkAt)
		for _, m := range h.agents {
			consider(m.timer)
		}
	}
	for _, lost := range f.awaited {
		consider(lost.until)
	}
	if !next.Equal(f.timer) {
		f.timer = next
		f.effects = append(f.effects, agent.SetTimer{At: next})
	}
}
