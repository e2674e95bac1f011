package core_test

import (
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core/agent"
	"unstuck/core/coretest"
	"unstuck/core/fleet"
	"unstuck/core/health"
	"unstuck/core/home"
	"unstuck/core/settings"
)

// withOldReport returns an engine that was started anew with these settings, on a report from 100 days ago.
func withOldReport(t *testing.T, keepDays string, beforeStart func(settingsPath string) error) fixture {
	dir, clock := t.TempDir(), newTestClock()
	first := fixture{T: t, clock: clock, engine: coretest.Engine(t, dir, clock)}
	first.set("keepDays", keepDays)
	coretest.Connect(first.engine, fleet.HostInfo{}).Start(agent.Info{ID: "s1"}).Repeat("edit", 3)
	require.NoError(t, first.engine.Reports().Close())
	require.NoError(t, beforeStart(home.At(dir).Settings()))
	clock.Advance(100 * 24 * time.Hour)
	return fixture{T: t, clock: clock, engine: coretest.Engine(t, dir, clock)}
}

func TestALostSettingsFileCostsNoHistory(t *testing.T) {
	f := withOldReport(t, "0", os.Remove)
	f.clock.Advance(2 * time.Hour)
	assert.Len(t, f.reports(), 1)
	snapshot := f.engine.Snapshot()
	require.ErrorIs(t, snapshot.Problem(health.SettingsProblem), settings.ErrLost)
	assert.Equal(t, "problem.settings-lost", snapshot.Problems[0].MessageID())

	f.set("mode", "pause")
	f.clock.Advance(2 * time.Hour)
	assert.Len(t, f.reports(), 1)
	assert.Empty(t, f.engine.Snapshot().Problems)
}

func TestInTheFirstHourOnlyLoweringTheDaysDeletes(t *testing.T) {
	for days, left := range map[string]int{"60": 1, "61": 1, "59": 0} {
		f := withOldReport(t, "60", func(string) error { return nil })
		f.set("keepDays", days)
		require.Empty(t, f.reports())
		f.set("keepDays", "0")
		assert.Len(t, f.reports(), left, days)
	}
}
