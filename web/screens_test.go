package web

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core/agent"
	"unstuck/core/coretest"
	"unstuck/core/health"
	"unstuck/core/loop"
	"unstuck/core/report"
	"unstuck/core/settings"
)

var shots = flag.String("shots", "", "a folder for screenshots of every screen, in both themes")

func everyService(a **app) Services {
	return Services{
		Evidence: func(_ context.Context, r report.Report) (report.Evidence, error) {
			evidence := report.Evidence{Title: "Move the billing tests to the new fixtures"}
			for i := range 3 {
				e := report.Excerpt{Kind: report.FailureExcerpt, Seq: 2*i + 2, Time: r.StartedAt, Text: "503 The service is busy"}
				if r.Loop != nil {
					e.Kind, e.Tool, e.IsError = report.CallExcerpt, r.ToolName, true
					e.Arguments = `{"file_path":"tests/billing/invoice.test.ts","old_string":"const plan = makePlan()","new_string":"const plan = fixtures.plan()"}`
					e.Text = "Error: old_string was not found in tests/billing/invoice.test.ts"
				}
				evidence.Excerpts = append(evidence.Excerpts, e)
			}
			return evidence, nil
		},
		Scan: func(context.Context, func(int, int)) (report.Scan, error) {
			held, noted := (*a).loopReport("f1", "bash", "/src/shop", 50*time.Hour), (*a).loopReport("f2", "read", "/src/app", 99*time.Hour)
			held.Rule, held.Action, held.PausedAt, held.After = loop.FailingCommand, report.Paused, held.StartedAt, &report.Aftermath{Calls: 41, Tokens: 812345}
			noted.Rule, noted.After = loop.NoProgress, &report.Aftermath{Calls: 1, Tokens: 9100}
			held.Followed, noted.Followed = held.After, noted.After
			skipped := []report.SkippedLog{{Path: "/logs/session.v9.jsonl.zstd", Reason: "format 9 is not known"}}
			return report.Scan{Sessions: 214, Calls: 18342, Reports: []report.Report{held, noted}, Skipped: skipped, Followed: *held.After}, nil
		},
		Doctor: func(context.Context) []health.Check {
			return []health.Check{
				{ID: "plugin.current", Level: health.CheckOK},
				{ID: "settings.valid", Level: health.CheckOK},
				{ID: "bundle.outdated", Level: health.CheckWarning, Values: map[string]string{"Profile": "web"}},
				{ID: "autostart.gone", Level: health.CheckFailed, Values: map[string]string{"Path": "/opt/unstuck"}},
			}
		},
		Installed:    func() bool { return false },
		Install:      func() error { return nil },
		Autostart:    func() (bool, error) { return true, nil },
		SetAutostart: func(bool) error { return nil },
	}
}

// busyMonth stores a month of reports, and brings a pause, a countdown and a building streak about.
func (a *app) busyMonth() (pausedReport string) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 90 {
		id, ago := fmt.Sprint("r", i), time.Hour+time.Duration(random.IntN(29*24*60))*time.Minute
		if i%3 == 0 {
			a.store(a.loopReport(id, []string{"bash", "bash", "edit", "read", "web_fetch"}[random.IntN(5)], "/src/shop", ago))
			continue
		}
		outcome := []report.Outcome{report.GaveUp, report.Recovered}[min(random.IntN(7), 1)]
		a.store(a.retryReport(id, []string{"deepseek", "relay"}[i%2], outcome, ago))
	}
	a.set("mode", "pause")
	a.set("retry.ladder", "20s,40s")
	host := a.connectDSH()
	host.Start(agent.Info{ID: "session-1", Title: "Move the billing tests to the new fixtures", Project: "/src/shop"}).Repeat("edit", 3)
	host.Start(agent.Info{ID: "session-2", Title: "Upgrade the image pipeline", Project: "/src/media"})
	host.Start(agent.Info{ID: "session-3", Parent: "session-2", Title: "Find the callers of resize", Project: "/src/media"}).Repeat("grep", 2)
	waiting := host.Start(agent.Info{ID: "session-4", Title: "Write the release notes", Project: "/src/docs"})
	waiting.Fail(coretest.Busy())
	a.clock.Advance(20 * time.Second)
	waiting.EndWait(agent.WaitElapsed)
	waiting.Fail(coretest.Busy())
	a.clock.Advance(13 * time.Second)
	a.engine.Reports().Flush()
	return a.engine.Snapshot().Paused[0].ReportID
}

// TestEveryScreenIsWordedLabelledAndFits also takes the screenshots: go test ./web -run EveryScreen -shots DIR
func TestEveryScreenIsWordedLabelledAndFits(t *testing.T) {
	var a *app
	a = newApp(t, everyService(&a))
	b := a.open("/")
	inspect := func(name, path string) { a.inspect(b, name, path) }
	inspect("welcome", "/")
	inspect("reports-empty", "/reports")
	inspect("scan-empty", "/scan")
	paused := a.busyMonth()
	a.store(a.redirectedReport("redirected", time.Hour), a.budgetReport("budget", time.Hour), a.cutoffReport("cutoff", day), a.outageReport("outage", day))
	a.post("/scan", nil)
	await(t, "the scan", func() bool { return a.scanner.current().stop == nil })
	for name, path := range map[string]string{
		"now": "/", "reports": "/reports", "loop": "/reports/" + paused, "retry": "/reports/r1", "gone": "/reports/none",
		"redirected": "/reports/redirected", "budget": "/reports/budget", "cutoff": "/reports/cutoff", "outage": "/reports/outage",
		"scan": "/scan", "finding": "/scan/f1", "doctor": "/doctor", "settings": "/settings",
	} {
		inspect(name, path)
	}
}

func TestEveryStateOfNowIsWordedLabelledAndFits(t *testing.T) {
	a := newApp(t, Services{})
	a.everyState()
	b := a.open("/")
	b.awaitCount(".live", 7)
	assert.Equal(t, "4 agents need you", b.text("h1"))
	assert.Equal(t, "Nightly dependency update", b.texts(".live h2")[6], "what has ended comes after all that can go on")
	a.inspect(b, "now-states", "/")
}

func TestEveryEndOfARunIsWordedLabelledAndFits(t *testing.T) {
	a := newApp(t, Services{})
	a.set("mode", "recover")
	a.set("recover.fallback", "relay/qwen3-coder")
	require.NoError(t, a.engine.Set(settings.ProjectChange("/src/blog", "observe")))
	crashing := a.connectProcess(4821)
	start := func(host *coretest.Host, id, title, project string) *coretest.Agent {
		worker := host.StartGoal(agent.Info{ID: id, Title: title, Project: project})
		worker.Spend(48_210)
		return worker
	}
	start(crashing, "crashed", "Upgrade the image pipeline", "/src/media")
	a.lose(crashing)
	host := a.connectProcess(4822)
	start(host, "blocked", "Deploy to staging", "/src/shop").End(blocked("I need the password of the staging database.\nIt is not in .env."))
	start(host, "rounds", "Translate the help pages", "/src/blog").End(agent.TurnEnd{How: agent.Completed, Goal: agent.GoalOutOfRounds})
	start(host, "refused", "Summarise the incident log", "/src/shop").End(agent.TurnEnd{
		How: agent.Failed, Goal: agent.GoalHalted, Code: "SERVER", Status: 500, Message: "Content Exists Risk", Cause: agent.Refused,
	})
	start(host, "held", "Clean up old branches", "/src/shop")
	require.NoError(t, a.engine.Pause("held"))
	moveToSpare(start(host, "spare", "Write the release notes", "/src/shop"), "relay/qwen3-coder")
	start(host, "parent", "Move the billing tests to the new fixtures", "/src/blog")
	host.Start(agent.Info{ID: "child", Parent: "parent", Title: "Find the callers of resize", Project: "/src/blog"}).Spend(2100)
	a.engine.Reports().Flush()

	b := a.open("/")
	b.awaitCount(".live", 5)
	s := a.engine.Snapshot()
	for name, path := range map[string]string{"now-ends": "/", "spare": reportURL(s.Recent[0].ID), "run-blocked": runURL(s.Stopped[0].RunID)} {
		a.inspect(b, name, path)
	}
}

func (a *app) inspect(b *tab, name, path string) {
	b.visit(a.url() + path)
	for _, language := range []string{"en", "zh-CN"} {
		a.set("language", language)
		b.await(`document.documentElement.lang === '` + language + `' && !document.querySelector('[data-load] > .empty')`)
		for size, width := range map[string]int64{"wide": 1200, "tablet": 700, "phone": 360} {
			b.do(chromedp.EmulateViewport(width, 800))
			b.checkScreen(name + "-" + language + "-" + size)
		}
	}
}

func (b *tab) checkScreen(name string) {
	b.t.Helper()
	html := evaluate[string](b, "document.documentElement.outerHTML")
	assert.NotRegexp(b.t, `[>" ](page|doctor|outcome|action|loop|mode|state|deed|outage|advice|ending|recovery)\.[a-z]|{{\.`, html, name)
	assert.Equal(b.t, 1, b.count("h1"), name)
	assert.Zero(b.t, evaluate[int](b, `document.documentElement.scrollWidth - document.documentElement.clientWidth`), name+" scrolls sideways")
	assert.Empty(b.t, evaluate[[]string](b, `[...document.querySelectorAll('a, button, input:not([type=hidden]), select, textarea')]
		.filter((e) => !e.hidden && !e.ariaLabel && !e.labels?.length && !e.textContent.trim()).map((e) => e.outerHTML)`), name+" has unnamed controls")
	assert.Empty(b.t, evaluate[[]string](b, `[...document.querySelectorAll('[id]')].map((e) => e.id).filter((id, i, all) => all.indexOf(id) !== i)`), name+" repeats ids")
	if *shots == "" {
		return
	}
	size := evaluate[[2]int64](b, `[innerWidth, document.documentElement.scrollHeight]`)
	b.do(chromedp.EmulateViewport(size[0], size[1]))
	for _, theme := range []string{"light", "dark"} {
		b.setTheme(theme)
		evaluate[any](b, `Promise.allSettled(document.getAnimations().map((a) => a.finished))`)
		picture, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
		require.NoError(b.t, err)
		require.NoError(b.t, os.WriteFile(filepath.Join(*shots, name+"-"+theme+".png"), picture, 0o600))
	}
}
