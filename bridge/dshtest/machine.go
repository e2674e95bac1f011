package dshtest

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Patience is how long a test waits for something that must happen. It only turns a hang into a failure.
const Patience = 3 * time.Minute

// Machine is a throwaway home folder in which DSH and Unstuck run.
type Machine struct {
	Home        string
	DSHHome     string
	UnstuckHome string
	Project     string // the agent's working folder

	// Env is the whole environment of DSH, and the one to give Unstuck. Tests may append to it.
	Env []string
	// Patch holds rows that are laid over DSH's configuration at its next start.
	Patch []map[string]any

	tb     testing.TB
	dsh    string
	relays object
}

// NewMachine makes the folders, and installs DSH if this is its first use.
func NewMachine(tb testing.TB) *Machine {
	tb.Helper()
	dsh := DSH(tb)
	home, err := os.MkdirTemp("", "dsh") //nolint:usetesting // with the test's name in it, a socket path is too long
	require.NoError(tb, err)
	tb.Cleanup(func() { assert.NoError(tb, os.RemoveAll(home)) })

	m := &Machine{
		Home:        home,
		DSHHome:     filepath.Join(home, "dsh"),
		UnstuckHome: filepath.Join(home, "unstuck"),
		Project:     filepath.Join(home, "project"),
		Patch:       []object{Disabled("web-search-deepseek")}, // the model's address is not its own
		tb:          tb,
		dsh:         dsh,
		relays:      object{},
	}
	tb.Cleanup(m.assertSessionsLoad)
	temp := filepath.Join(home, "tmp")
	m.Env = []string{
		"PATH=" + os.Getenv("PATH"), "LANG=C.UTF-8", "HOME=" + home, "USERPROFILE=" + home, "TMPDIR=" + temp,
		"DSH_HOME=" + m.DSHHome, "UNSTUCK_HOME=" + m.UnstuckHome, "DEEPSEEK_API_KEY=scripted",
		"DSH_TELEMETRY_DISABLED=1",
		"DBUS_SYSTEM_BUS_ADDRESS=unix:path=/no-bus", // so that no test holds off this machine's sleep
	}
	for _, dir := range []string{m.DSHHome, m.Project, temp} {
		require.NoError(tb, os.Mkdir(dir, 0o700))
	}
	return m
}

// WriteFile puts a file in the agent's working folder.
func (m *Machine) WriteFile(name, text string) {
	m.tb.Helper()
	m.write(filepath.Join(m.Project, name), text)
}

func (m *Machine) write(path, text string) {
	m.tb.Helper()
	require.NoError(m.tb, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(m.tb, os.WriteFile(path, []byte(text), 0o600))
}

func (m *Machine) read(path string) string {
	text, err := os.ReadFile(path)
	assert.NoError(m.tb, err)
	return string(text)
}

// newLog makes a file for what one DSH prints.
func (m *Machine) newLog() *os.File {
	m.tb.Helper()
	log, err := os.CreateTemp(m.Home, "dsh-*.log")
	require.NoError(m.tb, err)
	return log
}

// Command prepares `dsh` with these arguments. It is killed when the test ends or Patience runs out.
func (m *Machine) Command(model *Model, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(m.tb.Context(), Patience)
	m.tb.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, m.dsh, args...)
	cmd.Dir = m.Project
	cmd.Env = append(slices.Clone(m.Env), "DEEPSEEK_BASE_URL="+model.URL)
	if len(args) > 0 && args[0] == "plugin" { // which runs pnpm
		cmd.Env = append(cmd.Env, "PATH="+nodeTools(m.tb)+string(os.PathListSeparator)+os.Getenv("PATH"))
	}
	cmd.WaitDelay = time.Second // a tool's child process may still hold the output open
	return cmd
}

// Run gives headless DSH one task, as a script would, and returns the session once DSH has exited by itself.
func (m *Machine) Run(model *Model) Session {
	m.tb.Helper()
	earlier := m.Sessions()
	cmd := m.Headless(model)
	output, err := cmd.CombinedOutput()
	// A turn that does not complete gives exit code 1, so the log is the judge of what happened.
	require.True(m.tb, cmd.ProcessState != nil && cmd.ProcessState.Exited(), "DSH did not exit: %v\n%s", err, output)
	for _, session := range m.Sessions()[len(earlier):] {
		if session.Parent == "" {
			return session
		}
	}
	require.FailNow(m.tb, "DSH logged no session", "%v\n%s", err, output)
	return Session{}
}

// Headless prepares a headless run of one task, with these rows laid over Patch.
func (m *Machine) Headless(model *Model, rows ...map[string]any) *exec.Cmd {
	m.tb.Helper()
	return m.Command(model, "--profile", "headless", "--patch", m.patchFile(rows...), "Follow the script.")
}
