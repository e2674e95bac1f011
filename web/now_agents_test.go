package web

import (
	"net/http"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core/agent"
	"unstuck/core/coretest"
	"unstuck/core/fleet"
	"unstuck/core/loop"
	"unstuck/core/report"
	"unstuck/core/settings"
)

func TestAnAgentIsPausedByHandAndResumedWithItsDraft(t *testing.T) {
	a := newApp(t, Services{})
	host := a.connectProcess(7)
	worker := host.Start(agent.Info{ID: "s1"})
	host.Start(agent.Info{ID: "s2"})
	b := a.open("/")
	b.click("#agent-s1 .hold")
	b.awaitText("#pause-s1", "still finishes")
	assert.Equal(t, "Pausing", b.text("#pause-s1 .badge"))
	require.True(t, worker.Step(false).Hold)
	worker.End(agent.TurnEnd{How: agent.Broken})
	b.awaitText("#pause-s1 .badge", "Paused")
	assert.Zero(t, b.count("#pause-s1 .aside, #pause-s1 [formaction]"), "there is no report, and nothing to allow")

	b.replace("#instruction-s1", "Only the tests")
	require.NoError(t, a.engine.Pause("s2"))
	b.visit(a.url())
	b.awaitDraft("Only the tests")
	assert.Empty(t, evaluate[string](b, query("#instruction-s2")+".value"))
	b.click("#pause-s1 .primary")
	awaitWake(t, host, "s1", "Only the tests")
	b.click("#agent-s1 .hold")
	b.awaitCount("#pause-s1", 1)
}

func TestADoubleClickOnPauseResumesNothingAndPausesNoOther(t *testing.T) {
	a := newApp(t, Services{})
	host := a.connectProcess(7)
	for _, id := range []string{"s1", "s2", "s3"} {
		host.Start(agent.Info{ID: id})
	}
	b := a.open("/")
	b.clickTwice("#agent-s1 .hold", func() {
		b.awaitCount("#pause-s1", 1)
		require.NoError(t, a.engine.Resume("s1", "")) // which brings a button back to that spot
		b.awaitCount("#agent-s1 .hold", 1)
	})

	require.NoError(t, a.engine.Pause("s1"))
	_, result := a.post("/pause", url.Values{"session": {"s1"}})
	assert.True(t, result.Unchanged)
	status, _ := a.post("/pause", nil)
	assert.Equal(t, http.StatusBadRequest, status)
	assert.Len(t, a.engine.Snapshot().Paused, 1)
}

func TestARowShowsItsRunAndAParentCanBePausedWhileItsSubagentWorks(t *testing.T) {
	a := newApp(t, Services{})
	host := a.connectProcess(7)
	parent := host.Start(agent.Info{ID: "parent"})
	parent.Spend(1000)
	host.Start(agent.Info{ID: "child", Parent: "parent"}).Spend(234)
	parent.Finish()
	b := a.open("/")
	assert.Equal(t, []string{"1,234 tokens", "234 tokens"}, b.texts(".agent .tokens"))
	assert.Zero(t, b.count("#agent-child :is(a, button, select)"))
	b.click("#agent-parent .hold")
	b.click("#pause-parent .to-run")
	b.awaitText("#run-outcome", "Paused")
	assert.Equal(t, 1, b.count("#pause-parent"))
}

func TestARowShowsItsModeAndGivesItsProjectAnother(t *testing.T) {
	a := newApp(t, Services{})
	a.set("mode", "recover")
	host := a.connectProcess(7)
	host.Start(agent.Info{ID: "shop", Project: "/src/shop"})
	host.Start(agent.Info{ID: "child", Parent: "shop", Project: "/src/shop"})
	host.Start(agent.Info{ID: "blog", Project: "/src/blog"})
	b := a.open("/")
	assert.Equal(t, "Keeping your agents going", b.text("h1"))
	assert.Zero(t, b.count("#own-modes"))

	b.choose("#agent-shop select", "observe")
	b.awaitText(".toast", "shop now keeps its own mode, Observe")
	b.awaitText("#agent-child", "Observe mode")
	assert.Regexp(t, `^Watching your agents\s+Recover mode, except in shop:`, b.text("#headline"))
	assert.Regexp(t, `(?s)General mode.*With their own mode: shop`, b.text("#mode-switch"))

	b.click(`#mode-switch [value=pause]`)
	b.awaitText(".toast", "general mode. These keep their own: shop.")
	b.await(`[...document.querySelectorAll('.agent select')].map((e) => e.value).join() === 'observe,default'`)
	b.awaitText("#agent-blog option:checked", "General mode (Pause)")

	b.choose("#agent-shop select", "default")
	b.awaitText(".toast", "shop follows the general mode again")
	a.awaitSetting("projects", "")

	a.set("projects", "/src=recover,/src/blog/=observe")
	b.awaitText("#agent-shop option:checked", "As in src (Recover)")
	b.awaitText("#agent-blog option:checked", "Observe mode")
	b.awaitText("#agent-blog option", "As in src (Recover)")
}

func TestManyProjectsAreCountedPastTheFirstFew(t *testing.T) {
	v := viewWith(t, "projects", "/a=pause, /b/=pause, /src/c=pause, /d=pause, /e=recover")
	assert.Equal(t, "a, b, c and 2 more", v.projectNames(v.Settings.Projects))
	assert.Equal(t, "c", v.projectNames([]settings.Project{{Folder: `C:\src\c`}}))
}

func moveToSpare(worker *coretest.Agent, spare string) {
	exhaustQuota(worker)
	worker.EndWait(agent.WaitElapsed)
	worker.Tell(agent.Response{Response: loop.Response{HasCalls: true}, Provider: spare, Cost: report.Tokens{Input: 500, Total: 500}})
}

func TestNowTheReportAndTheRunTellOfTheSpare(t *testing.T) {
	a := newApp(t, Services{})
	a.set("mode", "recover")
	a.set("recover.fallback", "relay/small")
	host := a.connectProcess(7)
	moveToSpare(host.StartGoal(agent.Info{ID: "s1"}), "relay/small")
	a.engine.Reports().Flush()
	s := a.engine.Snapshot()
	assert.Regexp(t, `1 agent is working on the spare.*On the spare, relay/small`, a.get("/").body)
	assert.Regexp(t, `Had the spare, relay/small, answer.*went over to the spare`, a.get(reportURL(s.Recent[0].ID)).body)
	assert.Contains(t, a.get(runURL(s.Agents[0].RunID)).body, "relay/small: 500")
}

func TestSettingsOffersDSHsModelsAndTellsOfAFailingSpareBesideItsField(t *testing.T) {
	a := newApp(t, Services{})
	a.set("mode", "recover")
	a.set("recover.fallback", "relay/gone")
	b := a.open("/settings")
	host := a.connectProcess(7)
	a.engine.Tell(fleet.Knows{Host: host.ID, Models: []string{"relay/small", "deepseek/chat"}})
	b.await(`[...document.getElementById('recover.fallback').list.options].map((o) => o.value).join() === 'deepseek/chat,relay/small'`)

	worker := host.StartGoal(agent.Info{ID: "s1"})
	exhaustQuota(worker)
	worker.Fail(agent.Failure{Provider: "relay/gone", Cause: agent.NoSuchModel})
	b.awaitText(`form:has([name="recover.fallback"])`, "The spare model does not answer.")
}
