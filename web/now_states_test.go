package web

import (
	"slices"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core/agent"
	"unstuck/core/coretest"
	"unstuck/core/loop"
	"unstuck/core/report"
	"unstuck/core/words"
)

func TestAStoppedAgentIsContinuedOrDismissed(t *testing.T) {
	a := newApp(t, Services{})
	b := a.open("/")
	host := a.connectDSH()
	host.Start(agent.Info{ID: "s1"}).Die()
	b.awaitText("h1", "1 agent has stopped")
	assert.Regexp(t, `(?s)stopped today 12:00.*ended in an error \(503 SERVER\).*The service is busy`, b.text("#stopped-s1"))
	assert.NotContains(t, b.text("#stopped-s1"), "goal")

	host.Start(agent.Info{ID: "s2"}).End(agent.TurnEnd{How: agent.AtLimit, Goal: agent.GoalHalted})
	b.awaitText("#stopped-s2", "cut off at the output limit")
	assert.Contains(t, b.text("#stopped-s2"), "Its goal is halted, and goes on")
	assert.Equal(t, "(2) Now · Unstuck", evaluate[string](b, "document.title"))

	b.replace("#instruction-s2", "In smaller pieces\r")
	awaitWake(t, host, "s2", "In smaller pieces")
	b.awaitCount("#stopped-s2", 0)
	b.click("#stopped-s1 .dismiss")
	b.awaitCount(".live", 0)
	assert.Empty(t, coretest.Orders[agent.Wake](host, "s1"))
}

func TestAPausedRunWhoseDSHHasGoneCannotBeResumed(t *testing.T) {
	a := newApp(t, Services{Installed: func() bool { return false }, Install: func() error { return nil }})
	host, _ := a.pausedAgents("s1")
	host.Close()
	a.engine.Reports().Flush()

	b := a.open("/")
	b.awaitText("#gone-s1", "No connected DSH has this session")
	assert.Equal(t, "Now · Unstuck", evaluate[string](b, "document.title"))
	b.click("#gone-s1 .aside")
	b.awaitText("h1", "read failed 3 times")
	b.awaitText("#gone-s1", "No connected DSH has this session")
	assert.Zero(t, b.count("textarea"))
	b.click("#gone-s1 .dismiss")
	b.awaitText("#timeline", "You cancelled its work")
	assert.Zero(t, b.count("#beyond-reach"))

	forgotten := a.loopReport("forgotten", "read", "/src/app", 0)
	forgotten.Action = report.Paused
	a.store(forgotten)
	assert.Contains(t, a.get("/reports/forgotten").body, "cannot be resumed")
}

func TestALoopIsAllowedAndASpentBudgetIsNot(t *testing.T) {
	a := newApp(t, Services{})
	a.set("budget.tokens", "50k")
	host, paused := a.pausedAgents("s1")
	spender := host.Start(agent.Info{ID: "s2"})
	spender.Spend(61_000)
	spender.Step(false)

	b := a.open("/")
	b.awaitText("#pause-s2", "spent 61,000 tokens, past its budget of 50,000")
	assert.Equal(t, "61,000 tokens", b.text("#pause-s2 .tokens"))
	assert.Zero(t, b.count("#pause-s2 [formaction='/allow']"))
	b.replace("#instruction-s1", "It is a poll")
	b.click("#pause-s1 [formaction='/allow']")
	awaitWake(t, host, "s1", "It is a poll")
	paused[0].NewTurn(true)
	assert.False(t, paused[0].Repeat("read", 6).Hold)
}

// repeatAsDSH gives each call the response that made it. By those the engine tells whether a loop goes on.
func repeatAsDSH(worker *coretest.Agent, n int) {
	for range n {
		worker.Spend(100)
		worker.Repeat("read", 1)
	}
}

func TestAnAgentThatAsksLoopsOrHangsIsNotPlainWorking(t *testing.T) {
	a := newApp(t, Services{})
	b := a.open("/")
	host := a.connectDSH()
	host.Start(agent.Info{ID: "hung"}).Hang(19 * time.Minute)
	b.awaitText("#agent-hung .badge", "No answer for 19\u00a0min")
	a.clock.Advance(50 * time.Minute) // the engine has no news, so the tab's own beat brings this
	b.awaitText("#agent-hung .badge", "No answer for 1\u00a0h\u00a09\u00a0min")

	repeatAsDSH(host.Start(agent.Info{ID: "looping"}), 4)
	b.awaitText("#agent-looping", "read failed 4 times in a row")
	assert.Equal(t, "Looping", b.text("#agent-looping .badge"))
	assert.Equal(t, "1 agent is going in circles", b.text("h1"))

	host.Start(agent.Info{ID: "asker"}).Ask(agent.ForApproval)
	a.clock.Advance(time.Second)
	b.awaitText("#asking-asker", "waits for your approval")
	assert.Equal(t, "(1) Now · Unstuck", evaluate[string](b, "document.title"))
}

// exhaustQuota fails a request with a Retry-After that only Recover sits out.
func exhaustQuota(worker *coretest.Agent) {
	failure := coretest.Busy()
	failure.Code, failure.Status, failure.Message = "RATE_LIMIT", 429, "Usage limit reached. Try again in 3 hours."
	failure.RetryAfter = 179*time.Minute + 21*time.Second
	worker.Fail(failure)
}

// idleRounds plays rounds of a goal that only wait, until one is held back.
func (a *app) idleRounds(worker *coretest.Agent) {
	a.t.Helper()
	for range 20 {
		worker.Say("Still waiting for the build.")
		worker.End(agent.TurnEnd{How: agent.Completed, Goal: agent.GoalRunning})
		worker.Round()
		if slices.ContainsFunc(a.engine.Snapshot().Retries, func(w agent.Wait) bool { return w.Agent.ID == worker.ID }) {
			return
		}
	}
	a.t.Fatal("no round was held back")
}

func TestRecoverShowsWhatItIsDoing(t *testing.T) {
	a := newApp(t, Services{})
	b := a.open("/")
	host := a.connectDSH()
	b.click(`#mode-switch [value=recover]`)
	b.awaitText("h1", "Keeping your agents going")
	assert.Contains(t, b.text("#headline"), "Recover mode:")

	repeatAsDSH(host.Start(agent.Info{ID: "looping"}), 3)
	b.awaitText("#agent-looping .badge", "Redirecting")

	a.idleRounds(host.Start(agent.Info{ID: "goal"}))
	b.awaitText(".countdown", "Next round in")
	assert.Equal(t, "Idle goal", b.text("[data-session=goal] .badge"))
	b.click(".countdown button")
	b.awaitText(".toast", "The next round begins now")
	b.awaitCount(".countdown", 0)

	exhaustQuota(host.Start(agent.Info{ID: "outage"}))
	b.awaitText("[role=timer]", "2\u00a0h\u00a059\u00a0min")
	assert.Regexp(t, `(?s)Next try today 14:59.*Gives up today 18:00.*come back today 1[45]:`, b.text(".times"))
	assert.NotContains(t, b.text(".countdown"), " of ")

	host.Tell("newer", agent.Describe{Info: agent.Info{ID: "newer"}, Unwritable: true})
	b.awaitText("#problem-recover", "log format")
	a.set("language", "zh-CN")
	b.awaitText("[role=timer]", "2\u00a0小时\u00a059\u00a0分钟")
	assert.Regexp(t, `(?s)按暂停模式处理.*日志格式`, b.text("#problem-recover"))
}

func TestStopwatch(t *testing.T) {
	v := view{Language: words.English}
	for ms, want := range map[int64]string{-5: "0:00", 1: "0:01", 3_599_000: "59:59", 3_599_001: "1\u00a0h", 90_000_000: "25\u00a0h"} {
		assert.Equal(t, want, v.stopwatch(ms))
	}
}

func TestRowsAndTheModeSwitchFitEveryWidth(t *testing.T) {
	a := newApp(t, Services{})
	host := a.connectDSH()
	host.Start(agent.Info{ID: "parent"})
	child := host.Start(agent.Info{ID: "child", Parent: "parent", Title: "Find the callers of resize", Project: "/src/media"})
	child.Repeat("mcp__playwright__browser_take_screenshot", 2)
	b := a.open("/")
	b.awaitText("#agent-child", "2 of 3")
	for width := int64(320); width <= 1200; width += 40 {
		b.do(chromedp.EmulateViewport(width, 800))
		assert.Greater(t, evaluate[int](b, query("#agent-child .title")+".clientWidth"), 170, "the title at %d px", width)
		assert.Empty(t, evaluate[[]string](b, `[...document.querySelectorAll('html, .side, .segments, .segments label, .agent')]
			.filter((e) => e.scrollWidth > e.clientWidth).map((e) => e.tagName + '.' + e.className)`), "overflow at %d px", width)
	}
}

func TestTheModeSwitchFitsTheSidebarWithLargeText(t *testing.T) {
	b := newApp(t, Services{}).open("/")
	b.hangUp()
	// As a browser's minimum font size does, this leaves the sidebar's width as it is.
	evaluate[any](b, `document.querySelectorAll('.side *').forEach((e) => { e.style.fontSize = '24px' }) ?? true`)
	assert.Zero(t, evaluate[int](b, query(".side")+".scrollWidth - "+query(".side")+".clientWidth"))
}

func TestNowShowsEachAgentOnceAndThoseThatNeedThePersonFirst(t *testing.T) {
	a := newApp(t, Services{})
	a.everyState()
	a.engine.Reports().Flush()
	b := a.open("/")
	shown := evaluate[[]string](b, `[...document.querySelectorAll('[data-session]')].map((e) => e.dataset.session)`)
	require.Len(t, shown, 10)
	assert.ElementsMatch(t, []string{"stopped", "spender", "asker", "paused"}, shown[:4])
	assert.ElementsMatch(t, []string{"outage", "goal", "headless", "done", "hung", "redirected"}, shown[4:])
	assert.NotContains(t, b.texts("#recent .badge"), "Paused")
}

// everyState brings about all that Now can show, during an absence.
func (a *app) everyState() {
	a.set("mode", "recover")
	a.set("budget.tokens", "2M")
	a.clock.Advance(time.Minute)
	host := a.connectDSH()
	start := func(id, title string, tokens int) *coretest.Agent {
		worker := host.Start(agent.Info{ID: id, Title: title, Project: "/src/shop"})
		worker.Spend(tokens)
		return worker
	}
	start("done", "Add the refund endpoint", 182_400).Tell(agent.GoalMet{})
	start("stopped", "Translate the help pages", 48_210).End(agent.TurnEnd{
		How: agent.Failed, Goal: agent.GoalHalted, Code: "AUTH", Status: 401, Message: "The API key is not valid", Cause: agent.BadKey,
	})
	start("spender", "Rewrite the search index", 2_040_000).Step(false)
	start("asker", "Clean up old branches", 3_900).Ask(agent.ForAnswer)
	start("hung", "Summarise the incident log", 8_300).Hang(6 * time.Minute)
	start("redirected", "Fix the flaky checkout test", 77_000).Repeat("bash", 3)
	start("paused", "Move the billing tests", 91_000).Repeat("edit", 9)
	exhaustQuota(start("outage", "Write the release notes", 12_000))
	a.idleRounds(start("goal", "Ship once the build is green", 25_000))
	headless := a.connectProcess(4822)
	headless.Start(agent.Info{ID: "headless", Title: "Nightly dependency update", Project: "/src/ci"}).Repeat("bash", 9)
	headless.Close()
	mended := a.costlyLoop("mended", report.GotPast, 31_500)
	mended.Rule, mended.Action = loop.NoProgress, report.Redirected
	a.store(mended)
	a.clock.Advance(2 * time.Second)
}
