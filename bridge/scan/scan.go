// Package scan runs the loop rules over past DSH sessions, to show what Pause would have done. It stores nothing.
package scan

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"unstuck/bridge/dsh"
	"unstuck/bridge/sessionlog"
	"unstuck/core/loop"
	"unstuck/core/report"
)

// maxWorkers bounds memory, and leaves a large machine's other cores to the agents.
const maxWorkers = 4

// Run scans the logs in the given files and folders, or with none, all of DSH's. A log that cannot be read
// is listed as skipped and adds nothing else. Progress may be nil; it counts logs and is never called
// concurrently.
func Run(ctx context.Context, paths []string, config loop.Config, progress func(done, total int)) (report.Scan, error) {
	if len(paths) == 0 {
		return Homes(ctx, nil, config, progress)
	}
	return scanPaths(ctx, paths, config, progress)
}

// Homes is Run over all the logs of DSH's usual home and of the others, such as those of connected DSH processes.
func Homes(ctx context.Context, others []string, config loop.Config, progress func(done, total int)) (report.Scan, error) {
	usual, err := dsh.Home()
	if err != nil {
		return report.Scan{}, err
	}
	var folders []string
	for _, home := range append([]string{usual}, others...) {
		folder := sessionlog.Folder(home)
		if !filepath.IsAbs(folder) || slices.Contains(folders, folder) {
			continue
		}
		if _, err := os.Stat(folder); !errors.Is(err, fs.ErrNotExist) { // DSH may not have run there yet
			folders = append(folders, folder)
		}
	}
	return scanPaths(ctx, folders, config, progress)
}

func scanPaths(ctx context.Context, paths []string, config loop.Config, progress func(done, total int)) (report.Scan, error) {
	if progress == nil {
		progress = func(int, int) {}
	}
	logs, skipped, err := sessionlog.Find(ctx, paths)
	if err != nil {
		return report.Scan{}, err
	}
	result := report.Scan{Reports: []report.Report{}, Skipped: skipped, Paths: paths}
	done := 0
	progress(done, len(logs))
	for log := range replayAll(ctx, logs, config) {
		if ctx.Err() != nil {
			continue // the workers stop by themselves
		}
		if log.err != nil {
			result.Skipped = append(result.Skipped, report.Skip(log.path, log.err))
		} else {
			result.Sessions++
			result.Calls += log.calls
			result.Followed = result.Followed.Plus(log.followed)
			result.Reports = append(result.Reports, log.reports...)
		}
		done++
		progress(done, len(logs))
	}
	if err := ctx.Err(); err != nil {
		return report.Scan{}, err
	}
	slices.SortFunc(result.Reports, newestFirst)
	slices.SortFunc(result.Skipped, func(a, b report.SkippedLog) int { return cmp.Compare(a.Path, b.Path) })
	return result, nil
}

func replayAll(ctx context.Context, logs []string, config loop.Config) <-chan scannedLog {
	scanned := make(chan scannedLog, maxWorkers)
	var taken atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), maxWorkers) {
		workers.Go(func() {
			for i := taken.Add(1); i <= int64(len(logs)) && ctx.Err() == nil; i = taken.Add(1) {
				scanned <- replayLog(ctx, logs[i-1], config)
			}
		})
	}
	go func() {
		workers.Wait()
		close(scanned)
	}()
	return scanned
}

// strayPath returns a log's path, unless its session's id leads to it.
func strayPath(path, sessionID string) string {
	if sessionlog.HomeOf(path) != "" && filepath.Base(filepath.Dir(path)) == sessionID {
		return ""
	}
	return path
}

// newestFirst breaks ties, so that the order does not depend on which worker finished first.
func newestFirst(a, b report.Report) int {
	return cmp.Or(
		b.StartedAt.Compare(a.StartedAt), cmp.Compare(a.SessionID, b.SessionID),
		cmp.Compare(b.Turn, a.Turn), cmp.Compare(b.Step, a.Step),
		cmp.Compare(a.ID, b.ID), cmp.Compare(a.DSHHome, b.DSHHome),
	)
}
