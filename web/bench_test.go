package web

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"unstuck/core/agent"
	"unstuck/core/report"
)

// BenchmarkPages asks for each page over loopback, with 100,000 reports spread over 90 days.
func BenchmarkPages(b *testing.B) {
	const reports = 100_000
	a := newApp(b, Services{})
	for batch := range reports / 1000 {
		var list []report.Report
		for i := batch * 1000; i < (batch+1)*1000; i++ {
			id, ago := fmt.Sprint("r", i), 90*day/reports*time.Duration(reports-1-i)
			if i%2 == 0 {
				list = append(list, a.loopReport(id, fmt.Sprint("tool", i%23), fmt.Sprint("/src/project", i%37), ago))
			} else {
				list = append(list, a.retryReport(id, fmt.Sprint("provider", i%5), report.Recovered, ago))
			}
		}
		a.store(list...)
	}
	startAgents(a.connectDSH(), 200)
	for _, page := range [][2]string{
		{"now", "/"}, {"reports", "/reports"}, {"last-page", "/reports?page=4000"}, {"one-report", "/reports/r5000"},
		{"filtered", "/reports?kind=loop&tool=tool7&project=/src/project3&from=2027-01-01"}, {"settings", "/settings"},
	} {
		b.Run(page[0], func(b *testing.B) {
			for b.Loop() {
				require.Equal(b, http.StatusOK, a.get(page[1]).status)
			}
		})
	}
}

// BenchmarkEventToPage times an event from the engine to a tab's socket. Each follows at once on the push of
// the last, which is the worst case: it waits out the rest between pushes.
func BenchmarkEventToPage(b *testing.B) {
	for _, agents := range []int{5, 200} {
		b.Run(fmt.Sprint(agents, "-agents"), func(b *testing.B) {
			a := newApp(b, Services{})
			host := a.connectDSH()
			startAgents(host, agents)
			conn, _ := a.dial("/", a.ownHeader())
			var times []time.Duration
			for b.Loop() {
				began, title := time.Now(), fmt.Sprint("Title ", len(times), ".")
				host.Describe(agent.Info{ID: "agent-0", Title: title}, agent.Position{})
				awaitPush(b, conn, title)
				times = append(times, time.Since(began))
			}
			slices.Sort(times)
			b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
		})
	}
}
