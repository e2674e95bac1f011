package web

import (
	"net/url"
	"os"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core/home"
	"unstuck/core/report"
	"unstuck/core/store"
)

func TestNoFormWritesOverAnEditThatAMistakeHoldsBack(t *testing.T) {
	const faulty = "excludeTools: [job_output]\ndetectors: [streak]\nretry:\n  maxRetries: 9\npush.urls: ntfy://h/a\nmode: stop\n"
	a := newApp(t, Services{})
	a.store(a.loopReport("r", "grep", "/src/app", time.Minute))
	path := home.At(a.dir).Settings()
	require.NoError(t, os.WriteFile(path, []byte(faulty), 0o600))

	b := a.open("/reports/r")
	b.click("#exclude")
	b.awaitText(".toast.failed", "line 6: mode")
	for address, form := range map[string]url.Values{
		"/settings/rule": {"rule": {"same-error"}, "on": {"false"}},
		"/settings":      {"retry.ladder": {"1s"}, "retry.maxRetries": {"4"}},
		"/settings/push": {"url": {"ntfy://h/b"}},
	} {
		_, result := a.post(address, form)
		assert.Contains(t, result.Detail, "line 6: mode", address)
	}
	kept, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, faulty, string(kept))
}

func TestARefusedFieldGivesWayToTheMendedFilesValue(t *testing.T) {
	const byHand = "port: 0\nexcludeTools: [job_output, grep]\nmode: "
	a := newApp(t, Services{})
	b := a.open("/settings")
	path := home.At(a.dir).Settings()
	require.NoError(t, os.WriteFile(path, []byte(byHand+"puase\n"), 0o600))
	b.replace("#excludeTools", "read\r")
	b.awaitText("#excludeTools-error", "line 3: mode")
	b.awaitText("#mode-choice .error", "puase")

	require.NoError(t, os.WriteFile(path, []byte(byHand+"pause\n"), 0o600))
	require.NoError(t, a.engine.Set(nil)) // reads the file again
	b.await(query("#excludeTools:valid") + `?.value === 'job_output, grep'`)

	b.replace("#excludeTools", "read")
	a.set("excludeTools", "job_output")
	b.press("\r")
	b.awaitText("#question[open]", `now "job_output", and you typed "read"`)
	b.click("#question-no")
	b.await(query("#excludeTools:valid") + `?.value === 'job_output'`)
	a.awaitSetting("excludeTools", "job_output")

	b.replace("#excludeTools", "read\r,glob\r") // neither is news to the person
	a.awaitSetting("excludeTools", "read,glob")
}

func TestRetriesAreSavedWithoutTheWaits(t *testing.T) {
	a := newApp(t, Services{})
	b := a.open("/settings")
	b.replace(field("retry.ladder"), "1 30s\r")
	b.awaitText(field("retry.ladder-error"), "its own unit")
	b.replace(field("retry.maxRetries"), "7\r")
	a.awaitSetting("retry.maxRetries", "7")

	const byHand = "port: 0\nretry.ladder: [9s]\nmode: "
	path := home.At(a.dir).Settings()
	require.NoError(t, os.WriteFile(path, []byte(byHand+"puase\n"), 0o600))
	b.replace(field("retry.ladder"), "1s\r")
	b.awaitText(field("retry.ladder-error"), "line 3: mode")
	b.click(field("retry.maxRetries"))
	b.awaitCount(".toast.failed", 1)
	require.NoError(t, os.WriteFile(path, []byte(byHand+"pause\nretry.maxRetries: 7\n"), 0o600))
	b.replace(field("retry.maxRetries"), "8\r")
	a.awaitSetting("retry.maxRetries", "8")
	assert.Equal(t, []time.Duration{9 * time.Second}, a.engine.Snapshot().Settings.Retry.Ladder)
}

func TestOneChangeMayNeedTwoYeses(t *testing.T) {
	a := newApp(t, Services{})
	a.store(a.loopReport("a", "read", "/p", 40*24*time.Hour))
	b := a.open("/settings")
	b.replace("#keepDays", "7")
	a.set("keepDays", "60")
	b.press("\r")
	for _, question := range []string{"Delete 1 report?", "Replace the newer value?"} {
		b.awaitText("#question[open]", question)
		b.click("#question-yes")
	}
	a.awaitSetting("keepDays", "7")
}

func TestADoubleClickExcludesAToolOnce(t *testing.T) {
	a := newApp(t, Services{})
	a.store(a.loopReport("r", "grep", "/src/app", time.Minute))
	b := a.open("/reports/r")
	b.clickTwice("#exclude", func() { b.awaitText("#exclude", "Stop excluding") })
	a.awaitSetting("excludeTools", "grep")
}

func TestFewerDaysToKeepSaysHowManyWouldGoAndAsks(t *testing.T) {
	const day = 24 * time.Hour
	a := newApp(t, Services{})
	a.store(a.loopReport("a", "read", "/p", 40*day), a.loopReport("b", "read", "/p", 20*day), a.loopReport("c", "read", "/p", day))
	stored := func() int {
		count, err := a.engine.Reports().Count(store.Filter{})
		require.NoError(t, err)
		return count
	}
	b := a.open("/settings")

	b.replace("#keepDays", "7\t")
	b.awaitText("#question[open]", "Delete 2 reports?")
	b.press(kb.Escape)
	b.await(query("#keepDays") + `.value === '90'`)

	b.replace("#keepDays", "30")
	b.click(`nav [href="/reports"]`)
	b.awaitText("#question[open]", "Delete 1 report?")
	assert.Equal(t, 3, stored())
	assert.Equal(t, 90, a.engine.Snapshot().Settings.KeepDays)

	b.click("#question-yes")
	a.awaitSetting("keepDays", "30")
	await(t, "the prune", func() bool { return stored() == 2 })
}

func TestFewerDaysToKeepCountsRunsToo(t *testing.T) {
	a := newApp(t, Services{})
	asked := func() string {
		_, result := a.post("/settings", url.Values{"keepDays": {"7"}})
		require.NotNil(t, result.Ask)
		return result.Ask.Title
	}
	a.storeRuns(a.run("a", report.RunFinished, 8*day), a.run("b", report.RunFailed, 9*day), a.run("kept", report.RunFinished, day))
	assert.Equal(t, "Delete 2 runs?", asked())
	a.store(a.loopReport("r", "read", "/p", 8*day))
	assert.Equal(t, "Delete 1 report and 2 runs?", asked())
	a.set("language", "zh-CN")
	assert.Equal(t, "删除 1 份报告和 2 个任务？", asked())
}

func TestExcludingAToolThatCoversMuchAsksFirst(t *testing.T) {
	a := newApp(t, Services{})
	a.store(a.loopReport("r", "bash", "/src/app", time.Minute))
	b := a.open("/reports/r")
	b.click("#exclude")
	b.awaitText("#question[open]", "bash can run any command")
	b.click("#question-no")
	b.awaitCount("#question[open]", 0)
	assert.Empty(t, a.engine.Snapshot().Settings.ExcludeTools)

	b.click("#exclude")
	b.click("#question-yes")
	a.awaitSetting("excludeTools", "bash")

	for tool, want := range map[string]bool{"pwsh": true, "run_code": true, "mcp__box__run_command": true, "git_push": false, "job_output": false} {
		assert.Equal(t, want, coversMuch(tool), tool)
	}
}

func TestLeavingWarnsOfTypedTextThatIsNotSaved(t *testing.T) {
	const warns = `!dispatchEvent(new Event('beforeunload', {cancelable: true}))`
	a := newApp(t, Services{})
	b := a.open("/settings")
	assert.False(t, evaluate[bool](b, warns))
	b.replace("#failureLimit", "1")
	assert.True(t, evaluate[bool](b, warns), "half typed")
	b.press("\r")
	b.awaitText("#failureLimit-error", "from 2 to 1000")
	b.await(warns)
	b.press("0\r")
	b.awaitText(".toast", "Saved")
	assert.False(t, evaluate[bool](b, warns))
}
