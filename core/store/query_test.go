package store

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"unstuck/core/report"
)

// refuseWrites makes SQLite fail every write, or stop doing so.
func refuseWrites(t require.TestingT, s *Store, refuse bool) {
	s.Flush()
	_, err := s.disk.write.Exec(fmt.Sprint("PRAGMA query_only = ", refuse))
	require.NoError(t, err)
}

func anyReport(t *rapid.T) report.Report {
	n := rapid.IntRange(0, 30).Draw(t, "n")
	r := aLoop(fmt.Sprint(n), noon.Add(-time.Duration(n)*3*time.Hour))
	r.ToolName = rapid.SampledFrom([]string{"", "bash", "it's", "bash, it's", "it's not"}).Draw(t, "tool")
	r.Action = rapid.SampledFrom([]report.Action{report.Paused, report.Redirected}).Draw(t, "action")
	r.Recovery = rapid.SampledFrom([]*report.Recovery{nil, {Redirects: 2}}).Draw(t, "recovery")
	r.Ending = rapid.SampledFrom([]report.Ending{"", report.GotPast, report.Stuck, report.Resumed}).Draw(t, "ending")
	r.ResumedAt = rapid.SampledFrom([]time.Time{{}, noon}).Draw(t, "resumed")
	if n%3 == 0 {
		r = aRetry(r.ID, r.StartedAt, rapid.SampledFrom([]report.Outcome{report.Retrying, report.Recovered, report.GaveUp, report.Stopped}).Draw(t, "outcome"))
		r.Provider = rapid.SampledFrom([]string{"", "relay"}).Draw(t, "provider")
	}
	if n%7 == 1 {
		r = rapid.SampledFrom(ofOtherKinds(r.ID, r.StartedAt)).Draw(t, "other")
	}
	if rapid.Bool().Draw(t, "unended") {
		r.Ending = ""
	} else if r.Retry != nil && r.Outcome == report.GaveUp {
		r.Ending = rapid.SampledFrom([]report.Ending{report.Stuck, report.Resumed, report.GotPast}).Draw(t, "afterwards")
	}
	r.UpdatedAt = r.StartedAt.Add(rapid.SampledFrom([]time.Duration{0, day - time.Millisecond, day}).Draw(t, "lasted"))
	r.Project = rapid.SampledFrom([]string{"", "/a", "/b"}).Draw(t, "project")
	r.SessionID = rapid.SampledFrom([]string{"parent", "child"}).Draw(t, "session")
	r.Top.SessionID = rapid.SampledFrom([]string{"", "parent"}).Draw(t, "top")
	r.RunID = rapid.SampledFrom([]string{"", "1", "2"}).Draw(t, "run")
	return r
}

var someLive = map[string]report.State{"2": "paused", "4": "paused", "5": "looping"}

func anyFilter(t *rapid.T) Filter {
	moment := rapid.SampledFrom([]time.Time{{}, {}, noon.Add(-day), noon.Add(-2 * day)})
	return Filter{
		Kind:    rapid.SampledFrom([]report.Kind{"", "", "", report.KindLoop, report.KindRetry, report.KindBudget, "later"}).Draw(t, "kind"),
		Action:  rapid.SampledFrom([]report.Action{"", "", "", "", report.Paused, report.Observed, report.Redirected}).Draw(t, "action"),
		State:   rapid.SampledFrom([]report.State{"", "", "", "", "recovered", "stuck", "paused"}).Draw(t, "state"),
		Live:    rapid.SampledFrom([]map[string]report.State{nil, someLive}).Draw(t, "live"),
		Session: rapid.SampledFrom([]string{"", "", "", "parent"}).Draw(t, "session"),
		Top:     rapid.SampledFrom([]string{"", "", "", "parent"}).Draw(t, "top"),
		RunID:   rapid.SampledFrom([]string{"", "", "", "1"}).Draw(t, "run"),
		Tool:    rapid.SampledFrom([]string{"", "", "it's"}).Draw(t, "tool"),
		Project: rapid.SampledFrom([]string{"", "", "/a"}).Draw(t, "project"),
		From:    moment.Draw(t, "from"), To: moment.Draw(t, "to"),
		Offset: rapid.IntRange(0, 12).Draw(t, "offset"), Limit: rapid.IntRange(0, 5).Draw(t, "limit"),
	}
}

func selected(model []report.Report, f Filter) []report.Report {
	want := []report.Report{}
	for _, r := range model {
		conditions := []bool{
			cmp.Or(f.Kind, r.Kind) == r.Kind, cmp.Or(f.Project, r.Project) == r.Project, cmp.Or(f.RunID, r.RunID) == r.RunID,
			cmp.Or(f.Session, r.SessionID) == r.SessionID, cmp.Or(f.Top, r.Top.SessionID) == r.Top.SessionID,
			f.Tool == "" || slices.Contains(strings.Split(toolOf(r), ", "), f.Tool),
			f.State == "" || f.State == cmp.Or(f.Live[r.ID], r.State(false)),
			f.Action == "" || f.Action == actionOf(r) || f.Action == report.Redirected && r.Recovery != nil,
			!r.StartedAt.Before(f.From), f.To.IsZero() || r.StartedAt.Before(f.To),
		}
		if !slices.Contains(conditions, false) {
			want = append(want, r)
		}
	}
	return want
}

func checkList(t *rapid.T, s *Store, model []report.Report, f Filter) {
	want := selected(model, f)
	count, err := s.Count(f)
	require.NoError(t, err)
	require.Len(t, want, count)
	want = want[min(f.Offset, len(want)):]
	got, err := s.List(f)
	require.NoError(t, err)
	require.Equal(t, want[:min(cmp.Or(f.Limit, len(want)), len(want))], got)
}

func checkTools(t *rapid.T, s *Store, model []report.Report) {
	tools := []string{}
	for _, r := range model {
		for tool := range strings.SplitSeq(toolOf(r), ", ") {
			if tool != "" && !slices.Contains(tools, tool) {
				tools = append(tools, tool)
			}
		}
	}
	got, err := s.Tools()
	require.NoError(t, err)
	require.ElementsMatch(t, tools, got)
}

func checkStats(t *rapid.T, s *Store, model []report.Report, f Filter) {
	want := map[string]int{}
	for _, r := range selected(model, f) {
		if r.Loop == nil && r.Retry == nil {
			r.Kind = "other"
		}
		want[fmt.Sprint(r.Kind, r.StartedAt.Day())]++
		for tool := range strings.SplitSeq(toolOf(r), ", ") {
			if tool != "" {
				want["tool "+tool]++
			}
		}
		if r.Retry != nil && r.Outcome == report.GaveUp {
			want["failed "+r.Provider]++
		}
		if r.Retry != nil && r.Outcome != report.Retrying {
			want["finished "+r.Provider]++
		}
		if r.Retry != nil && r.Outcome == report.Recovered {
			want["recovered "+r.Provider]++
		}
	}
	stats, err := s.Stats(f)
	require.NoError(t, err)
	got := map[string]int{}
	for _, d := range stats.Days {
		got[fmt.Sprint(report.KindLoop, d.Day.Day())], got[fmt.Sprint(report.KindRetry, d.Day.Day())] = d.Loops, d.Retries
		got[fmt.Sprint("other", d.Day.Day())] = d.Others
	}
	for _, tool := range stats.Tools {
		got["tool "+tool.Tool] = tool.Loops
	}
	for _, p := range stats.Providers {
		got["finished "+p.Provider], got["recovered "+p.Provider] = p.Finished, p.Recovered
		got["failed "+p.Provider] = p.Failed
	}
	maps.DeleteFunc(got, func(_ string, n int) bool { return n == 0 })
	require.Equal(t, want, got)
	require.True(t, slices.IsSortedFunc(stats.Tools, func(a, b ToolStats) int { return b.Loops - a.Loops }))
}

func TestQueriesAgreeWithAPlainListWhereverTheReportsAre(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		s := open(t, tempPath(t))
		defer s.Close()
		keepDays := rapid.IntRange(1, 3).Draw(rt, "keepDays")
		s.KeepDays(keepDays)
		byID, deleted := map[string]report.Report{}, map[string]bool{}
		for _, refuse := range []bool{false, true, false} {
			refuseWrites(rt, s, refuse)
			for _, r := range rapid.SliceOfN(rapid.Custom(anyReport), 8, 30).Draw(rt, "reports") {
				s.Put(r)
				if !deleted[r.ID] && !r.StartedAt.Before(noon.AddDate(0, 0, -keepDays)) {
					byID[r.ID] = r
				}
			}
			id := anyReport(rt).ID
			_, exists := byID[id]
			require.Equal(rt, exists, s.Delete(id) == nil)
			deleted[id] = deleted[id] || exists
			delete(byID, id)
			require.True(rt, refuse || s.Problem() == nil)

			model := slices.SortedFunc(maps.Values(byID), func(a, b report.Report) int { return b.StartedAt.Compare(a.StartedAt) })
			checkList(rt, s, model, Filter{Offset: rapid.IntRange(0, 20).Draw(rt, "offset")})
			checkList(rt, s, model, anyFilter(rt))
			checkStats(rt, s, model, Filter{Kind: anyFilter(rt).Kind, From: anyFilter(rt).From, To: anyFilter(rt).To})
			checkStats(rt, s, model, anyFilter(rt))
			checkTools(rt, s, model)
			for _, f := range []Filter{{Action: report.Redirected}, {Tool: "it's"}, {RunID: "1"}} {
				checkList(rt, s, model, f)
			}
			for _, state := range []report.State{"paused", "stuck", "resumed", "recovered", "gave-up", "observed", "redirected", "continued"} {
				checkList(rt, s, model, Filter{State: state, Live: someLive})
			}
		}
	})
}

func TestAllKeepsItsPlaceWhileReportsArrive(t *testing.T) {
	reports := manyLoops(2*pageSize + 50)
	s := open(t, stored(t, reports...))
	var got []report.Report
	for r, err := range s.All(Filter{}) {
		require.NoError(t, err)
		if got = append(got, r); len(got)%100 == 0 {
			s.Put(aLoop(report.NewID(), noon))
			s.Flush()
		}
	}
	slices.Reverse(got)
	assert.Equal(t, reports, got)
}

func TestDaysAreLocalAlsoWhereSummerTimeSkipsMidnight(t *testing.T) {
	havana, err := time.LoadLocation("America/Havana")
	require.NoError(t, err)
	s, err := Open(tempPath(t), clockwork.NewFakeClockAt(noon.In(havana)))
	require.NoError(t, err)
	defer s.Close()
	s.Put(aLoop("a", time.Date(2026, 3, 7, 23, 30, 0, 0, havana)))
	s.Put(aRetry("b", time.Date(2026, 3, 8, 23, 30, 0, 0, havana), report.GaveUp))
	s.Flush()

	stats, err := s.Stats(Filter{From: time.Date(2026, 3, 7, 0, 0, 0, 0, havana)})
	require.NoError(t, err)
	var got []string
	for _, d := range stats.Days {
		got = append(got, fmt.Sprintln(d.Day.Format("Jan 2 15:04"), d.Loops, d.Retries))
	}
	assert.Equal(t, []string{"Mar 7 00:00 1 0\n", "Mar 8 01:00 0 1\n", "Mar 9 00:00 0 0\n", "Mar 10 00:00 0 0\n"}, got)
	projects, err := s.Projects()
	require.NoError(t, err)
	assert.Equal(t, []string{"/work/项目"}, projects)
}

func TestTheDaysOfStatsFollowTheFilter(t *testing.T) {
	s := open(t, stored(t, aLoop("ancient", noon.Add(-500*day)), aRetry("old", noon.Add(-3*day), report.GaveUp), aLoop("tomorrow", noon.Add(day))))
	today := noon.Truncate(day)
	for name, test := range map[string]struct {
		filter        Filter
		first         time.Time
		days, reports int
	}{
		"from the oldest match": {Filter{Kind: report.KindRetry}, today.Add(-3 * day), 4, 1},
		"a year at most":        {Filter{Tool: "bash"}, today.Add(-365 * day), 366, 0},
		"a period":              {Filter{From: today.Add(-5 * day), To: today.Add(-2 * day)}, today.Add(-5 * day), 3, 1},
		"no match":              {Filter{Kind: report.KindCutoff}, today, 1, 0},
	} {
		stats, err := s.Stats(test.filter)
		require.NoError(t, err)
		require.Len(t, stats.Days, test.days, name)
		assert.Equal(t, test.first, stats.Days[0].Day, name)
		reports := 0
		for _, d := range stats.Days {
			reports += d.Loops + d.Retries
		}
		assert.Equal(t, test.reports, reports, name)
	}
}
