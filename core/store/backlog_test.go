package store

import (
	"database/sql"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core/report"
)

func lockDatabase(t *testing.T, path string) (release func()) {
	other, err := sql.Open("sqlite", dsn(path, "_txlock=exclusive"))
	require.NoError(t, err)
	t.Cleanup(func() { other.Close() })
	lock, err := other.Begin()
	require.NoError(t, err)
	return func() { require.NoError(t, lock.Rollback()) }
}

func TestWhatALockedDatabaseRefusesAtTheCloseIsStoredAfterTheNextStart(t *testing.T) {
	path := stored(t, aLoop("deleted", noon))
	s := open(t, path)
	ended, running := aRun("ended", noon, report.RunRunning), aRun("running", noon, report.RunRunning)
	ended.Memo, running.Memo = "stale", "fresh"
	s.Put(aRetry("gave up", noon, report.Retrying))
	putRuns(s, ended)

	release := lockDatabase(t, path)
	s.Put(aRetry("gave up", noon, report.GaveUp))
	s.Put(aRetry("waiting", noon, report.Retrying))
	putRuns(s, aRun("ended", noon, report.RunFailed), running)
	require.NoError(t, s.Delete("deleted"))
	require.NoError(t, s.Close())

	holdsAll := func(s *Store) {
		t.Helper()
		assert.ElementsMatch(t, []string{"gave up", "waiting"}, ids(t, s))
		assert.Equal(t, report.GaveUp, get(t, s, "gave up").Outcome)
		assert.Equal(t, report.Interrupted, get(t, s, "waiting").Outcome)
		assert.Len(t, listRuns(t, s, RunFilter{}), 2)
	}
	restart := func() {
		t.Helper()
		s := open(t, path)
		holdsAll(s)
		require.Equal(t, []string{"running"}, keys(s.RunsWithMemo()))
		assert.Equal(t, "fresh", s.RunsWithMemo()[0].Memo)
		_, waits := s.Recall("waiting")
		_, gaveUpWaits := s.Recall("gave up")
		assert.Equal(t, []bool{true, false}, []bool{waits, gaveUpWaits})
		require.NoError(t, s.Close())
	}
	holdsAll(openReadOnly(t, path))
	restart() // still locked
	release()
	restart()
	assert.NoFileExists(t, backlogPath(path))
	restart()
}

func TestCloseSaysWhatIsLost(t *testing.T) {
	path := stored(t)
	s := open(t, path)
	defer lockDatabase(t, path)()
	require.NoError(t, os.MkdirAll(backlogPath(path)+"/in the way", 0o700))
	for _, r := range manyLoops(maxUnsaved + 3) {
		s.Put(r)
	}
	err := s.Close()
	assert.ErrorIs(t, err, ErrNotSaved)
	assert.ErrorContains(t, err, "3 older reports or runs are lost")
	assert.ErrorContains(t, err, "is lost (reports: 2000, runs: 0)")
}

func TestAFaultyBacklogKeepsNothingShut(t *testing.T) {
	for _, text := range []string{"", `{"reports": [{"id": "cut`, `{"reports": [{"id": "half", "kind": "retry"}], "runs": [{}]}`} {
		path := stored(t, aLoop("a", noon))
		require.NoError(t, os.WriteFile(backlogPath(path), []byte(text), 0o600))
		s := open(t, path)
		assert.Equal(t, []string{"a"}, ids(t, s))
		assert.NoError(t, s.Problem())
	}
}
