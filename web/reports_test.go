package web

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/bridge/sessionlog"
	"unstuck/bridge/sessionlog/logtest"
	"unstuck/core/agent"
	"unstuck/core/report"
)

const day = 24 * time.Hour

func TestReportsAreCountedFilteredPagedAndExported(t *testing.T) {
	a := newApp(t, Services{})
	for i := range 30 {
		a.store(a.loopReport(fmt.Sprint("bash", i), "bash", "/src/shop", time.Duration(i)*time.Minute))
	}
	a.store(a.loopReport("read1", "read", "/old/shop", 2*day), a.loopReport("read2", "read", "/src/shop", 3*day),
		a.retryReport("retry1", "relay", report.Recovered, 2*day), a.retryReport("retry2", "relay", report.GaveUp, 2*day))
	b := a.open("/reports")

	assert.Equal(t, 1, b.count(`.days [title="Mar 13: loops 1, retries 2"]`))
	assert.Equal(t, []string{"bash", "30", "read", "2"}, strings.Fields(b.text("#tools ol")))
	assert.Contains(t, b.text("#providers"), "1 of 2 · 50%")
	assert.Equal(t, reportsPerPage, b.count(".report"))
	b.click("#older")
	b.awaitText(".pager", "26–34 of 34")

	b.choose("[name=kind]", "loop")
	b.awaitText(".pager", "1–25 of 32")
	b.choose("[name=tool]", "read")
	b.awaitCount(".report", 2)
	assert.Equal(t, "tool", evaluate[string](b, "document.activeElement.name"))
	b.choose("[name=project]", "/old/shop")
	b.awaitCount(".report", 1)
	assert.Equal(t, "/old/shop", b.text("[name=project] :checked"), "two folders share the name")
	b.click("#clear")
	b.awaitText("#list h2", "34 reports")

	b.choose("[name=from]", "2027-03-13")
	b.choose("[name=to]", "2027-03-13")
	b.awaitCount(".report", 3)
	a.store(a.loopReport("late", "edit", "/src/shop", 2*day))
	b.awaitCount(".report", 4)

	download := func(link string) string {
		return evaluate[string](b, `fetch(`+query(link)+`.href).then((r) => r.text())`)
	}
	var exported []report.Report
	require.NoError(t, json.Unmarshal([]byte(download("#export-json")), &exported))
	assert.Len(t, exported, 4)
	assert.Equal(t, 1+4, strings.Count(download("#export-csv"), "\n"))
	assert.Equal(t, "attachment; filename=unstuck-reports-2027-03-15.csv", a.get("/reports.csv").header.Get("Content-Disposition"))
}

func TestExportedReportsHaveTheirCostOnceItIsKnown(t *testing.T) {
	a := newApp(t, Services{})
	r := a.loopReport("a", "bash", "/src/shop", 0)
	r.Models = report.Models{"relay/m": {Tokens: report.Tokens{Input: 1500, Total: 1500}}}
	a.store(r)
	assert.NotContains(t, a.get("/reports.json").body, `"cost"`)
	assert.Regexp(t, `,,\r\n$`, a.get("/reports.csv").body)

	a.set("currency", "CNY")
	a.set("prices", "relay/m=1000/0/0")
	assert.Contains(t, a.get("/reports.json").body, `"amount": 1.5,`)
	assert.Regexp(t, `,1\.5,CNY\r\n$`, a.get("/reports.csv").body)
}

func TestAStrangeQueryGetsAPageOrAReason(t *testing.T) {
	a := newApp(t, Services{})
	a.store(a.loopReport("only", "bash", "/src/shop", 0))
	for _, page := range []string{"0", "-1", "x", "7", "99999999999999999999"} {
		assert.Contains(t, a.get("/reports?page="+page).body, `id="report-only"`, page)
	}
	for _, path := range []string{"/reports", "/reports.csv"} {
		refused := a.get(path + "?from=yesterday")
		assert.Equal(t, http.StatusBadRequest, refused.status)
		assert.Contains(t, refused.body, "yesterday")
	}
}

func TestAReportShowsItsEvidenceFromTheLog(t *testing.T) {
	for _, format := range []int{0, 4} {
		t.Run(fmt.Sprint("format ", format), func(t *testing.T) {
			a := newApp(t, Services{Evidence: sessionlog.Evidence})
			looped, retried := a.loopReport("looped", "read", "/src/app", 0), a.retryReport("retried", "relay", report.Recovered, 0)
			looped.CallIDs, looped.EventSeqs = nil, nil
			log := logtest.New(format, "s1").Turn("user").Row("session/title", logtest.Object{"title": "修好构建"}).Fail("upstream <b>busy</b>")
			for _, id := range []string{"c1", "c2", "c3"} {
				looped.CallIDs, looped.EventSeqs = append(looped.CallIDs, id), append(looped.EventSeqs, log.Next()+1, log.Next()+2)
				log.Run(logtest.Tool{ID: id, Name: "read", Arguments: `{"path":"a.txt"}`, Output: "Error: no <a.txt>", Code: "ENOENT"})
			}
			path := log.Save(t, a.dir)
			a.store(looped, retried)

			b := a.open("/reports/looped")
			for _, text := range []string{"修好构建", `{"path":"a.txt"}`, "Error: no <a.txt>", "3 times, identical"} {
				b.awaitText("#evidence", text)
			}
			b.visit(a.url() + "/reports/retried")
			b.awaitText("#evidence", "upstream <b>busy</b>")
			assert.Regexp(t, `(?s)12:00:00.*429 RATE_LIMIT · wait 2.s.*12:00:03.*503 SERVER.*12:00:08.*Recovered`, b.text("#timeline"))

			require.NoError(t, os.Remove(path))
			b.click("[data-reload]")
			b.awaitText("#evidence", "DSH no longer has the log")
		})
	}
}

func (b *tab) clipboard(origin string) string {
	b.t.Helper()
	_, err := chromedp.CallBrowser(b.ctx, browser.SetPermission, browser.SetPermissionParams{
		Permission: &browser.PermissionDescriptor{Name: "clipboard-read"}, Setting: browser.PermissionSettingGranted, Origin: origin,
	})
	require.NoError(b.t, err)
	return evaluate[string](b, "navigator.clipboard.readText()")
}

func TestAReportCanBeSharedActedOnAndDeleted(t *testing.T) {
	a := newApp(t, Services{})
	a.set("excludeTools", "sleep")
	b := a.open("/")
	a.connectDSH().Start(agent.Info{ID: "s1", Title: "Private title", Project: "/private/path"}).Repeat("read", 3)
	b.click("#agent-s1 .looping a")
	b.awaitText("h1", "read failed 3 times")
	address := evaluate[string](b, "location.href")

	b.click("#copy")
	b.awaitText(".toast", "Copied")
	copied := b.clipboard(a.url())
	var shared report.Report
	require.NoError(t, json.Unmarshal([]byte(copied), &shared))
	assert.Equal(t, "read", shared.ToolName)
	assert.NotRegexp(t, `(?i)private|dshHome`, copied)

	b.click("#exclude")
	a.awaitSetting("excludeTools", "sleep,read")
	b.awaitText("#exclude", "Stop excluding")
	b.click("h1") // or the next would be half of a double click
	b.click("#exclude")
	a.awaitSetting("excludeTools", "sleep")

	b.click("#delete")
	b.click("#confirm [type=button]")
	b.awaitCount(":popover-open", 0)
	b.click("#delete")
	b.click(`#mode-switch [value=pause]`) // behind the question, so this only dismisses it
	b.awaitCount(":popover-open", 0)
	assert.Zero(t, b.count(`#mode-switch [value=pause]:checked`))
	b.click("#delete")
	b.click("#confirm .danger")
	b.awaitText("#list", "There are no reports.")
	b.visit(address)
	assert.Equal(t, "This report is gone", b.text("h1"))
}
