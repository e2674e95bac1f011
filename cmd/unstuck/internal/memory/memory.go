// Package memory gives back what an app at rest does not need.
package memory

import (
	"context"
	"runtime/debug"
	"slices"
	"time"

	"github.com/jonboulle/clockwork"

	"unstuck/core"
	"unstuck/core/agent"
)

// restTime is how long nothing must have changed. It is longer than the engine takes to show a run's last tokens.
const restTime = 3 * time.Second

// Release frees the garbage, which an idle process would not collect for minutes.
func Release() { debug.FreeOSMemory() }

// AtRest calls release each time that the engine comes to rest with no agent at work, until ctx is done. It runs no
// timer in between.
func AtRest(ctx context.Context, engine *core.Engine, clock clockwork.Clock, release func()) {
	changes, unsubscribe := engine.Subscribe()
	defer unsubscribe()
	quiet := clock.NewTimer(restTime)
	defer quiet.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-changes:
			quiet.Reset(restTime)
		case <-quiet.Chan():
			if !slices.ContainsFunc(engine.Snapshot().Agents, func(a agent.Status) bool { return a.Running }) {
				release()
			}
		}
	}
}
