package web

import (
	"net/url"
	"slices"
	"time"

	"unstuck/core/store"
)

const (
	fewestChartDays = 30
	mostChartDays   = 366 // as many as the store counts
	rankingLength   = 5
)

// overviewStats counts what a filter selects, over the very days that it returns.
func overviewStats(db *store.Store, filter store.Filter) (store.Stats, error) {
	stats, err := db.Stats(filter)
	if err != nil {
		return stats, err
	}
	if len(stats.Days) == mostChartDays { // the rankings must not reach further back than the chart
		filter.From = stats.Days[0].Day
		return db.Stats(filter)
	}
	for filter.From.IsZero() && len(stats.Days) < fewestChartDays {
		stats.Days = slices.Insert(stats.Days, 0, store.DayStats{Day: stats.Days[0].Day.AddDate(0, 0, -1)})
	}
	return stats, nil
}

// decided returns the retries that show whether a provider came back. One that a person gave up, or that DSH took
// over or ended under, shows neither.
func decided(p store.ProviderStats) int { return p.Recovered + p.Failed }

func decidedFirst(providers []store.ProviderStats) []store.ProviderStats {
	providers = slices.DeleteFunc(slices.Clone(providers), func(p store.ProviderStats) bool { return decided(p) == 0 })
	slices.SortStableFunc(providers, func(a, b store.ProviderStats) int { return decided(b) - decided(a) })
	return providers
}

// topTools leaves out the other tools of a chosen one's loops: their links would lead to more than was counted.
func topTools(tools []store.ToolStats, chosen string) []store.ToolStats {
	if i := slices.IndexFunc(tools, func(t store.ToolStats) bool { return t.Tool == chosen }); i >= 0 {
		return tools[i : i+1]
	}
	return tools[:min(len(tools), rankingLength)]
}

func (v view) period(days []store.DayStats) string {
	first, last := days[0].Day, days[len(days)-1].Day
	if len(days) == 1 {
		return v.Day(first, v.now)
	}
	if first.Year() != last.Year() {
		layout := v.T("page.time.date-layout")
		return v.T("page.period", "First", first.Format(layout), "Last", last.Format(layout))
	}
	return v.T("page.period", "First", v.Day(first, v.now), "Last", v.Day(last, v.now))
}

// chartTotals returns the counts of all days, and the top of a scale that holds the busiest.
func chartTotals(days []store.DayStats) (sum store.DayStats, top int) {
	for _, day := range days {
		sum.Loops, sum.Retries, sum.Others = sum.Loops+day.Loops, sum.Retries+day.Retries, sum.Others+day.Others
		top = max(top, day.Loops+day.Retries+day.Others)
	}
	return sum, max(top, 4)
}

// axisDays returns the days that the chart names: the first, the last, and the middle one of many.
func axisDays(days []store.DayStats) []store.DayStats {
	if len(days) <= 3 {
		return days
	}
	return []store.DayStats{days[0], days[len(days)/2], days[len(days)-1]}
}

func (v view) dayLabel(day store.DayStats) string {
	id := "page.chart.day"
	if day.Others > 0 {
		id = "page.chart.day.others"
	}
	return v.T(id, "Day", v.Day(day.Day, v.now), "Loops", day.Loops, "Retries", day.Retries, "Others", day.Others)
}

func dayURL(query url.Values, day time.Time) string {
	date := day.Format(time.DateOnly)
	return withQuery("/reports", withValues(query, "from", date, "to", date))
}
