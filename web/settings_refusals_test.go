package web

import (
	"errors"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core/health"
	"unstuck/core/home"
	"unstuck/core/words"
)

func (b *tab) awaitAccepted(selector, value string) {
	b.t.Helper()
	b.await(query(selector+":valid") + "?.value === " + strconv.Quote(value))
}

func TestARefusalShowsTheTrueValueAndGivesWayToANewerOne(t *testing.T) {
	const inForce = "form:has(#failureLimit) .in-force"
	a := newApp(t, Services{})
	b := a.open("/settings")
	b.replace("#failureLimit", "x")
	b.awaitText("#failureLimit-error", "from 2 to 1000")
	a.set("failureLimit", "4")
	b.awaitText(inForce, "In force: 4.")
	assert.True(t, evaluate[bool](b, query(inForce)+".checkVisibility()"))
	b.press("y")
	b.await(query("#failureLimit") + `.value === 'xy'`) // it was still being typed
	b.press(kb.Escape)
	b.awaitAccepted("#failureLimit", "4")
	assert.False(t, evaluate[bool](b, query(inForce)+".checkVisibility()"))

	evaluate[bool](b, `document.addEventListener('answered', () => { window.answered = true }), true`)
	b.replace("#failureLimit", "x\r")
	b.await("window.answered")
	a.set("failureLimit", "5")
	b.awaitAccepted("#failureLimit", "5")
	assert.Empty(t, b.text("#failureLimit-error"))
}

func TestARefusalEndsWithItsCause(t *testing.T) {
	a := newApp(t, Services{})
	a.set("currency", "USD")
	b := a.open("/settings")
	b.replace(field(dailyKey), "20元\r")
	b.awaitText(field(dailyKey+"-error"), "the currency is USD")
	a.set("currency", "CNY")
	b.awaitText(field(dailyKey+"-error"), "Press Enter")
	b.press("\r")
	a.awaitSetting(dailyKey, "20")

	const byHand = "port: 0\nexcludeTools: [grep]\nmode: "
	path := home.At(a.dir).Settings()
	a.set("excludeTools", "grep")
	b.awaitAccepted("#excludeTools", "grep")
	require.NoError(t, os.WriteFile(path, []byte("port: 0\nexcludeTools: [glob]\nmode: puase\n"), 0o600))
	b.replace("#excludeTools", "read\r")
	b.awaitText("#excludeTools-error", "line 3: mode")
	require.NoError(t, os.WriteFile(path, []byte(byHand+"pause\n"), 0o600))
	require.NoError(t, a.engine.Set(nil)) // reads the file again
	b.awaitText("#excludeTools-error", "Press Enter")

	taken, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	b.replace("#port", strconv.Itoa(taken.Addr().(*net.TCPAddr).Port)+"\r")
	b.awaitText("#port-error", "not available")
	require.NoError(t, taken.Close())
	evaluate[bool](b, `dispatchEvent(new Event('focus'))`)
	b.awaitText("#port-error", "Press Enter")

	b.press(kb.Escape)
	b.replace("#project-folder", "shop\r")
	b.awaitText("#project-folder-error", "full path")
	b.replace("#project-folder", "/shop")
	b.awaitAccepted("#project-folder", "/shop")
}

func TestASavedFieldShowsItsValueAndNotWhatWasTyped(t *testing.T) {
	a := newApp(t, Services{})
	a.set("excludeTools", "grep")
	b := a.open("/settings")
	for range 2 { // the second changes no setting, so the feed has nothing to say
		evaluate[bool](b, `window.answered = false, document.addEventListener('answered', () => { window.answered = true }), true`)
		b.replace("#excludeTools", "无\r")
		b.await("window.answered")
		assert.Empty(t, evaluate[string](b, query("#excludeTools")+".value"))
	}
}

func TestNoRefusalStaysInTheOtherLanguage(t *testing.T) {
	a := newApp(t, Services{})
	b := a.open("/settings")
	b.replace("#failureLimit", "x\r")
	b.replace("#keepDays", "x\r")
	b.replace("#project-folder", "shop\r")
	b.awaitText("#project-folder-error", "full path")
	b.choose("#language", "zh-CN")
	b.awaitText("#failureLimit-error", "2 到 1000")
	b.awaitText("#keepDays-error", "永久保留")
	b.awaitAccepted("#project-folder", "shop")
}

func TestAProblemAtAFieldReadsAsSentences(t *testing.T) {
	v := viewWith(t)
	v.Problems = []health.Problem{health.NewProblem(health.PortProblem, errors.New("in use"))}
	assert.Contains(t, v.errorsOf("port")[0], "another one. Cause: in use.")
	v.Language = words.Chinese
	assert.Contains(t, v.errorsOf("port")[0], "其他端口。原因：in use。")
}

func TestAMissingFolderHasANoteUntilItIsThere(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "shop")
	v := viewWith(t, "projects", folder+"=pause")
	assert.Contains(t, markupOf(t, v.projectSettings()), "there is no folder "+folder)
	require.NoError(t, os.Mkdir(folder, 0o700))
	assert.NotContains(t, markupOf(t, v.projectSettings()), "no folder")
}

func TestNotificationsThatNothingShowsHaveANote(t *testing.T) {
	a := newApp(t, Services{})
	assert.Contains(t, a.get("/settings").body, "runs without a tray")
	a.engine.SetNotifier(true)
	assert.NotContains(t, a.get("/settings").body, "runs without a tray")
}
