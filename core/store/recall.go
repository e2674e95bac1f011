package store

import (
	"slices"
	"time"

	"unstuck/core/report"
)

const (
	maxRecent = 4096           // ids that a recent is sure to hold
	lately    = 48 * time.Hour // how long after its last change an earlier run's interrupted retry can be taken up
)

// Recall returns a retry's report that may still go on: one that is Retrying or was lately Interrupted, in this
// run or an earlier one. It reads memory only, so a decision can wait for it.
func (s *Store) Recall(id string) (report.Report, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	r, known := s.resumable.get(id)
	return r.Clone(), known
}

func (s *Store) rememberLocked(r report.Report) {
	if outcome := retryOf(r).Outcome; outcome == report.Retrying || outcome == report.Interrupted {
		s.resumable.put(r.ID, r)
	} else {
		s.resumable.forget(r.ID)
	}
}

// rememberAmended leaves alone a report that was put again, or deleted, while the writer amended it.
func (s *Store) rememberAmended(r report.Report) {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, replaced := s.inbox.reports.get(r.ID)
	if _, known := s.resumable.get(r.ID); known && !replaced {
		s.rememberLocked(r)
	}
}

// rememberEarlierRun takes in the retries that it left open, and those that it closed as it ended.
func (w *writer) rememberEarlierRun(leftOpen []report.Report) error {
	closed, err := w.storedWhere(`seq IN (SELECT seq FROM reports WHERE outcome = ?1 INTERSECT
		SELECT seq FROM reports WHERE `+updatedMs+` >= ?2 ORDER BY seq DESC LIMIT ?3)`,
		string(report.Interrupted), w.clock.Now().Add(-lately).UnixMilli(), maxRecent)
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, r := range slices.Concat(closed, leftOpen) {
		if _, known := w.resumable.get(r.ID); !known {
			w.rememberLocked(r)
		}
	}
	return err
}

// recent holds values by id: at least the latest maxRecent, and at most twice as many.
type recent[V any] struct {
	newer, older map[string]V
}

func (r *recent[V]) get(id string) (value V, known bool) {
	if value, known = r.newer[id]; !known {
		value, known = r.older[id]
	}
	return value, known
}

func (r *recent[V]) put(id string, value V) {
	r.forget(id)
	if r.newer == nil || len(r.newer) >= maxRecent {
		r.newer, r.older = map[string]V{}, r.newer
	}
	r.newer[id] = value
}

func (r *recent[V]) forget(id string) {
	delete(r.newer, id)
	delete(r.older, id)
}
