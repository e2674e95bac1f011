package awake

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/godbus/dbus/v5"
	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core/agent"
	"unstuck/core/coretest"
	"unstuck/core/fleet"
)

const patience = 30 * time.Second

// lock is an inhibitor lock as logind keeps it: a pipe, which ends when the last holder has closed the other end.
type lock struct {
	request     string
	kept, given *os.File
}

// isHeld must not be called before the holder has its answer.
func (l lock) isHeld(wait time.Duration) bool {
	l.given.Close()
	_ = l.kept.SetReadDeadline(time.Now().Add(wait))
	_, err := l.kept.Read(make([]byte, 1))
	return err != io.EOF
}

type logind struct {
	refuses string
	locks   chan lock
}

func (l logind) Inhibit(what, who, _, mode string) (dbus.UnixFD, *dbus.Error) {
	if what == l.refuses {
		return 0, dbus.NewError("org.freedesktop.DBus.Error.AccessDenied", nil)
	}
	kept, given, err := os.Pipe()
	if err != nil {
		return 0, dbus.MakeFailedError(err)
	}
	defer func() { l.locks <- lock{who + " " + mode + " " + what, kept, given} }()
	return dbus.UnixFD(given.Fd()), nil
}

// privateSystemBus starts a bus that stands in for the system's until the test ends.
func privateSystemBus(t *testing.T) *dbus.Conn {
	if _, err := exec.LookPath("dbus-daemon"); err != nil && os.Getenv("CI") != "true" {
		t.Skip("dbus-daemon is not installed")
	}
	config := filepath.Join(t.TempDir(), "bus.conf") // names no service, so the bus starts nothing
	require.NoError(t, os.WriteFile(config, []byte(`<busconfig><listen>unix:tmpdir=/tmp</listen>
		<policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>`), 0o600))
	daemon := exec.CommandContext(t.Context(), "dbus-daemon", "--nofork", "--print-address", "--config-file", config)
	daemon.Cancel = func() error { return daemon.Process.Signal(syscall.SIGTERM) } // so that it removes its socket
	out, err := daemon.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, daemon.Start())
	t.Cleanup(func() { _ = daemon.Wait() })
	address, err := bufio.NewReader(out).ReadString('\n')
	require.NoError(t, err)
	t.Setenv("DBUS_SYSTEM_BUS_ADDRESS", strings.TrimSpace(address))
	bus, err := dbus.Connect(strings.TrimSpace(address))
	require.NoError(t, err)
	t.Cleanup(func() { bus.Close() })
	return bus
}

func playLogind(t *testing.T, bus *dbus.Conn, refuses string) <-chan lock {
	l := logind{refuses, make(chan lock, 4)}
	require.NoError(t, bus.Export(l, "/org/freedesktop/login1", "org.freedesktop.login1.Manager"))
	_, err := bus.RequestName("org.freedesktop.login1", 0)
	require.NoError(t, err)
	return l.locks
}

func TestLogindsLockLastsUntilItIsReleased(t *testing.T) {
	bus := privateSystemBus(t)
	_, err := hold(t.Context())
	require.ErrorContains(t, err, "org.freedesktop.login1", "nobody plays logind yet")

	for refused, want := range map[string]string{"": "Unstuck block sleep", "sleep": "Unstuck block idle"} {
		locks := playLogind(t, bus, refused)
		release, err := hold(t.Context())
		require.NoError(t, err)
		taken := <-locks
		assert.Equal(t, want, taken.request)

		child := exec.CommandContext(t.Context(), "sleep", "60") // such as the command of an exec, or a browser
		require.NoError(t, child.Start())
		t.Cleanup(func() { _ = child.Wait() })
		assert.True(t, taken.isHeld(50*time.Millisecond))
		release()
		assert.False(t, taken.isHeld(patience), "no child has inherited it")
	}
}

func TestAWorkingAgentTakesTheLockAndStopGivesItBack(t *testing.T) {
	locks := playLogind(t, privateSystemBus(t), "")
	engine := coretest.Engine(t, t.TempDir(), clockwork.NewRealClock())
	require.NoError(t, engine.Set(map[string]string{"mode": "recover"}))
	coretest.Connect(engine, fleet.HostInfo{}).Start(agent.Info{ID: "a"})
	stop := Start(engine, clockwork.NewRealClock())
	defer stop()
	require.Eventually(t, func() bool { return len(locks) > 0 }, patience, 10*time.Millisecond)
	taken := <-locks
	pipe, err := taken.kept.Stat()
	require.NoError(t, err)
	// The pipe's two ends, and the holder's copy.
	require.Eventually(t, func() bool { return timesOpen(pipe) == 3 }, patience, 10*time.Millisecond)
	assert.True(t, taken.isHeld(200*time.Millisecond))
	stop()
	assert.False(t, taken.isHeld(patience))
}

func timesOpen(file os.FileInfo) (n int) {
	descriptors, _ := filepath.Glob("/proc/self/fd/*")
	for _, path := range descriptors {
		if info, err := os.Stat(path); err == nil && os.SameFile(info, file) {
			n++
		}
	}
	return n
}
