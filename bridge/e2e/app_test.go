//go:build unix

package e2e

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/assets/browsertest"
	"unstuck/bridge/dshtest"
	"unstuck/bridge/install"
	"unstuck/core"
	"unstuck/core/report"
)

const moduleRoot = "../.."

var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "unstuck-e2e")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	defer browsertest.Close()
	binary = filepath.Join(dir, "unstuck")
	m.Run()
}

var build = sync.OnceValue(func() error {
	if output, err := exec.Command("go", "build", "-o", binary, moduleRoot+"/cmd/unstuck").CombinedOutput(); err != nil {
		return fmt.Errorf("go build: %w\n%s", err, output)
	}
	// go test reuses a result until something that the test read has changed, and it cannot see what go build read.
	return filepath.WalkDir(moduleRoot, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && path != moduleRoot && entry.IsDir() && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		return err
	})
})

// app is the Unstuck binary on a machine of its own.
type app struct {
	*dshtest.Machine
	t          *testing.T
	executable string
	process    *exec.Cmd
}

// newApp has neither installed nor started anything yet.
func newApp(t *testing.T) *app {
	t.Helper()
	t.Parallel()
	a := &app{Machine: dshtest.NewMachine(t), t: t, executable: binary}
	require.NoError(t, build())
	a.run("set", "port", "0")
	return a
}

// guarding returns an installed, running app. Settings come as key=value.
func guarding(t *testing.T, settings ...string) *app {
	t.Helper()
	a := newApp(t)
	for _, setting := range settings {
		key, value, _ := strings.Cut(setting, "=")
		a.run("set", key, value)
	}
	a.run("install")
	a.start()
	a.setDeadline(dshtest.Patience)
	return a
}

// setDeadline changes how long the plugin waits for an answer. A loaded machine can miss the real 250 ms, and
// the plugin then rightly lets the step through, which would make every exact count a matter of luck.
func (a *app) setDeadline(d time.Duration) {
	a.Patch = append(a.Patch, map[string]any{"id": "dsh-unstuck", "config": map[string]any{"deadlineMs": d.Milliseconds()}})
}

// addBundle installs the plugin in a profile the other way: as a bundle, with `dsh plugin add`.
func (a *app) addBundle(profile string) {
	a.t.Helper()
	dir := filepath.Join(a.Home, "bundle")
	a.run("install", "--bundle", dir)
	a.AddBundle(profile, filepath.Join(dir, install.BundleArchive))
}

func (a *app) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(a.t.Context(), a.executable, args...)
	cmd.Env, cmd.Dir = a.Env, a.Home
	return cmd
}

// run runs a command that must succeed, and returns its standard output.
func (a *app) run(args ...string) string {
	a.t.Helper()
	var complaint strings.Builder
	cmd := a.command(args...)
	cmd.Stderr = &complaint
	output, err := cmd.Output()
	assert.NoError(a.t, err, "unstuck %v: %s", args, &complaint)
	return string(output)
}

func (a *app) start() {
	a.t.Helper()
	a.process = a.command("run", "--no-tray")
	require.NoError(a.t, a.process.Start())
	a.t.Cleanup(a.kill)
	a.await("the app to answer", func(core.Snapshot) bool { return true })
}

func (a *app) signal(signal syscall.Signal) {
	assert.NoError(a.t, a.process.Process.Signal(signal))
}

// quit ends the app in good order, with everything stored.
func (a *app) quit() {
	a.t.Helper()
	a.run("quit")
	require.NoError(a.t, a.process.Wait())
}

func (a *app) kill() {
	_ = a.process.Process.Kill() // it may be gone already
	_ = a.process.Wait()
}

// open starts DSH and waits for its plugin to connect.
func (a *app) open(model *dshtest.Model) *dshtest.Chat {
	a.t.Helper()
	chat := a.Open(model)
	a.await("DSH to connect", connected)
	return chat
}

func connected(s core.Snapshot) bool { return len(s.Hosts) > 0 }
func paused(s core.Snapshot) bool    { return len(s.Paused) > 0 }
func stopped(s core.Snapshot) bool   { return len(s.Stopped) > 0 }
func waiting(s core.Snapshot) bool   { return len(s.Retries) > 0 }
func calm(s core.Snapshot) bool      { return !paused(s) && !waiting(s) }

// await returns the first status that meets the condition.
func (a *app) await(what string, met func(core.Snapshot) bool) (status core.Snapshot) {
	a.t.Helper()
	eventually(a.t, func(c *assert.CollectT) {
		output, err := a.command("status", "--json").Output()
		require.NoError(c, err, "waiting for %s", what)
		status = core.Snapshot{}
		require.NoError(c, json.Unmarshal(output, &status))
		assert.True(c, met(status), "waiting for %s: %s", what, output)
	})
	return status
}

func (a *app) reportsFrom(command string) (reports []report.Report) {
	a.t.Helper()
	assert.NoError(a.t, json.Unmarshal([]byte(a.run(command, "--json")), &reports))
	return reports
}

// expectReports waits until the stored reports, newest first, read as summarize gives them.
func (a *app) expectReports(want ...string) (reports []report.Report) {
	a.t.Helper()
	eventually(a.t, func(c *assert.CollectT) {
		reports = a.reportsFrom("reports")
		assert.Equal(c, want, summarize(reports))
	})
	return reports
}

func summarize(reports []report.Report) (lines []string) {
	for _, r := range reports {
		if r.Loop != nil {
			lines = append(lines, fmt.Sprintf("%s %s: %s ×%d", r.Action, r.Rule, r.ToolName, r.Count))
			continue
		}
		if r.Retry == nil {
			lines = append(lines, fmt.Sprintf("%s: %s", r.Kind, r.Ending))
			continue
		}
		var statuses []int
		for _, try := range r.Tries {
			statuses = append(statuses, try.Status)
		}
		lines = append(lines, fmt.Sprintf("%s: %v", r.Outcome, statuses))
	}
	return lines
}

func eventually(t *testing.T, check func(*assert.CollectT)) {
	t.Helper()
	require.EventuallyWithT(t, check, dshtest.Patience/3, 100*time.Millisecond)
}

// idleEdit is a call that DSH always refuses in the same words.
var idleEdit = dshtest.Call("edit", dshtest.Args{"file_path": "plan.md", "old_string": "draft", "new_string": "draft"})

const pausedStreak = "paused streak: edit ×3"
