package core_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"unstuck/core/report"
)

func TestAStreamOfRunsRedrawsTheViewsOnceInAWhile(t *testing.T) {
	f := newFixture(t, nil)
	f.engine.Reports().Flush()
	changed, unsubscribe := f.engine.Subscribe()
	defer unsubscribe()
	for len(changed) > 0 {
		<-changed
	}
	before := f.engine.Snapshot()
	for turn := range 20 {
		f.engine.Reports().PutRun(report.Run{ID: "a", StartedAt: f.clock.Now(), Outcome: report.RunRunning, LastTurn: turn})
		f.engine.Reports().Flush()
	}
	assert.Empty(t, changed)
	assert.Greater(t, f.engine.Snapshot().RunsRevision, before.RunsRevision)
	assert.Equal(t, before.ReportsRevision, f.engine.Snapshot().ReportsRevision)
	f.clock.Advance(2 * time.Second)
	assert.NotEmpty(t, changed)
}
