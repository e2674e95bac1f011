package main

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/bridge"
	"unstuck/bridge/plugin/plugintest"
	"unstuck/core/health"
	"unstuck/core/home"
)

const pushSecret = "s3cr3t-t0ken"

// webhook returns the push URL of a server that answers with this status, and quotes the request's address.
func webhook(t *testing.T, status int) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { http.Error(w, r.URL.String(), status) }))
	t.Cleanup(server.Close)
	return "generic+" + server.URL + "/" + pushSecret
}

// output is all that a command prints, whether or not it succeeds.
func (u user) output(args ...string) string {
	out, _ := u.command(args...).CombinedOutput()
	return string(out)
}

// signIn returns a function that fetches a path of the page.
func (u user) signIn() (get func(path string) string) {
	jar, err := cookiejar.New(nil)
	require.NoError(u, err)
	fetch := func(address string) string {
		response, err := (&http.Client{Jar: jar}).Get(address)
		require.NoError(u, err)
		defer response.Body.Close()
		require.Equal(u, http.StatusOK, response.StatusCode, address)
		body, err := io.ReadAll(response.Body)
		require.NoError(u, err)
		return string(body)
	}
	fetch(strings.TrimSpace(u.run("open", "--print")))
	var status struct{ URL string }
	require.NoError(u, json.Unmarshal([]byte(u.run("status", "--json")), &status))
	return func(path string) string { return fetch(status.URL + path) }
}

func (u user) playLoop() {
	conn, err := bridge.Dial(u.data())
	require.NoError(u, err)
	loop(u.T, conn)
}

func TestPushTestSaysWhatBecameOfEachURL(t *testing.T) {
	for name, running := range map[string]bool{"with the app": true, "without it": false} {
		t.Run(name, func(t *testing.T) {
			u := newUser(t)
			u.run("set", "port", "0")
			if running {
				u.start()
			}
			assert.Contains(t, u.output("push", "test"), "there is nowhere to push to")

			good := webhook(t, http.StatusOK)
			u.run("set", "push.urls", good+","+webhook(t, http.StatusForbidden)+",pigeon://"+pushSecret)
			out, err := u.command("push", "test").CombinedOutput()
			require.EqualError(t, err, "exit status 1")
			assert.Equal(t, `URL 1 (generic+http): accepted
URL 2 (generic+http): failed: HTTP 403 Forbidden
URL 3 (pigeon): failed: no such service is known
unstuck: 2 of 3 did not get through
`, string(out))
			assert.Equal(t, running, strings.Contains(u.output("status"), "HTTP 403"), "the app sent it, and shows the problem")

			u.run("set", "push.urls", good)
			assert.Equal(t, "URL 1 (generic+http): accepted\n", u.run("push", "test"))
		})
	}
}

func TestAFailingPushURLIsShownEverywhereWithoutItsSecret(t *testing.T) {
	u := newUser(t)
	u.run("set", "port", "0")
	u.start()
	urls := []string{webhook(t, http.StatusForbidden), "generic+http://ann:" + pushSecret + "@127.0.0.1:1/", "gotify://127.0.0.1:1/?" + pushSecret + "=1"}
	quiet := []string{u.run("set", "push.urls", strings.Join(urls, ","))}
	u.playLoop()
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		status, err := bridge.Client{Dir: u.data()}.Status()
		require.NoError(c, err)
		assert.Regexp(c, "URL 1.*URL 2.*URL 3", status.Problem(health.PushProblem))
	}, eventually, often)

	page := u.signIn()
	log, err := os.ReadFile(filepath.Join(u.data(), "unstuck.log"))
	require.NoError(t, err)
	for _, text := range []string{u.run("status"), u.run("status", "--json"), u.output("doctor"), page("/"), page("/doctor/checks"), string(log)} {
		assert.Contains(t, text, "HTTP 403")
		assert.NotContains(t, text, pushSecret)
	}
	quiet = append(quiet, u.run("get"), u.output("push", "test"), u.run("reports", "--json"),
		page("/settings"), page("/reports.json"), page("/reports.csv"))
	for _, text := range quiet {
		assert.NotContains(t, text, pushSecret)
	}
	assert.Contains(t, u.run("get", "push.urls"), pushSecret)
}

func TestAnAlertOutlastsAKilledApp(t *testing.T) {
	var up atomic.Bool
	messages := make(chan string, 9)
	phone := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		if !up.Load() {
			panic(http.ErrAbortHandler)
		}
		body, _ := io.ReadAll(r.Body)
		messages <- string(body)
	}))
	defer phone.Close()
	u := newUser(t)
	u.run("set", "port", "0")
	u.run("set", "push.urls", "generic+"+phone.URL)
	app := u.command("run", "--no-tray")
	u.background(app)
	require.Eventually(t, func() bool { return bridge.Client{Dir: u.data()}.Refresh() == nil }, eventually, often)
	conn, err := bridge.Dial(u.data())
	require.NoError(t, err)
	defer conn.Close()
	_, err = io.WriteString(conn, plugintest.Hello()+"\n"+`{"type":"goal-met","agent":"a"}`+"\n")
	require.NoError(t, err)
	outbox := home.At(u.data()).Outbox()
	require.EventuallyWithT(t, func(c *assert.CollectT) { assert.FileExists(c, outbox) }, eventually, often)
	require.NoError(t, app.Process.Kill())
	_ = app.Wait()

	up.Store(true)
	u.start()
	require.EventuallyWithT(t, func(c *assert.CollectT) { assert.NoFileExists(c, outbox) }, eventually, often)
	require.Len(t, messages, 1)
	assert.Contains(t, <-messages, "has completed its goal")
}
