package report

import (
	"database/sql"
	"encoding/json"
	"log/slog"
	"math"
)

// table is the name of one that holds records.
type table string

const (
	reportsTable table = "reports"
	runsTable    table = "runs"
)

// record is a Report or a Run. One queue, one writer and one way of paging serve both.
type record[T any] interface {
	Clone() T
	table() table
	key() string
	start() int64   // in Unix microseconds
	isWhole() bool  // false for JSON that lacks what every view relies on
	columns() []any // those of its table's statement in upserts, without the body
}

var upserts = map[table]string{
	reportsTable: `INSERT INTO reports (id, started, kind, project, tool, provider, outcome, body)
		VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)
		ON CONFLICT (id) DO UPDATE SET (started, kind, project, tool, provider, outcome, body) = (?2, ?3, ?4, ?5, ?6, ?7, ?8)`,
	runsTable: `INSERT INTO runs (id, started, ended, project, outcome, memo, body)
		VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
		ON CONFLICT (id) DO UPDATE SET (started, ended, project, outcome, memo, body) = (?2, ?3, ?4, ?5, ?6, ?7)`,
}

func (Report) table() table    { return reportsTable }
func (r Report) key() string   { return r.ID }
func (r Report) start() int64  { return r.StartedAt.UnixMicro() }
func (r Report) isWhole() bool { return !r.lacksItsPart() }

func (r Report) columns() []any {
	return []any{r.ID, r.start(), string(r.Kind), r.Project, r.tool(), r.retry().Provider, string(r.retry().Outcome)}
}

func (r Report) tool() string {
	if r.Loop == nil {
		return ""
	}
	return r.ToolName
}

func (r Report) retry() Retry {
	if r.Retry == nil {
		return Retry{}
	}
	return *r.Retry
}

// ending also knows of the recovered retries of earlier versions, which have no Ending.
func (r Report) ending() Ending {
	if r.Ending == "" && r.retry().Outcome == Recovered {
		return Mended
	}
	return r.Ending
}

func (Run) table() table    { return runsTable }
func (r Run) key() string   { return r.ID }
func (r Run) start() int64  { return r.StartedAt.UnixMicro() }
func (r Run) isWhole() bool { return r.Outcome != "" }

func (r Run) columns() []any {
	return []any{r.ID, r.start(), r.end(), r.Project, string(r.Outcome), r.Memo}
}

// notEnded is the end of a run that is running, which so never expires.
const notEnded = math.MaxInt64

func (r Run) end() int64 {
	if r.Outcome == RunRunning {
		return notEnded
	}
	return max(r.EndedAt.UnixMicro(), r.start())
}

// upsert writes one or more records in one transaction.
func upsert[T record[T]](d *database, records []T) error {
	return d.transact(func(tx *sql.Tx) error {
		statement, err := tx.Prepare(upserts[records[0].table()])
		if err != nil {
			return err
		}
		defer statement.Close()
		for _, r := range records {
			body, err := json.Marshal(r)
			if err != nil { // a time past the year 9999; it must not hold up every later record
				slog.Warn("a record cannot be stored", "table", r.table(), "id", r.key(), "error", err)
				continue
			}
			if _, err = statement.Exec(append(r.columns(), string(body))...); err != nil {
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
		if i, known := b.index[r.key()]; known {
			b.list[i] = r
		} else {
			b.index[r.key()], b.list = len(b.list), append(b.list, r)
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
		ids = append(ids, r.key())
	}
	return ids
}
