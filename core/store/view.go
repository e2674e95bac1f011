package store

import (
	"database/sql"
	"slices"

	"unstuck/core/report"
	"unstuck/core/words"
)

const allRows = "true"

// view is one consistent look at the store: the database, with what is only in memory laid over it.
type view struct {
	tx      *sql.Tx // nil when there is no database
	version int     // the database's, or 0
	unsaved overlay
	cutoff  int64
	met     unreadable // by this view's queries

	hasStateIndex bool // for certain

	// SQL conditions that leave out the reports, and the runs, that are unreadable or that memory replaces or deletes.
	visible, visibleRuns string
}

// read runs queries on one view. Damage that they find has the database rescued. If they meet an unreadable row
// they run again without it.
func (s *Store) read(queries func(*view) error) error {
	return s.readOver(s.overlay(), queries)
}

func (s *Store) overlay() overlay {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.unsaved
}

func (s *Store) readOver(unsaved overlay, queries func(*view) error) error {
	s.diskMu.RLock()
	defer s.diskMu.RUnlock()
	if s.shut {
		return errClosed
	}
	err := s.readDiskLocked(unsaved, queries)
	if IsDamage(err) {
		s.ask(func(in *inbox) { in.damaged, in.damage = s.disk, err })
	}
	if err != nil {
		return words.Error("error.read", "Path", s.path, "Cause", err)
	}
	return nil
}

func (s *Store) readDiskLocked(unsaved overlay, queries func(*view) error) error {
	for {
		v := &view{unsaved: unsaved, visible: allRows, visibleRuns: allRows, cutoff: s.cutoff(s.clock.Now()), met: unreadable{}}
		if err := v.run(s.disk, s.skippedRows, queries); err != nil || len(v.met) == 0 {
			return err
		}
		if err := s.skip(v.met); err != nil {
			return err
		}
	}
}

func (v *view) run(d *database, skipped func(table) []int64, queries func(*view) error) (err error) {
	if d == nil {
		return queries(v)
	}
	if v.tx, err = d.read.Begin(); err != nil {
		return err
	}
	defer func() { _ = v.tx.Rollback() }() // it wrote nothing
	v.version, v.hasStateIndex = d.version, d.write != nil
	v.visible, err = v.visibleIn(reportsTable, skipped(reportsTable))
	if err == nil && has[report.Run](v) {
		v.visibleRuns, err = v.visibleIn(runsTable, skipped(runsTable))
	}
	if err != nil {
		return err
	}
	return queries(v)
}

// has reports whether the database has a table for such records. An earlier one that cannot be written lacks the runs.
func has[T record[T]](v *view) bool {
	return layoutOf[T]().table != runsTable || v.version >= versionWithRuns
}

func (v *view) visibleIn(t table, skipped []int64) (condition string, err error) {
	var hidden sql.NullString
	if ids := v.unsaved.ids(t); len(ids)+len(skipped) > 0 {
		err = v.tx.QueryRow(`SELECT group_concat(seq) FROM `+string(t)+`
			WHERE id IN (SELECT value FROM json_each(?)) OR seq IN (SELECT value FROM json_each(?))`,
			jsonArray(ids), jsonArray(skipped)).Scan(&hidden)
	}
	if !hidden.Valid {
		return allRows, err
	}
	return "seq NOT IN (" + hidden.String + ")", nil
}

// each scans every row of a query into columns, and then calls visit.
func (v *view) each(query string, args, columns []any, visit func() error) error {
	if v.tx == nil {
		return nil
	}
	rows, err := v.tx.Query(query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(columns...); err != nil {
			return words.Error("error.detail", "What", errDamaged, "Cause", err)
		}
		if err := visit(); err != nil {
			return err
		}
	}
	return rows.Err()
}

// row is a record and its place in the order of the database.
type row[T any] struct {
	record       T
	started, seq int64
}

// rowsWhere returns the records that meet a condition, which asks for visible rows and may end in an order.
func rowsWhere[T record[T]](v *view, condition string, args ...any) (rows []row[T], err error) {
	var r row[T]
	var id string
	var body []byte
	t := layoutOf[T]().table
	if !has[T](v) {
		return nil, nil
	}
	query := "SELECT CAST(started AS INTEGER), seq, id, body FROM " + string(t) + " WHERE " + condition
	err = v.each(query, args, []any{&r.started, &r.seq, &id, &body}, func() error {
		var ok bool
		if r.record, ok = decode[T](id, body); ok {
			rows = append(rows, r)
		} else {
			v.met[rowKey{t, r.seq}] = badRow{id, r.started}
		}
		return nil
	})
	return rows, err
}

// recordsWhere is rowsWhere without the places.
func recordsWhere[T record[T]](v *view, condition string, args ...any) (list []T, err error) {
	rows, err := rowsWhere[T](v, condition, args...)
	for _, r := range rows {
		list = append(list, r.record)
	}
	return list, err
}

// storedWhere returns the reports that meet a condition, as the database alone has them. It is for the one who has
// just opened that database.
func (s *Store) storedWhere(condition string, args ...any) (list []report.Report, err error) {
	err = s.readDiskLocked(overlay{}, func(v *view) (err error) {
		list, err = recordsWhere[report.Report](v, condition+" AND "+v.visible, args...)
		return err
	})
	return list, err
}

// leftOpen returns the retries that are stored as open, closed.
func (s *Store) leftOpen() ([]report.Report, error) {
	open, err := s.storedWhere("outcome = ?", string(report.Retrying))
	open = slices.DeleteFunc(open, func(r report.Report) bool { return r.Retry == nil })
	for _, r := range open {
		r.Outcome = report.Interrupted
	}
	return open, err
}
