package store

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"unstuck/core/loop"
	"unstuck/core/report"
)

func TestMain(m *testing.M) {
	if flag.Set("rapid.seed", "1") != nil || flag.Set("rapid.nofailfile", "true") != nil {
		os.Exit(2)
	}
	goleak.VerifyTestMain(m)
}

const day = 24 * time.Hour

var noon = time.Date(2026, 3, 10, 12, 0, 0, 0, time.UTC)

func aLoop(id string, at time.Time) report.Report {
	return report.Report{
		SchemaVersion: report.SchemaVersion, ID: id, Kind: report.KindLoop, SessionID: "session-1", Turn: 2, Step: 3,
		StartedAt: at, UpdatedAt: at, Project: "/work/项目",
		Loop: &report.Loop{Rule: loop.Streak, Action: report.Paused, ToolName: "bash", Count: 3, CallIDs: []string{"a", "b", "c"}, EventSeqs: []int{4, 8, 12}},
	}
}

func aRetry(id string, at time.Time, outcome report.Outcome) report.Report {
	return report.Report{
		SchemaVersion: report.SchemaVersion, ID: id, Kind: report.KindRetry, SessionID: "session-2", Turn: 1, Step: 1, StartedAt: at, UpdatedAt: at,
		Retry: &report.Retry{Provider: "deepseek", Outcome: outcome, Tries: []report.Try{
			{At: at, Code: "TIMEOUT", WaitMs: 2000}, {At: at, Code: "SERVER", Status: 503, WaitMs: 5000},
		}},
	}
}

// ofOtherKinds returns a budget, a cutoff and a report of a kind that no version has yet.
func ofOtherKinds(id string, at time.Time) []report.Report {
	budget := report.Report{SchemaVersion: report.SchemaVersion, ID: id, Kind: report.KindBudget, StartedAt: at, UpdatedAt: at}
	cutoff, unknown := budget, budget
	budget.Budget, budget.Ending = &report.Budget{Limit: 100, Spent: 120, Action: report.Paused, PausedAt: at}, report.Stuck
	cutoff.Kind, cutoff.Cutoff, cutoff.Recovery = report.KindCutoff, &report.Cutoff{Cause: report.OutputLimit}, &report.Recovery{
		Redirects: 1, FoldedCalls: 2, DroppedResponses: 3, Continuations: 4, PacedRounds: 5, Reconnects: 6, ExtraTries: 7,
	}
	unknown.Kind = "later"
	return []report.Report{budget, cutoff, unknown}
}

// ofEveryKind is what the sample of version 2 holds, oldest first.
func ofEveryKind() []report.Report {
	looped, outage := aLoop("", noon), aRetry("", noon, report.Recovered)
	looped.Action, looped.Ending, looped.Tokens = report.Redirected, report.ChangedCourse, &report.Tokens{Input: 10, Output: 2, CacheRead: 50, Total: 12}
	outage.OmittedTries, outage.Ending = 40, report.GotPast
	all := append([]report.Report{looped, outage}, ofOtherKinds("", noon)...)
	for i := range all {
		all[i].ID = string(all[i].Kind)
	}
	return all
}

func tempPath(t testing.TB) string {
	name := "数据 #1 100%41&mode=ro"
	if runtime.GOOS != "windows" {
		name += "?"
	}
	return filepath.Join(t.TempDir(), name, "reports.db")
}

func open(t testing.TB, path string) *Store {
	s, err := Open(path, clockwork.NewFakeClockAt(noon))
	require.NoError(t, err)
	t.Cleanup(func() { s.Close() })
	return s
}

// stored returns the path of a closed database that holds the reports.
func stored(t testing.TB, reports ...report.Report) string {
	path := tempPath(t)
	s := open(t, path)
	for some := range slices.Chunk(reports, maxQueued) {
		for _, r := range some {
			s.Put(r)
		}
		s.Flush()
	}
	require.NoError(t, s.Close())
	return path
}

// sample returns the path of a copy of a database in testdata.
func sample(t testing.TB, name string) string {
	path := filepath.Join(t.TempDir(), "reports.db")
	require.NoError(t, os.WriteFile(path, content(t, filepath.Join("testdata", name)), 0o600))
	return path
}

// holdWriter stops the writer in its next announcement, and returns once it is there.
func holdWriter(t *testing.T, s *Store) (release func()) {
	held, released := make(chan struct{}), make(chan struct{})
	hold := sync.OnceFunc(func() { close(held); <-released })
	s.OnChange(func([]report.Report) { hold() })
	s.Put(aLoop("holding", noon))
	<-held
	release = sync.OnceFunc(func() { close(released) })
	t.Cleanup(release)
	return release
}

func get(t *testing.T, s *Store, id string) report.Report {
	t.Helper()
	r, err := s.Get(id)
	require.NoError(t, err)
	return r
}

func manyLoops(n int) (reports []report.Report) {
	for i := range n {
		reports = append(reports, aLoop(fmt.Sprint("loop-", i), noon.Add(time.Duration(i/7-n)*time.Second)))
	}
	return reports
}

func ids(t testing.TB, s *Store) (list []string) {
	t.Helper()
	for r, err := range s.All(Filter{}) {
		require.NoError(t, err)
		list = append(list, r.ID)
	}
	return list
}

func openReadOnly(t testing.TB, path string) *Store {
	s, err := OpenReadOnly(path)
	require.NoError(t, err)
	t.Cleanup(func() { s.Close() })
	return s
}

func TestReportsSurviveARestartAndOpenRetriesAreClosed(t *testing.T) {
	later := aLoop("a", noon)
	later.Count = 9
	path := stored(t, aLoop("a", noon), aRetry("b", noon.Add(time.Second), report.Retrying), later)
	want := []report.Report{aRetry("b", noon.Add(time.Second), report.Interrupted), later}

	reader := openReadOnly(t, path)
	list, err := reader.List(Filter{})
	require.NoError(t, err)
	assert.Equal(t, want, list)
	assert.ErrorIs(t, reader.Delete("a"), errReadOnly)
	require.NoError(t, reader.Close())
	assert.NoFileExists(t, path+"-wal")

	s := open(t, path)
	list, err = s.List(Filter{})
	require.NoError(t, err)
	assert.Equal(t, want, list)
	assert.True(t, s.overlay().isEmpty(), "the change is on disk")
	assert.NoError(t, s.Problem())
}

func TestTheSampleOfVersion1IsRead(t *testing.T) {
	path := sample(t, "reports-v1.db")
	for _, openStore := range []func(testing.TB, string) *Store{openReadOnly, open} {
		s := openStore(t, path)
		list, err := s.List(Filter{})
		require.NoError(t, err)
		assert.Equal(t, []report.Report{aRetry("open", noon, report.Interrupted), aRetry("healed", noon, report.Recovered), aLoop("loop", noon)}, list)
		require.NoError(t, s.Close())
	}
	stats, err := open(t, path).Stats(Filter{})
	require.NoError(t, err)
	assert.Equal(t, Stats{
		Days:      []DayStats{{Day: noon.Truncate(day), Loops: 1, Retries: 2}},
		Tools:     []ToolStats{{Tool: "bash", Loops: 1}},
		Providers: []ProviderStats{{Provider: "deepseek", Recovered: 1, Finished: 2}},
	}, stats)
}

func TestTheSampleOfVersion2IsRead(t *testing.T) {
	list, err := open(t, sample(t, "reports-v2.db")).List(Filter{})
	require.NoError(t, err)
	slices.Reverse(list)
	assert.Equal(t, ofEveryKind(), list)
}

func TestReadingAMissingDatabaseCreatesNothing(t *testing.T) {
	path := tempPath(t)
	s := openReadOnly(t, path)
	assert.Empty(t, ids(t, s))
	_, err := s.Get("a")
	assert.ErrorIs(t, err, ErrNotFound)
	assert.NoDirExists(t, filepath.Dir(path))
}

func TestAWindowsPathBecomesAURI(t *testing.T) {
	assert.Contains(t, dsn("C:/Users/李 #1/reports.db", ""), "file:///C:/Users/%E6%9D%8E%20%231/reports.db?")
	assert.Contains(t, dsn("//server/share/reports.db", ""), "file:////server/share/reports.db?")
}

func TestPutsCoalesceWhileTheWriterIsBusy(t *testing.T) {
	s := open(t, tempPath(t))
	busy, release := make(chan struct{}), make(chan struct{})
	var counts []int
	s.OnChange(func(saved []report.Report) {
		got, err := s.Get("a")
		assert.NoError(t, err)
		assert.Equal(t, []report.Report{got}, saved, "what is announced can be read")
		if counts = append(counts, got.Count); len(counts) == 1 {
			close(busy)
			<-release
		}
	})
	r := aLoop("a", noon)
	s.Put(r.Clone())
	<-busy
	for range 1000 {
		r.Count++
		s.Put(r.Clone())
	}
	close(release)
	s.Flush()
	assert.Equal(t, []int{3, 1003}, counts)
}

func TestAFloodWithReadersLosesNothing(t *testing.T) {
	s := open(t, tempPath(t))
	var workers sync.WaitGroup
	for worker := range 4 {
		workers.Go(func() {
			for i := range maxUnsaved / 3 {
				s.Put(aLoop(fmt.Sprint(worker, "-", i), noon))
				if i%100 == 0 {
					_, err := s.Stats(Filter{From: noon.Add(-day)})
					assert.NoError(t, err)
				}
			}
		})
	}
	workers.Wait()
	s.Flush()
	assert.Len(t, ids(t, s), 4*(maxUnsaved/3))
}

func TestADeletedReportStaysDeleted(t *testing.T) {
	path := stored(t, aLoop("a", noon), aLoop("b", noon))
	s := open(t, path)
	var heard [][]report.Report
	s.OnChange(func(saved []report.Report) { heard = append(heard, saved) })
	require.NoError(t, s.Delete("a"))
	s.Put(aLoop("a", noon))
	assert.ErrorIs(t, s.Delete("a"), ErrNotFound)
	require.NoError(t, s.Close())
	assert.Equal(t, [][]report.Report{nil}, heard)
	assert.Equal(t, []string{"b"}, ids(t, open(t, path)))
}

func TestAClosedStoreRefusesWithoutHanging(t *testing.T) {
	s := open(t, tempPath(t))
	require.NoError(t, s.Close())
	s.Put(aLoop("a", noon))
	s.Flush()
	assert.ErrorIs(t, s.Delete("a"), errClosed)
	assert.NoError(t, s.Close())
}
