package awake

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core"
	"unstuck/core/agent"
	"unstuck/core/coretest"
	"unstuck/core/fleet"
	"unstuck/core/settings"
)

func TestOnlyRecoversWorkAndWaitsNeedTheMachine(t *testing.T) {
	with := func(mode settings.Mode, phase agent.Phase) core.Snapshot {
		return core.Snapshot{Settings: settings.Default(), Agents: []agent.Status{{Mode: settings.Pause, Phase: agent.Working}, {Mode: mode, Phase: phase}}}
	}
	for phase, want := range map[agent.Phase]bool{
		agent.Working: true, agent.Waiting: true, agent.Asking: false, agent.Paused: false, agent.Stopped: false, agent.Idle: false,
	} {
		assert.Equal(t, want, needed(with(settings.Recover, phase)), phase)
		assert.False(t, needed(with(settings.Observe, phase)), phase)
	}
	demo, off := with(settings.Recover, agent.Working), with(settings.Recover, agent.Working)
	demo.Demo, off.Settings.Recovery.KeepAwake = true, false
	assert.False(t, needed(demo))
	assert.False(t, needed(off))
}

func TestOneHoldLastsThroughShortGaps(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		engine := coretest.Engine(t, t.TempDir(), clockwork.NewRealClock())
		require.NoError(t, engine.Set(map[string]string{"mode": "recover"}))
		changes, unsubscribe := engine.Subscribe()
		defer unsubscribe()
		acts := make(chan string, 100)
		refusals := make(chan error, 1)
		go follower{engine, changes, clockwork.NewRealClock(), func(context.Context) (func(), error) {
			if len(refusals) > 0 {
				acts <- "refused"
				return nil, <-refusals
			}
			acts <- "hold"
			return func() { acts <- "release" }, nil
		}}.run(t.Context())
		after := func(d time.Duration) (seen []string) {
			time.Sleep(d)
			for synctest.Wait(); len(acts) > 0; {
				seen = append(seen, <-acts)
			}
			return seen
		}
		assert.Empty(t, after(time.Minute))

		worker := coretest.Connect(engine, fleet.HostInfo{}).Start(agent.Info{ID: "a"})
		assert.Equal(t, []string{"hold"}, after(betweenLooks))
		for range 5 {
			worker.Finish()
			assert.Empty(t, after(linger))
			worker.NewTurn(true)
			assert.Empty(t, after(time.Minute))
		}
		worker.Finish()
		assert.Equal(t, []string{"release"}, after(betweenLooks+linger))

		refusals <- errors.New("no logind")
		for _, want := range [][]string{{"refused"}, {"hold", "release"}} {
			worker.NewTurn(true)
			seen := after(time.Minute)
			worker.Finish()
			assert.Equal(t, want, append(seen, after(time.Minute)...))
		}
	})
}
