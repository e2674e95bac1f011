package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"slices"

	"github.com/natefinch/atomic"

	"unstuck/core/report"
	"unstuck/core/words"
)

// backlog is what the database still refused when the store closed. It waits in a file beside the database, and
// the next store takes it up.
type backlog struct {
	Reports []report.Report   `json:"reports"`
	Runs    []report.Run      `json:"runs"`
	Memos   map[string]string `json:"memos"` // by run, since a run's JSON has none
	Erase   []string          `json:"erase"`
}

func backlogPath(database string) string { return database + ".unsaved" }

// readBacklog closes the retries that were left open. A file that cannot be read must not keep the history shut.
func readBacklog(database string) overlay {
	var b backlog
	raw, err := os.ReadFile(backlogPath(database))
	if err != nil {
		return overlay{}
	}
	if err := json.Unmarshal(raw, &b); err != nil {
		slog.Warn("the reports that an earlier run could not save cannot be read", "path", backlogPath(database), "error", err)
		return overlay{}
	}
	for _, r := range b.Reports {
		if retryOf(r).Outcome == report.Retrying {
			r.Outcome = report.Interrupted
		}
	}
	for i, r := range b.Runs {
		b.Runs[i].Memo = b.Memos[r.ID]
	}
	return overlay{reports: onlyWhole(b.Reports), runs: onlyWhole(b.Runs), erase: b.Erase}
}

func onlyWhole[T record[T]](records []T) []T {
	return slices.DeleteFunc(records, func(r T) bool { return !layoutOf[T]().isWhole(r) })
}

func writeBacklog(database string, unsaved overlay) error {
	b := backlog{Reports: unsaved.reports, Runs: unsaved.runs, Memos: map[string]string{}, Erase: unsaved.erase}
	for _, r := range unsaved.runs {
		b.Memos[r.ID] = r.Memo
	}
	raw, err := json.Marshal(b)
	if err != nil {
		return err
	}
	return atomic.WriteFile(backlogPath(database), bytes.NewReader(raw))
}

// start does the first round, with the backlog as its work.
func (w *writer) start() {
	left := readBacklog(w.path)
	w.unsaved, w.hasBacklog = left, exists(backlogPath(w.path))
	w.round(inbox{})

	w.mu.Lock()
	defer w.mu.Unlock()
	for _, r := range left.reports {
		w.rememberLocked(r)
	}
	w.runsWithMemo = slices.DeleteFunc(merged(w.runsWithMemo, left.runs), func(r report.Run) bool { return r.Memo == "" })
}

// dropBacklog is for when the database has it all. Left there, it would replace newer versions at the next start.
func (w *writer) dropBacklog() {
	err := os.Remove(backlogPath(w.path))
	w.hasBacklog = err != nil && !errors.Is(err, fs.ErrNotExist)
}

// finish leaves the backlog, and says what is lost all the same.
func (w *writer) finish() (lost error) {
	if w.dropped > 0 {
		lost = words.Error("error.store.dropped", "What", ErrNotSaved, "Lost", w.dropped, "Limit", maxUnsaved)
	}
	if w.unsaved.isEmpty() {
		return lost
	}
	if err := writeBacklog(w.path, w.unsaved); err != nil {
		return errors.Join(lost, words.Error("error.store.left-behind",
			"Reports", len(w.unsaved.reports)+len(w.unsaved.erase), "Runs", len(w.unsaved.runs), "Cause", w.Problem()), err)
	}
	slog.Warn("what the database refused is kept, and is stored after the next start", "path", backlogPath(w.path))
	return lost
}
