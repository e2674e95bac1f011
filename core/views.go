package core

import (
	"maps"
	"slices"
	"time"

	"unstuck/core/health"
	"unstuck/core/words"
)

// Snapshot returns the state of everything at this moment.
func (e *Engine) Snapshot() Snapshot {
	e.mu.Lock()
	defer e.mu.Unlock()
	f, now := e.fleet, e.now()
	s := Snapshot{
		Version: e.opts.Version, Mode: f.Settings().Mode, URL: e.url, Demo: e.opts.Demo, Settings: f.Settings(),
		Hosts: f.Hosts(), Models: f.Models(), Agents: f.Agents(now), Paused: f.Paused(now), Retries: f.Retries(now),
		Stopped: f.Stopped(now), Asking: f.Asking(now), Ended: f.Ended(), Finished: f.Finished(), Problems: []health.Problem{},
		Recent: slices.Clone(e.recent), ReportsRevision: e.revision, RunsRevision: e.runsRevision, HasNotifier: e.notifier,
	}
	for _, kind := range slices.Sorted(maps.Keys(e.problems)) {
		s.Problems = append(s.Problems, e.problems[kind])
	}
	if cause := f.Frozen(); cause != nil {
		s.Problems = append(s.Problems, health.NewProblem(health.FrozenProblem, cause))
	}
	if f.RecoverIsHindered() {
		s.Problems = append(s.Problems, health.NewProblem(health.RecoverProblem, words.Error("error.recover.log-format")))
	}
	if models := f.Uncounted(now); len(models) > 0 {
		s.Problems = append(s.Problems, health.NewProblem(health.PriceProblem, noPriceFor(models)))
	}
	return s
}

// Subscribe returns a channel that holds a value whenever the snapshot may have changed since it was last
// received from. Changes merge, so a slow subscriber delays nobody.
func (e *Engine) Subscribe() (changed <-chan struct{}, cancel func()) {
	ch := make(chan struct{}, 1)
	e.mu.Lock()
	defer e.mu.Unlock()
	e.subscribers[ch] = struct{}{}
	return ch, func() {
		e.mu.Lock()
		defer e.mu.Unlock()
		delete(e.subscribers, ch)
	}
}

// Refresh makes the views look again, after a change outside the engine such as launch at login.
func (e *Engine) Refresh() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.signalLocked()
}

func (e *Engine) signalLocked() {
	for ch := range e.subscribers {
		select {
		case ch <- struct{}{}:
		default:
		}
	}
}

// tokensShownEvery keeps an ordinary step from redrawing every view just for its tokens.
const tokensShownEvery = 2 * time.Second

func (e *Engine) signalTokensLocked() {
	if e.tokensDue || len(e.subscribers) == 0 {
		return
	}
	e.tokensDue = true
	e.opts.Clock.AfterFunc(tokensShownEvery, func() {
		e.mu.Lock()
		defer e.mu.Unlock()
		e.tokensDue = false
		e.signalLocked()
	})
}

// SetURL records where the page is. The address carries no token.
func (e *Engine) SetURL(url string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.url = url
	e.signalLocked()
}
