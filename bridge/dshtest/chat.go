package dshtest

import (
	"bufio"
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/stretchr/testify/require"
)

//go:embed person.mjs
var personPlugin string

// Chat is a running DSH with one agent and a person in front of it. Unlike [Machine.Run], it stays alive while
// the agent is idle. The person's actions may be called from a reply's Before hook.
type Chat struct {
	// ID is the agent's session id.
	ID string

	machine *Machine
	cmd     *exec.Cmd
	input   io.WriteCloser
	logPath string
	lastID  atomic.Int64
	answers sync.Map // action id → chan string
	exited  chan struct{}
}

// Open starts DSH and returns when its agent is ready for a first message.
func (m *Machine) Open(model *Model) *Chat {
	m.tb.Helper()
	return m.Reopen(model, "")
}

// Reopen is Open for a session that an earlier DSH has logged.
func (m *Machine) Reopen(model *Model, sessionID string) *Chat {
	m.tb.Helper()
	cmd := m.Headless(model, Disabled("headless-runner"), m.PluginRow("dshtest-person", personPlugin, object{"sessionId": sessionID}))
	log := m.newLog()
	defer log.Close()
	cmd.Stderr = log
	input, err := cmd.StdinPipe()
	require.NoError(m.tb, err)
	output, err := cmd.StdoutPipe()
	require.NoError(m.tb, err)
	require.NoError(m.tb, cmd.Start())

	chat := &Chat{machine: m, cmd: cmd, input: input, logPath: log.Name(), exited: make(chan struct{})}
	go chat.readAnswers(output)
	m.tb.Cleanup(func() {
		chat.Kill()
		if m.tb.Failed() {
			m.tb.Logf("DSH's log:\n%s", chat.Log())
		}
	})
	chat.ID = chat.act("identify", "")
	require.NotEmpty(m.tb, chat.ID, "DSH did not start")
	return chat
}

// Say sends a message, which is queued for the next turn when the agent is busy.
func (c *Chat) Say(text string) { c.act("say", text) }

// SayDuringNextCall sends a message while the next tool call runs.
func (c *Chat) SayDuringNextCall(text string) { c.act("sayDuringNextCall", text) }

// Steer sends a message into the running turn.
func (c *Chat) Steer(text string) { c.act("steer", text) }

// Wake wakes the agent as a finished background job does, with no person involved.
func (c *Chat) Wake(text string) { c.act("wake", text) }

// Approve makes the agent's next tool call wait for an approval, which the function that it returns gives.
func (c *Chat) Approve() (approve func()) {
	c.act("holdNextCall", "")
	return func() { c.act("approve", "") }
}

// Stop presses the stop button.
func (c *Chat) Stop() { c.act("stop", "") }

// Command runs a slash command. The answer starts with "success: " or "error: ".
func (c *Chat) Command(line string) string { return c.act("command", line) }

// Settle waits until the agent is idle, and its subagents have settled, and returns its session.
func (c *Chat) Settle() Session {
	c.machine.tb.Helper()
	c.act("settle", "")
	sessions := c.machine.Sessions()
	i := slices.IndexFunc(sessions, func(s Session) bool { return s.ID == c.ID })
	require.GreaterOrEqual(c.machine.tb, i, 0, "DSH did not log the session")
	return sessions[i]
}

// Log returns what DSH and its plugins have logged so far.
func (c *Chat) Log() string { return c.machine.read(c.logPath) }

// Quit ends DSH in good order.
func (c *Chat) Quit() {
	c.machine.tb.Helper()
	require.NoError(c.machine.tb, c.input.Close())
	<-c.exited
	// The exit code says little: it is 13 when DSH is told to quit before it has set up its file watchers.
	require.True(c.machine.tb, c.cmd.ProcessState.Exited(), "DSH did not exit: %v", c.cmd.ProcessState)
}

// Kill ends DSH with no chance to clean up.
func (c *Chat) Kill() {
	_ = c.cmd.Process.Kill() // it may be gone already
	<-c.exited
}

func (c *Chat) act(action, text string) string {
	id, answer := c.lastID.Add(1), make(chan string, 1)
	c.answers.Store(id, answer)
	defer c.answers.Delete(id)
	fmt.Fprintln(c.input, encode(object{"id": id, "action": action, "text": text}))
	select {
	case text := <-answer:
		return text
	case <-c.exited:
		c.machine.tb.Errorf("DSH ended (%v) before the action %q was done", c.cmd.ProcessState, action)
		return ""
	}
}

func (c *Chat) readAnswers(output io.Reader) {
	defer close(c.exited)
	for lines := bufio.NewScanner(output); lines.Scan(); {
		var line struct {
			ID     int64
			Answer string
		}
		if json.Unmarshal(lines.Bytes(), &line) != nil {
			continue // not ours
		}
		if answer, ok := c.answers.Load(line.ID); ok {
			answer.(chan string) <- line.Answer
		}
	}
	_ = c.cmd.Wait() // ProcessState has the outcome
}
