package headless

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/jonboulle/clockwork"
)

const workingUnguarded = "DSH has begun work, but its plugin has not connected, so that work is not guarded. " +
	"The command must pass NODE_OPTIONS on to DSH."

// awaitUnguarded reports whether more of the command's processes came to work on a session than plugins connected. A
// plugin connects before its DSH opens a session, so neither a slow start nor someone else's DSH can be mistaken for that.
func awaitUnguarded(ctx context.Context, clock clockwork.Clock, pid int, connected func() int) bool {
	ticker := clock.NewTicker(lookEvery)
	defer ticker.Stop()
	working := map[int]bool{}
	for {
		select {
		case <-ctx.Done():
			return false
		case <-ticker.Chan():
		}
		if len(working) > connected() { // as of the last look, so that a hello has had time to be read
			return true
		}
		addWorking(working, pid)
	}
}

// addWorking does not look beneath a working DSH: what an agent starts is no part of the run.
func addWorking(working map[int]bool, pid int) {
	if working[pid] || slices.ContainsFunc(openFiles(pid), isSessionLock) {
		working[pid] = true
		return
	}
	for _, child := range childrenOf(pid) {
		addWorking(working, child)
	}
}

// isSessionLock knows the file that DSH 0.2 keeps open from a session's first write. Other programs use that name too,
// but not in a project's folder as DSH names it.
func isSessionLock(path string) bool {
	project := filepath.Base(filepath.Dir(filepath.Dir(path)))
	return filepath.Base(path) == "session.lock" && strings.HasPrefix(project, "--") && strings.HasSuffix(project, "--")
}
