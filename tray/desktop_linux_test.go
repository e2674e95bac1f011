package tray

import (
	"bufio"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/godbus/dbus/v5"
	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core"
	"unstuck/core/coretest"
)

const (
	childVariable = "UNSTUCK_TRAY_TEST_CHILD"
	patience      = 30 * time.Second
	glance        = 50 * time.Millisecond
)

// inOwnProcess runs the test in a new process of this executable, because systray works once in each.
func inOwnProcess(t *testing.T, executable string, test func()) {
	t.Helper()
	if os.Getenv(childVariable) != "" {
		test()
		return
	}
	if _, err := exec.LookPath("dbus-daemon"); err != nil && os.Getenv("CI") != "true" {
		t.Skip("dbus-daemon is not installed")
	}
	t.Parallel()
	child := exec.CommandContext(t.Context(), executable, "-test.v", "-test.timeout=3m", "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), childVariable+"=1", "XDG_CONFIG_HOME="+t.TempDir(),
		"DBUS_SESSION_BUS_ADDRESS=unix:path="+filepath.Join(t.TempDir(), "absent"))
	out, err := child.CombinedOutput()
	require.NoError(t, err, "%s", out)
	require.Contains(t, string(out), "--- PASS: "+t.Name())
}

// A testDesktop is a private session bus, on which the test plays panel and notification daemon.
type testDesktop struct {
	t      *testing.T
	daemon *exec.Cmd
	bus    *dbus.Conn
	engine *core.Engine
	opened chan string
	quits  chan struct{}

	mu            sync.Mutex
	notifications []received
	closed        []uint32
	registered    bool
}

type received struct {
	id, replaces uint32
	title, body  string
	actions      []string
	timeoutMs    int32
}

func newTestDesktop(t *testing.T) *testDesktop {
	t.Helper()
	d := &testDesktop{t: t, opened: make(chan string, 8), quits: make(chan struct{}, 1)}
	d.engine = coretest.Engine(t, t.TempDir(), clockwork.NewRealClock())
	d.set("language", "en", "retry.ladder", "50s")

	config := filepath.Join(t.TempDir(), "bus.conf") // names no service, so the bus starts nothing
	require.NoError(t, os.WriteFile(config, []byte(`<busconfig><type>session</type><listen>unix:tmpdir=/tmp</listen>
		<policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>`), 0o600))
	d.daemon = exec.Command("dbus-daemon", "--nofork", "--print-address", "--config-file", config)
	d.daemon.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
	out, err := d.daemon.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, d.daemon.Start())
	t.Cleanup(d.stopBus)
	address, err := bufio.NewReader(out).ReadString('\n')
	require.NoError(t, err)
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", strings.TrimSpace(address))

	d.bus, err = dbus.ConnectSessionBus()
	require.NoError(t, err)
	d.offer(notificationsName, notificationsPath, map[string]any{
		"GetCapabilities":   func() ([]string, *dbus.Error) { return []string{"actions", "body", "body-markup"}, nil },
		"Notify":            d.onNotify,
		"CloseNotification": d.onClose,
	})
	return d
}

// startTray runs the tray on a desktop with a panel.
func startTray(t *testing.T) *testDesktop {
	t.Helper()
	d := newTestDesktop(t)
	d.startWatcher()
	d.run()
	return d
}

func (d *testDesktop) stopBus() {
	_ = d.daemon.Process.Signal(syscall.SIGTERM)
	_ = d.daemon.Wait()
}

func (d *testDesktop) set(keysAndValues ...string) {
	changes := map[string]string{}
	for pair := range slices.Chunk(keysAndValues, 2) {
		changes[pair[0]] = pair[1]
	}
	require.NoError(d.t, d.engine.Set(changes))
}

func (d *testDesktop) offer(name string, path dbus.ObjectPath, methods map[string]any) {
	require.NoError(d.t, d.bus.ExportMethodTable(methods, path, name))
	_, err := d.bus.RequestName(name, dbus.NameFlagDoNotQueue)
	require.NoError(d.t, err)
}

func (d *testDesktop) startWatcher() {
	d.offer(watcherName, "/StatusNotifierWatcher", map[string]any{"RegisterStatusNotifierItem": func(string) *dbus.Error {
		d.mu.Lock()
		defer d.mu.Unlock()
		d.registered = true
		return nil
	}})
}

func (d *testDesktop) onNotify(_ string, replaces uint32, _, title, body string, actions []string, _ map[string]dbus.Variant, timeoutMs int32) (uint32, *dbus.Error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	id := replaces
	if id == 0 {
		id = uint32(len(d.notifications) + 1)
	}
	d.notifications = append(d.notifications, received{id, replaces, title, body, actions, timeoutMs})
	return id, nil
}

func (d *testDesktop) onClose(id uint32) *dbus.Error {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.closed = append(d.closed, id)
	return nil
}

// run also checks that Run lasts as long as the test, and no longer.
func (d *testDesktop) run() {
	ctx, stop := context.WithCancel(context.Background())
	ended := make(chan error, 1)
	go func() {
		open := func(address string) { d.opened <- address }
		ended <- Run(ctx, d.engine, Actions{Open: open, OpenURL: open, Quit: func() { d.quits <- struct{}{} }})
	}()
	d.t.Cleanup(func() {
		assert.Empty(d.t, ended, "Run returned early")
		stop()
		assert.NoError(d.t, receive(d.t, ended))
	})
	d.awaitMenu()
}

func receive[T any](t *testing.T, from <-chan T) T {
	t.Helper()
	select {
	case value := <-from:
		return value
	case <-time.After(patience):
		require.FailNow(t, "nothing arrived")
		panic("unreachable")
	}
}

func (d *testDesktop) eventually(condition func() bool, what string) {
	d.t.Helper()
	for deadline := time.Now().Add(patience); !condition(); time.Sleep(glance) {
		if time.Now().After(deadline) {
			require.FailNow(d.t, "gave up waiting for "+what, "menu: %q", d.labels())
		}
	}
}

// notification waits for the latest one with this in its title.
func (d *testDesktop) notification(title string) (found received) {
	d.t.Helper()
	d.eventually(func() bool {
		for _, n := range d.received() {
			if strings.Contains(n.title, title) {
				found = n
			}
		}
		return found.id != 0
	}, "the notification "+title)
	return found
}

func (d *testDesktop) received() []received {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Clone(d.notifications)
}

func (d *testDesktop) holds(condition func() bool) func() bool {
	return func() bool {
		d.mu.Lock()
		defer d.mu.Unlock()
		return condition()
	}
}

func (d *testDesktop) invoke(n received, key string) {
	require.NoError(d.t, d.bus.Emit(notificationsPath, notificationsName+".ActionInvoked", n.id, key))
}
