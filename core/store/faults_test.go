package store

import (
	"bufio"
	"context"
	"database/sql"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core/report"
)

func content(t testing.TB, path string) []byte {
	t.Helper()
	raw, err := os.ReadFile(path)
	require.NoError(t, err)
	return raw
}

func execute(t *testing.T, path, statement string) {
	db, err := sql.Open("sqlite", dsn(path, ""))
	require.NoError(t, err)
	defer db.Close()
	_, err = db.Exec(statement)
	require.NoError(t, err)
}

func TestADamagedDatabaseIsSetAsideWithItsLog(t *testing.T) {
	whole := content(t, stored(t, manyLoops(100)...))
	path := stored(t)
	for n, damaged := range [][]byte{[]byte("this is not a database"), whole[:len(whole)/2], {}} {
		require.NoError(t, os.WriteFile(path, damaged, 0o600))
		require.NoError(t, os.WriteFile(path+"-wal", []byte("its log"), 0o600))
		_, err := OpenReadOnly(path)
		assert.True(t, IsDamage(err), err)

		s := open(t, path)
		aside := path + ".damaged-20260310-120000" + []string{"", "-2", "-3"}[n]
		assert.ErrorIs(t, s.Problem(), ErrSetAside)
		assert.ErrorContains(t, s.Problem(), aside)
		assert.NotErrorIs(t, s.Problem(), ErrNotSaved)
		assert.Equal(t, damaged, content(t, aside))
		assert.Equal(t, "its log", string(content(t, aside+"-wal")))

		s.Put(aLoop("new", noon))
		require.NoError(t, s.Close())
		reader := openReadOnly(t, path)
		assert.Equal(t, []string{"new"}, ids(t, reader))
		require.NoError(t, reader.Close())
	}
}

func TestANewerDatabaseIsLeftUntouched(t *testing.T) {
	path := stored(t, aRetry("theirs", noon, report.Retrying))
	execute(t, path, "PRAGMA user_version = 7")
	before := content(t, path)
	_, err := OpenReadOnly(path)
	assert.ErrorContains(t, err, "version 7, from a newer Unstuck")

	s := open(t, path)
	assert.ErrorContains(t, s.Problem(), "version 7, from a newer Unstuck")
	s.Put(aLoop("ours", noon))
	s.Flush()
	assert.Equal(t, []string{"ours"}, ids(t, s))
	assert.NoError(t, s.Close())
	assert.Equal(t, before, content(t, path))
	files, err := os.ReadDir(filepath.Dir(path))
	require.NoError(t, err)
	assert.Len(t, files, 2, "the database, and our backlog")
}

func TestWhenFullMemoryIsBoundedAndSavedLater(t *testing.T) {
	path := stored(t, aLoop("old", noon.Add(-day)))
	s := open(t, path)
	limitPages := func(n int) {
		_, err := s.disk.write.Exec(fmt.Sprint("PRAGMA max_page_count = ", n))
		require.NoError(t, err)
	}
	var heard []report.Report
	s.OnChange(func(saved []report.Report) { heard = append(heard, saved...) })

	limitPages(1)
	reports := manyLoops(maxUnsaved + 100)
	for _, r := range reports {
		s.Put(r)
	}
	s.Flush()
	assert.Equal(t, reports, heard)
	assert.ErrorIs(t, s.Problem(), ErrNotSaved)
	assert.ErrorContains(t, s.Problem(), "disk is full")
	assert.ErrorContains(t, s.Problem(), "only the latest 2000")
	assert.Len(t, s.overlay().reports, maxUnsaved)
	shown := ids(t, s)
	assert.Equal(t, []string{"loop-2099", "old"}, []string{shown[0], shown[len(shown)-1]})

	limitPages(1 << 20)
	s.Flush()
	assert.NoError(t, s.Problem())
	require.NoError(t, s.Close())
	assert.Equal(t, shown, ids(t, open(t, path)))
}

func TestALockedDatabaseIsSavedSoonAfterItsRelease(t *testing.T) {
	path := stored(t, aRetry("earlier", noon, report.Retrying))
	other, err := sql.Open("sqlite", dsn(path, "_txlock=exclusive"))
	require.NoError(t, err)
	defer other.Close()
	patient, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	var s *Store
	for _, id := range []string{"locked at the start", "locked later"} {
		lock, err := other.Begin()
		require.NoError(t, err)
		if s == nil {
			s = open(t, path)
			_, known := s.Recall("earlier")
			assert.True(t, known)
		}
		s.Put(aLoop(id, noon))
		s.Flush()
		assert.ErrorIs(t, s.Problem(), ErrNotSaved)
		assert.ErrorContains(t, s.Problem(), "another program has locked it")
		assert.Contains(t, ids(t, s), id)

		cleared := make(chan struct{})
		once := sync.OnceFunc(func() { close(cleared) })
		s.OnChange(func([]report.Report) {
			if s.Problem() == nil {
				once()
			}
		})
		require.NoError(t, lock.Rollback())
		clock := s.clock.(*clockwork.FakeClock)
		require.NoError(t, clock.BlockUntilContext(patient, 1))
		clock.Advance(time.Second)
		await(t, cleared)
		assert.NoError(t, other.QueryRow("SELECT 1 FROM reports WHERE id = ?", id).Scan(new(int)))
	}
}

func await(t *testing.T, done <-chan struct{}) {
	t.Helper()
	select {
	case <-done:
	case <-time.After(30 * time.Second):
		t.Fatal("it never happened")
	}
}

func TestWhatComesTooFastIsBoundedAndItsLossIsShownForADay(t *testing.T) {
	s := open(t, tempPath(t))
	release := holdWriter(t, s)
	for _, r := range manyLoops(maxQueued + 3) {
		s.Put(r)
		s.Amend("holding", func(r *report.Report) { r.Count++ })
	}
	s.Put(aRetry("loop-0", noon, report.GaveUp)) // a new version needs no room
	release()
	s.Flush()

	count, err := s.Count(Filter{})
	require.NoError(t, err)
	assert.Equal(t, maxQueued+1, count)
	assert.Equal(t, report.KindRetry, get(t, s, "loop-0").Kind)
	assert.Equal(t, 3+maxQueued, get(t, s, "holding").Count)
	clock := s.clock.(*clockwork.FakeClock)
	clock.Advance(day - time.Second)
	s.Flush()
	assert.ErrorIs(t, s.Problem(), ErrLost)
	assert.ErrorContains(t, s.Problem(), "10000 can wait, and 6 reports or changes")
	clock.Advance(time.Second)
	s.Flush()
	assert.NoError(t, s.Problem())
}

func TestAReportThatCannotBeStoredHoldsUpNoOther(t *testing.T) {
	path := stored(t, aLoop("absurd", noon.AddDate(9000, 0, 0)), aLoop("a", noon))
	assert.Equal(t, []string{"a"}, ids(t, open(t, path)))
}

const victimVariable = "UNSTUCK_TEST_VICTIM"

// writeUntilKilled prints each report that it is told may be shown.
func writeUntilKilled(t *testing.T, path string) {
	s := open(t, path)
	require.NoError(t, s.Problem())
	next := make(chan struct{}, 1)
	s.OnChange(func(saved []report.Report) {
		for _, r := range saved {
			fmt.Println(r.ID, r.Step)
		}
		select {
		case next <- struct{}{}:
		default:
		}
	})
	for waiting := aRetry(report.NewID(), noon, report.Retrying); ; <-next {
		waiting.Step++
		s.Put(waiting.Clone())
		s.Put(aLoop(report.NewID(), noon))
	}
}

func TestAReportThatWasShownSurvivesAHundredKills(t *testing.T) {
	if path := os.Getenv(victimVariable); path != "" {
		writeUntilKilled(t, path)
	}
	path, shown := tempPath(t), map[string]int{}
	for round := range 100 {
		victim := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		victim.Env = append(os.Environ(), victimVariable+"="+path)
		out, err := victim.StdoutPipe()
		require.NoError(t, err)
		require.NoError(t, victim.Start())
		lines := bufio.NewReader(out)
		for n := 0; ; n++ {
			if n == 2+round%23 {
				require.NoError(t, victim.Process.Kill())
			}
			line, err := lines.ReadString('\n')
			if err != nil {
				require.ErrorIs(t, err, io.EOF)
				break
			}
			var id string
			var step int
			_, err = fmt.Sscan(line, &id, &step)
			require.NoError(t, err, line)
			shown[id] = step
		}
		require.Error(t, victim.Wait())
	}

	require.GreaterOrEqual(t, len(shown), 200)
	for _, openStore := range []func(testing.TB, string) *Store{openReadOnly, open} {
		s := openStore(t, path)
		kept := map[string]int{}
		for r, err := range s.All(Filter{}) {
			require.NoError(t, err)
			require.NotEqual(t, report.Retrying, retryOf(r).Outcome)
			kept[r.ID] = r.Step
		}
		for id, step := range shown {
			require.GreaterOrEqual(t, kept[id], step, id)
		}
		var verdict string
		require.NoError(t, s.disk.read.QueryRow("PRAGMA integrity_check").Scan(&verdict))
		assert.Equal(t, "ok", verdict)
		require.NoError(t, s.Close())
	}
}
