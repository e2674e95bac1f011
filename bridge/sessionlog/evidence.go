package sessionlog

import (
	"context"
	"errors"
	"io/fs"
	"os"

	"unstuck/core/report"
	"unstuck/core/words"
)

// Evidence reads what DSH's own log says about a report. It fails with report.ErrLogGone when there is no
// log. Events that cannot be told for certain to be the report's are left out.
func Evidence(ctx context.Context, r report.Report) (report.Evidence, error) {
	logs, err := logsOfReport(r)
	if err != nil {
		return report.Evidence{}, err
	}
	newest, err := search(ctx, logs[len(logs)-1], r)
	evidence := report.Evidence{Title: newest.title, Excerpts: newest.excerpts}

	// When DSH upgrades a log it renumbers the events and keeps the old file. A live report has the numbers
	// of the file that its turn was first written to; a scan's report has those of the newest.
	if !r.FromScan() {
		for _, path := range logs[:len(logs)-1] {
			if older, _ := search(ctx, path, r); len(older.excerpts) > 0 && older.hasTurn {
				evidence.Excerpts = older.excerpts
				break
			}
		}
	}

	switch {
	case ctx.Err() != nil:
		return report.Evidence{}, ctx.Err()
	case err == nil || len(evidence.Excerpts) > 0: // damage further on does not spoil what was found
		return evidence, nil
	case errors.Is(err, fs.ErrNotExist):
		return report.Evidence{}, report.ErrLogGone
	}
	return report.Evidence{}, words.Error("error.log.read", "Cause", err)
}

// logsOfReport also finds a scanned log that does not lie where DSH would have put it.
func logsOfReport(r report.Report) ([]string, error) {
	if _, err := os.Stat(r.LogPath); err == nil {
		return []string{r.LogPath}, nil
	}
	return logsOf(r.DSHHome, r.SessionID)
}

// matcher picks a report's events out of a log.
type matcher interface {
	see(Event)
	excerpts() []report.Excerpt
}

type searchResult struct {
	title    string
	hasTurn  bool
	excerpts []report.Excerpt
}

func search(ctx context.Context, path string, r report.Report) (searchResult, error) {
	var found searchResult
	m := newMatcher(r)
	visit := func(e Event) {
		switch e.Kind {
		case Title:
			found.title, _ = shorten(e.Text, maxTitleRunes)
		case Inherited:
			m = newMatcher(r)
		default:
			found.hasTurn = found.hasTurn || e.Turn == r.Turn
			m.see(e)
		}
	}
	header, err := readFile(ctx, path, parser{visit: visit, streams: needsStreams(r)})
	if header.ID != "" && header.ID != r.SessionID {
		return searchResult{}, fs.ErrNotExist // another session's log, as on a disk that ignores letter case
	}
	found.excerpts = m.excerpts()
	return found, err
}

func newMatcher(r report.Report) matcher {
	switch {
	case needsStreams(r):
		return &streamMatcher{report: r}
	case r.Loop != nil:
		return newLoopMatcher(r)
	case r.Retry != nil:
		return &stepMatcher{kind: RequestFailure, steps: stepsOf(r)}
	case r.Cutoff != nil:
		return &stepMatcher{kind: Response, steps: stepsOf(r)}
	}
	return &stepMatcher{} // no event is of its kind
}

func needsStreams(r report.Report) bool { return r.Loop != nil && r.Rule.InStream() }
