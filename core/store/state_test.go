package store

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core/report"
)

func TestTheReportsOfEachReleaseAreFoundByTheirState(t *testing.T) {
	for version := 1; version <= len(migrations); version++ {
		s := open(t, sample(t, fmt.Sprintf("reports-v%d.db", version)))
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

func TestTheDatabaseOfEachReleaseGetsTheSchemaOfANewOne(t *testing.T) {
	schemaOf := func(path string) (schema string) {
		const query = "SELECT group_concat(sql, char(10) ORDER BY name) FROM sqlite_schema"
		require.NoError(t, open(t, path).disk.read.QueryRow(query).Scan(&schema))
		return schema
	}
	for version := 1; version <= len(migrations); version++ {
		assert.Equal(t, schemaOf(tempPath(t)), schemaOf(sample(t, fmt.Sprintf("reports-v%d.db", version))), version)
	}
}

func TestAStateIsFoundWhereItsIndexCannotBeAdded(t *testing.T) {
	path := stored(t, aRetry("a", noon, report.GaveUp), aRetry("b", noon, report.Recovered))
	s := open(t, path)
	_, err := s.disk.write.Exec("DROP INDEX by_state")
	require.NoError(t, errors.Join(err, s.Close()))
	defer lockDatabase(t, path)()
	for _, s := range []*Store{open(t, path), openReadOnly(t, path)} {
		found, err := s.List(Filter{State: "gave-up"})
		require.NoError(t, err)
		assert.Equal(t, []string{"a"}, keys(found))
	}
}
