package store

import (
	"errors"
	"fmt"
	"log/slog"
	"math"
	"slices"
	"time"

	"github.com/jonboulle/clockwork"

	"unstuck/core/report"
)

const (
	pruneDelay    = time.Hour // for a wrong clock to be set right, and a wrong settings file to be put back
	pruneInterval = 24 * time.Hour
	minFreePages  = 64 // 256 KB; less is not worth rewriting the file for
)

// KeepDays hides reports that started, and runs that ended, more than n days ago. The app deletes them an hour
// later, and again an hour after the first write of each later day. 0, as after Open, keeps all.
func (s *Store) KeepDays(n int) {
	s.mu.Lock()
	s.keepDays = n
	s.planPruneLocked()
	s.mu.Unlock()
	s.ask(func(in *inbox) { in.rehidden = true })
}

// PruneNow deletes in the background what KeepDays hides. It is for when the person has just asked for that.
func (s *Store) PruneNow() {
	s.ask(func(in *inbox) { in.prune = s.clock.Now() })
}

// plannedPrune is the latest that was planned.
type plannedPrune struct {
	at    time.Time       // when that was, by the wall clock, which unlike the monotonic one goes on in sleep
	timer clockwork.Timer // nil once it is over
}

func (p *plannedPrune) cancel() {
	if p.timer != nil {
		p.timer.Stop()
		p.timer = nil
	}
}

// planPruneLocked waits in elapsed time, and fixes now how far the prune may reach. So a record goes only if it
// has expired by the wall clock at both ends of the wait.
func (s *Store) planPruneLocked() {
	s.nextPrune.cancel()
	s.nextPrune.at = s.clock.Now().Round(0)
	if s.keepDays <= 0 || s.wake == nil || s.inbox.stopping {
		return
	}
	due := s.nextPrune.at.Add(pruneDelay)
	var timer clockwork.Timer
	timer = s.clock.AfterFunc(pruneDelay, func() {
		s.ask(func(in *inbox) {
			if s.nextPrune.timer == timer { // or it was cancelled just too late
				in.prune, s.nextPrune.timer = due, nil
			}
		})
	})
	s.nextPrune.timer = timer
}

func (s *Store) planDailyPrune() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.nextPrune.timer == nil && s.clock.Now().Sub(s.nextPrune.at).Abs() >= pruneInterval {
		s.planPruneLocked()
	}
}

// CountOlderThan returns how many of the reports that are shown now KeepDays(days) would delete.
func (s *Store) CountOlderThan(days int) (int, error) {
	if days <= 0 {
		return 0, nil
	}
	return s.Count(Filter{To: expiry(s.clock.Now(), days)})
}

// CountRunsOlderThan is CountOlderThan for runs.
func (s *Store) CountRunsOlderThan(days int) (int, error) {
	if days <= 0 {
		return 0, nil
	}
	return s.CountRuns(RunFilter{EndedTo: expiry(s.clock.Now(), days)})
}

// cutoff returns the earliest start of a report, or end of a run, that has not expired by then, in Unix microseconds.
func (s *Store) cutoff(at time.Time) int64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.keepDays <= 0 {
		return math.MinInt64
	}
	return expiry(at, s.keepDays).UnixMicro()
}

func expiry(at time.Time, keepDays int) time.Time { return at.UTC().AddDate(0, 0, -keepDays) }

// prunedRows counts what one round deleted.
type prunedRows struct{ reports, runs int }

// pruneCutoff is the cutoff of the prune that is under way. Without one it is the smallest integer.
func (w *writer) pruneCutoff() int64 {
	if w.pruning.IsZero() {
		return math.MinInt64
	}
	return min(w.cutoff(w.pruning), w.cutoff(w.clock.Now()))
}

// prune is for what is not in the database yet, which would otherwise outlive the prune there or in the backlog.
func (o *overlay) prune(cutoff int64) {
	o.reports = slices.DeleteFunc(o.reports, func(r report.Report) bool { return startOf(r) < cutoff })
	o.runs = slices.DeleteFunc(o.runs, func(r report.Run) bool { return endOf(r) < cutoff })
}

// pruneSome deletes the next few expired reports and runs, if a prune is under way.
func (w *writer) pruneSome() (pruned prunedRows, err error) {
	cutoff := w.pruneCutoff()
	if cutoff == math.MinInt64 {
		w.pruning = time.Time{}
		return pruned, nil
	}
	w.unskip(func(row badRow) bool { return row.started < cutoff }) // first, because a new row may get its seq
	if pruned.reports, err = w.disk.prune(reportsTable, "started", cutoff); err == nil {
		pruned.runs, err = w.disk.prune(runsTable, "ended", cutoff)
	}
	if max(pruned.reports, pruned.runs) < commitSize && err == nil {
		w.pruning, w.justPruned = time.Time{}, true
	}
	return pruned, err
}

// shrinkAfterPrune loses nothing when it fails, and the next prune tries again.
func (w *writer) shrinkAfterPrune() {
	if w.justPruned && w.disk.writableAt(w.path) {
		if err := w.disk.shrink(); IsDamage(err) {
			w.ask(func(in *inbox) { in.damaged, in.damage = w.disk, err })
		} else if err != nil {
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
