package figures

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"unstuck/bridge"
	"unstuck/bridge/plugin/plugintest"
)

// build makes the binary the way a release does.
func build(b *testing.B) string {
	binary := filepath.Join(b.TempDir(), "unstuck")
	cmd := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", binary, "unstuck/cmd/unstuck")
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	out, err := cmd.CombinedOutput()
	require.NoError(b, err, "%s", out)
	return binary
}

// app is the binary with a home of its own.
type app struct {
	b      *testing.B
	binary string
	dir    string
	env    []string
	cmd    *exec.Cmd
}

func newApp(b *testing.B) *app {
	dir := b.TempDir()
	env := []string{"HOME=" + dir, "UNSTUCK_HOME=" + dir, "DBUS_SYSTEM_BUS_ADDRESS=unix:path=" + dir + "/no-bus"}
	a := &app{b: b, binary: build(b), dir: dir, env: env}
	a.run("set", "port", "0")
	return a
}

func (a *app) command(args ...string) *exec.Cmd {
	cmd := exec.Command(a.binary, args...)
	cmd.Env = a.env
	return cmd
}

func (a *app) run(args ...string) {
	out, err := a.command(args...).CombinedOutput()
	require.NoError(a.b, err, "%s", out)
}

// start returns how long it took until a plugin was welcomed.
func (a *app) start(args ...string) time.Duration {
	a.cmd = a.command(args...)
	began := time.Now()
	require.NoError(a.b, a.cmd.Start())
	a.b.Cleanup(a.stop)
	conn := a.connect()
	defer conn.Close()
	return time.Since(began)
}

func (a *app) stop() {
	_ = a.cmd.Process.Signal(syscall.SIGTERM)
	_ = a.cmd.Wait()
}

func (a *app) connect() connection {
	conn, err := bridge.Dial(a.dir)
	for deadline := time.Now().Add(time.Minute); err != nil && time.Now().Before(deadline); {
		time.Sleep(time.Millisecond)
		conn, err = bridge.Dial(a.dir)
	}
	require.NoError(a.b, err)
	a.b.Cleanup(func() { _ = conn.Close() })
	_, err = io.WriteString(conn, plugintest.Hello()+"\n")
	require.NoError(a.b, err)
	in := bufio.NewReader(conn)
	_, err = in.ReadSlice('\n')
	require.NoError(a.b, err)
	return connection{conn, in}
}

// connection stands for a plugin.
type connection struct {
	net.Conn
	in *bufio.Reader
}

// awaitAnswer passes over memos and other orders, and confirms the answer to the agent's question 1.
func (c connection) awaitAnswer(agent string) error {
	for {
		line, err := c.in.ReadString('\n')
		if err != nil {
			return err
		}
		if strings.HasPrefix(line, `{"type":"answer"`) {
			_, err = fmt.Fprintf(c, `{"type":"applied","agent":%q,"id":1}`+"\n", agent)
			return err
		}
	}
}

// signIn returns a function that times fetching a path of the page.
func (a *app) signIn() (get func(path string) time.Duration) {
	address, err := bridge.Client{Dir: a.dir}.SignInURL()
	require.NoError(a.b, err)
	status, err := bridge.Client{Dir: a.dir}.Status()
	require.NoError(a.b, err)
	jar, err := cookiejar.New(nil)
	require.NoError(a.b, err)
	fetch := func(address string) time.Duration {
		began := time.Now()
		response, err := (&http.Client{Jar: jar}).Get(address)
		require.NoError(a.b, err)
		defer response.Body.Close()
		_, err = io.Copy(io.Discard, response.Body)
		require.NoError(a.b, err)
		require.Equal(a.b, http.StatusOK, response.StatusCode, address)
		return time.Since(began)
	}
	fetch(address)
	return func(path string) time.Duration { return fetch(status.URL + path) }
}

// procStatus sums a field over the status files that match the pattern under the process's folder in /proc.
func (a *app) procStatus(pattern, field string) (sum float64) {
	paths, _ := filepath.Glob(fmt.Sprintf("/proc/%d/%s", a.cmd.Process.Pid, pattern))
	for _, path := range paths {
		text, _ := os.ReadFile(path)
		if match := regexp.MustCompile(`(?m)^` + field + `:\s+(\d+)`).FindSubmatch(text); match != nil {
			n, _ := strconv.ParseFloat(string(match[1]), 64)
			sum += n
		}
	}
	return sum
}

func (a *app) residentMB() float64 { return a.procStatus("status", "VmRSS") / 1024 }

// privateMB is what the system cannot take back or share: all but the pages that mirror a file, such as code.
func (a *app) privateMB() float64 {
	return (a.procStatus("status", "RssAnon") + a.procStatus("status", "RssShmem") + a.procStatus("status", "VmSwap")) / 1024
}

func (a *app) peakMB() float64 { return a.procStatus("status", "VmHWM") / 1024 }

func median[T cmp.Ordered](values []T) T { return slices.Sorted(slices.Values(values))[len(values)/2] }

func medianMs(times []time.Duration) float64 { return ms(median(times)) }

func ms(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
