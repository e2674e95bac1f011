package store

import (
	"cmp"
	"maps"
	"math"
	"reflect"
	"slices"
	"sort"
	"strings"
	"time"

	"unstuck/core/loop"
	"unstuck/core/report"
)

const (
	maxStatsDays = 366
	topTools     = 10
)

var finalOutcomes = []report.Outcome{
	report.Recovered, report.GaveUp, report.WaitTooLong, report.AnsweredElsewhere, report.Stopped, report.HandedOver, report.Interrupted,
}

// Stats are counts of the reports of a period.
type Stats struct {
	Days      []DayStats      // every day, oldest first
	Tools     []ToolStats     // the ten that loop most, most first
	Providers []ProviderStats // most finished first
}

// DayStats counts the reports that started on one local day.
type DayStats struct {
	Day     time.Time // its first moment
	Loops   int
	Retries int
	Others  int // of every other kind
}

// ToolStats counts one tool's loops.
type ToolStats struct {
	Tool  string
	Loops int // with those in which it was one of several
}

// ProviderStats counts one provider's retried requests that are over, however they ended.
type ProviderStats struct {
	Provider  string
	Recovered int
	Finished  int
	Failed    int // the provider stayed away; one that a person or DSH ended first is neither this nor recovered
}

// Stats counts the reports that a filter selects, whatever its Offset and Limit. Days runs from the day of From,
// or else of the oldest of them, to the day before To, or else today. It holds the latest 366 of those at most.
func (s *Store) Stats(f Filter) (stats Stats, err error) {
	err = s.read(func(v *view) error {
		days, err := v.daysOf(f, s.clock.Now())
		if err != nil {
			return err
		}
		c := counter{days: days, loops: map[string]int{}, outcomes: map[report.Outcome]map[string]int{}}
		for _, outcome := range finalOutcomes {
			c.outcomes[outcome] = map[string]int{}
		}
		for _, r := range f.inMemory(v) {
			c.add(r.StartedAt, r.Kind, toolOf(r), retryOf(r).Provider, retryOf(r).Outcome)
		}
		if reflect.DeepEqual(f, Filter{Kind: f.Kind, From: f.From, To: f.To, Offset: f.Offset, Limit: f.Limit}) { // the tally knows no more
			err = cmp.Or(c.addTalliedDays(v, f), c.addTalliedTools(v, f), c.addTalliedProviders(v, f))
		} else {
			err = c.addRows(v, f)
		}
		stats = c.stats()
		return err
	})
	return stats, err
}

// daysOf returns the days of a filter's period, with nothing counted yet.
func (v *view) daysOf(f Filter, now time.Time) (days []DayStats, err error) {
	first, last := f.From, now
	if !f.To.IsZero() {
		last = f.To.Add(-time.Nanosecond).In(now.Location())
	}
	if first.IsZero() {
		if first, err = v.earliestStart(f); err != nil {
			return nil, err
		}
	}
	for n := 0; n == 0 || n < maxStatsDays && first.Before(days[n-1].Day); n++ {
		days = append(days, DayStats{Day: dayStart(last, -n)})
	}
	slices.Reverse(days)
	return days, nil
}

// earliestStart lies far in the future when the filter selects nothing.
func (v *view) earliestStart(f Filter) (time.Time, error) {
	earliest := int64(math.MaxInt64)
	clauses, args := f.onDisk(v)
	err := v.each("SELECT CAST(started AS INTEGER) "+clauses+" ORDER BY started LIMIT 1", args, []any{&earliest}, func() error { return nil })
	for _, r := range f.inMemory(v) {
		earliest = min(earliest, r.StartedAt.UnixMicro())
	}
	return time.UnixMicro(earliest), err
}

// counter gathers Stats.
type counter struct {
	days     []DayStats
	loops    map[string]int                    // by tool
	outcomes map[report.Outcome]map[string]int // the final ones, each by provider
}

func (c *counter) add(started time.Time, kind report.Kind, tool, provider string, outcome report.Outcome) {
	i := sort.Search(len(c.days), func(i int) bool { return c.days[i].Day.After(started) }) - 1
	if i >= 0 && (i < len(c.days)-1 || started.Before(dayStart(c.days[i].Day, 1))) {
		c.days[i].add(kind, 1)
	}
	c.loops[tool]++
	if providers, final := c.outcomes[outcome]; final {
		providers[provider]++
	}
}

func (d *DayStats) add(kind report.Kind, n int) {
	switch kind {
	case report.KindLoop:
		d.Loops += n
	case report.KindRetry:
		d.Retries += n
	default:
		d.Others += n
	}
}

// addRows counts row by row, for the filters that the tally does not know.
func (c *counter) addRows(v *view, f Filter) error {
	var started int64
	var kind, tool, provider, outcome string
	clauses, args := f.onDisk(v)
	query := "SELECT CAST(started AS INTEGER), kind, tool, provider, outcome " + clauses
	return v.each(query, args, []any{&started, &kind, &tool, &provider, &outcome}, func() error {
		c.add(time.UnixMicro(started), report.Kind(kind), tool, provider, report.Outcome(outcome))
		return nil
	})
}

func (c *counter) stats() Stats {
	stats := Stats{Days: c.days}
	loops := map[string]int{}
	for tools, n := range c.loops {
		for _, tool := range toolNames(tools) {
			loops[tool] += n
		}
	}
	for _, tool := range mostFirst(loops)[:min(len(loops), topTools)] {
		stats.Tools = append(stats.Tools, ToolStats{Tool: tool, Loops: loops[tool]})
	}
	finished := map[string]int{}
	for _, providers := range c.outcomes {
		for provider, n := range providers {
			finished[provider] += n
		}
	}
	for _, provider := range mostFirst(finished) {
		stats.Providers = append(stats.Providers, ProviderStats{
			Provider: provider, Finished: finished[provider], Recovered: c.outcomes[report.Recovered][provider],
			Failed: c.outcomes[report.GaveUp][provider] + c.outcomes[report.WaitTooLong][provider] + c.outcomes[report.AnsweredElsewhere][provider],
		})
	}
	return stats
}

// dayStart returns the first moment of the day that is n days after t's.
func dayStart(t time.Time, n int) time.Time {
	noon := time.Date(t.Year(), t.Month(), t.Day()+n, 12, 0, 0, 0, t.Location())
	start := time.Date(noon.Year(), noon.Month(), noon.Day(), 0, 0, 0, 0, t.Location())
	if start.Day() != noon.Day() { // summer time skipped midnight
		_, start = start.ZoneBounds()
	}
	return start
}

// mostFirst returns the names in counts by falling count, and then by name.
func mostFirst(counts map[string]int) []string {
	return slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b))
	})
}

// Tools lists the tools that have a report, sorted.
func (s *Store) Tools() ([]string, error) {
	tools, err := s.distinct("tool", toolOf)
	return toolNames(strings.Join(tools, loop.ToolSeparator)), err
}

// Projects lists the projects that have a report, sorted.
func (s *Store) Projects() ([]string, error) {
	return s.distinct("project", func(r report.Report) string { return r.Project })
}

func (s *Store) distinct(column string, valueOf func(report.Report) string) ([]string, error) {
	seen := map[string]int{}
	err := s.read(func(v *view) error {
		for _, r := range (Filter{}).inMemory(v) {
			seen[valueOf(r)]++
		}
		exists := "EXISTS (SELECT 1 FROM reports WHERE " + column + " = value AND started >= ? AND " + v.visible + ")"
		return v.perValue(seen, reportsTable, column, allRows, exists, v.cutoff)
	})
	delete(seen, "")
	return slices.Sorted(maps.Keys(seen)), err
}
