package web

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"

	"unstuck/bridge/scan"
	"unstuck/bridge/sessionlog"
	"unstuck/bridge/sessionlog/logtest"
	"unstuck/core/health"
	"unstuck/core/report"
	"unstuck/core/settings"
)

func TestPastSessionsShowWhatPauseWouldHaveDone(t *testing.T) {
	dshHome := t.TempDir()
	failing := logtest.Tool{ID: "c1", Name: "read", Arguments: `{"path":"a.txt"}`, Output: "Error: no a.txt", Code: "ENOENT"}
	logtest.New(0, "looping").Turn("user").Repeat(5, failing).End().Save(t, dshHome)
	logtest.New(4, "healthy").Turn("user").Run(failing).End().Save(t, dshHome)
	logtest.Write(t, filepath.Join(dshHome, "sessions", "--src-app--", "damaged", "session.jsonl"), []byte("not a log\n"))
	a := newApp(t, Services{
		Evidence: sessionlog.Evidence,
		Scan: func(ctx context.Context, progress func(int, int)) (report.Scan, error) {
			return scan.Run(ctx, []string{dshHome}, settings.Default().Loop(), progress)
		},
	})
	b := a.open("/")
	b.click("#scan-invitation button")
	b.awaitText(".report", "2 calls and 200 logged tokens came after this point")
	assert.Equal(t, []string{"2", "6", "1", "0"}, evaluate[[]string](b, `[...document.querySelectorAll('#figures dd')].map((e) => e.textContent)`))
	b.click("#skipped summary")
	b.awaitText("#skipped", "damaged")

	b.click(".report")
	b.awaitText("#evidence", "Error: no a.txt")
	assert.Zero(t, b.count("#delete"))
	assert.Empty(t, a.engine.Snapshot().Recent, "a scan stores nothing")
}

func TestAScanShowsProgressAndCanStopOrFail(t *testing.T) {
	var runs atomic.Int32
	a := newApp(t, Services{Scan: func(ctx context.Context, progress func(int, int)) (report.Scan, error) {
		if runs.Add(1) > 1 {
			return report.Scan{}, errors.New("permission denied")
		}
		progress(300, 1200)
		<-ctx.Done()
		return report.Scan{}, ctx.Err()
	}})
	b := a.open("/scan")
	b.click("#scan button")
	b.awaitText("#scanning", "Read 300 of 1,200 sessions")
	a.post("/scan", nil)
	b.click("#scanning button")
	b.awaitCount("#scanning", 0)
	assert.EqualValues(t, 1, runs.Load(), "one scan at a time")
	b.click("#scan button")
	b.awaitText("#screen [role=alert]", "permission denied")
}

func TestADoubleClickStartsOneScanAndStopEndsOnlyTheOneShown(t *testing.T) {
	var running atomic.Int32
	a := newApp(t, Services{Scan: func(ctx context.Context, _ func(int, int)) (report.Scan, error) {
		running.Add(1)
		defer running.Add(-1)
		<-ctx.Done()
		return report.Scan{}, ctx.Err()
	}})
	b := a.open("/scan")
	for _, width := range []int64{1200, 360} {
		b.do(chromedp.EmulateViewport(width, 800))
		x, y := b.centre("#scan button")
		b.do(chromedp.MouseClickXY(x, y))
		b.awaitCount("#scanning", 1)
		first := a.scanner.current().id
		assert.Equal(t, "Check my past sessions", evaluate[string](b, fmt.Sprintf(`document.elementFromPoint(%f, %f).textContent`, x, y)))
		a.post("/scan", nil)
		a.post("/scan/stop", url.Values{"scan": {"an-earlier-one"}})
		assert.Equal(t, first, a.scanner.current().id)

		b.click("#scanning button")
		b.awaitCount("#scanning", 0)
		await(t, "the scan to end", func() bool { return running.Load() == 0 })
	}
	assert.Zero(t, b.count("#screen [role=alert]"), "a stopped scan has not failed")
}

func TestOldResultsSayHowTheyWereMadeAndAreNotShownAsCurrent(t *testing.T) {
	t.Setenv("DSH_HOME", t.TempDir())
	var a *app
	a = newApp(t, Services{Scan: func(ctx context.Context, progress func(int, int)) (report.Scan, error) {
		snapshot := a.engine.Snapshot()
		return scan.Homes(ctx, snapshot.DSHHomes(), snapshot.Settings.Loop(), progress)
	}})
	logtest.New(3, "s").Turn("user").Repeat(3, logtest.Tool{Name: "read", Output: "Error: no", Code: "ENOENT"}).Save(t, a.dir)
	logtest.New(9, "future").Save(t, a.dir)
	b := a.open("/scan")
	check := func(loops int) {
		t.Helper()
		b.click("#scan button")
		b.awaitCount("#checked", 1)
		assert.Equal(t, loops, b.count(".report"))
	}
	check(0)

	a.connectDSH()
	b.awaitText("#outdated", "A DSH has connected since")
	check(1)
	assert.Contains(t, b.text("#basis"), sessionlog.Folder(a.dir))

	a.set("failureLimit", "7")
	b.awaitText("#outdated", "earlier results, from today 12:00. The rules have been set differently")
	assert.Regexp(t, `Failure limit\s+3`, b.text("#basis"))
	b.click(".report")
	b.awaitText("h1", "read failed")
	assert.Equal(t, 1, b.count("#outdated"))
	b.click(".back")
	check(0)

	a.clock.Advance(2 * time.Hour)
	a.set("language", "zh-CN")
	b.awaitText("#outdated", "此后的工作")
	b.click("#skipped summary")
	b.awaitText("#skipped", "不支持日志格式 9")
}

func TestTheDoctorPutsFindingsWithTheirFixFirst(t *testing.T) {
	var installed atomic.Bool
	a := newApp(t, Services{Doctor: func(context.Context) []health.Check {
		plugin := health.Check{ID: "plugin.absent", Level: health.CheckFailed}
		if installed.Load() {
			plugin = health.Check{ID: "plugin.current", Level: health.CheckOK}
		}
		return []health.Check{{ID: "app.running", Level: health.CheckOK, Values: map[string]string{"Version": "1.2"}}, plugin}
	}})
	b := a.open("/doctor")
	b.awaitText(".check", "unstuck install")
	b.click("[data-copy]")
	b.awaitText(".toast", "Copied")
	assert.Contains(t, b.clipboard(a.url()), "[ok] Unstuck 1.2 is running.")

	installed.Store(true)
	b.click("[data-reload]")
	b.awaitText("#checks", "is up to date")

	installed.Store(false)
	b.awaitText("#checks", "is not installed") // with no click, and no word from the engine
}
