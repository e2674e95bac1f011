package web

import (
	"slices"
	"time"

	"unstuck/core/settings"
)

// preset is a ladder and a number of retries that go well together.
type preset struct {
	name    string
	ladder  []time.Duration
	retries int
}

func presets() []preset {
	const s, m = time.Second, time.Minute
	standard := settings.Default().Retry
	return []preset{
		{"quick", []time.Duration{1 * s, 2 * s, 5 * s}, 3},
		{"standard", standard.Ladder, standard.MaxRetries},
		{"patient", []time.Duration{5 * s, 15 * s, 40 * s, 1 * m}, 7},
		{"outage", []time.Duration{5 * s, 15 * s, 40 * s, 1 * m, 2 * m, 3 * m}, 17},
	}
}

func (p preset) retry() settings.Retry {
	return settings.Retry{Ladder: p.ladder, MaxRetries: p.retries}
}

func (p preset) inForce(r settings.Retry) bool {
	return r.MaxRetries == p.retries && slices.Equal(r.Ladder, p.ladder)
}

// rung is a wait, and how many times in a row it comes.
type rung struct {
	wait  time.Duration
	times int
}

func rungs(r settings.Retry) (list []rung) {
	for n := 1; n <= r.MaxRetries; n++ {
		if len(list) == 0 || list[len(list)-1].wait != r.Rung(n) {
			list = append(list, rung{wait: r.Rung(n)})
		}
		list[len(list)-1].times++
	}
	return list
}

func totalWait(r settings.Retry) (total time.Duration) {
	for n := 1; n <= r.MaxRetries; n++ {
		total += r.Rung(n)
	}
	return total
}

// afterTheLadder says what follows the last of one or more retries.
func (v view) afterTheLadder(s settings.Settings) (text string) {
	if recoversSomewhere(s) && s.Recovery.Fallback != "" {
		text += v.T("page.preview.then-spare")
	}
	if recoversSomewhere(s) && s.Recovery.Patience > totalWait(s.Retry) { // patience runs from the first failure
		text += v.T("page.preview.then-recover", "Patience", v.span(s.Recovery.Patience))
	}
	switch {
	case text == "":
		return v.T("page.preview.then-error")
	case slices.ContainsFunc(modesInUse(s), func(mode settings.Mode) bool { return mode != settings.Recover }):
		return text + v.T("page.preview.else-error")
	}
	return text
}
