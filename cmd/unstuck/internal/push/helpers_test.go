package push

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/require"

	"unstuck/bridge/sessionlog"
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

const (
	eventually, often = time.Minute, 2 * time.Millisecond
	secret            = "s3cr3t"
)

func TestMain(m *testing.M) {
	// The same cases on every run, unless the command line says otherwise.
	for name, value := range map[string]string{"rapid.seed": "20260", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	network.DialContext, network.Proxy = dialLoopback, nil
	m.Run()
}

// dialLoopback keeps a test that names a real service from reaching it.
func dialLoopback(ctx context.Context, kind, address string) (net.Conn, error) {
	if !strings.HasPrefix(address, "127.0.0.1:") {
		return nil, errors.New("dial tcp: not on loopback")
	}
	return new(net.Dialer).DialContext(ctx, kind, address)
}

// service is a push service on loopback.
type service struct {
	*httptest.Server
	mu       sync.Mutex
	messages []string
}

func newService(t *testing.T, answer http.HandlerFunc) *service {
	s := unstartedService(t, answer)
	s.Start()
	return s
}

func unstartedService(t *testing.T, answer http.HandlerFunc) *service {
	s := &service{}
	s.Server = httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		s.mu.Lock()
		s.messages = append(s.messages, string(body))
		s.mu.Unlock()
		r.Body = io.NopCloser(bytes.NewReader(body))
		answer(w, r)
	}))
	t.Cleanup(func() {
		s.CloseClientConnections() // ends a hung answer
		s.Close()
	})
	return s
}

// accept answers in a way that satisfies each service.
func accept(w http.ResponseWriter, r *http.Request) {
	reply := `{"code":200,"errcode":0,"ok":true}`
	switch r.Host {
	case "hooks.slack.com":
		reply = "ok"
	case "open.feishu.cn":
		reply = `{"code":0}`
	case "api.pushbullet.com":
		note, _ := io.ReadAll(r.Body)
		reply = strings.Replace(string(note), "{", `{"active":true,`, 1)
	}
	answer(reply)(w, r)
}

func answer(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, body) }
}

func hang(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }

// refuse quotes the request's address, as some servers do.
func refuse(status int) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) { http.Error(w, "refused "+r.URL.String(), status) }
}

func (s *service) host() string    { return s.Listener.Addr().String() }
func (s *service) webhook() string { return "generic+" + s.URL + "/" + secret }

func (s *service) received() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.messages)
}

// flakyService cuts each connection until it is told to be up.
func flakyService(t *testing.T) (s *service, up *atomic.Bool) {
	up = new(atomic.Bool)
	s = &service{}
	s.Server = newService(t, func(w http.ResponseWriter, r *http.Request) {
		if !up.Load() {
			panic(http.ErrAbortHandler)
		}
		body, _ := io.ReadAll(r.Body)
		s.mu.Lock()
		defer s.mu.Unlock()
		s.messages = append(s.messages, string(body))
		accept(w, r)
	}).Server
	return s, up
}

// noon is when each test begins.
var noon = time.Date(2026, 5, 4, 12, 0, 0, 0, time.UTC)

// app is an engine with a Pusher, and a DSH.
type app struct {
	*testing.T
	dirs   home.Dirs
	clock  *clockwork.FakeClock
	engine *core.Engine
	host   *coretest.Host
	pusher *Pusher
}

// newApp makes the test a parallel one, since most of its time goes to waiting for the disk.
func newApp(t *testing.T, urls ...string) app {
	t.Parallel()
	a := app{T: t, dirs: home.At(t.TempDir()), clock: clockwork.NewFakeClockAt(noon)}
	text := "language: en\nmode: pause\npush.urls: " + strconv.Quote(strings.Join(urls, " "))
	require.NoError(t, os.WriteFile(a.dirs.Settings(), []byte(text), 0o600)) // unlike set, it does not wait for the disk
	return a.start().connect()
}

func (a app) start() app {
	db, err := store.Open(a.dirs.Reports(), a.clock)
	require.NoError(a, err)
	file := settings.Open(a.dirs.Settings())
	require.NoError(a, file.Problem())
	a.engine = core.New(core.Options{Settings: file, Reports: db, Clock: a.clock})
	a.pusher = StartWithOutbox(a.engine, file, a.clock, sessionlog.RunName, a.dirs.Outbox())
	a.Cleanup(a.kill)
	return a
}

func (a app) connect() app {
	a.host = coretest.Connect(a.engine, fleet.HostInfo{DSHHome: a.dirs.Data})
	return a
}

// kill ends the app with no further try. Its host keeps the agents' memos.
func (a app) kill() {
	a.pusher.giveUp()
	a.pusher.Close(context.Background())
	_ = a.engine.Reports().Close()
}

// reconnect brings back the DSH that the app before had, with one of its agents.
func (a app) reconnect(id string, movedOn bool) app {
	memo := a.host.Memo(id)
	a = a.connect()
	a.host.Describe(agent.Info{ID: id, Project: "/home/ann/shop"}, agent.Position{Turn: 1, Step: 1})
	a.host.Tell(id, agent.Restore{Memo: memo})
	a.host.Tell(id, agent.Missed{MovedOn: movedOn})
	return a
}

func (a app) set(key, value string) { require.NoError(a, a.engine.Set(map[string]string{key: value})) }

func (a app) agentIn(folder string) *coretest.Agent {
	return a.host.Start(agent.Info{ID: report.NewID(), Project: "/home/ann/" + folder, Title: "A private title"})
}

// await waits until something is true of the Pusher.
func (a app) await(is func(*Pusher) bool) {
	a.Helper()
	require.Eventually(a, func() bool {
		a.pusher.mu.Lock()
		defer a.pusher.mu.Unlock()
		return is(a.pusher)
	}, eventually, often)
}

// awaitTimer waits until the Pusher means to try after so long.
func (a app) awaitTimer(after time.Duration) {
	a.Helper()
	a.await(func(p *Pusher) bool { return p.tries == 0 && p.timerAt.Equal(a.clock.Now().Add(after)) })
}

func (a app) passTimer(after time.Duration) {
	a.Helper()
	a.awaitTimer(after)
	a.clock.Advance(after)
}

func (a app) awaitAlerts(n int) {
	a.Helper()
	a.await(func(p *Pusher) bool { return len(p.outbox.Alerts) == n })
}

// stopAgentIn makes a burst of one alert, and ends it.
func (a app) stopAgentIn(folder string) {
	a.Helper()
	a.agentIn(folder).Die()
	a.await(func(p *Pusher) bool { return p.burstEnds.After(a.clock.Now()) })
	a.clock.Advance(burstQuiet)
	a.pusher.wake() // it may have been setting its timer
}

// failFirstTry ends the burst, and waits until a URL that is down is due its second try.
func (a app) failFirstTry() {
	a.Helper()
	a.passTimer(burstQuiet)
	a.awaitTimer(retryWaits[0])
}

// ask makes the agent wait for the person, and lets the engine show that.
func (a app) ask(worker *coretest.Agent, reason agent.Reason) {
	worker.Ask(reason)
	a.awaitQuestion()
}

func (a app) awaitQuestion() {
	a.clock.Advance(time.Nanosecond)
	require.Eventually(a, func() bool { return len(a.engine.Snapshot().Asking) > 0 }, eventually, often)
}

func (a app) awaitMessages(s *service, n int) []string {
	a.Helper()
	require.Eventually(a, func() bool { return len(s.received()) >= n }, eventually, often)
	return s.received()
}

// awaitRest returns once the Pusher has neither a try under way nor a timer.
func (a app) awaitRest() {
	a.Helper()
	a.await(func(p *Pusher) bool { return p.tries == 0 && p.timer == nil })
}

// quit returns all that the service will ever get.
func (a app) quit(s *service) []string {
	a.pusher.Close(a.Context())
	return s.received()
}

func (a app) problem() error { return a.engine.Snapshot().Problem(health.PushProblem) }

func stoppedIn(folder string) string { return stoppedAfter(0, folder) }

// stoppedAfter is for a run that began so long after noon.
func stoppedAfter(d time.Duration, folder string) string {
	return "An agent in “" + folder + "” (run began " + noon.Add(d).Format(time.TimeOnly) + ") has stopped: its turn ended in an error (503 SERVER)"
}
