package web

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core"
	"unstuck/core/agent"
	"unstuck/core/coretest"
	"unstuck/core/fleet"
	"unstuck/core/health"
	"unstuck/core/home"
	"unstuck/core/report"
	"unstuck/core/settings"
	"unstuck/core/store"
)

func TestFirstRunConnectsWithOneButton(t *testing.T) {
	var tries atomic.Int32
	a := newApp(t, Services{
		Installed: func() bool { return tries.Load() > 1 },
		Install: func() error {
			if tries.Add(1) == 1 {
				return errors.New("cordis.patch.yml: line 3 cannot be parsed")
			}
			return nil
		},
	})
	b := a.open("/")
	assert.Equal(t, "Welcome to Unstuck", b.text("h1"))
	assert.Regexp(t, `(?s)Observe.*first look.*Pause.*near.*Recover.*overnight`, b.text("#modes"))
	b.click("#welcome button")
	b.awaitText(".toast.failed", "line 3 cannot be parsed")
	b.click("#welcome button")
	b.awaitText("h1", "Waiting for DSH")
	host := a.connectDSH()
	b.awaitText(".host", "DSH 0.1.0-rc.8")
	assert.Contains(t, b.text(".connection"), "DSH connected")
	host.Close()
	b.awaitText(".connection", "No DSH connected")
}

func awaitWake(t *testing.T, host *coretest.Host, worker, text string) {
	t.Helper()
	await(t, "a message to "+worker, func() bool {
		return slices.Contains(coretest.Orders[agent.Wake](host, worker), agent.Wake{Text: text})
	})
}

func TestAStreakBuildsPausesAndIsResumed(t *testing.T) {
	a := newApp(t, Services{})
	b := a.open("/")
	b.click(`#mode-switch [value=pause]`)
	a.awaitSetting("mode", "pause")
	host := a.connectDSH()
	host.Start(agent.Info{ID: "parent", Title: "Fix the build", Project: `C:\src\商店`})
	other := host.Start(agent.Info{ID: "other"})
	info := agent.Info{ID: "child", Parent: "parent", Title: "Find the cause"}
	child := host.Start(info)
	child.Tell(agent.Describe{Info: info, Attended: true}) // in DSH Web, where it waits for the person

	child.Repeat("read", 2)
	b.awaitText("#agent-parent + #agent-child[data-depth='1']", "2 of 3")
	assert.Contains(t, b.text("#agent-parent"), "商店")
	child.Repeat("read", 1)
	b.awaitText("#pause-child", "read failed 3 times in a row")
	assert.Zero(t, b.count("#agent-child, #recent"), "its card is all that shows it")
	assert.Equal(t, "(1) Now · Unstuck", evaluate[string](b, "document.title"))

	// Another card arrives above the one being typed in, and then leaves.
	b.click("#instruction-child")
	b.press("Try b.txt" + kb.ArrowLeft + kb.ArrowLeft + kb.ArrowLeft + kb.ArrowLeft)
	other.Repeat("bash", 3)
	b.awaitCount("#pause-other ~ #pause-child", 1)
	b.press("2")
	require.NoError(t, a.engine.Resume("other", ""))
	b.awaitCount("#pause-other", 0)
	b.press("3\r")
	awaitWake(t, host, "child", "Try b23.txt")
	b.awaitText("h1", "Guarding your agents")

	child.NewTurn(true)
	child.Repeat("read", 3)
	b.awaitCount("#pause-child", 1)
	assert.Empty(t, evaluate[string](b, query("#instruction-child")+".value"), "the instruction was sent")
	b.click("#pause-child button")
	b.awaitCount("#pause-child", 0)
}

func TestACountdownRunsAndCanBeEnded(t *testing.T) {
	a := newApp(t, Services{})
	a.set("retry.ladder", "10m")
	b := a.open("/")
	worker := a.connectDSH().Start(agent.Info{ID: "s1"})
	worker.Fail(coretest.Busy())
	b.awaitText(".countdown", "Retry 1 of 4")
	b.awaitText("[role=timer]", "9:") // the app's clock stands still, so this is the script's doing
	assert.Less(t, evaluate[float64](b, query(".countdown progress")+".position"), 1.0)

	b.click(".countdown .button")
	await(t, "the wait to be cut", func() bool { return worker.Order().Wait == 0 })
	worker.EndWait(agent.WaitElapsed)

	failure := coretest.Busy()
	failure.Code, failure.Status, failure.Cause = "AUTH", 401, agent.BadKey
	worker.Fail(failure)
	b.awaitText(".live", "The API key or sign-in seems to be wrong")
	b.click(".countdown [formaction]")
	await(t, "the order to fail", func() bool { return worker.Order().Action == agent.OrderFail })
	b.awaitCount(".countdown", 0)
	b.awaitText("#recent", "Stopped by you")
}

func TestAFormWithoutAKeyActsOnItsSessionAlone(t *testing.T) {
	a := newApp(t, Services{})
	a.set("mode", "pause")
	a.connectDSH().Start(agent.Info{ID: "s1"}).Repeat("read", 3)
	status, _ := a.post("/resume", nil)
	assert.Equal(t, http.StatusBadRequest, status)
	status, result := a.post("/resume", url.Values{"session": {"s2"}})
	assert.Equal(t, http.StatusConflict, status)
	assert.Equal(t, "That pause or wait is already over", result.Message)
	assert.Len(t, a.engine.Snapshot().Paused, 1)
	status, _ = a.post("/resume", url.Values{"session": {"s1"}})
	assert.Equal(t, http.StatusOK, status)
	assert.Empty(t, a.engine.Snapshot().Paused)
}

func TestMarkupStaysText(t *testing.T) {
	const markup = `"'></title></textarea><img src=x><i id=x>{{.}}`
	const tool = `"'><img>,{{.}}` // a name is cut at its first space
	a := newApp(t, Services{Evidence: func(context.Context, report.Report) (report.Evidence, error) {
		excerpt := report.Excerpt{Kind: report.CallExcerpt, Tool: markup, Arguments: markup, Text: markup}
		return report.Evidence{Title: markup, Excerpts: []report.Excerpt{excerpt}}, nil
	}})
	a.set("mode", "pause")
	b := a.open("/")
	host := coretest.Connect(a.engine, fleet.HostInfo{DSHVersion: markup})
	host.Start(agent.Info{ID: markup, Title: markup, Project: markup}).Repeat(tool, 3)
	failure := coretest.Busy()
	failure.Provider, failure.Code, failure.Message = markup, markup, markup
	host.Start(agent.Info{ID: "s2"}).Fail(failure)
	host.Start(agent.Info{ID: "s3", Title: markup})
	a.engine.ReportProblem(health.PluginProblem, errors.New(markup+"\xff"))
	a.engine.Reports().Flush()

	check := func(text string, selectors ...string) {
		t.Helper()
		for _, selector := range selectors {
			b.awaitText(selector, text)
		}
		assert.Zero(t, b.count("#x, main img"))
	}
	check(markup, "#problem-plugin", ".live.warn h2", ".quote", ".agent")
	check(tool, ".live.warn .tool")
	b.click(".live.warn .aside")
	check(markup, "#evidence bdi", "#evidence pre", "#facts")
	check(tool, "h1")
	b.click("#exclude")
	b.awaitText(".toast.failed", "cannot go on the list")
	b.click(".live button")
	b.awaitCount(".live", 0)
	b.visit(a.url() + "/reports?tool=" + url.QueryEscape(tool))
	check(tool, "#tools", ".report")
}

func TestTheDemoIsMarkedEverywhereAndHidesWhatItLacks(t *testing.T) {
	dirs := home.At(t.TempDir())
	clock := clockwork.NewFakeClock()
	db, err := store.Open(dirs.Reports(), clock)
	require.NoError(t, err)
	defer db.Close()
	engine := core.New(core.Options{Settings: settings.Open(dirs.Settings()), Reports: db, Clock: clock, Demo: true})
	a := &app{Server: New(engine, dirs.PageKey(), Services{}), t: t}
	a.Server.clock = clock
	a.set("port", "0")
	a.start()

	for _, path := range []string{"/", "/reports", "/reports/none", "/settings"} {
		page := a.get(path).body
		assert.Contains(t, page, "This is a demo.", path)
		assert.NotRegexp(t, `/scan|/doctor|/autostart|/connect`, page, path)
	}
	assert.Equal(t, http.StatusNotFound, a.get("/scan").status)
	assert.Equal(t, http.StatusNotFound, a.get("/doctor").status)

	clock.Advance(5 * time.Second)
	a.storeRuns(report.Run{ID: "a", StartedAt: clock.Now(), EndedAt: clock.Now(), Outcome: report.RunFailed})
	assert.NotContains(t, a.get("/").body, "While you were away", "the browser was only opening")
	clock.Advance(time.Minute)
	assert.Contains(t, a.get("/").body, "While you were away")
}

func TestFamilyPlacesEveryAgentOnce(t *testing.T) {
	var agents []agent.Status
	for _, pair := range [][2]string{{"grandchild", "child"}, {"a", "b"}, {"b", "a"}, {"orphan", "gone"}, {"child", "root"}, {"root", ""}} {
		agents = append(agents, agent.Status{Info: agent.Info{ID: pair[0], Parent: pair[1]}, Host: 1})
	}
	var ids []string
	var depths []int
	for _, row := range family(append(agents, agent.Status{Host: 2}), 1) {
		ids, depths = append(ids, row.ID), append(depths, row.depth)
	}
	assert.Equal(t, []string{"orphan", "root", "child", "grandchild", "a", "b"}, ids)
	assert.Equal(t, []int{0, 0, 1, 2, 0, 1}, depths)
}
