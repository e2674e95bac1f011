package web

import (
	"context"
	"os"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/bridge/sessionlog"
	"unstuck/bridge/sessionlog/logtest"
	"unstuck/core/agent"
	"unstuck/core/loop"
	"unstuck/core/report"
	"unstuck/core/words"
)

func (a *app) budgetReport(id string, ago time.Duration) report.Report {
	r := a.baseReport(id, report.KindBudget, "/src/app", ago)
	r.Budget = &report.Budget{Limit: 2_000_000, Spent: 2_013_400, Action: report.Paused, PausedAt: r.StartedAt}
	return r
}

func (a *app) cutoffReport(id string, ago time.Duration) report.Report {
	r := a.baseReport(id, report.KindCutoff, "/src/app", ago)
	r.Cutoff, r.Ending, r.Recovery = &report.Cutoff{Cause: report.OutputLimit}, report.GotPast, &report.Recovery{Continuations: 1}
	return r
}

func (a *app) redirectedReport(id string, ago time.Duration) report.Report {
	r := a.loopReport(id, "edit", "/src/shop", ago)
	r.Action, r.Ending, r.Recovery = report.Redirected, report.GotPast, &report.Recovery{Redirects: 2, FoldedCalls: 5}
	r.Tokens, r.UpdatedAt = &report.Tokens{Input: 12_000, Output: 345, CacheRead: 800_000, Total: 12_345}, r.StartedAt.Add(time.Minute)
	return r
}

// outageReport is of a request that failed 70 times.
func (a *app) outageReport(id string, ago time.Duration) report.Report {
	r := a.retryReport(id, "relay", report.WaitTooLong, ago)
	r.OmittedTries, r.Tries[1].WaitMs, r.ComeBackAt = 68, (179*time.Minute + 21*time.Second).Milliseconds(), a.clock.Now().Add(5*time.Hour)
	return r
}

func inBothLanguages(t *testing.T, check func(view)) {
	for _, language := range []string{"en", "zh-CN"} {
		t.Run(language, func(*testing.T) { check(view{Language: words.Language(language)}) })
	}
}

func TestEveryRuleAndKindIsWordedAndHasAdvice(t *testing.T) {
	inBothLanguages(t, func(v view) {
		for _, rule := range append(loop.Rules(), loop.StoppedSubagents) {
			assert.NotEmpty(t, v.story(report.Report{Loop: &report.Loop{Rule: rule}}).advice(), rule)
		}
		for _, cause := range []report.CutoffCause{report.OutputLimit, report.NoAnswer, report.StrayTags, report.MidSentence, report.Announced} {
			assert.NotEmpty(t, v.story(report.Report{Cutoff: &report.Cutoff{Cause: cause}}).advice(), cause)
		}
		for _, kind := range report.Kinds() {
			assert.NotEmpty(t, v.known("page.kind."+string(kind)), kind)
		}
	})
}

func TestAdviceFitsTheLastError(t *testing.T) {
	v := view{Language: words.English}
	for try, want := range map[report.Try]string{
		{Code: "AUTH", Status: 401}:                    "API key",
		{Code: "MISSING_CREDENTIAL"}:                   "API key",
		{Code: "AUTH", Status: 403}:                    "denied access",
		{Code: "HTTP_402", Status: 402}:                "balance",
		{Code: "QUOTA", Status: 429}:                   "balance",
		{Code: "RATE_LIMIT", Status: 429}:              "rate limit",
		{Code: "SERVER", Status: 503}:                  "fault is the provider's",
		{Code: "SERVER", Status: 504}:                  "too long",
		{Code: "TIMEOUT"}:                              "too long",
		{Code: "TRANSPORT"}:                            "connection failed",
		{Code: "INVALID_REQUEST", Status: 400}:         "refused the request",
		{Code: "CONTEXT_WINDOW_EXCEEDED", Status: 400}: "too large",
		{Code: "EMPTY_RESPONSE"}:                       "with nothing",
		{Code: "UNSTUCK_SILENT"}:                       "recover.silence",
		{Code: "UNSTUCK_ERROR_TEXT"}:                   "as if the model had said it",
		{Code: "UNSTUCK_NO_SUMMARY"}:                   "no whole summary",
		{Status: 400, Cause: "history"}:                "same history",
		{Code: "AUTH", Cause: "banned"}:                "about your account",
		{Code: "AUTH", Cause: "balance"}:               "Top up",
		{Status: 404, Cause: "model"}:                  "choose another model",
		{Status: 500, Cause: "refused"}:                "Reword the task",
		{Status: 503, Cause: "of a later version"}:     "fault is the provider's",
		{Code: "NEW_CODE"}:                             "own error",
	} {
		r := report.Report{Retry: &report.Retry{Tries: []report.Try{{Code: "NEW_CODE"}, try}}}
		assert.Contains(t, v.story(r).advice(), want, try.Code)
	}
}

func TestAHistoryThatIsRefusedAfterTheSpareGetsAdviceOnTheSpare(t *testing.T) {
	v := view{Language: words.English}
	for cause, want := range map[string]string{"": "a spare that thinks", "history": "a spare that thinks", "refused": "Reword the task"} {
		r := report.Report{
			Retry:    &report.Retry{Tries: []report.Try{{Status: 400, Cause: cause}}},
			Recovery: &report.Recovery{Spare: "relay/plain"},
		}
		assert.Contains(t, v.story(r).advice(), want, cause)
	}
}

func TestAReportTellsItsCostAndHowItCameOut(t *testing.T) {
	a := newApp(t, Services{Evidence: sessionlog.Evidence})
	same := a.retryReport("same", "relay", report.GaveUp, 0)
	same.Tries[0].Code, same.Tries[0].Status = "SERVER", 503
	a.store(a.redirectedReport("redirected", 0), a.budgetReport("budget", 0), a.cutoffReport("cutoff", 0), a.outageReport("outage", 0),
		same, a.retryReport("mixed", "relay", report.GaveUp, 0), a.loopReport("old", "read", "/src/app", 0), a.baseReport("later", "mystery", "/src/app", 0))
	b := a.open("/reports")
	assert.Equal(t, 8, b.count(".report"))
	for id, shown := range map[string]map[string]string{
		"redirected": {
			".report-head .badge": "Recovered", "#facts": "Redirected", "#advice": "Nothing to do now. For next time: Read the error",
			"#outcome": `(?s)no help from you.*agent 2 times · Took 5 repeated calls.*12,345 \(12,000 input, 345 output\), and 800,000 more`,
		},
		"budget": {"h1": "spent 2,013,400 tokens, past its budget of 2,000,000", ".report-head .badge": "Ended unresolved", "#advice": "raise the budget"},
		"cutoff": {"h1": "cut off at the output limit", "#outcome": "once to go on"},
		"outage": {
			"h1": "failed 70 times, the last time with 503", "#outcome": "today 17:00",
			"#timeline": `(?s)Request 1 failed.*68 more requests.*Request 70 failed: 503 SERVER · wait 2.h.59.min.21.s`,
		},
		"same":  {"h1": `failed 2 times with 503 SERVER`},
		"mixed": {"h1": "failed 2 times, the last time with 503 SERVER"},
		"later": {"h1": `does not know \(mystery\)`, "#facts": "/src/app"},
	} {
		b.visit(a.url() + "/reports/" + id)
		for selector, want := range shown {
			assert.Regexp(t, want, b.text(selector), id)
		}
	}
	b.visit(a.url() + "/reports/old")
	assert.Zero(t, b.count("#outcome"), "an old report has none to tell")
}

func TestAReportOfStoppedSubagentsLeadsToTheirOwnReports(t *testing.T) {
	a := newApp(t, Services{Evidence: sessionlog.Evidence})
	r := a.loopReport("parent", "", "/src/app", 0)
	r.Rule, r.RunID = loop.StoppedSubagents, "night"
	a.store(r, a.loopReport("old", "read", "/src/app", 0))
	page := a.get("/reports/parent").body
	assert.Regexp(t, `3 subagents in a row.*href="/runs/night".*own reports`, page)
	assert.NotContains(t, page, "evidence-section")
	assert.NotContains(t, a.get("/reports/old").body, `href="/runs/`, "it has no run")
}

func TestEachToolOfACycleCanBeExcluded(t *testing.T) {
	a := newApp(t, Services{})
	a.store(a.loopReport("cycle", "grep, read, odd…", "/src/app", 0))
	b := a.open("/reports/cycle")
	assert.Equal(t, []string{"Exclude grep", "Exclude read"}, b.texts(`[action="/settings/exclude"] button`))
	b.click(`form:has([value=read]) button`)
	a.awaitSetting("excludeTools", "read")
}

func (a *app) pausedReport() string {
	a.set("mode", "pause")
	a.connectDSH().Start(agent.Info{ID: "s1", Project: "/src/app"}).Repeat("read", 3)
	a.engine.Reports().Flush()
	return a.engine.Snapshot().Recent[0].ID
}

func TestAResumedLoopIsNoLongerCalledPaused(t *testing.T) {
	a := newApp(t, Services{})
	b := a.open("/reports/" + a.pausedReport())
	b.awaitText(".report-head .badge", "Paused")
	assert.NotContains(t, b.text("#screen"), "no sign that", "it has not ended")
	b.click(".resume .primary")
	b.awaitText(".report-head .badge", "Resumed")
	assert.Contains(t, b.text("#outcome"), "You let the agent go on")
	b.click(".back")
	b.awaitText(".report .badge", "Resumed")
}

func TestDeletingALiveReportLeavesItsAgentWithinReach(t *testing.T) {
	a := newApp(t, Services{})
	address := "/reports/" + a.pausedReport()
	b := a.open(address)
	b.click("#delete")
	b.awaitText("#confirm", "The agent goes on waiting")
	b.click("#confirm .danger")
	b.awaitText("#list", "There are no reports.")

	b.visit(a.url() + address)
	assert.Equal(t, "This report was deleted", b.text("h1"))
	b.click(".resume .primary")
	b.awaitText("h1", "This report is gone")
	assert.Empty(t, a.engine.Snapshot().Paused)
}

func TestEvidenceAddsUpToItsHeadlineOrSaysWhyNot(t *testing.T) {
	a := newApp(t, Services{Evidence: sessionlog.Evidence})
	long, log := a.loopReport("long", "read", "/src/app", 0), logtest.New(4, "s1").Turn("user")
	long.Count, long.CallIDs, long.EventSeqs = 150, nil, nil
	for i := range 150 {
		if i < 5 || i >= 145 {
			long.CallIDs, long.EventSeqs = append(long.CallIDs, "c"), append(long.EventSeqs, log.Next()+1, log.Next()+2)
		}
		log.Run(logtest.Tool{ID: "c", Name: "read", Arguments: "{}", Output: "Error: no", Code: "ENOENT"})
	}
	runaway := a.loopReport("runaway", "", "/src/app", 0)
	runaway.Loop = &report.Loop{Rule: loop.RunawayArguments, Action: report.Redirected}
	log.Save(t, a.dir)
	a.store(long, runaway)

	b := a.open("/reports/long")
	b.awaitText("#evidence", "identical")
	assert.Equal(t, []string{"5 times, identical", "140 more in between are not shown", "5 times, identical"}, b.texts("#evidence :is(.badge, .gap, .empty)"))

	log.Lines = log.Lines[:len(log.Lines)-2]
	log.Save(t, a.dir)
	b.click("[data-reload]")
	b.awaitText("#evidence", "1 of the 150 could not be found")

	b.visit(a.url() + "/reports/runaway")
	b.awaitText("#evidence", "may leave nothing there")
}

func TestADamagedLogIsExplainedInTheReadersLanguage(t *testing.T) {
	a := newApp(t, Services{Evidence: sessionlog.Evidence})
	log := logtest.New(0, "s1")
	require.NoError(t, os.WriteFile(log.Save(t, a.dir), append(log.Compressed(), "not a frame"...), 0o600))
	a.store(a.loopReport("r", "read", "/src/app", 0))
	b := a.open("/reports/r")
	b.awaitText("#evidence", "line 2")
	assert.NotContains(t, b.text("#evidence"), "magic number")
	a.set("language", "zh-CN")
	b.awaitText("#evidence", "第 2 行")
	assert.NotRegexp(t, `[a-zA-Z]`, b.text("#evidence"))
}

func TestReadAgainSucceedsOnlyIfTheAppAnswered(t *testing.T) {
	var frozen atomic.Bool
	a := newApp(t, Services{Evidence: func(ctx context.Context, _ report.Report) (report.Evidence, error) {
		if frozen.Load() {
			<-ctx.Done()
		}
		return report.Evidence{Title: "A title"}, nil
	}})
	a.store(a.loopReport("r", "read", "/src/app", 0))
	b := a.open("/reports/r")
	b.awaitText("#evidence", "A title")
	readAgain := func(toast string) {
		t.Helper()
		evaluate[any](b, `document.getElementById('toasts').replaceChildren() ?? true`)
		b.click("[data-reload]")
		b.awaitCount(".toast", 1)
		assert.Equal(t, 1, b.count(toast), b.text(".toast"))
	}
	readAgain(".toast:not(.failed)")
	frozen.Store(true)
	readAgain(".toast.failed")
	a.Close()
	readAgain(".toast.failed")
}
