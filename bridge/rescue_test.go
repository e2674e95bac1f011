package bridge

import (
	"bytes"
	"os"
	"slices"
	"testing"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core/coretest"
	"unstuck/core/fleet"
	"unstuck/core/home"
	"unstuck/core/report"
)

func TestAListingThatMeetsDamageGoesOnAndTheNoticeCanBeDismissed(t *testing.T) {
	const stored, pageBytes = 600, 4096
	dir, clock := t.TempDir(), clockwork.NewRealClock()
	earlier := app{engine: coretest.Engine(t, dir, clock)}
	earlier.storeReports(stored)
	require.NoError(t, earlier.engine.Reports().Close())
	file, err := os.ReadFile(home.At(dir).Reports())
	require.NoError(t, err)
	page := file[bytes.LastIndex(file, []byte(`"id":"report-200"`))/pageBytes*pageBytes:][:pageBytes]
	lost := bytes.Count(page, []byte(`"id":"report-`))
	clear(page)
	require.NoError(t, os.WriteFile(home.At(dir).Reports(), file, 0o600))

	s := &Server{Engine: coretest.Engine(t, dir, clock)}
	require.Empty(t, s.Engine.Snapshot().Problems)
	var ids []string
	require.NoError(t, s.perform(t.Context(), nil, "reports", nil, func(item any) error {
		ids = append(ids, item.(report.Report).ID)
		return nil
	}))
	assert.Len(t, ids, stored-lost)
	assert.Len(t, slices.Compact(slices.Sorted(slices.Values(ids))), len(ids))

	assert.ErrorIs(t, s.perform(t.Context(), nil, "dismiss", nil, nil), fleet.ErrNotStopped)
	s.Engine.Reports().Flush()
	require.True(t, s.Engine.Snapshot().Problems[0].CanBeDismissed())
	require.NoError(t, s.perform(t.Context(), nil, "dismiss", map[string]string{"id": "storage"}, nil))
	assert.Empty(t, s.Engine.Snapshot().Problems)
}
