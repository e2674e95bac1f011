package web

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"unstuck/core/agent"
	"unstuck/core/report"
	"unstuck/core/words"
)

func (b *tab) texts(selector string) []string {
	b.t.Helper()
	return evaluate[[]string](b, fmt.Sprintf(`[...document.querySelectorAll(%q)].map((e) => e.innerText.trim())`, selector))
}

func TestTheOverviewObeysTheFiltersAndNamesItsPeriod(t *testing.T) {
	a := newApp(t, Services{})
	redirected := a.loopReport("redirected", "read", "/src/shop", 2*day)
	redirected.Action = report.Redirected
	a.store(redirected, a.loopReport("today", "bash", "/src/shop", 0), a.loopReport("old", "bash", "/src/app", 40*day),
		a.retryReport("retry", "relay", report.GaveUp, 2*day), a.budgetReport("budget", day))
	b := a.open("/reports")
	expect := func(count, period string, totals []string, tools, providers string) {
		t.Helper()
		b.awaitText("#list h2", count)
		b.awaitText(".period", period)
		assert.Equal(t, []string{period, period, period}, b.texts(".period"))
		assert.Equal(t, totals, b.texts(".legend strong"))
		assert.Equal(t, tools, strings.Join(strings.Fields(b.text("#tools ol")), " "))
		assert.Equal(t, providers, strings.Join(strings.Fields(b.text("#providers ol")), " "))
	}
	expect("5 reports", "Feb 3 to Mar 15", []string{"3", "1", "1"}, "bash 2 read 1", "relay 0 of 1 · 0%")
	b.choose("[name=project]", "/src/shop")
	expect("2 reports", "Feb 14 to Mar 15", []string{"2", "0"}, "bash 1 read 1", "")
	b.click(`.days [title^="Mar 13"]`)
	expect("1 report", "Mar 13", []string{"1", "0"}, "read 1", "")

	b.click("#clear")
	b.awaitText("#list h2", "5 reports")
	b.choose("[name=did]", "redirected")
	expect("1 report", "Feb 14 to Mar 15", []string{"1", "0"}, "read 1", "")
	b.choose("[name=did]", "paused")
	b.awaitCount("#report-budget:only-child", 1)
	b.choose("[name=kind]", "cutoff")
	b.awaitText("#list", "No report matches")
	assert.Zero(t, b.count("#chart"))
}

func TestTheRankingsReachNoFurtherBackThanTheChart(t *testing.T) {
	a := newApp(t, Services{})
	a.set("keepDays", "0")
	a.store(a.loopReport("new", "bash", "/src/shop", 0), a.loopReport("old", "read", "/src/shop", 400*day))
	b := a.open("/reports")
	assert.Equal(t, "Mar 15, 2026 to Mar 15, 2027", b.text("#tools .period"))
	assert.Equal(t, []string{"bash", "1"}, strings.Fields(b.text("#tools ol")))
	assert.Contains(t, b.text("#beyond-chart"), "366 days at most: 1 of the 2 reports")
	assert.NotContains(t, a.get("/reports?tool=bash").body, "beyond-chart")
}

func TestFiltersMissNoRow(t *testing.T) {
	a := newApp(t, Services{})
	held := a.loopReport("held", "bash, read", "/src/shop", 0)
	held.Action, held.Recovery, held.Ending = report.Paused, &report.Recovery{Redirects: 2}, report.Resumed
	a.store(held, a.loopReport("plain", "bash", "/src/shop", 0), a.loopReport("longer", "read_file", "/src/shop", 0))
	for _, filter := range []string{"did=redirected", "did=paused", "tool=read", "ending=resumed"} {
		assert.Regexp(t, `>1 report<.*id="report-held"`, a.get("/reports?"+filter).body, filter)
	}
	assert.Regexp(t, `tool=bash">bash</a> <span class="muted">2<`, a.get("/reports").body)
}

func TestARetryThatSomeoneEndedIsNoFailureOfItsProvider(t *testing.T) {
	a := newApp(t, Services{})
	for _, outcome := range []report.Outcome{report.Recovered, report.GaveUp, report.Stopped, report.Interrupted, report.HandedOver} {
		a.store(a.retryReport(string(outcome), "relay", outcome, 0))
	}
	a.store(a.retryReport("other", "given up on", report.Stopped, 0))
	page := a.get("/reports").body
	assert.Contains(t, page, "1 of 2 · 50%")
	assert.NotContains(t, page, "0 of ")
}

func TestTheWayBackFromAReportKeepsTheFiltersAndThePage(t *testing.T) {
	a := newApp(t, Services{})
	for i := range 30 {
		a.store(a.loopReport(fmt.Sprint("r", i), "a&b 工具", "/src/shop", time.Duration(i)*time.Minute))
	}
	a.store(a.loopReport("other", "read", "/src/shop", 0))
	b := a.open("/reports")
	b.choose("[name=tool]", "a&b 工具")
	b.awaitText(".pager", "1–25 of 30")
	b.click("#older")
	b.click("#report-r29 a")
	b.click(".back")
	b.awaitText(".pager", "26–30 of 30")

	b.click("#report-r29 a")
	b.click("#delete")
	b.click("#confirm .danger")
	b.awaitText(".pager", "26–29 of 29")
}

func TestTheFilterForABadgeHasExactlyTheReportsThatBearIt(t *testing.T) {
	a := newApp(t, Services{})
	a.set("mode", "recover")
	host := a.connectDSH()
	repeatAsDSH(host.Start(agent.Info{ID: "looping"}), 3)
	host.Start(agent.Info{ID: "paused"}).Repeat("edit", 9)
	cutOff := host.Start(agent.Info{ID: "cut off"})
	cutOff.Say("The first part")
	cutOff.Stopping(agent.Stopping{AtLimit: true})
	cutOff.Step(false)
	for _, ending := range []report.Ending{report.Stuck, report.Resumed, report.GotPast} {
		loop, retry := a.loopReport("loop-"+string(ending), "bash", "", 0), a.retryReport("retry-"+string(ending), "relay", report.GaveUp, 0)
		loop.Ending, retry.Ending = ending, ending
		a.store(loop, retry)
	}
	held, lifted := a.loopReport("held", "bash", "", day), a.loopReport("lifted", "bash", "", day) // the first release stored no ending
	held.Action, lifted.Action, lifted.ResumedAt = report.Paused, report.Paused, lifted.StartedAt
	a.store(held, lifted, a.loopReport("observed", "bash", "", day), a.retryReport("recovered", "relay", report.Recovered, day))

	badge, english := regexp.MustCompile(`class="badge[^"]*">([^<]+)<`), view{Language: words.English}
	listed := func() map[string]int {
		counts := map[string]int{}
		for _, o := range english.stateOptions("") {
			_, list, _ := strings.Cut(a.get("/reports?ending="+o.value).body, `id="list"`)
			for _, found := range badge.FindAllStringSubmatch(list, -1) {
				assert.Equal(t, o.label, found[1])
				counts[o.label]++
			}
			assert.Contains(t, list, ">"+english.Counted("page.reports.count", counts[o.label])+"<")
			assert.Equal(t, counts[o.label], strings.Count(a.get("/reports.json?ending="+o.value).body, `"id"`), o.label)
		}
		return counts
	}
	assert.Equal(t, map[string]int{
		"Paused": 1, "Redirecting": 1, "Recovering": 1, "Ended unresolved": 2, "Resumed": 2, "Recovered": 2, "Gave up": 3, "Observed": 1,
	}, listed())
	host.Close()
	assert.Equal(t, map[string]int{"Ended unresolved": 5, "Resumed": 2, "Recovered": 2, "Gave up": 3, "Observed": 1}, listed())
}
