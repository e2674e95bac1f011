package web

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"testing"
	"time"

	"unstuck/core/health"

	"github.com/gorilla/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"
)

func occupyPort(t *testing.T) (net.Listener, string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { listener.Close() })
	return listener, strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

func TestATakenPortIsExplainedAndAnotherUsed(t *testing.T) {
	_, taken := occupyPort(t)
	a := prepareApp(t, t.TempDir(), Services{})
	a.set("port", taken)
	a.start()

	assert.NotEqual(t, taken, a.port())
	page := a.get("/").body
	assert.Contains(t, page, "The chosen port is not available")
	assert.Contains(t, page, "127.0.0.1:"+taken)

	a.set("port", a.port())
	await(t, "the problem to clear", func() bool { return len(a.engine.Snapshot().Problems) == 0 })
}

func TestThePageAndItsTabsFollowThePortSetting(t *testing.T) {
	a := newApp(t, Services{})
	b := a.open("/settings")
	first := a.port()
	_, taken := occupyPort(t)
	b.replace("#port", taken+"\r")
	b.awaitText("#port-error", "Not saved")
	assert.Zero(t, a.engine.Snapshot().Settings.Port)
	a.set("port", taken)
	b.awaitText("#port-error ~ .error", taken)
	assert.Equal(t, first, a.port())

	listener, free := occupyPort(t)
	listener.Close()
	b.replace("#port", free+"\r")
	b.await(`location.port === '` + free + `' && document.documentElement.dataset.feed === 'live'`)
	assert.Equal(t, "Settings", b.text("h1"))
	assert.Equal(t, free, a.port())
	assert.Empty(t, a.engine.Snapshot().Problems)
}

func TestThePageNeverGoesToAPortThatBrowsersBlock(t *testing.T) {
	a := prepareApp(t, t.TempDir(), Services{})
	a.set("port", "6666")
	a.start()
	first := a.port()
	assert.NotEqual(t, "6666", first)

	_, taken := occupyPort(t) // its problem shows when the page has followed the setting
	a.set("port", taken)
	await(t, "the taken port", func() bool { return a.engine.Snapshot().Problem(health.PortProblem) != nil })
	a.set("port", "6667")
	await(t, "the blocked port", func() bool { return a.engine.Snapshot().Problem(health.PortProblem) == nil })
	assert.Equal(t, first, a.port())
	assert.Contains(t, a.get("/").body, "browsers refuse to open port 6667")
}

func TestAStalledTabIsDroppedAndHoldsUpNobody(t *testing.T) {
	a := prepareApp(t, t.TempDir(), Services{})
	a.stallLimit = 2 * time.Second
	a.start()
	host := a.connectDSH()
	startAgents(host, 1000) // large pushes fill the socket sooner
	a.dial("/", a.ownHeader())
	reader, _ := a.dial("/settings", a.ownHeader())
	awaitPush(t, reader, "Settings")

	for i, deadline := 0, time.Now().Add(2*patience); a.tabs.Load() == 2; i++ {
		require.True(t, time.Now().Before(deadline), "the stalled tab is still served")
		news := fmt.Sprint("news ", i, ".")
		a.engine.ReportProblem(health.PluginProblem, errors.New(news))
		awaitPush(t, reader, news)
	}
	a.engine.ReportProblem(health.PluginProblem, errors.New("the last news"))
	awaitPush(t, reader, "the last news")
}

func TestTabsAreLimited(t *testing.T) {
	a := newApp(t, Services{})
	var conn *websocket.Conn
	for range maxTabs {
		conn, _ = a.dial("/", a.ownHeader())
		require.NotNil(t, conn)
	}
	_, status := a.dial("/", a.ownHeader())
	assert.Equal(t, http.StatusServiceUnavailable, status)
	conn.Close()
	await(t, "a free place", func() bool { return a.tabs.Load() < maxTabs })
}

func TestCloseLeavesNothingRunning(t *testing.T) {
	a := prepareApp(t, t.TempDir(), Services{})
	before := goleak.IgnoreCurrent()
	conn, _ := a.start().dial("/", a.ownHeader())
	awaitPush(t, conn, "Waiting for DSH")
	a.Close()
	await(t, "every goroutine to end", func() bool {
		return goleak.Find(before, goleak.IgnoreAnyFunction("github.com/stretchr/testify/assert.Eventually")) == nil
	})
}
