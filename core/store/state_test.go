package store

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core/report"
)

func TestTheReportsOfEachReleaseAreFoundByTheirState(t *testing.T) {
	for version := 1; version <= len(migrations); version++ {
		path := filepath.Join(t.TempDir(), "reports.db")
		require.NoError(t, os.WriteFile(path, content(t, fmt.Sprintf("testdata/reports-v%d.db", version)), 0o600))
		s := open(t, path)
		all, err := s.List(Filter{})
		require.NoError(t, err)
		require.NotEmpty(t, all)
		byState := map[report.State][]report.Report{}
		for _, r := range all {
			byState[r.State(false)] = append(byState[r.State(false)], r)
		}
		for state, want := range byState {
			got, err := s.List(Filter{State: state})
			require.NoError(t, err)
			assert.Equal(t, want, got, "%s in version %d", state, version)
		}
	}
}

func TestAStateIsLookedUpAndNeverSearchedFor(t *testing.T) {
	s := open(t, stored(t, manyLoops(3)...))
	plan := func(state report.State) string {
		var steps []string
		require.NoError(t, s.read(func(v *view) error {
			var step string
			clauses, args := Filter{State: state, Live: someLive}.onDisk(v)
			query := "EXPLAIN QUERY PLAN SELECT seq " + clauses + " ORDER BY started DESC, seq DESC"
			return v.each(query, args, []any{new(int), new(int), new(int), &step}, func() error {
				steps = append(steps, step)
				return nil
			})
		}))
		return strings.Join(steps, "\n")
	}
	assert.Contains(t, plan("stuck"), "INDEX by_state (<expr>=? AND started>? AND started<?)")
	assert.NotRegexp(t, "SCAN reports|FOR ORDER BY", plan("stuck"))
	assert.NotContains(t, plan("paused"), "SCAN reports")
}
