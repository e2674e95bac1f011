//go:build unix

package e2e

import (
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/bridge/dsh"
	"unstuck/bridge/dshtest"
	"unstuck/core/report"
)

func TestAnAgentsLinkIsWhereDSHWebSignsTheBrowserIn(t *testing.T) {
	app := guarding(t, "mode=pause")
	web := app.StartWeb(dshtest.NewModel(t, idleEdit.Times(3)...))
	app.await("DSH to connect", connected)
	session := web.NewSession()
	web.Say(session, "Tidy the plan.")
	link := app.await("the pause", paused).Agents[0].DSHURL

	page, err := url.Parse(link)
	require.NoError(t, err)
	assert.Equal(t, "http://"+page.Host+"/#unstuck-open="+session, link)
	assert.Contains(t, web.Log(), "http://"+page.Host+"/?token=")

	assert.Empty(t, app.expectRuns(report.RunPaused)[0].HeadlessProfile)

	app.quit()
	app.start()
	assert.Equal(t, link, app.await("the pause to be back", paused).Agents[0].DSHURL)
}

func TestAnAgentsLinkFollowsDSHsPublicURL(t *testing.T) {
	app := guarding(t, "mode=pause")
	free := httptest.NewServer(nil)
	free.Close()
	listener, err := url.Parse(free.URL)
	require.NoError(t, err)
	proxy := httptest.NewServer(httputil.NewSingleHostReverseProxy(listener))
	t.Cleanup(proxy.Close)

	web := app.StartWeb(dshtest.NewModel(t, idleEdit.Times(3)...), "--port", listener.Port(), "--public-url", proxy.URL)
	app.await("DSH to connect", connected)
	session := web.NewSession()
	web.Say(session, "Tidy the plan.")
	assert.Equal(t, proxy.URL+"/#unstuck-open="+session, app.await("the pause", paused).Agents[0].DSHURL)
}

func TestTheCommandOfAHeadlessRunGoesOnWithItsSession(t *testing.T) {
	app := guarding(t, "mode=pause")
	app.Project = filepath.Join(app.Home, `it's "$(exit 1)" 项目`)
	require.NoError(t, os.Mkdir(app.Project, 0o700))
	model := dshtest.NewModel(t, idleEdit.Times(3)...)
	session := app.Run(model)
	run := app.expectRuns(report.RunPaused)[0]

	bin := t.TempDir()
	require.NoError(t, os.Symlink(dshtest.DSH(t), filepath.Join(bin, "dsh")))
	shell := exec.CommandContext(t.Context(), "bash", "-c", dsh.HeadlessCommand(run, "Go on."))
	shell.Env = slices.Concat(app.Command(model).Env, []string{"PATH=" + bin + ":" + os.Getenv("PATH"), "DSH_HOME=" + t.TempDir()})
	output, err := shell.CombinedOutput()
	require.NoError(t, err, "%s", output)

	assert.Contains(t, model.Requests()[3].Said, "Go on.")
	assert.Equal(t, session.ID, app.expectRuns(report.RunFinished)[0].SessionID)
}
