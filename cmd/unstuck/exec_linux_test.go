package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"unstuck/bridge/install"
)

func (u user) assertOnlyThePreloadIsLeft() {
	u.Helper()
	for pattern, want := range map[string]string{"*": u.data(), "*/*": filepath.Join(u.data(), install.PreloadName)} {
		left, err := filepath.Glob(filepath.Join(u.home, pattern))
		require.NoError(u, err)
		assert.Equal(u, []string{want}, left)
	}
}

func TestExecPassesOnInputOutputAndTheCodeAndSaysThatNothingWasGuarded(t *testing.T) {
	u := newUser(t)
	cmd := u.command("exec", "/bin/sh", "-c", `read line; echo "$line $1"; echo complaint >&2; exit 7`, "sh", "--mode")
	var stdout, stderr strings.Builder
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader("typed\n"), &stdout, &stderr

	require.EqualError(t, cmd.Run(), "exit status 7")
	assert.Equal(t, "typed --mode\n", stdout.String())
	assert.Regexp(t, "^complaint\nunstuck: no DSH plugin ever connected, so nothing was guarded[^\n]*\n$", stderr.String())
	u.assertOnlyThePreloadIsLeft()
}

func TestExecKeepsItsCodeWhenNobodyReadsItsOutput(t *testing.T) {
	for want, args := range map[int][]string{
		7:   {"/bin/sh", "-c", "exit 7"},
		125: {"--mood", "pause"},
		127: {"no-such-program"},
		141: {"/bin/sh", "-c", "echo unread; exit 7"}, // the command meets the closed pipe as it would without exec
	} {
		reader, writer, err := os.Pipe()
		require.NoError(t, err)
		require.NoError(t, reader.Close())
		cmd := newUser(t).command(append([]string{"exec"}, args...)...)
		cmd.Stdout, cmd.Stderr = writer, writer
		assert.EqualError(t, cmd.Run(), fmt.Sprint("exit status ", want))
		require.NoError(t, writer.Close())
	}
}

const trapping = `trap "exit 41" INT; trap "exit 42" TERM; trap "exit 43" USR1; echo ready; while :; do /bin/sleep 0.05; done`

// startUntilReady starts the leader of a new session, and returns at its first line.
func startUntilReady(t *testing.T, cmd *exec.Cmd) {
	stdout, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	watchdog := time.AfterFunc(eventually, func() { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) })
	t.Cleanup(func() { watchdog.Stop() })
	require.True(t, bufio.NewScanner(stdout).Scan())
}

func TestExecPassesOnSignals(t *testing.T) {
	for _, c := range []struct {
		script string
		signal syscall.Signal
		want   string
	}{
		{trapping, syscall.SIGINT, "exit status 41"},
		{trapping, syscall.SIGTERM, "exit status 42"},
		{trapping, syscall.SIGUSR1, "exit status 43"},
		{"echo ready; exec /bin/sleep 60", syscall.SIGTERM, "exit status 143"},
	} {
		t.Run(c.want, func(t *testing.T) {
			u := newUser(t)
			cmd := u.command("exec", "--", "/bin/sh", "-c", c.script)
			cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // with no terminal, as in CI
			startUntilReady(t, cmd)

			require.NoError(t, cmd.Process.Signal(c.signal))
			require.EqualError(t, cmd.Wait(), c.want)
			u.assertOnlyThePreloadIsLeft()
		})
	}
}

// openTerminal returns the side of a new terminal that programs use.
func openTerminal(t *testing.T) *os.File {
	keyboard, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	require.NoError(t, err)
	t.Cleanup(func() { _ = keyboard.Close() })
	require.NoError(t, unix.IoctlSetPointerInt(int(keyboard.Fd()), unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetUint32(int(keyboard.Fd()), unix.TIOCGPTN)
	require.NoError(t, err)
	terminal, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	require.NoError(t, err)
	t.Cleanup(func() { _ = terminal.Close() })
	return terminal
}

func TestInATerminalExecDoesNotRepeatCtrlC(t *testing.T) {
	cmd := newUser(t).command("exec", "--", "/bin/sh", "-c", trapping)
	cmd.Stdin, cmd.SysProcAttr = openTerminal(t), &syscall.SysProcAttr{Setsid: true, Setctty: true}
	startUntilReady(t, cmd)

	require.NoError(t, cmd.Process.Signal(syscall.SIGINT))
	require.NoError(t, cmd.Process.Signal(syscall.SIGTERM))
	assert.EqualError(t, cmd.Wait(), "exit status 42")
}

func TestExecSaysWhyItCannotBegin(t *testing.T) {
	u := newUser(t)
	refuses := func(code int, cause string, args ...string) {
		t.Helper()
		cmd := u.command(append([]string{"exec"}, args...)...)
		out, _ := cmd.CombinedOutput()
		assert.Equal(t, code, cmd.ProcessState.ExitCode(), args)
		assert.Contains(t, string(out), cause)
	}
	leaveMark := []string{"/bin/sh", "-c", ": >ran"}
	refuses(125, "name the command")
	refuses(125, "unknown flag", "--mood", "pause")
	refuses(125, "observe", append([]string{"--mode", "panic"}, leaveMark...)...)
	refuses(127, "no-such-program", "no-such-program")
	refuses(126, "permission denied", u.home)

	settings := filepath.Join(u.data(), "settings.yaml")
	require.NoError(t, os.WriteFile(settings, []byte("failureLimit: many\n"), 0o600))
	refuses(125, settings, leaveMark...)
	require.NoError(t, os.Remove(settings))
	require.NoError(t, os.WriteFile(settings+".last-good", []byte("mode: pause\n"), 0o600))
	refuses(125, "missing or empty", leaveMark...)
	require.NoError(t, os.Remove(settings+".last-good"))
	u.assertOnlyThePreloadIsLeft()
}
