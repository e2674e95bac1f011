package dshtest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"

	"github.com/stretchr/testify/require"
)

// Web is a running DSH Web, driven through the calls that its page makes. Unlike a Chat it can load any session.
type Web struct {
	machine *Machine
	cmd     *exec.Cmd
	address string
}

// StartWeb returns when DSH Web answers. It has no session loaded.
func (m *Machine) StartWeb(model *Model) *Web {
	m.tb.Helper()
	free, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(m.tb, err)
	port := free.Addr().(*net.TCPAddr).Port
	require.NoError(m.tb, free.Close())
	patch := filepath.Join(m.Home, "web-patch.json")
	require.NoError(m.tb, os.WriteFile(patch, []byte(encode(m.Patch)), 0o600))

	w := &Web{machine: m, address: fmt.Sprint("http://127.0.0.1:", port)}
	w.cmd = m.Command(model, "--profile", "web", "--patch", patch, "--no-open", "--port", strconv.Itoa(port))
	require.NoError(m.tb, w.cmd.Start())
	m.tb.Cleanup(func() { w.End(os.Kill) })
	require.Eventually(m.tb, func() bool { return w.call("workspace.list", object{}, nil) == nil }, Patience, 200*time.Millisecond)
	return w
}

// SetGoal begins a new session with a goal, and returns the session's id.
func (w *Web) SetGoal(objective string) string {
	tb, id := w.machine.tb, fmt.Sprint("session-", time.Now().UnixNano())
	tb.Helper()
	var created struct{ Workspace struct{ WorkspaceID string } }
	require.NoError(tb, w.call("workspace.create", object{"path": w.machine.Project}, &created))
	require.NoError(tb, w.call("session.create", object{"workspaceId": created.Workspace.WorkspaceID, "sessionId": id}, nil))
	require.NoError(tb, w.call("goal.create", object{"sessionId": id, "objective": objective, "maxGoalRounds": 20}, nil))
	return id
}

// End sends the signal, and waits for DSH to exit.
func (w *Web) End(signal os.Signal) {
	_ = w.cmd.Process.Signal(signal) // it may be gone already
	_ = w.cmd.Wait()
}

func (w *Web) call(method string, payload object, value any) error {
	request := encode(object{"type": "client-request", "rpcId": fmt.Sprint(time.Now().UnixNano()), "method": method, "payload": payload})
	response, err := http.Post(w.address+"/api/"+method, "application/json", bytes.NewBufferString(request))
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var reply struct {
		Result struct {
			OK    bool
			Value any
			Error any
		}
	}
	reply.Result.Value = value
	if err := json.NewDecoder(response.Body).Decode(&reply); err != nil {
		return err
	}
	if !reply.Result.OK {
		return fmt.Errorf("DSH Web refused %s: %v", method, reply.Result.Error)
	}
	return nil
}
