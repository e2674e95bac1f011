package report

import (
	"errors"
	"fmt"
	"log/slog"
	"math"
	"time"
)

const (
	pruneInterval = 24 * time.Hour
	minFreePages  = 64 // 256 KB; less is not worth rewriting the file for
)

// KeepDays hides reports that started, and runs that ended, more than n days ago, and deletes them in the
// background: now, and again with the first write of each later day. 0, as after Open, keeps all.
func (s *Store) KeepDays(n int) {
	s.mu.Lock()
	s.keepDays = n
	s.mu.Unlock()
	s.ask(func(in *inbox) { in.prune = true })
}

// CountOlderThan returns how many of the reports that are shown now KeepDays(days) would delete.
func (s *Store) CountOlderThan(days int) (int, error) {
	if days <= 0 {
		return 0, nil
	}
	return s.Count(Filter{To: s.expiry(days)})
}

// CountRunsOlderThan is CountOlderThan for runs.
func (s *Store) CountRunsOlderThan(days int) (int, error) {
	if days <= 0 {
		return 0, nil
	}
	return s.CountRuns(RunFilter{EndedTo: s.expiry(days)})
}

// cutoff returns the earliest start of a report, or end of a run, that has not expired, in Unix microseconds.
func (s *Store) cutoff() int64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.keepDays <= 0 {
		return math.MinInt64
	}
	return s.expiry(s.keepDays).UnixMicro()
}

func (s *Store) expiry(keepDays int) time.Time { return s.clock.Now().UTC().AddDate(0, 0, -keepDays) }

// prunedRows counts what one round deleted.
type prunedRows struct{ reports, runs int }

// pruneSome deletes the next few expired reports and runs, if a prune is under way.
func (w *writer) pruneSome() (pruned prunedRows, err error) {
	cutoff := w.cutoff()
	if !w.pruning || cutoff == math.MinInt64 {
		w.pruning = false
		return pruned, nil
	}
	w.unskip(func(row badRow) bool { return row.started < cutoff }) // first, because a new row may get its seq
	if pruned.reports, err = w.disk.prune(reportsTable, "started", cutoff); err == nil {
		pruned.runs, err = w.disk.prune(runsTable, "ended", cutoff)
	}
	if w.pruning = max(pruned.reports, pruned.runs) == commitSize || err != nil; !w.pruning {
		w.justPruned = true
	}
	return pruned, err
}

// shrinkAfterPrune loses nothing when it fails, and the next prune tries again.
func (w *writer) shrinkAfterPrune() {
	if w.justPruned && w.disk.writableAt(w.path) {
		if err := w.disk.shrink(); err != nil {
			slog.Warn("the reports database cannot be made smaller", "error", err)
		}
	}
	w.justPruned = false
}

// prune deletes up to commitSize rows whose time in a column is before the cutoff.
func (d *database) prune(t table, column string, cutoff int64) (deleted int, err error) {
	statement := fmt.Sprintf(`DELETE FROM %[1]s WHERE seq IN (SELECT seq FROM %[1]s WHERE %[2]s < ? LIMIT ?)`, t, column)
	result, err := d.write.Exec(statement, cutoff, commitSize)
	if err != nil {
		return 0, err
	}
	n, err := result.RowsAffected()
	return int(n), err
}

// shrink rewrites the file once a quarter of it is unused. Readers go on meanwhile.
func (d *database) shrink() error {
	var free, all int
	err := d.write.QueryRow(`SELECT freelist_count, page_count FROM pragma_freelist_count, pragma_page_count`).Scan(&free, &all)
	if err != nil || free < max(minFreePages, all/4) {
		return err
	}
	// VACUUM works on a whole copy, which must not be in memory.
	_, err = d.write.Exec(`PRAGMA temp_store = file; VACUUM; PRAGMA wal_checkpoint(truncate)`)
	_, restoreErr := d.write.Exec(`PRAGMA temp_store = memory`)
	return errors.Join(err, restoreErr)
}
