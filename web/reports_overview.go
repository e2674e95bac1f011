package web

import (
	"net/url"
	"slices"
	"time"

	"unstuck/core/report"
)

const (
	fewestChartDays = 30
	mostChartDays   = 366 // as many as the store counts
	rankingLength   = 5
)

// overviewStats counts what a filter selects, over the very days that it returns.
func overviewStats(store *report.Store, filter report.Filter) (report.Stats, error) {
	stats, err := store.StatsFor(filter)
	if err != nil {
		return stats, err
	}
	if len(stats.Days) == mostChartDays { // the rankings must not reach further back than the chart
		filter.From = stats.Days[0].Day
		return store.StatsFor(filter)
	}
	for filter.From.IsZero() && len(stats.Days) < fewestChartDays {
		stats.Days = slices.Insert(stats.Days, 0, report.DayStats{Day: stats.Days[0].Day.AddDate(0, 0, -1)})
	}
	return stats, nil
}

// decided returns the retries that show whether a provider came back. One that a person gave up, or that DSH took
// over or ended under, shows neither.
func decided(p report.ProviderStats) int { return p.Recovered + p.Failed }

func decidedFirst(providers []report.ProviderStats) []report.ProviderStats {
	providers = slices.DeleteFunc(slices.Clone(providers), func(p report.ProviderStats) bool { return decided(p) == 0 })
	slices.SortStableFunc(providers, func(a, b report.ProviderStats) int { return decided(b) - decided(a) })
	return providers
}

// topTools leaves out the other tools of a chosen one's loops: their links would lead to more than was counted.
func topTools(tools []report.ToolStats, chosen string) []report.ToolStats {
	if i := slices.IndexFunc(tools, func(t report.ToolStats) bool { return t.Tool == chosen }); i >= 0 {
		return tools[i : i+1]
	}
	return tools[:min(len(tools), rankingLength)]
}

func (v view) period(days []report.DayStats) string {
	first, last := days[0].Day, days[len(days)-1].Day
	if len(days) == 1 {
		return v.day(first)
	}
	if first.Year() != last.Year() {
		layout := v.T("page.time.date-layout")
		return v.T("page.period", "First", first.Format(layout), "Last", last.Format(layout))
	}
	return v.T("page.period", "First", v.day(first), "Last", v.day(last))
}

// chartTotals returns the counts of all days, and the top of a scale that holds the busiest.
func chartTotals(days []report.DayStats) (sum report.DayStats, top int) {
	for _, day := range days {
		sum.Loops, sum.Retries, sum.Others = sum.Loops+day.Loops, sum.Retries+day.Retries, sum.Others+day.Others
		top = max(top, day.Loops+day.Retries+day.Others)
	}
	return sum, max(top, 4)
}

// axisDays returns the days that the chart names: the first, the last, and the middle one of many.
func axisDays(days []report.DayStats) []report.DayStats {
	if len(days) <= 3 {
		return days
	}
	return []report.DayStats{days[0], days[len(days)/2], days[len(days)-1]}
}

func (v view) dayLabel(day report.DayStats) string {
	id := "page.chart.day"
	if day.Others > 0 {
		id = "page.chart.day.others"
	}
	return v.T(id, "Day", v.day(day.Day), "Loops", day.Loops, "Retries", day.Retries, "Others", day.Others)
}

func dayURL(query url.Values, day time.Time) string {
	date := day.Format(time.DateOnly)
	return withQuery("/reports", withValues(query, "from", date, "to", date))
}
