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
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/require"

	"unstuck/core"
	"unstuck/core/coretest"
	"unstuck/core/home"
	"unstuck/core/report"
	"unstuck/core/settings"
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

// app is an engine with a Pusher. The clock is the Pusher's alone, so all its timers are the Pusher's.
type app struct {
	*testing.T
	engine *core.Engine
	host   *coretest.Host
	clock  *clockwork.FakeClock
	pusher *Pusher
}

// newApp makes the test a parallel one, since most of its time goes to waiting for the disk.
func newApp(t *testing.T, urls ...string) app {
	t.Parallel()
	dirs, engineClock := home.At(t.TempDir()), clockwork.NewRealClock()
	store, err := report.Open(dirs.Reports(), engineClock)
	require.NoError(t, err)
	t.Cleanup(func() { _ = store.Close() })
	text := "language: en\nmode: pause\npush.urls: " + strconv.Quote(strings.Join(urls, " "))
	require.NoError(t, os.WriteFile(dirs.Settings(), []byte(text), 0o600)) // unlike set, it does not wait for the disk
	file := settings.Open(dirs.Settings())
	require.NoError(t, file.Problem())
	a := app{T: t, engine: core.New(core.Options{Settings: file, Reports: store, Clock: engineClock}), clock: clockwork.NewFakeClock()}
	a.host = coretest.ConnectCurrent(a.engine, core.HostInfo{})
	a.pusher = Start(a.engine, file, a.clock)
	t.Cleanup(func() { a.pusher.Close(t.Context()) })
	return a
}

func (a app) set(key, value string) { require.NoError(a, a.engine.Set(map[string]string{key: value})) }

func (a app) agentIn(folder string) *coretest.Agent {
	return a.host.Start(core.AgentInfo{ID: report.NewID(), Project: "/home/ann/" + folder, Title: "A private title"})
}

// awaitTimers waits until the Pusher has so many timers. Each alert of a burst sets one.
func (a app) awaitTimers(n int) {
	a.Helper()
	ctx, cancel := context.WithTimeout(a.Context(), eventually)
	defer cancel()
	require.NoError(a, a.clock.BlockUntilContext(ctx, n))
}

// stopAgentIn makes a burst of one alert, and ends it.
func (a app) stopAgentIn(folder string) {
	a.Helper()
	a.agentIn(folder).Die()
	a.awaitTimers(1)
	a.clock.Advance(burstQuiet)
}

func (a app) awaitMessages(s *service, n int) []string {
	a.Helper()
	require.Eventually(a, func() bool { return len(s.received()) >= n }, eventually, often)
	return s.received()
}

// awaitRest returns once nothing is left to send, which cannot be while the Pusher sleeps before another try.
func (a app) awaitRest() {
	a.Helper()
	require.Eventually(a, func() bool {
		a.pusher.mu.Lock()
		defer a.pusher.mu.Unlock()
		return !slices.ContainsFunc(a.pusher.destinations, func(d *destination) bool { return d.sending })
	}, eventually, often)
}

// quit returns all that the service will ever get.
func (a app) quit(s *service) []string {
	a.pusher.Close(a.Context())
	return s.received()
}

func (a app) problem() error { return a.engine.Snapshot().Problem(core.PushProblem) }

func stoppedIn(folder string) string {
	return "An agent in “" + folder + "” has stopped: its turn ended in an error (503 SERVER)"
}
