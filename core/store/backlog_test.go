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

// closeLocked closes the store while its database refuses these reports.
func closeLocked(t *testing.T, s *Store, reports ...report.Report) {
	defer lockDatabase(t, s.path)()
	for _, r := range reports {
		s.Put(r)
	}
	require.NoError(t, s.Close())
}

func TestTheSampleOfABacklogOfVersion1IsStored(t *testing.T) {
	path := stored(t, aLoop("deleted", noon))
	require.NoError(t, os.WriteFile(backlogPath(path), content(t, "testdata/backlog-v1.json"), 0o600))
	require.NoError(t, open(t, path).Close())
	assert.NoFileExists(t, backlogPath(path))

	s := open(t, path)
	assert.ElementsMatch(t, []string{"loop", "retry"}, ids(t, s))
	assert.Equal(t, report.GaveUp, get(t, s, "retry").Outcome)
	require.Equal(t, []string{"running"}, keys(s.RunsWithMemo()))
	assert.Equal(t, "memo", s.RunsWithMemo()[0].Memo)
}

func TestABacklogThatCannotBeReadIsToldOfAndNeverDeleted(t *testing.T) {
	for text, cause := range map[string]string{
		"":                                       "it is damaged",
		"{}":                                     "it is damaged",
		`{"version": 1, "reports": [{"id": "cut`: "it is damaged",
		`{"version": 1, "runs": [{}]}`:           "it is damaged",
		`{"version": 2, "reports": {"new": 1}}`:  "newer Unstuck",
	} {
		path := stored(t, aLoop("a", noon))
		require.NoError(t, os.WriteFile(backlogPath(path), []byte(text), 0o600))
		assert.ErrorContains(t, openReadOnly(t, path).Problem(), cause)
		s := open(t, path)
		assert.Equal(t, []string{"a"}, ids(t, s))
		assert.ErrorContains(t, s.Problem(), cause)
		require.NoError(t, s.Close())
		assert.Equal(t, text, string(content(t, backlogPath(path))))

		closeLocked(t, open(t, path), aLoop("b", noon))
		assert.Equal(t, text, string(content(t, backlogPath(path)+".damaged-"+noon.Format("20060102-150405"))), "it made room")
		s = open(t, path)
		assert.ElementsMatch(t, []string{"a", "b"}, ids(t, s))
		assert.NoError(t, s.Problem())
	}
}

func TestTheNoticeOfAnUnreadableBacklogEndsWithItsFile(t *testing.T) {
	path := stored(t)
	require.NoError(t, os.WriteFile(backlogPath(path), nil, 0o600))
	s := open(t, path)
	require.Error(t, s.Problem())
	require.NoError(t, os.Remove(backlogPath(path)))
	s.Flush()
	assert.NoError(t, s.Problem())
}

func TestWhatIsPrunedDoesNotLiveOnInTheBacklog(t *testing.T) {
	path := stored(t)
	s := open(t, path)
	release := lockDatabase(t, path)
	s.Put(aLoop("old", noon.Add(-3*day)))
	s.Put(aLoop("new", noon))
	putRuns(s, aRun("old", noon.Add(-3*day), report.RunFailed), aRun("running", noon.Add(-3*day), report.RunRunning))
	keep(s, 2)
	require.NoError(t, s.Close())
	release()

	s = open(t, path) // which keeps all
	assert.Equal(t, []string{"new"}, ids(t, s))
	assert.Equal(t, []string{"running"}, keys(listRuns(t, s, RunFilter{})))
}

func TestABacklogGoesWithADatabaseThatWasDeleted(t *testing.T) {
	path := stored(t)
	closeLocked(t, open(t, path), aLoop("a", noon))
	for _, suffix := range []string{"", "-wal", "-shm"} {
		require.NoError(t, os.RemoveAll(path+suffix))
	}
	assert.Empty(t, ids(t, openReadOnly(t, path)))
	assert.Empty(t, ids(t, open(t, path)))
	assert.NoFileExists(t, backlogPath(path))
}
