package memory

import (
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/assert"

	"unstuck/core/agent"
	"unstuck/core/coretest"
	"unstuck/core/fleet"
)

func TestMemoryIsReleasedOnceForEachRest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		clock := clockwork.NewRealClock() // in here, time passes only while all is blocked
		engine := coretest.Engine(t, t.TempDir(), clock)
		var released atomic.Int32
		go AtRest(t.Context(), engine, clock, func() { released.Add(1) })
		anHourLater := func() int32 {
			time.Sleep(time.Hour)
			return released.Load()
		}

		assert.EqualValues(t, 1, anHourLater())
		worker := coretest.Connect(engine, fleet.HostInfo{}).Start(agent.Info{ID: "s1"})
		assert.EqualValues(t, 1, anHourLater(), "not while an agent is at work")
		worker.Finish()
		assert.EqualValues(t, 2, anHourLater())
	})
}
