package web

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core"
	"unstuck/core/agent"
	"unstuck/core/coretest"
	"unstuck/core/health"
)

func (a *app) pausedAgents(ids ...string) (*coretest.Host, []*coretest.Agent) {
	a.set("mode", "pause")
	host := a.connectDSH()
	var agents []*coretest.Agent
	for _, id := range ids {
		agents = append(agents, host.Start(agent.Info{ID: id}))
		agents[len(agents)-1].Repeat("read", 3)
	}
	return host, agents
}

func (b *tab) awaitDraft(text string) {
	b.t.Helper()
	b.await(fmt.Sprintf("%s?.value === %q", query("#instruction-s1"), text))
}

func TestADraftStaysWithItsPauseAndGoesWithIt(t *testing.T) {
	a := newApp(t, Services{})
	host, _ := a.pausedAgents("s1")
	a.engine.Reports().Flush()
	b := a.open("/")
	b.replace("#instruction-s1", "Half a thought")
	b.visit(a.url() + "/settings")
	b.visit(a.url() + reportURL(a.engine.Snapshot().Paused[0].ReportID))
	b.awaitDraft("Half a thought")
	b.visit(a.url())

	a = a.restart(func() {
		b.await(query("#offline") + ".checkVisibility()")
		b.click("#pause-s1 button")
		b.awaitText(".toast.failed", "cannot be reached")
		b.click(`#mode-switch [value=observe]`)
		b.awaitCount(`#mode-switch [value=pause]:checked`, 1)
	})
	b.awaitText("h1", "Waiting for DSH")
	assert.False(t, evaluate[bool](b, query("#offline")+".checkVisibility()"))
	assert.Zero(t, b.count(".toast.failed"), "it can be reached again")
	again := a.connectDSH()
	again.Tell("s1", agent.Restore{Memo: host.Memo("s1")})
	b.awaitDraft("Half a thought")

	free := a.moveToFreePort()
	b.await(`location.href === 'http://127.0.0.1:` + free + `/'`)
	b.awaitDraft("Half a thought")

	// It is resumed elsewhere, and paused anew.
	require.NoError(t, a.engine.Resume("s1", ""))
	again.Start(agent.Info{ID: "s1"}).Repeat("bash", 3)
	b.awaitText("#pause-s1", "bash")
	b.awaitDraft("")
	evaluate[any](b, `{ const later = Date.now() + 61_000; Date.now = () => later; true }`)
	a.engine.ReportProblem(health.PluginProblem, errors.New("any news"))
	b.awaitDraftKeys(0)

	b.replace("#instruction-s1", "A whole one")
	b.awaitDraftKeys(1)
	b.press("\r")
	awaitWake(t, again, "s1", "A whole one")
	b.awaitDraftKeys(0)
}

// The feed can bring the next pause before the answer to Resume has come back.
func TestASentDraftDoesNotComeBackWhileItsAnswerIsLate(t *testing.T) {
	a := newApp(t, Services{})
	host, agents := a.pausedAgents("s1")
	b := a.open("/")
	evaluate[any](b, `{ const send = fetch; window.fetch = (...request) => send(...request).then(() => new Promise(() => {})); true }`)
	b.replace("#instruction-s1", "Sent already\r")
	awaitWake(t, host, "s1", "Sent already")
	b.awaitCount("#pause-s1", 0)

	agents[0].NewTurn(true)
	agents[0].Repeat("read", 3)
	b.awaitCount("#pause-s1", 1)
	assert.Empty(t, evaluate[string](b, query("#instruction-s1")+".value"))
}

// hangUp cuts the tab off its feed, so that it goes on showing what it shows now.
func (b *tab) hangUp() {
	b.t.Helper()
	evaluate[bool](b, `dispatchEvent(new Event('pagehide'))`)
}

func TestAKeyPressedBeforeTheCardGoesDoesNotSaveASentDraftAgain(t *testing.T) {
	a := newApp(t, Services{})
	a.pausedAgents("s1")
	b := a.open("/")
	b.hangUp()
	b.replace("#instruction-s1", "Sent once\r")
	b.awaitText(".toast", "resuming")
	b.press("x")
	assert.NotContains(t, evaluate[string](b, "JSON.stringify(localStorage)"), "Sent once")
}

func TestAStaleTabIsToldInItsLanguageThatNothingWasDone(t *testing.T) {
	a := newApp(t, Services{})
	a.set("language", "zh-CN")
	_, agents := a.pausedAgents("s1")
	b := a.open("/")
	b.hangUp()
	require.NoError(t, a.engine.Resume("s1", ""))
	agents[0].NewTurn(true)
	agents[0].Repeat("read", 3)

	b.click("#pause-s1 button")
	b.awaitText(".toast", "没有执行任何操作")
	assert.Len(t, a.engine.Snapshot().Paused, 1)
}

func TestARepeatSparesTheNextPause(t *testing.T) {
	a := newApp(t, Services{})
	_, agents := a.pausedAgents("s1")
	form := url.Values{"session": {"s1"}, "key": {a.engine.Snapshot().Paused[0].ReportID}}
	_, result := a.post("/resume", form)
	assert.False(t, result.Unchanged)
	agents[0].NewTurn(true)
	agents[0].Repeat("read", 3)
	for _, path := range []string{"/resume", "/allow", "/dismiss"} {
		status, result := a.post(path, form)
		assert.Equal(t, http.StatusOK, status)
		assert.Contains(t, result.Message, "nothing was done")
	}
	assert.Len(t, a.engine.Snapshot().Paused, 1)
}

func TestALongInstructionIsSentWholeOrRefused(t *testing.T) {
	a := newApp(t, Services{})
	host, _ := a.pausedAgents("s1")
	longest := strings.Repeat("𠮷", core.MaxInstruction)
	a.set("language", "zh-CN")
	status, result := a.post("/resume", url.Values{"session": {"s1"}, "instruction": {longest + "a"}})
	assert.Equal(t, http.StatusRequestEntityTooLarge, status)
	assert.Regexp(t, `^[^a-z]*100001[^a-z]*$`, result.Detail)
	status, _ = a.post("/resume", url.Values{"session": {"s1"}, "instruction": {longest}})
	assert.Equal(t, http.StatusOK, status)
	awaitWake(t, host, "s1", longest)

	host.Start(agent.Info{ID: "s2"}).Die()
	b := a.open("/")
	b.click("#instruction-s2")
	pasted := strings.Repeat("some word.", core.MaxInstruction/10)
	_, err := chromedp.Call(b.ctx, input.InsertText, input.InsertTextParams{Text: pasted + "!"})
	require.NoError(t, err)
	b.awaitText("#stopped-s2 .error", "超过了 100,000 个字符")
	b.press("\b\r")
	awaitWake(t, host, "s2", pasted)
}
