package store

import (
	"cmp"
	"database/sql"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"unstuck/core/report"
)

// aRun lasts an hour, unless it is running.
func aRun(id string, at time.Time, outcome report.RunOutcome) report.Run {
	r := report.Run{
		SchemaVersion: report.RunVersion, ID: id, SessionID: "session-1", Project: "/work/项目", Goal: true, FirstTurn: 2, LastTurn: 5,
		StartedAt: at, Outcome: outcome, Tokens: report.Tokens{Input: 10, Output: 2, CacheRead: 50, Total: 12}, ReportIDs: []string{},
	}
	if outcome != report.RunRunning {
		r.EndedAt = at.Add(time.Hour)
	}
	return r
}

func putRuns(s *Store, runs ...report.Run) {
	for some := range slices.Chunk(runs, maxQueued) {
		for _, r := range some {
			s.PutRun(r)
		}
		s.Flush()
	}
}

func listRuns(t require.TestingT, s *Store, f RunFilter) []report.Run {
	list, err := s.ListRuns(f)
	require.NoError(t, err)
	return list
}

func schemaOf(t *testing.T, s *Store) (schema string) {
	require.NoError(t, s.Problem())
	require.NoError(t, s.disk.read.QueryRow(`SELECT (SELECT user_version FROM pragma_user_version) ||
		group_concat(sql, char(10) ORDER BY name) FROM sqlite_schema`).Scan(&schema))
	return schema
}

func TestEverySampleMigratesToTheSchemaOfAFreshDatabase(t *testing.T) {
	fresh := schemaOf(t, open(t, tempPath(t)))
	for version := 1; version <= len(migrations); version++ {
		s := open(t, sample(t, fmt.Sprintf("reports-v%d.db", version)))
		assert.Equal(t, fresh, schemaOf(t, s), version)
		putRuns(s, aRun("new", noon, report.RunFinished))
		assert.Contains(t, keys(listRuns(t, s, RunFilter{})), "new")
		assert.True(t, s.overlay().isEmpty())
	}
}

func TestTheSampleOfVersion3IsRead(t *testing.T) {
	s := open(t, sample(t, "reports-v3.db"))
	running, blocked := aRun("running", noon.Add(time.Hour), report.RunRunning), aRun("blocked", noon, report.RunBlocked)
	blocked.Spare, blocked.SpareTokens, blocked.ReportIDs = "relay/small", report.Tokens{Input: 3, Total: 3}, []string{"loop"}
	assert.Equal(t, []report.Run{running, blocked}, listRuns(t, s, RunFilter{}))
	running.Memo, running.ReportIDs = "opaque", nil
	assert.Equal(t, []report.Run{running}, s.RunsWithMemo())
	assert.Equal(t, "blocked", get(t, s, "loop").RunID)
}

func TestTheSampleOfVersion4IsRead(t *testing.T) {
	found, err := open(t, sample(t, "reports-v4.db")).List(Filter{Top: "session-1"})
	require.NoError(t, err)
	require.Len(t, found, 1)
	assert.Equal(t, report.Top{SessionID: "session-1", Turn: 2}, found[0].Top)
	assert.Equal(t, 3, found[0].History.Moments[0].Turn)
}

func TestAnEarlierDatabaseThatCannotBeWrittenIsReadWithRunsFromMemory(t *testing.T) {
	for _, name := range []string{"reports-v1.db", "reports-v2.db"} {
		path := sample(t, name)
		assert.Empty(t, listRuns(t, openReadOnly(t, path), RunFilter{}))

		other, err := sql.Open("sqlite", dsn(path, "_txlock=immediate"))
		require.NoError(t, err)
		defer other.Close()
		lock, err := other.Begin()
		require.NoError(t, err)
		s := open(t, path)
		putRuns(s, aRun("a", noon, report.RunFailed))
		require.ErrorIs(t, s.Problem(), ErrNotSaved)
		assert.Equal(t, []report.Run{aRun("a", noon, report.RunFailed)}, listRuns(t, s, RunFilter{}))
		n, err := s.CountRuns(RunFilter{})
		require.NoError(t, err)
		assert.Equal(t, 1, n)
		projects, err := s.RunProjects()
		require.NoError(t, err)
		assert.Equal(t, []string{"/work/项目"}, projects)
		for f, want := range map[*Filter]int{{Tool: "bash"}: 1, {RunID: "a"}: 0, {Top: "a"}: 0, {State: "recovered"}: 1, {Action: report.Observed}: 0} {
			n, err := s.Count(*f)
			require.NoError(t, err)
			assert.Equal(t, want, n, f)
		}

		require.NoError(t, lock.Rollback())
		require.NoError(t, s.Close())
		assert.Len(t, listRuns(t, open(t, path), RunFilter{}), 1)
	}
}

func TestRunsWakeOnlyTheirOwnListenersAndCoalesce(t *testing.T) {
	s := open(t, tempPath(t))
	release := holdWriter(t, s)
	var reportsHeard, runsHeard int
	s.OnChange(func([]report.Report) { reportsHeard++ })
	s.OnRunsChange(func() { runsHeard++ })
	r := aRun("a", noon, report.RunRunning)
	for range 1000 {
		r.LastTurn++
		s.PutRun(r)
	}
	release()
	s.Flush()
	assert.Equal(t, []int{0, 1}, []int{reportsHeard, runsHeard})
	assert.Equal(t, []report.Run{r}, listRuns(t, s, RunFilter{}))
}

func TestChangesThatCanWaitShareOneCommit(t *testing.T) {
	clock, path := clockwork.NewFakeClockAt(noon), tempPath(t)
	s, err := Open(path, clock)
	require.NoError(t, err)
	commits := make(chan struct{}, 100)
	s.OnRunsChange(func() { commits <- struct{}{} })
	r := aRun("a", noon, report.RunRunning)
	for range 10 {
		r.LastTurn++
		s.PutRunSoon(r)
		require.Empty(t, listRuns(t, s, RunFilter{}))
	}
	clock.Advance(time.Second)
	<-commits
	assert.Equal(t, []report.Run{r}, listRuns(t, s, RunFilter{}))

	r.LastTurn++
	s.PutRunSoon(r)
	require.NoError(t, s.Close())
	assert.Len(t, commits, 1)
	assert.Equal(t, []report.Run{r}, listRuns(t, open(t, path), RunFilter{}), "closing does not wait for the second to pass")
}

func TestAMemoComesBackAfterARestartAndIsInNoJSON(t *testing.T) {
	path := tempPath(t)
	s := open(t, path)
	runs := []report.Run{aRun("long", noon.Add(-day), report.RunRunning)}
	for i := range maxRunsWithMemo + 1 {
		runs = append(runs, aRun(fmt.Sprint(i), noon.Add(time.Duration(i)*time.Second), report.RunPaused))
	}
	for i := range runs {
		runs[i].Memo, runs[i].ReportIDs = "memo\x00\xff of "+runs[i].ID, nil
	}
	putRuns(s, runs...)
	putRuns(s, aRun("5", noon, report.RunFinished))
	assert.Empty(t, s.RunsWithMemo())
	require.NoError(t, s.Close())

	s = open(t, path)
	s.diskMu.Lock()
	assert.Equal(t, slices.Concat(runs[:1], runs[2:6], runs[7:]), s.RunsWithMemo())
	s.diskMu.Unlock()
	r, err := s.GetRun("long")
	require.NoError(t, err)
	r.Memo = runs[0].Memo
	body, err := json.Marshal(r)
	require.NoError(t, err)
	assert.NotContains(t, string(body), "memo")
	assert.Contains(t, string(body), `"reportIds":[]`)
}

func TestKeepDaysPrunesRunsByTheirEnd(t *testing.T) {
	s := open(t, tempPath(t))
	long := aRun("long", noon.Add(-9*day), report.RunFinished)
	long.EndedAt = noon
	putRuns(s, long, aRun("running", noon.Add(-10*day), report.RunRunning))
	for i := range commitSize + 1 {
		s.PutRun(aRun(fmt.Sprint(i), noon.Add(-3*day), report.RunPaused))
	}
	s.Flush()
	n, err := s.CountRunsOlderThan(2)
	require.NoError(t, err)
	assert.Equal(t, commitSize+1, n)
	heard := false
	s.OnRunsChange(func() { heard = true })
	keep(s, 2)
	assert.True(t, heard)
	s.KeepDays(0)
	assert.Equal(t, []string{"long", "running"}, keys(listRuns(t, s, RunFilter{})))

	keep(s, 2)
	s.clock.(*clockwork.FakeClock).Advance(3 * day)
	_, err = s.GetRun("long")
	assert.ErrorIs(t, err, ErrNotFound)
}

func TestARunThatCannotBeReadIsSkippedAndNamed(t *testing.T) {
	path := stored(t, aLoop("loop", noon))
	s := open(t, path)
	putRuns(s, aRun("bad", noon, report.RunFailed), aRun("good", noon, report.RunFailed))
	execute(t, path, "UPDATE runs SET body = '[' WHERE id = 'bad'")
	assert.Equal(t, []string{"good"}, keys(listRuns(t, s, RunFilter{})))
	assert.ErrorContains(t, s.Problem(), `"bad"`)
	assert.Equal(t, []string{"loop"}, ids(t, s), "the report with the same number stays")
	putRuns(s, aRun("bad", noon, report.RunFailed))
	assert.NoError(t, s.Problem())
}

func anyRun(t *rapid.T) report.Run {
	n := rapid.IntRange(0, 20).Draw(t, "n")
	r := aRun(fmt.Sprint(n), noon.Add(-time.Duration(n)*5*time.Hour), rapid.SampledFrom(report.RunOutcomes()[:3]).Draw(t, "outcome"))
	if r.Outcome != report.RunRunning {
		r.EndedAt = r.StartedAt.Add(rapid.SampledFrom([]time.Duration{time.Hour, 30 * time.Hour}).Draw(t, "length"))
	}
	r.Project = rapid.SampledFrom([]string{"", "/a", "/b"}).Draw(t, "project")
	r.Check = rapid.SampledFrom([]report.Check{"", report.CheckPassed, report.CheckFailed}).Draw(t, "check")
	r.Subagents = rapid.SampledFrom([]report.Subagents{{}, {Started: 2}, {Started: 2, Unfinished: 2}}).Draw(t, "subagents")
	return r
}

func anyRunFilter(t *rapid.T) RunFilter {
	moment := rapid.SampledFrom([]time.Time{{}, {}, {}, noon.Add(-day), noon.Add(-25 * time.Hour)})
	return RunFilter{
		Outcome: rapid.SampledFrom([]report.RunOutcome{"", "", report.RunRunning, report.RunBlocked}).Draw(t, "outcome"),
		Project: rapid.SampledFrom([]string{"", "", "/a"}).Draw(t, "project"),
		From:    moment.Draw(t, "from"), To: moment.Draw(t, "to"), EndedFrom: moment.Draw(t, "endedFrom"), EndedTo: moment.Draw(t, "endedTo"),
		Offset: rapid.IntRange(0, 4).Draw(t, "offset"), Limit: rapid.IntRange(0, 5).Draw(t, "limit"),

		Check:               rapid.SampledFrom([]report.Check{"", "", report.CheckFailed}).Draw(t, "check"),
		UnfinishedSubagents: rapid.SampledFrom([]bool{false, false, true}).Draw(t, "unfinished"),
	}
}

func checkRuns(t *rapid.T, s *Store, model []report.Run, f RunFilter) {
	within := func(at, from, to time.Time) bool {
		return from.IsZero() && to.IsZero() || !at.IsZero() && !at.Before(from) && (to.IsZero() || at.Before(to))
	}
	want := []report.Run{}
	for _, r := range model {
		if cmp.Or(f.Outcome, r.Outcome) == r.Outcome && cmp.Or(f.Project, r.Project) == r.Project &&
			cmp.Or(f.Check, r.Check) == r.Check && (!f.UnfinishedSubagents || r.Subagents.Unfinished > 0) &&
			within(r.StartedAt, f.From, f.To) && within(r.EndedAt, f.EndedFrom, f.EndedTo) {
			want = append(want, r)
		}
	}
	n, err := s.CountRuns(f)
	require.NoError(t, err)
	require.Len(t, want, n)
	want = want[min(f.Offset, len(want)):]
	require.Equal(t, want[:min(cmp.Or(f.Limit, len(want)), len(want))], listRuns(t, s, f))
}

func TestQueriesOfRunsAgreeWithAPlainListWhereverTheRunsAre(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		s := open(t, tempPath(t))
		defer s.Close()
		s.KeepDays(3)
		cutoff := noon.Add(-3 * day)
		runs, reports := map[string]report.Run{}, map[string]report.Report{}
		for _, refuse := range []bool{false, true, false} {
			refuseWrites(rt, s, refuse)
			for _, r := range rapid.SliceOfN(rapid.Custom(anyRun), 4, 20).Draw(rt, "runs") {
				s.PutRun(r)
				runs[r.ID] = r
			}
			for _, r := range rapid.SliceOfN(rapid.Custom(anyReport), 0, 8).Draw(rt, "reports") {
				s.Put(r)
				reports[r.ID] = r
			}
			s.Flush()

			var model []report.Run
			for _, r := range runs {
				for _, trouble := range slices.SortedFunc(maps.Values(reports), func(a, b report.Report) int { return a.StartedAt.Compare(b.StartedAt) }) {
					if trouble.RunID == r.ID && !trouble.StartedAt.Before(cutoff) {
						r.ReportIDs = append(r.ReportIDs, trouble.ID)
					}
				}
				if got, err := s.GetRun(r.ID); r.Outcome != report.RunRunning && r.EndedAt.Before(cutoff) {
					require.ErrorIs(rt, err, ErrNotFound)
				} else {
					require.Equal(rt, r, got)
					model = append(model, r)
				}
			}
			slices.SortFunc(model, func(a, b report.Run) int { return b.StartedAt.Compare(a.StartedAt) })
			checkRuns(rt, s, model, RunFilter{})
			checkRuns(rt, s, model, anyRunFilter(rt))
			checkRuns(rt, s, model, anyRunFilter(rt))
		}
	})
}
