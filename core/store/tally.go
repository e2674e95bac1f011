package store

import (
	"fmt"

	"unstuck/core/report"
)

// The tally table counts reports as they are stored, so that a period is counted without reading its rows.

func (c *counter) addTalliedDays(v *view, f Filter) error {
	from, to := v.period(f)
	var periods [][2]int64
	for _, d := range c.days {
		periods = append(periods, [2]int64{max(from, d.Day.UnixMicro()), min(to, dayStart(d.Day, 1).UnixMicro())})
	}
	stored := map[string]int{}
	if err := v.perValue(stored, reportsTable, "kind", allRows, "1"); err != nil {
		return err
	}
	query := fmt.Sprintf(`SELECT key, %s FROM (SELECT key, value ->> 0 AS since, value ->> 1 AS until FROM json_each(?2))`,
		v.counted("'kind'", "?1", "kind = ?1", "since", "until"))
	for kind := range stored {
		if !f.admits(report.Kind(kind)) {
			continue
		}
		var i, n int
		err := v.each(query, []any{kind, jsonArray(periods)}, []any{&i, &n}, func() error {
			c.days[i].add(report.Kind(kind), n)
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *counter) addTalliedTools(v *view, f Filter) error {
	if !f.admits(report.KindLoop) {
		return nil
	}
	from, to := v.period(f)
	return v.perValue(c.loops, reportsTable, "tool", allRows, v.counted("'tool'", "value", "tool = value", "?1", "?2"), from, to)
}

func (c *counter) addTalliedProviders(v *view, f Filter) error {
	if !f.admits(report.KindRetry) {
		return nil
	}
	from, to := v.period(f)
	count := v.counted("?1", "value", "outcome = ?1 AND provider = value", "?2", "?3")
	for _, outcome := range finalOutcomes {
		if err := v.perValue(c.outcomes[outcome], reportsTable, "provider", "outcome = ?1", count, string(outcome), from, to); err != nil {
			return err
		}
	}
	return nil
}

// counted returns SQL, made of the SQL passed in, for the number of a period's reports that meet a condition,
// which the tally knows by a series and a name. Only the period's two ends are counted row by row.
func (v *view) counted(series, name, condition, from, to string) string {
	rows := func(from, to string) string {
		return fmt.Sprintf("(SELECT count(*) FROM reports WHERE %s AND started >= %s AND started < %s AND %s)", condition, from, to, v.visible)
	}
	if v.visible != allRows { // the tally includes the hidden ones
		return rows(from, to)
	}
	first := "((" + from + " >> 33) + 1)"
	end := "max(" + first + ", " + to + " >> 33)"
	whole := fmt.Sprintf("(SELECT ifnull(sum(n), 0) FROM tally WHERE series = %s AND name = %s AND bucket >= %s AND bucket < %s)",
		series, name, first, end)
	return rows(from, "min("+to+", "+first+" << 33)") + " + " + whole + " + " + rows("("+end+" << 33)", to)
}

// hops returns SQL for a table "hops" of each value of a column among the rows that meet a condition, and one NULL.
// It hops along an index from value to value, where GROUP BY would compare every row.
func hops(t table, column, condition string) string {
	return fmt.Sprintf(`WITH RECURSIVE hops(value) AS (
		SELECT min(%[1]s) FROM %[3]s WHERE %[2]s
		UNION ALL
		SELECT (SELECT min(%[1]s) FROM %[3]s WHERE %[2]s AND %[1]s > value) FROM hops WHERE value NOT NULL)`, column, condition, t)
}

// perValue runs an SQL expression for each of those values, and adds the results above 0 to counts.
func (v *view) perValue(counts map[string]int, t table, column, condition, expression string, args ...any) error {
	query := hops(t, column, condition) + " SELECT value, " + expression + " FROM hops WHERE value NOT NULL"
	var value string
	var n int
	return v.each(query, args, []any{&value, &n}, func() error {
		if n > 0 {
			counts[value] += n
		}
		return nil
	})
}
