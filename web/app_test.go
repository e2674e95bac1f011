package web

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/require"

	"unstuck/core/agent"
	"unstuck/core/coretest"
	"unstuck/core/fleet"
	"unstuck/core/home"
	"unstuck/core/loop"
	"unstuck/core/report"
)

const (
	patience = time.Minute // for a slow, loaded machine
	pollGap  = 25 * time.Millisecond
)

// app is a real engine and its page, with a clock that stands still at noon.
type app struct {
	*Server
	t     testing.TB
	dir   string
	clock *clockwork.FakeClock
}

func newApp(t testing.TB, services Services) *app {
	t.Helper()
	return prepareApp(t, t.TempDir(), services).start()
}

func prepareApp(t testing.TB, dir string, services Services) *app {
	t.Helper()
	clock := clockwork.NewFakeClockAt(time.Date(2027, time.March, 15, 12, 0, 0, 0, time.Local))
	a := &app{Server: New(coretest.Engine(t, dir, clock), home.At(dir).PageKey(), services), t: t, dir: dir, clock: clock}
	a.Server.clock = clock
	a.set("port", "0")
	return a
}

func (a *app) start() *app {
	a.t.Helper()
	require.NoError(a.t, a.Start())
	a.t.Cleanup(a.Close)
	return a
}

// restart closes the app, calls whileAway, and starts another on the same files and port.
func (a *app) restart(whileAway func()) *app {
	a.t.Helper()
	a.Close()
	require.NoError(a.t, a.engine.Reports().Close())
	whileAway()
	next := prepareApp(a.t, a.dir, a.services)
	next.clock.Advance(a.clock.Since(next.clock.Now()))
	next.set("port", a.port())
	return next.start()
}

func (a *app) url() string { return a.engine.Snapshot().PlainURL() }

func (a *app) port() string { return a.url()[strings.LastIndex(a.url(), ":")+1:] }

func (a *app) set(key, value string) {
	a.t.Helper()
	require.NoError(a.t, a.engine.Set(map[string]string{key: value}))
}

func (a *app) awaitSetting(key, want string) {
	a.t.Helper()
	await(a.t, key+" to be "+want, func() bool {
		value, _ := a.engine.Snapshot().Settings.Get(key)
		return value == want
	})
}

func await(t testing.TB, what string, condition func() bool) {
	t.Helper()
	require.Eventually(t, condition, patience, pollGap, "waiting for "+what)
}

func (a *app) connectDSH() *coretest.Host { return a.connectProcess(4821) }

func (a *app) connectProcess(pid int) *coretest.Host {
	return coretest.Connect(a.engine, fleet.HostInfo{PID: pid, DSHVersion: "0.1.0-rc.8", DSHHome: a.dir})
}

func (a *app) store(reports ...report.Report) {
	for _, r := range reports {
		a.engine.Reports().Put(r)
	}
	a.engine.Reports().Flush()
}

func (a *app) loopReport(id, tool, project string, ago time.Duration) report.Report {
	r := a.baseReport(id, report.KindLoop, project, ago)
	r.Loop = &report.Loop{Rule: loop.Streak, Action: report.Observed, ToolName: tool, Count: 3, CallIDs: []string{"c1"}, EventSeqs: []int{4, 5}}
	return r
}

func (a *app) retryReport(id, provider string, outcome report.Outcome, ago time.Duration) report.Report {
	r := a.baseReport(id, report.KindRetry, "/src/app", ago)
	r.Retry = &report.Retry{Provider: provider, Outcome: outcome, Tries: []report.Try{
		{At: r.StartedAt, Code: "RATE_LIMIT", Status: 429, WaitMs: 2000},
		{At: r.StartedAt.Add(3 * time.Second), Code: "SERVER", Status: 503, WaitMs: 5000},
	}}
	r.UpdatedAt = r.StartedAt.Add(9 * time.Second)
	return r
}

func (a *app) baseReport(id string, kind report.Kind, project string, ago time.Duration) report.Report {
	at := a.clock.Now().Add(-ago)
	return report.Report{
		SchemaVersion: report.SchemaVersion, ID: id, Kind: kind, SessionID: "s1", Turn: 1, Step: 1,
		StartedAt: at, UpdatedAt: at, Project: project, DSHHome: a.dir,
	}
}

// request is as our own page would send it, signed in.
func (a *app) request(method, path, form string) *http.Request {
	r, err := http.NewRequestWithContext(a.t.Context(), method, a.url()+a.access.base+path, strings.NewReader(form))
	require.NoError(a.t, err)
	r.Header = a.ownHeader()
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	return r
}

func (a *app) ownHeader() http.Header {
	return http.Header{"Origin": {a.url()}, "Accept-Language": {"en"}, "Cookie": {cookieName + "=" + a.access.key}}
}

type reply struct {
	status int
	header http.Header
	body   string
}

// send follows no redirect.
func (a *app) send(r *http.Request) reply {
	a.t.Helper()
	transport := new(http.Transport)
	defer transport.CloseIdleConnections()
	response, err := transport.RoundTrip(r)
	require.NoError(a.t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	require.NoError(a.t, err)
	return reply{response.StatusCode, response.Header, string(body)}
}

func (a *app) get(path string) reply { return a.send(a.request(http.MethodGet, path, "")) }

func (a *app) post(path string, form url.Values) (int, answer) {
	a.t.Helper()
	got := a.send(a.request(http.MethodPost, path, form.Encode()))
	var result answer
	require.NoError(a.t, json.Unmarshal([]byte(got.body), &result), got.body)
	return got.status, result
}

// dial opens a screen's feed. The connection is nil if that was refused.
func (a *app) dial(path string, header http.Header) (*websocket.Conn, int) {
	a.t.Helper()
	conn, response, err := new(websocket.Dialer).Dial("ws"+strings.TrimPrefix(a.url(), "http")+a.access.base+path, header)
	require.NotNil(a.t, response, "%v", err)
	defer response.Body.Close()
	if conn != nil {
		a.t.Cleanup(func() { conn.Close() })
	}
	return conn, response.StatusCode
}

// awaitPush reads a feed until it shows the text.
func awaitPush(t testing.TB, conn *websocket.Conn, text string) {
	t.Helper()
	require.NoError(t, conn.SetReadDeadline(time.Now().Add(patience)))
	for {
		_, page, err := conn.ReadMessage()
		require.NoError(t, err, "waiting for %q", text)
		if strings.Contains(string(page), text) {
			return
		}
	}
}

func startAgents(host *coretest.Host, n int) {
	for i := range n {
		host.Start(agent.Info{ID: fmt.Sprint("agent-", i), Title: fmt.Sprint("Task ", i), Project: "/src/app"})
	}
}
