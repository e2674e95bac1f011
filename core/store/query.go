package store

import (
	"cmp"
	"iter"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"unstuck/core/loop"
	"unstuck/core/report"
)

// Filter selects reports. A field left at its zero value selects all.
type Filter struct {
	Kind    report.Kind
	Action  report.Action // of a loop or a spent budget; Redirected also selects what was redirected and then paused
	State   report.State
	Tool    string // also where it is one of a loop's several
	RunID   string
	Session string
	Top     string // the topmost session above the subagent whose report it is
	Project string
	From    time.Time // started at or after
	To      time.Time // started before
	Offset  int
	Limit   int

	// Live has the State of each report, by id, that is in another while its trouble goes on. Only the engine knows those.
	Live map[string]report.State
}

func (f Filter) stateOf(r report.Report) report.State { return cmp.Or(f.Live[r.ID], r.State(false)) }

// liveIn returns the ids of the Live reports that are in the filter's State.
func (f Filter) liveIn() []string {
	return slices.DeleteFunc(slices.Collect(maps.Keys(f.Live)), func(id string) bool { return f.Live[id] != f.State })
}

func (f Filter) admits(kind report.Kind) bool { return f.Kind == "" || f.Kind == kind }

// period returns the range of starts, in Unix microseconds, that are wanted and have not expired.
func (v *view) period(f Filter) (from, to int64) {
	from, to = v.cutoff, math.MaxInt64
	if !f.From.IsZero() {
		from = max(from, f.From.UnixMicro())
	}
	if !f.To.IsZero() {
		to = f.To.UnixMicro()
	}
	return from, to
}

// toolsWith is SQL for the values of the tool column that have a given name in them.
var toolsWith = hops(reportsTable, "tool", allRows) + ` SELECT value FROM hops WHERE instr(', ' || value || ', ', ', ' || ? || ', ')`

// rowsWithIDs is SQL for the seq of each report whose id is in a given JSON array.
const rowsWithIDs = "(SELECT seq FROM reports WHERE id IN (SELECT value FROM json_each(?)))"

// onDisk returns the FROM and WHERE clauses of a filter, with the index that serves them best.
func (f Filter) onDisk(v *view) (clauses string, args []any) {
	from, to := v.period(f)
	index, where, args := "by_time", "started >= ? AND started < ? AND "+v.visible, []any{from, to}
	narrow := func(indexSince int, by, condition string, value any) {
		if value == "" {
			return
		}
		where, args = where+" AND "+condition, append(args, value)
		if v.version >= indexSince {
			index = by
		}
	}
	narrow(1, "by_kind", "kind = ?", string(f.Kind))
	narrow(1, "by_project", "project = ?", f.Project)
	narrow(1, "by_tool", "tool IN ("+toolsWith+")", f.Tool)
	if f.Action == report.Redirected {
		narrow(versionWithRuns, "by_redirect", rowWasRedirected+" = ?", true)
	} else {
		narrow(versionWithRuns, "by_action", actionOfRow+" = ?", string(f.Action))
	}
	live := f.liveIn()
	if f.State != "" && len(live) == 0 {
		where += " AND " + stateOfRow + " = ? AND seq NOT IN " + rowsWithIDs
		args = append(args, string(f.State), jsonArray(slices.AppendSeq([]string{}, maps.Keys(f.Live))))
		if v.hasStateIndex {
			index = "by_state"
		}
	}
	narrow(versionWithRuns, "by_run", runOfRow+" = ?", f.RunID)
	narrow(versionWithSessions, "by_top", topOfRow+" = ?", f.Top)
	narrow(versionWithSessions, "by_session", sessionOfRow+" = ?", f.Session)
	if len(live) > 0 { // no report is stored in such a state
		return "FROM reports NOT INDEXED WHERE " + where + " AND seq IN " + rowsWithIDs, append(args, jsonArray(live))
	}
	return "FROM reports INDEXED BY " + index + " WHERE " + where, args
}

// inMemory returns the unsaved reports that a filter selects, newest first.
func (f Filter) inMemory(v *view) []report.Report {
	from, to := v.period(f)
	return newestFirst(v.unsaved.reports, func(r report.Report) bool {
		return from <= startOf(r) && startOf(r) < to &&
			f.admits(r.Kind) && (f.Action == "" || had(r, f.Action)) && (f.Tool == "" || namesTool(toolOf(r), f.Tool)) &&
			unsetOr(f.State, f.stateOf(r)) && unsetOr(f.RunID, r.RunID) && unsetOr(f.Project, r.Project) &&
			unsetOr(f.Session, r.SessionID) && unsetOr(f.Top, r.Top.SessionID)
	})
}

func (f Filter) startedBefore(t time.Time) selection[report.Report] {
	f.To = t
	return f
}

// unsetOr reports whether a filter's field admits a value.
func unsetOr[T ~string](wanted, value T) bool { return wanted == "" || wanted == value }

func namesTool(tools, name string) bool {
	const sep = loop.ToolSeparator
	return strings.Contains(sep+tools+sep, sep+name+sep)
}

// toolNames returns each name in a loop's ToolName once.
func toolNames(tools string) []string {
	names := slices.DeleteFunc(strings.Split(tools, loop.ToolSeparator), func(name string) bool { return name == "" })
	slices.Sort(names)
	return slices.Compact(names)
}

// Get returns one report, or ErrNotFound.
func (s *Store) Get(id string) (report.Report, error) {
	var found []report.Report
	err := s.read(func(v *view) (err error) {
		if found = slices.DeleteFunc((Filter{}).inMemory(v), func(r report.Report) bool { return r.ID != id }); len(found) == 0 {
			found, err = recordsWhere[report.Report](v, "id = ? AND started >= ? AND "+v.visible, id, v.cutoff)
		}
		return err
	})
	if err != nil || len(found) == 0 {
		return report.Report{}, cmp.Or(err, ErrNotFound)
	}
	return found[0].Clone(), nil
}

// Count returns how many reports the filter selects, whatever its Offset and Limit.
func (s *Store) Count(f Filter) (n int, err error) { return count[report.Report](s, f) }

// List returns the reports that the filter selects, newest first.
func (s *Store) List(f Filter) ([]report.Report, error) { return collect(s.All(f)) }

// All yields what List returns, a few at a time, and holds nothing locked in between. An error ends it.
func (s *Store) All(f Filter) iter.Seq2[report.Report, error] {
	return paged(s, f, f.Offset, f.Limit, func(*view, []report.Report) error { return nil })
}
