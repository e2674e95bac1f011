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

// backlogVersion rises when an earlier Unstuck would misread the file.
const backlogVersion = 1

// backlog is what the database still refused when the store closed. It waits in a file beside the database, and
// the next store takes it up.
type backlog struct {
	Version int               `json:"version"`
	Reports []report.Report   `json:"reports"`
	Runs    []report.Run      `json:"runs"`
	Memos   map[string]string `json:"memos"` // by run, since a run's JSON has none
	Erase   []string          `json:"erase"`
}

func backlogPath(database string) string { return database + ".unsaved" }

// readBacklog closes the retries that were left open. It has nothing where the person has deleted the database,
// since the backlog is part of that history.
func readBacklog(database string) (overlay, error) {
	if !exists(backlogPath(database)) || wasDeleted(database) {
		return overlay{}, nil
	}
	b, err := loadBacklog(backlogPath(database))
	if err != nil {
		return overlay{}, words.Error("error.store.backlog", "Path", backlogPath(database), "Cause", err)
	}
	for _, r := range b.Reports {
		if retryOf(r).Outcome == report.Retrying {
			r.Outcome = report.Interrupted
		}
	}
	for i, r := range b.Runs {
		b.Runs[i].Memo = b.Memos[r.ID]
	}
	return overlay{reports: b.Reports, runs: b.Runs, erase: b.Erase}, nil
}

func wasDeleted(database string) bool {
	_, _, beingRescued := readNotices(database).unfinished()
	return !exists(database) && !beingRescued
}

func loadBacklog(path string) (b backlog, err error) {
	raw, err := os.ReadFile(path)
	if err != nil {
		return b, err
	}
	err = json.Unmarshal(raw, &b) // which fills in the version even if other fields have changed their types
	switch {
	case b.Version > backlogVersion:
		return b, words.Error("error.store.backlog.newer")
	case err != nil || b.Version < 1 || !allWhole(b.Reports) || !allWhole(b.Runs):
		return b, words.Error("error.store.backlog.damaged")
	}
	return b, nil
}

func allWhole[T record[T]](records []T) bool {
	return !slices.ContainsFunc(records, func(r T) bool { return !layoutOf[T]().isWhole(r) })
}

// writeBacklog first moves one that could not be read out of the way.
func (w *writer) writeBacklog() error {
	path := backlogPath(w.path)
	if w.backlogProblem() != nil {
		aside := path + freeSuffix(path, w.clock.Now())
		if err := os.Rename(path, aside); err != nil {
			return err
		}
		slog.Warn("unsaved reports that cannot be read were set aside", "path", aside)
	}
	b := backlog{Version: backlogVersion, Reports: w.unsaved.reports, Runs: w.unsaved.runs, Memos: map[string]string{}, Erase: w.unsaved.erase}
	for _, r := range b.Runs {
		b.Memos[r.ID] = r.Memo
	}
	raw, err := json.Marshal(b)
	if err != nil {
		return err
	}
	return atomic.WriteFile(path, bytes.NewReader(raw))
}

// backlogProblem lasts for as long as the file that could not be read is there.
func (w *writer) backlogProblem() error {
	if w.unreadBacklog == nil || !exists(backlogPath(w.path)) {
		return nil
	}
	return w.unreadBacklog
}

// start does the first round, with the backlog as its work. One that cannot be read must not keep the history shut.
func (w *writer) start() {
	left, err := readBacklog(w.path)
	w.unsaved, w.unreadBacklog, w.hasBacklog = left, err, err == nil && exists(backlogPath(w.path))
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
	if err := w.writeBacklog(); err != nil {
		return errors.Join(lost, words.Error("error.store.left-behind",
			"Reports", len(w.unsaved.reports)+len(w.unsaved.erase), "Runs", len(w.unsaved.runs), "Cause", w.Problem()), err)
	}
	slog.Warn("what the database refused is kept, and is stored after the next start", "path", backlogPath(w.path))
	return lost
}
