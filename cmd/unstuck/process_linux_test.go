package main

import (
	"bufio"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/bridge"
	"unstuck/bridge/plugin/plugintest"
	"unstuck/core"
	"unstuck/core/health"
	"unstuck/core/home"
	"unstuck/core/settings"
)

const (
	eventually, often = time.Minute, 10 * time.Millisecond
	nobody            = 65534
)

// user runs the app in a home folder that everyone may enter.
type user struct {
	*testing.T
	home string
	uid  int
}

func newUser(t *testing.T) user {
	dir, err := os.MkdirTemp("", "u") //nolint:usetesting // t.TempDir is closed to other users
	require.NoError(t, err)
	require.NoError(t, os.Chmod(dir, 0o777))
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return user{T: t, home: dir, uid: os.Getuid()}
}

func (u user) data() string { return filepath.Join(u.home, "unstuck") }

func (u user) command(args ...string) *exec.Cmd {
	cmd := exec.Command("/proc/self/exe", args...)
	cmd.Args[0], cmd.Dir = "unstuck", u.home
	cmd.Env = []string{
		"HOME=" + u.home, "TMPDIR=" + u.home, "UNSTUCK_HOME=" + u.data(), "DBUS_SESSION_BUS_ADDRESS=unix:path=" + u.home + "/no-bus",
		"DBUS_SYSTEM_BUS_ADDRESS=unix:path=" + u.home + "/no-bus",
	}
	if u.uid != os.Getuid() {
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: uint32(u.uid), Gid: uint32(u.uid)}}
	}
	return cmd
}

func (u user) run(args ...string) string {
	out, err := u.command(args...).CombinedOutput()
	require.NoError(u, err, "%s", out)
	return string(out)
}

func (u user) background(cmd *exec.Cmd) {
	require.NoError(u, cmd.Start())
	u.Cleanup(func() { _ = cmd.Process.Signal(syscall.SIGTERM); _ = cmd.Wait() })
}

func (u user) start() (status core.Snapshot) {
	u.background(u.command("run", "--no-tray"))
	require.Eventually(u, func() bool {
		out, err := u.command("status", "--json").Output()
		return err == nil && json.Unmarshal(out, &status) == nil
	}, eventually, often)
	return status
}

// loop plays a streak of three on the socket, and returns the answer to the next step.
func loop(t *testing.T, conn net.Conn) string {
	defer conn.Close()
	fmt.Fprint(conn, plugintest.Hello()+"\n",
		strings.Repeat(`{"type":"call","agent":"s1","tool":"edit","isError":true}`+"\n", 3),
		`{"type":"step","id":1,"agent":"s1","turn":1,"step":4}`+"\n")
	replies := bufio.NewScanner(conn)
	require.True(t, replies.Scan(), "the welcome")
	return nextReply(t, replies)
}

// nextReply passes over memos, which come at any time.
func nextReply(t *testing.T, replies *bufio.Scanner) string {
	for {
		require.True(t, replies.Scan())
		if !strings.HasPrefix(replies.Text(), `{"type":"keep"`) && !strings.HasPrefix(replies.Text(), `{"type":"hold"`) {
			return replies.Text()
		}
	}
}

func TestATakenPortMovesThePageAndSaysSo(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer taken.Close()
	u := newUser(t)
	u.run("set", "port", fmt.Sprint(taken.Addr().(*net.TCPAddr).Port))
	status := u.start()
	assert.NotContains(t, status.URL, taken.Addr().String())
	assert.ErrorContains(t, status.Problem(health.PortProblem), "in use")
}

func TestTheAppOutlivesTheTerminalThatItWasDetachedFrom(t *testing.T) {
	u := newUser(t)
	u.run("set", "port", "0")
	closed, terminal, err := os.Pipe()
	require.NoError(t, err)
	require.NoError(t, closed.Close())
	defer terminal.Close()
	app := u.command("run", "--no-tray")
	app.Stdout, app.Stderr = terminal, terminal
	signal.Ignore(syscall.SIGHUP) // which the app inherits, as from nohup
	defer signal.Reset(syscall.SIGHUP)
	u.background(app)

	client := bridge.Client{Dir: u.data()}
	require.Eventually(t, func() bool { return client.Refresh() == nil }, eventually, often)
	require.NoError(t, app.Process.Signal(syscall.SIGHUP))
	assert.Contains(t, u.run("status"), "observe")
}

func TestWithAReadOnlyFolderGuardingGoesOnFromMemory(t *testing.T) {
	u := newUser(t)
	if u.uid == 0 {
		u.uid = nobody // root may write anywhere
	}
	u.run("set", "port", "0")
	require.NoError(t, os.Chmod(u.data(), 0o500))
	t.Cleanup(func() { _ = os.Chmod(u.data(), 0o700) })
	status := u.start()
	require.ErrorContains(t, status.Problem(health.SocketProblem), "permission denied")
	require.Error(t, status.Problem(health.StorageProblem))

	out, err := u.command("mode", "pause").CombinedOutput()
	require.Error(t, err)
	assert.Contains(t, string(out), settings.ErrNotSaved.Error())
	conn, err := net.Dial("unix", spareSocket(u))
	require.NoError(t, err)
	assert.Contains(t, loop(t, conn), `"hold":true`)
	assert.Contains(t, u.run("reports"), `"edit" failed 3 times`)
}

// spareSocket derives the path as the protocol's description says.
func spareSocket(u user) string {
	sum := sha256.Sum256([]byte(u.data()))
	return fmt.Sprintf("/tmp/unstuck-%d/%x.sock", u.uid, sum[:6])
}

func TestAnotherUserReachesNeitherSocketNorPageNorFiles(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0))
	u := newUser(t)
	u.run("set", "port", "0")
	status := u.start()
	conn, err := bridge.Dial(u.data())
	require.NoError(t, err)
	loop(t, conn)
	require.Contains(t, u.run("reports"), "edit")

	var names []string
	require.NoError(t, filepath.Walk(u.data(), func(path string, info fs.FileInfo, err error) error {
		require.NoError(t, err)
		assert.Zero(t, info.Mode().Perm()&0o077, "%s is %s", path, info.Mode())
		names = append(names, info.Name())
		return nil
	}))
	assert.Subset(t, names, []string{"settings.yaml", "reports.db", "unstuck.log", "unstuck.sock", "page.key"})

	response, err := http.Get(status.URL)
	require.NoError(t, err)
	require.NoError(t, response.Body.Close())
	assert.Equal(t, http.StatusUnauthorized, response.StatusCode)

	if u.uid == 0 { // only root can be somebody else
		other := user{T: t, home: u.home, uid: nobody}
		for _, command := range []string{"status", "reports", "get"} {
			out, err := other.command(command).CombinedOutput()
			require.Error(t, err, "%s: %s", command, out)
		}
	}
}

func TestTheLogRotates(t *testing.T) {
	defer slog.SetDefault(slog.Default())
	dirs := home.At(t.TempDir())
	defer startLog(dirs)()
	for range 6000 {
		slog.Info(strings.Repeat("x", 1000))
	}
	require.Eventually(t, func() bool {
		logs, _ := filepath.Glob(filepath.Join(dirs.Data, "unstuck*.log"))
		return len(logs) == 3
	}, eventually, often)
	info, err := os.Stat(dirs.Log())
	require.NoError(t, err)
	assert.LessOrEqual(t, info.Size(), int64(1<<20))
}
