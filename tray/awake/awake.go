// Package awake keeps the machine from idle sleep while Recover has work under way. Each system ends the hold by
// itself when this process dies.
package awake

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"github.com/jonboulle/clockwork"

	"unstuck/core"
	"unstuck/core/agent"
	"unstuck/core/settings"
)

const (
	// betweenLooks spares a busy engine a snapshot for each change.
	betweenLooks = time.Second
	// linger bridges the moment between two rounds of a goal, in which an overdue machine would fall asleep.
	linger = 3 * time.Second
)

// Start holds off sleep whenever the engine needs that, until stop is called. The demo never needs it.
func Start(engine *core.Engine, clock clockwork.Clock) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan struct{})
	changes, unsubscribe := engine.Subscribe()
	f := follower{engine, changes, clock, hold}
	go func() {
		defer close(done)
		defer unsubscribe()
		f.run(ctx)
	}()
	return func() {
		cancel()
		<-done
	}
}

func needed(s core.Snapshot) bool {
	return s.Settings.Recovery.KeepAwake && !s.Demo && slices.ContainsFunc(s.Agents, func(a agent.Status) bool {
		return a.Mode == settings.Recover && (a.Phase == agent.Working || a.Phase == agent.Waiting)
	})
}

type follower struct {
	engine  *core.Engine
	changes <-chan struct{}
	clock   clockwork.Clock
	hold    func(context.Context) (release func(), err error) // release is called on the same goroutine
}

func (f follower) run(ctx context.Context) {
	for f.awaitNeed(ctx, true) {
		release, err := f.hold(ctx)
		if err != nil { // as on a server, which has nobody to ask and does not sleep
			slog.Info("cannot keep this machine awake", "error", err)
			release = func() {}
		}
		for f.awaitNeed(ctx, false) && f.needReturns(ctx) {
			continue
		}
		release()
	}
}

// awaitNeed waits until the need is as wanted, and reports false if ctx ends first. It runs no timer while nothing changes.
func (f follower) awaitNeed(ctx context.Context, wanted bool) bool {
	for ctx.Err() == nil && needed(f.engine.Snapshot()) != wanted {
		select {
		case <-ctx.Done():
		case <-f.changes:
			f.rest(ctx)
		}
	}
	return ctx.Err() == nil
}

func (f follower) needReturns(ctx context.Context) bool {
	for range linger / betweenLooks {
		if f.rest(ctx); needed(f.engine.Snapshot()) {
			return true
		}
	}
	return false
}

func (f follower) rest(ctx context.Context) {
	select {
	case <-ctx.Done():
	case <-f.clock.After(betweenLooks):
	}
}
