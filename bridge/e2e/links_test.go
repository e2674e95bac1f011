//go:build unix

package e2e

import (
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/bridge/dshtest"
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
