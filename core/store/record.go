package store

import (
	"database/sql"
	"encoding/json"
	"log/slog"
	"time"

	"unstuck/core/report"
)

// table is the name of one that holds records.
type table string

const (
	reportsTable table = "reports"
	runsTable    table = "runs"
)

// record is a Report or a Run. One queue, one writer and one way of paging serve both.
type record[T any] interface {
	report.Report | report.Run
	Clone() T
}

// layout is how one type of record is kept.
type layout[T any] struct {
	table   table
	key     func(T) string
	started func(T) time.Time
	isWhole func(T) bool // false for JSON that lacks what every view relies on
	upsert  string
	columns func(T) []any // those of upsert, without the body
}

var reportLayout = layout[report.Report]{
	table:   reportsTable,
	key:     func(r report.Report) string { return r.ID },
	started: func(r report.Report) time.Time { return r.StartedAt },
	isWhole: func(r report.Report) bool { return !r.LacksItsPart() },
	upsert: `INSERT INTO reports (id, started, kind, project, tool, provider, outcome, body)
		VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)
		ON CONFLICT (id) DO UPDATE SET (started, kind, project, tool, provider, outcome, body) = (?2, ?3, ?4, ?5, ?6, ?7, ?8)`,
	columns: func(r report.Report) []any {
		return []any{r.ID, r.StartedAt.UnixMicro(), string(r.Kind), r.Project, toolOf(r), retryOf(r).Provider, string(retryOf(r).Outcome)}
	},
}

var runLayout = layout[report.Run]{
	table:   runsTable,
	key:     func(r report.Run) string { return r.ID },
	started: func(r report.Run) time.Time { return r.StartedAt },
	isWhole: func(r report.Run) bool { return r.Outcome != "" },
	upsert: `INSERT INTO runs (id, started, ended, project, outcome, memo, body)
		VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
		ON CONFLICT (id) DO UPDATE SET (started, ended, project, outcome, memo, body) = (?2, ?3, ?4, ?5, ?6, ?7)`,
	columns: func(r report.Run) []any {
		return []any{r.ID, r.StartedAt.UnixMicro(), endOf(r), r.Project, string(r.Outcome), r.Memo}
	},
}

func layoutOf[T record[T]]() *layout[T] {
	if l, ok := any(&reportLayout).(*layout[T]); ok {
		return l
	}
	return any(&runLayout).(*layout[T])
}

func keyOf[T record[T]](r T) string { return layoutOf[T]().key(r) }

// startOf is in Unix microseconds.
func startOf[T record[T]](r T) int64 { return layoutOf[T]().started(r).UnixMicro() }

func columnsOf[T record[T]](r T) []any { return layoutOf[T]().columns(r) }

// upsert writes one or more records in one transaction.
func upsert[T record[T]](d *database, records []T) error {
	return d.transact(func(tx *sql.Tx) error {
		statement, err := tx.Prepare(layoutOf[T]().upsert)
		if err != nil {
			return err
		}
		defer statement.Close()
		for _, r := range records {
			body, err := json.Marshal(r)
			if err != nil { // a time past the year 9999; it must not hold up every later record
				slog.Warn("a record cannot be stored", "table", layoutOf[T]().table, "id", keyOf(r), "error", err)
				continue
			}
			if _, err = statement.Exec(append(columnsOf(r), string(body))...); err != nil {
				return err
			}
		}
		return nil
	})
}

// batch is a list of records in the order of their first arrival, with only the latest version of each.
type batch[T record[T]] struct {
	list  []T
	index map[string]int
}

func (b *batch[T]) get(id string) (r T, known bool) {
	if i, known := b.index[id]; known {
		return b.list[i], true
	}
	return r, false
}

func (b *batch[T]) put(records ...T) {
	if b.index == nil {
		b.index = map[string]int{}
	}
	for _, r := range records {
		if i, known := b.index[keyOf(r)]; known {
			b.list[i] = r
		} else {
			b.index[keyOf(r)], b.list = len(b.list), append(b.list, r)
		}
	}
}

// merged returns both lists as a batch has them.
func merged[T record[T]](earlier, later []T) []T {
	var all batch[T]
	all.put(earlier...)
	all.put(later...)
	return all.list
}

func keys[T record[T]](records []T) (ids []string) {
	for _, r := range records {
		ids = append(ids, keyOf(r))
	}
	return ids
}
