package web

import (
	"errors"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core/agent"
	"unstuck/core/health"
)

func TestASecondTabHasTheWholeDraft(t *testing.T) {
	a := newApp(t, Services{})
	host, _ := a.pausedAgents("s1")
	second, first := a.open("/"), a.open("/")
	first.replace("#instruction-s1", "Delete t")
	a.engine.ReportProblem(health.PluginProblem, errors.New("any news"))
	second.awaitDraft("Delete t")
	first.press("he build folder only if it is empty")
	second.awaitDraft("Delete the build folder only if it is empty")
	evaluate[any](second, query("#pause-s1 .primary")+".click() ?? true")
	awaitWake(t, host, "s1", "Delete the build folder only if it is empty")
}

func TestTypingGoesOnWhileTheAppOrDSHComesBack(t *testing.T) {
	a := newApp(t, Services{})
	host, _ := a.pausedAgents("s1")
	b := a.open("/")
	b.replace("#instruction-s1", "One")
	a = a.restart(func() {
		b.await(query("#offline") + ".checkVisibility()")
		b.press(" two")
	})
	b.awaitText("h1", "Waiting for DSH")
	b.press(" three")
	assert.Contains(t, b.text("#pause-s1"), "does not see this agent")
	again := a.connectDSH()
	again.Tell("s1", agent.Restore{Memo: host.Memo("s1")})
	b.awaitText("h1", "1 agent is paused")
	assert.NotContains(t, b.text("#pause-s1"), "does not see this agent")

	again.Close() // so it is listed as ended
	b.awaitCount("#pause-s1.unsure", 1)
	assert.Zero(t, b.count("#gone-s1"))
	b.press(" four")
	last := a.connectDSH()
	last.Tell("s1", agent.Restore{Memo: host.Memo("s1")})
	b.awaitCount("#pause-s1:not(.unsure)", 1)
	b.press(" five\r")
	awaitWake(t, last, "s1", "One two three four five")
}

func TestACardIsNotKeptForAnAgentThatStaysAway(t *testing.T) {
	a := newApp(t, Services{})
	host, _ := a.pausedAgents("s1")
	b := a.open("/")
	b.replace("#instruction-s1", "Too late")
	evaluate[any](b, `{
		const [now, later] = [performance.now.bind(performance), setTimeout];
		performance.now = () => now() * 20;
		window.setTimeout = (act, ms) => later(act, ms > 5000 ? ms / 20 + 1 : ms);
		true
	}`)
	host.Close()
	b.awaitCount("#gone-s1", 1)
	assert.Zero(t, b.count("textarea"))
}

func TestASwitchToObserveKeepsTheDraftAndTheCaret(t *testing.T) {
	a := newApp(t, Services{})
	host, _ := a.pausedAgents("s1")
	b := a.open("/")
	b.replace("#instruction-s1", "Try b"+kb.ArrowLeft)
	a.set("mode", "observe")
	b.awaitCount("#stopped-s1", 1)
	b.press("a")
	b.visit(a.url())
	b.awaitDraft("Try ab")
	b.click("#stopped-s1 .primary")
	awaitWake(t, host, "s1", "Try ab")
	b.awaitDraftKeys(0)
	require.Empty(t, a.engine.Snapshot().Stopped)
}
