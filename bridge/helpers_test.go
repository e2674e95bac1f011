package bridge

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"unstuck/bridge/plugin/plugintest"
	"unstuck/core"
	"unstuck/core/coretest"
)

const eventually, often = time.Minute, 5 * time.Millisecond

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// shortTempDir stays under the limit on a socket's path, which a folder named after the test may not.
func shortTempDir(t testing.TB) string {
	dir, err := os.MkdirTemp("", "u") //nolint:usetesting // see above
	require.NoError(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

// app is a server in pause mode on a real socket.
type app struct {
	t      testing.TB
	dir    string
	engine *core.Engine
	server *Server
}

func startApp(t testing.TB, clock clockwork.Clock) app {
	a := app{t: t, dir: shortTempDir(t)}
	a.engine = coretest.Engine(t, a.dir, clock)
	require.NoError(t, a.engine.Set(map[string]string{"mode": "pause"}))
	socket, err := Listen(a.dir)
	require.NoError(t, err)
	ctx, stop := context.WithCancel(context.Background())
	a.server = &Server{Engine: a.engine, Dir: a.dir, SignInURL: func() string { return "http://page/sign-in" }, Quit: stop}
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer socket.Release()
		a.server.Serve(ctx, socket)
		a.server.AnswerQuit(nil)
	}()
	t.Cleanup(func() { stop(); <-done })
	return a
}

func (a app) awaitProblem(detail string) {
	a.t.Helper()
	require.EventuallyWithT(a.t, func(t *assert.CollectT) {
		assert.Contains(t, fmt.Sprint(a.engine.Snapshot().Problems), detail)
	}, eventually, often)
}

func (a app) awaitHosts(n int) {
	a.t.Helper()
	require.Eventually(a.t, func() bool { return len(a.engine.Snapshot().Hosts) == n }, eventually, often)
}

// line is a raw connection to the app.
type line struct {
	t testing.TB
	net.Conn
	in *bufio.Reader
}

func (a app) dial() line {
	conn, err := Dial(a.dir)
	require.NoError(a.t, err)
	a.t.Cleanup(func() { _ = conn.Close() })
	return line{t: a.t, Conn: conn, in: bufio.NewReader(conn)}
}

func (a app) connect() line {
	l := a.dial()
	require.Equal(a.t, "welcome", l.ask(plugintest.Hello(`"pid":7`))["type"])
	return l
}

func (l line) say(text string) {
	_, err := io.WriteString(l, text+"\n")
	require.NoError(l.t, err)
}

// hear passes over memos and holds, which come at any time.
func (l line) hear() (message map[string]any) {
	require.NoError(l.t, l.SetReadDeadline(time.Now().Add(eventually)))
	text, err := l.in.ReadBytes('\n')
	require.NoError(l.t, err)
	require.NoError(l.t, json.Unmarshal(text, &message))
	if message["type"] == "keep" || message["type"] == "hold" {
		return l.hear()
	}
	return message
}

func (l line) ask(text string) map[string]any {
	l.say(text)
	return l.hear()
}

func failingCall(agent, arguments string) string {
	return fmt.Sprintf(`{"type":"call","agent":%q,"tool":"edit","arguments":%q,"isError":true,"content":[{"type":"text","text":"Error: no"}]}`,
		agent, arguments)
}

// heldAfter makes a failing call with each of the arguments, and says whether the next step is refused.
func (l line) heldAfter(agent string, arguments ...string) bool {
	for _, text := range arguments {
		l.say(failingCall(agent, text))
	}
	return l.ask(fmt.Sprintf(`{"type":"step","id":1,"agent":%q,"turn":1,"step":2}`, agent))["hold"] == true
}
