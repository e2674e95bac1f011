package web

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core/agent"
	"unstuck/core/coretest"
	"unstuck/core/fleet"
	"unstuck/core/report"
	"unstuck/core/store"
)

func (a *app) connectDSHWeb(address string) *coretest.Host {
	return coretest.Connect(a.engine, fleet.HostInfo{PID: 9, DSHHome: a.dir, Page: fleet.Links{Local: address}})
}

func (a *app) onlyRun() report.Run {
	a.t.Helper()
	a.engine.Reports().Flush()
	runs, err := a.engine.Reports().ListRuns(store.RunFilter{})
	require.NoError(a.t, err)
	require.Len(a.t, runs, 1)
	return runs[0]
}

func TestEveryCardAndRowOpensItsSessionInDSHWithNoReferrer(t *testing.T) {
	visits := make(chan http.Header, 8)
	dsh := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/" {
			visits <- r.Header
		}
	}))
	t.Cleanup(dsh.Close)
	a := newApp(t, Services{})
	a.set("mode", "pause")
	host := a.connectDSHWeb(dsh.URL + "/")
	host.Start(agent.Info{ID: "paused"}).Repeat("edit", 3)
	host.Start(agent.Info{ID: "stopped"}).Die()
	host.Start(agent.Info{ID: "asking"}).Ask(agent.ForAnswer)
	host.Start(agent.Info{ID: "waiting"}).Fail(coretest.Busy())
	host.Start(agent.Info{ID: "working"})
	a.connectDSH().Start(agent.Info{ID: "elsewhere"}).Die()

	b := a.open("/")
	for _, id := range []string{"paused", "stopped", "asking", "waiting", "working"} {
		assert.Equal(t, dsh.URL+"/#unstuck-open="+id, evaluate[string](b, query(`[data-session="`+id+`"] .to-dsh`)+".href"))
	}
	assert.Zero(t, b.count(`[data-session="elsewhere"] .to-dsh`))

	b.click(`[data-session="paused"] .to-dsh`)
	await(t, "DSH's page to be asked for", func() bool { return len(visits) > 0 })
	visit := <-visits
	assert.Empty(t, visit.Get("Referer"))
	assert.Equal(t, "same-site", visit.Get("Sec-Fetch-Site"), "or DSH's cookie would stay behind")
}

func TestADSHOnAnotherSiteIsOpenedByTheSystem(t *testing.T) {
	opened := make(chan string, 1)
	a := newApp(t, Services{OpenURL: func(address string) { opened <- address }})
	host := a.connectDSHWeb("https://dsh.example/team/")
	host.Start(agent.Info{ID: "s1"}).Die()

	b := a.open("/")
	b.click("button.to-dsh")
	b.awaitText("#toasts", "https://dsh.example/team/#unstuck-open=s1")
	assert.Equal(t, "https://dsh.example/team/#unstuck-open=s1", <-opened)

	host.Close()
	status, refused := a.post("/open-in-dsh", url.Values{"session": {"s1"}})
	assert.Equal(t, http.StatusConflict, status)
	assert.Contains(t, refused.Message, "No DSH Web")
}

func TestAPastRunAndItsSubagentsReportLeadToDSHWhileADSHWebHasTheirHome(t *testing.T) {
	a := newApp(t, Services{})
	host := a.connectDSH()
	parent, child := host.Start(agent.Info{ID: "top"}), host.Start(agent.Info{ID: "child", Parent: "top"})
	child.Repeat("edit", 3)
	child.Finish()
	host.Dispose("child")
	parent.Say("Done.")
	parent.Finish()
	host.Quit()
	run := a.onlyRun()
	pages := []string{"/runs", runURL(run.ID), reportURL(run.ReportIDs[0])}
	for _, page := range pages {
		assert.NotContains(t, a.get(page).body, "Open in DSH")
	}

	a.connectDSHWeb("http://127.0.0.1:3080/")
	for _, page := range pages {
		assert.Contains(t, a.get(page).body, `href="http://127.0.0.1:3080/#unstuck-open=top"`)
	}
}

func TestAReportWithNoRunLeadsToTheTopmostSession(t *testing.T) {
	a := newApp(t, Services{})
	host := a.connectDSHWeb("http://127.0.0.1:3080/")
	host.Describe(agent.Info{ID: "top"}, agent.Position{})
	child := host.Start(agent.Info{ID: "child", Parent: "top"})
	child.Repeat("edit", 3)
	child.Finish()
	host.Dispose("child")
	a.engine.Reports().Flush()
	r := a.engine.Snapshot().Recent[0]
	require.Empty(t, r.RunID)
	assert.Contains(t, a.get(reportURL(r.ID)).body, `href="http://127.0.0.1:3080/#unstuck-open=top"`)
}

func TestAHeadlessRunHasItsCommandInsteadOnceItIsOver(t *testing.T) {
	a := newApp(t, Services{HeadlessCommand: func(r report.Run, task string) string { return r.HeadlessProfile + " <b>" + r.SessionID + " " + task }})
	host := a.connectDSH()
	worker := host.Start(agent.Info{ID: "s1"})
	worker.Tell(agent.Describe{Info: agent.Info{ID: "s1"}, HeadlessProfile: "nightly"})
	worker.Step(false)
	page := runURL(a.onlyRun().ID)
	assert.NotContains(t, a.get(page).body, "nightly")

	host.Quit()
	a.engine.Tell(fleet.NoneReturns{})
	a.connectDSHWeb("http://127.0.0.1:3080/")
	a.engine.Reports().Flush()
	for _, path := range []string{"/", page} {
		b := a.open(path)
		assert.Equal(t, "nightly <b>s1 Continue.", b.text(".headless pre"))
		assert.Equal(t, []int{1, 0}, []int{b.count(".headless"), b.count(".to-dsh")})
	}
}
