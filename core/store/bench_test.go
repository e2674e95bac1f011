package store

import (
	"errors"
	"fmt"
	"io"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/require"

	"unstuck/core/report"
)

// hundredThousand spreads its reports over 30 days, so that the statistics have to count them all.
func hundredThousand() (reports []report.Report) {
	const n = 100_000
	for i := range n {
		at := noon.Add(-time.Duration(n-i) * (29 * day / n))
		r := aRetry(report.NewID(), at, []report.Outcome{report.Recovered, report.Recovered, report.GaveUp}[i%3])
		r.Provider = fmt.Sprint("provider-", i%5)
		if i%2 == 0 {
			r = aLoop(r.ID, at)
			r.ToolName = fmt.Sprint("tool-", max(i%37-18, 0))
		}
		r.Project = fmt.Sprint("/home/someone/projects/project-", max(i%41-20, 0))
		r.SessionID = fmt.Sprint("session-", i/20)
		reports = append(reports, r)
	}
	return reports
}

func BenchmarkWith100000Reports(b *testing.B) {
	path := stored(b, hundredThousand()...)
	b.Run("open", func(b *testing.B) {
		for b.Loop() {
			s, err := Open(path, clockwork.NewFakeClockAt(noon))
			require.NoError(b, errors.Join(err, s.Problem(), s.Close()))
		}
	})
	s := open(b, path)
	s.KeepDays(90)
	for name, f := range map[string]Filter{"all": {}, "a kind": {Kind: report.KindRetry}, "a project": {Project: "/home/someone/projects/project-0"}} {
		b.Run("statistics of "+name, func(b *testing.B) {
			for b.Loop() {
				_, err := s.Stats(f)
				require.NoError(b, err)
			}
		})
	}
	b.Run("statistics", func(b *testing.B) {
		for b.Loop() {
			_, err := s.Stats(Filter{From: noon.Add(-30 * day)})
			require.NoError(b, err)
		}
	})
	for name, f := range map[string]Filter{
		"first page":    {Limit: 50},
		"last page":     {Limit: 50, Offset: 99_950},
		"every filter":  {Limit: 50, Kind: report.KindLoop, Tool: "tool-0", Project: "/home/someone/projects/project-0", From: noon.Add(-30 * day)},
		"nothing found": {Limit: 50, Tool: "tool-0", Project: "/elsewhere"},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, listErr := s.List(f)
				_, countErr := s.Count(f)
				_, statsErr := s.Stats(Filter{From: noon.Add(-30 * day)})
				_, toolsErr := s.Tools()
				_, projectsErr := s.Projects()
				require.NoError(b, errors.Join(listErr, countErr, statsErr, toolsErr, projectsErr))
			}
		})
	}
	b.Run("a session", func(b *testing.B) {
		for b.Loop() {
			_, ownErr := s.List(Filter{Session: "session-7", Limit: 501})
			_, beneathErr := s.List(Filter{Top: "session-7", Limit: 501})
			require.NoError(b, errors.Join(ownErr, beneathErr))
		}
	})
	b.Run("export", func(b *testing.B) {
		for b.Loop() {
			require.NoError(b, report.WriteCSV(io.Discard, s.All(Filter{})))
		}
	})
	b.Run("put and wait", func(b *testing.B) {
		for b.Loop() {
			s.Put(aLoop(report.NewID(), noon))
			s.Flush()
		}
	})
	b.Run("flood of 1000", func(b *testing.B) {
		for b.Loop() {
			for range 1000 {
				s.Put(aLoop(report.NewID(), noon))
			}
			s.Flush()
		}
	})
}

func BenchmarkUpgradeOf100000Reports(b *testing.B) {
	source := stored(b, hundredThousand()...)
	for b.Loop() {
		b.StopTimer()
		path := sample(b, "reports-v2.db")
		old, err := openPool(path, writeOptions, 1)
		require.NoError(b, err)
		_, err = old.Exec(`DELETE FROM reports; ATTACH ? AS source; INSERT INTO reports SELECT * FROM source.reports`, source)
		require.NoError(b, errors.Join(err, old.Close()))
		b.StartTimer()

		s, err := Open(path, clockwork.NewFakeClockAt(noon))
		require.NoError(b, err)
		count, err := s.Count(Filter{})
		require.NoError(b, errors.Join(err, s.Problem(), s.Close()))
		require.Equal(b, 100_000, count)
	}
}

func BenchmarkWith100000Runs(b *testing.B) {
	reports := hundredThousand()
	var runs []report.Run
	for i, trouble := range reports {
		r := aRun(report.NewID(), trouble.StartedAt, report.RunOutcomes()[max(i%23-15, 1)])
		r.Project, reports[i].RunID = trouble.Project, r.ID
		runs = append(runs, r)
	}
	s := open(b, stored(b, reports...))
	putRuns(s, runs...)
	s.KeepDays(90)
	for name, f := range map[string]RunFilter{
		"first page":    {Limit: 50},
		"last page":     {Limit: 50, Offset: 99_950},
		"every filter":  {Limit: 50, Outcome: report.RunFinished, Project: runs[0].Project},
		"ended tonight": {Limit: 50, EndedFrom: noon.Add(-12 * time.Hour)},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, listErr := s.ListRuns(f)
				_, countErr := s.CountRuns(f)
				_, projectsErr := s.RunProjects()
				require.NoError(b, errors.Join(listErr, countErr, projectsErr))
			}
		})
	}
	b.Run("put", func(b *testing.B) {
		for b.Loop() {
			s.PutRun(runs[0])
		}
	})
	b.Run("put and wait", func(b *testing.B) {
		for b.Loop() {
			runs[0].Tokens.Input++
			s.PutRun(runs[0])
			s.Flush()
		}
	})
}
