package dshtest

import (
	"crypto/rand"
	_ "embed"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Web is a running DSH Web, driven through the calls that its page makes. Unlike a Chat it can load any session.
type Web struct {
	machine *Machine
	model   *Model
	flags   []string
	cmd     *exec.Cmd
	logPath string
	address *url.URL // the one that DSH has printed, which signs a browser in
	browser *http.Client
}

// StartWeb returns when DSH Web answers. It has no session loaded. The flags are those of `dsh web`.
func (m *Machine) StartWeb(model *Model, flags ...string) *Web {
	m.tb.Helper()
	w := &Web{machine: m, model: model, flags: flags}
	w.start("0")
	m.tb.Cleanup(func() {
		w.End(os.Kill)
		if m.tb.Failed() {
			m.tb.Logf("DSH Web's log:\n%s", w.Log())
		}
	})
	return w
}

// Restart kills DSH Web unless it has ended, and starts a new one on the same home.
func (w *Web) Restart() {
	w.machine.tb.Helper()
	w.End(os.Kill)
	w.start("0")
}

// RestartOnItsPort is Restart for a test whose open tab must find DSH again.
func (w *Web) RestartOnItsPort() {
	w.machine.tb.Helper()
	w.End(os.Kill)
	w.start(w.address.Port())
}

// Origin is the page's address, with no token and no final slash.
func (w *Web) Origin() string { return "http://" + w.address.Host }

// End sends the signal, and waits for DSH to exit.
func (w *Web) End(signal os.Signal) {
	_ = w.cmd.Process.Signal(signal) // it may be gone already
	_ = w.cmd.Wait()
}

// Log returns what the latest process has printed.
func (w *Web) Log() string { return w.machine.read(w.logPath) }

// NewSession begins a session in the machine's project, and returns its id.
func (w *Web) NewSession() string {
	w.machine.tb.Helper()
	id := "session-" + rand.Text()
	w.Call("session/create", Args{"request": object{"sessionId": id, "cwd": w.machine.Project}})
	return id
}

// Say sends the person's message, for which DSH loads the session if need be.
func (w *Web) Say(sessionID, text string) {
	w.machine.tb.Helper()
	w.Call("session/prompt", Args{"request": object{
		"sessionId": sessionID, "requestId": rand.Text(), "mode": "queue", "content": []object{{"type": "text", "text": text}},
	}})
}

// SetGoal begins a new session with a goal, and returns the session's id.
func (w *Web) SetGoal(objective string) string {
	w.machine.tb.Helper()
	id := w.NewSession()
	w.Call("goals/create", Args{"agentId": id, "request": object{"objective": objective, "maxGoalRounds": 20}})
	return id
}

// Call makes any call of the page, which must succeed, and returns its value.
func (w *Web) Call(method string, args Args) json.RawMessage {
	w.machine.tb.Helper()
	value, err := w.call(method, args)
	require.NoError(w.machine.tb, err)
	return value
}

var signInAddress = regexp.MustCompile(`http://127\.0\.0\.1:\d+\S*token=\S+\s`)

//go:embed workspaces.mjs
var workspacesPlugin string

// welcomeNotice is the version of DSH's first-run notice, which a person has then read.
const welcomeNotice = "2026-09-28.1"

func (w *Web) start(port string) {
	m := w.machine
	m.tb.Helper()
	patch := m.patchFile(Disabled("desktop-product-telemetry"), Disabled("product-analytics"), Disabled("office-to-pdf"),
		object{"id": "ui-settings-general", "config": object{"welcomeNoticeVersion": welcomeNotice}},
		m.PluginRow("dshtest-workspaces", workspacesPlugin, nil))
	w.cmd = m.Command(w.model, append([]string{"--profile", "web", "--patch", patch, "--no-open", "--port", port}, w.flags...)...)
	log := m.newLog()
	defer log.Close()
	w.cmd.Stdout, w.cmd.Stderr, w.logPath = log, log, log.Name()
	require.NoError(m.tb, w.cmd.Start())

	jar, err := cookiejar.New(nil)
	require.NoError(m.tb, err)
	w.browser = &http.Client{Jar: jar}
	require.EventuallyWithT(m.tb, func(c *assert.CollectT) { assert.NoError(c, w.signIn()) }, Patience, 200*time.Millisecond)
}

// signIn opens the address that DSH has printed, and succeeds once the page could list its sessions.
func (w *Web) signIn() error {
	address, err := url.Parse(strings.TrimSpace(signInAddress.FindString(w.Log())))
	if err != nil || address.Host == "" {
		return fmt.Errorf("DSH Web has printed no address:\n%s", w.Log())
	}
	w.address = address
	page, err := w.browser.Get(address.String())
	if err != nil {
		return err
	}
	defer page.Body.Close()
	_, err = w.call("session/list", Args{"_request": object{}})
	return err
}

func (w *Web) call(method string, args Args) (json.RawMessage, error) {
	request := encode(object{"type": "client-request", "rpcId": rand.Text(), "method": method, "payload": object{"args": args}})
	response, err := w.browser.Post(w.Origin()+"/api/"+method, "application/json", strings.NewReader(request))
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	var reply struct {
		Result struct {
			OK           bool
			Value, Error json.RawMessage
		}
	}
	if err := json.NewDecoder(response.Body).Decode(&reply); err != nil {
		return nil, fmt.Errorf("DSH Web answered %s with %s: %w", method, response.Status, err)
	}
	if !reply.Result.OK {
		return nil, fmt.Errorf("DSH Web refused %s: %s", method, reply.Result.Error)
	}
	return reply.Result.Value, nil
}
