package bridge

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/bridge/plugin"
	"unstuck/bridge/plugin/plugintest"
	"unstuck/core/agent"
	"unstuck/core/coretest"
	"unstuck/core/fleet"
	"unstuck/core/report"
)

func conversation(t testing.TB) []string {
	sample, err := os.ReadFile(filepath.Join("testdata", "conversation.txt"))
	require.NoError(t, err)
	return strings.Split(strings.TrimSpace(string(sample)), "\n")
}

func TestAConversationWithThePlugin(t *testing.T) {
	a := startApp(t, clockwork.NewFakeClock())
	plugin := a.connect()
	for _, row := range conversation(t) {
		switch mark, text := row[0], row[2:]; mark {
		case '>':
			plugin.say(text)
		case '!':
			name, argsText, _ := strings.Cut(text, " ")
			var args map[string]string
			require.NoError(t, json.Unmarshal([]byte(argsText), &args))
			require.NoError(t, Client{Dir: a.dir}.do(name, args), text)
		case '<':
			var want map[string]any
			require.NoError(t, json.Unmarshal([]byte(text), &want))
			got := plugin.hear()
			require.Subset(t, got, want)
			require.Equal(t, want["hold"], got["hold"])
		}
	}
	assert.Empty(t, a.engine.Snapshot().Problems)

	var loops []report.Report
	for r, err := range (Client{Dir: a.dir}).Reports() {
		require.NoError(t, err)
		if r.Kind == report.KindLoop {
			loops = append(loops, r)
		}
	}
	require.Len(t, loops, 1)
	assert.Equal(t, []string{"c1", "c2", "c4"}, loops[0].CallIDs)
	assert.Equal(t, []int{11, 12, 13, 14, 17, 18}, loops[0].EventSeqs)
	assert.Equal(t, "/home/user/shop", loops[0].Project)
}

func TestResultsThatDifferOnlyInAnImageAreNotTheSame(t *testing.T) {
	plugin := startApp(t, clockwork.NewFakeClock()).connect()
	for _, image := range []string{"a", "b", "c"} {
		plugin.say(`{"type":"call","agent":"s1","tool":"look","isError":true,"content":[{"type":"image","attachment":{"id":"` + image + `"}}]}`)
	}
	assert.False(t, plugin.heldAfter("s1"))
}

func TestTheAppProvesThatItCanReadTheUsersFolder(t *testing.T) {
	a := startApp(t, clockwork.NewFakeClock())
	welcome := func(nonce string) map[string]any {
		return a.dial().ask(plugintest.Hello(`"nonce":"` + nonce + `"`))
	}
	first, second := welcome("one"), welcome("two")
	path := filepath.Join(a.dir, "pipe.key")
	key, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, []any{plugin.Digest(string(key) + "one"), plugin.Digest(string(key) + "two")}, []any{first["proof"], second["proof"]})

	require.NoError(t, os.WriteFile(path, []byte("secret"), 0o600))
	assert.Equal(t, "30a5ab73bc44", welcome("one")["proof"])

	require.NoError(t, errors.Join(os.Remove(path), os.Mkdir(path, 0o700)))
	assert.Contains(t, welcome("one")["reason"], "pipe.key")
}

func TestSlashCommand(t *testing.T) {
	a := startApp(t, clockwork.NewFakeClock())
	plugin := a.connect()
	slash := func(input string) map[string]any {
		return plugin.ask(`{"type":"slash","id":1,"agent":"s1","text":"` + input + `"}`)
	}
	assert.Equal(t, "This session is not paused, stopped or waiting.\nIt is in Pause mode.", slash("")["text"])

	require.True(t, plugin.heldAfter("s1", "{}", "{}", "{}"))
	a.engine.Reports().Flush()
	assert.Regexp(t, `^edit failed 3 times`, slash("")["text"])

	assert.Regexp(t, `^Usage: /unstuck \[observe\|pause\|recover\], /unstuck here`, slash("faster")["text"])
	assert.Nil(t, slash("faster")["ok"])
	assert.Equal(t, true, slash(" Observe ")["ok"])
	assert.EqualValues(t, "observe", a.engine.Snapshot().Mode)
}

func TestSlashCommandsActOnTheirOwnSessionOnly(t *testing.T) {
	a := startApp(t, clockwork.NewFakeClock())
	plugin := a.connect()
	slash := func(worker, input string) map[string]any {
		return plugin.ask(`{"type":"slash","id":99,"agent":"` + worker + `","text":"` + input + `"}`)
	}
	for _, worker := range []string{"s1", "s2", "s3"} {
		require.True(t, plugin.heldAfter(worker, "{}", "{}", "{}"))
	}
	assert.Contains(t, slash("", "resume")["text"], "Usage")
	assert.Equal(t, "This agent is not waiting for a retry.", slash("s1", "retry")["text"])
	assert.Equal(t, map[string]any{"type": "wake", "agent": "s1", "text": "Use Write."}, slash("s1", " Resume Use Write."))
	assert.Equal(t, true, plugin.hear()["ok"])
	assert.Equal(t, "s2", slash("s2", "allow")["agent"])
	assert.Equal(t, true, plugin.hear()["ok"])
	assert.Len(t, a.engine.Snapshot().Paused, 1)

	assert.Equal(t, "wait", plugin.ask(`{"type":"failure","id":5,"agent":"s4","code":"SERVER"}`)["action"])
	assert.Equal(t, 0.0, slash("s4", "retry")["ms"])
}

func TestWhichFailuresWaitingCannotCure(t *testing.T) {
	for _, code := range []string{"CONTENT_REFUSED", "CLIENT_UPGRADE_REQUIRED", "MODEL_UNSUPPORTED"} {
		assert.True(t, failureOf(&inbound{Code: code}).Final, code)
	}
	assert.True(t, failureOf(&inbound{Code: "HTTP_404", Status: 404}).Invalid)
	assert.True(t, failureOf(&inbound{Code: "UNSUPPORTED_CONTENT"}).Invalid)
	assert.False(t, failureOf(&inbound{Code: "QUOTA", Status: 400}).Invalid)
	assert.Equal(t, agent.BadKey, failureOf(&inbound{Code: "AUTH", Status: 403, Text: "Invalid API key provided"}).Cause)
	busy := failureOf(&inbound{Code: "SERVER", Status: 503})
	assert.False(t, busy.Final || busy.Invalid)
}

func TestWhatAFailureShows(t *testing.T) {
	a := startApp(t, clockwork.NewFakeClock())
	plugin := a.connect()
	for _, failure := range []string{`"code":"AUTH","status":401`, `"code":"AUTH","status":403`, `"code":"QUOTA"`, `"code":"MISSING_CREDENTIAL"`,
		`"code":"ACCOUNT_QUOTA"`, `"code":"ACCOUNT_TOKEN_INVALID"`} {
		worker, _ := json.Marshal(failure)
		plugin.ask(`{"type":"failure","id":1,"agent":` + string(worker) + `,"text":"` + strings.Repeat("错", 5000) + `",` + failure + `}`)
	}
	var causes []agent.Cause
	for _, wait := range a.engine.Snapshot().Retries {
		causes = append(causes, wait.Cause)
		assert.Equal(t, strings.Repeat("错", 1365)+"…", wait.Message)
	}
	assert.Equal(t, []agent.Cause{agent.BadKey, "", agent.NoBalance, agent.BadKey, agent.NoBalance, agent.BadKey}, causes)
	assert.Equal(t, "fail", plugin.ask(`{"type":"failure","id":2,"agent":"s9","retryAfterMs":1e300}`)["action"])
}

func TestClient(t *testing.T) {
	_, err := Client{Dir: shortTempDir(t)}.Status()
	require.ErrorIs(t, err, ErrNotRunning)

	client := Client{Dir: startApp(t, clockwork.NewFakeClock()).dir}
	require.NoError(t, client.Set(map[string]string{"retry.ladder": "1s,1m"}))
	require.ErrorContains(t, client.Set(map[string]string{"failureLimit": "1"}), "failureLimit")
	current, err := client.Settings()
	require.NoError(t, err)
	assert.Equal(t, []time.Duration{time.Second, time.Minute}, current.Retry.Ladder)
	require.ErrorIs(t, client.Resume("", ""), fleet.ErrNotPaused)
	require.ErrorIs(t, client.GiveUp("x"), fleet.ErrNotWaiting)
	require.ErrorContains(t, client.do("fly", nil), `does not know the command "fly"`)

	require.NoError(t, client.Quit())
	socket, err := Listen(client.Dir)
	require.NoError(t, err, "once Quit returns, another app can start")
	socket.Release()
}

// recording is a connection that has already said all it will.
type recording struct {
	net.Conn
	in  io.Reader
	out bytes.Buffer
}

func (r *recording) Read(p []byte) (int, error)       { return r.in.Read(p) }
func (r *recording) Write(p []byte) (int, error)      { return r.out.Write(p) }
func (r *recording) Close() error                     { return nil }
func (r *recording) SetReadDeadline(time.Time) error  { return nil }
func (r *recording) SetWriteDeadline(time.Time) error { return nil }

func FuzzPluginMessages(f *testing.F) {
	var sent []string
	for _, row := range conversation(f) {
		if text, ok := strings.CutPrefix(row, "> "); ok {
			f.Add(text + "\n")
			sent = append(sent, text+"\n")
		}
	}
	f.Add(strings.Join(sent, ""))
	f.Add("\x00\xff\n{\"type\":\"step\",\"turn\":-1,\"step\":1e99}\n[]\nnull\n{\"type\":")
	engine := coretest.Engine(f, f.TempDir(), clockwork.NewFakeClock())
	require.NoError(f, engine.Set(map[string]string{"mode": "pause"}))

	f.Fuzz(func(t *testing.T, input string) {
		conn := &recording{in: strings.NewReader(input)}
		(&Server{Engine: engine}).servePlugin(conn, newLineReader(conn, newLargeTurn()), inbound{}, "")

		s := engine.Snapshot()
		assert.Zero(t, len(s.Hosts)+len(s.Agents)+len(s.Paused)+len(s.Retries))
		for _, problem := range s.Problems {
			assert.NotContains(t, problem.Detail, "bug in Unstuck")
		}
		for reply := range bytes.Lines(conn.out.Bytes()) {
			assert.True(t, json.Valid(reply), "%s", reply)
		}
	})
}
