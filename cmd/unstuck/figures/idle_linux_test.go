package figures

import (
	"bufio"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// BenchmarkIdle watches the app with its tray on a private session bus, while one DSH is connected and quiet.
func BenchmarkIdle(b *testing.B) {
	bus := exec.CommandContext(b.Context(), "dbus-daemon", "--session", "--nofork", "--print-address")
	out, err := bus.StdoutPipe()
	require.NoError(b, err)
	require.NoError(b, bus.Start())
	b.Cleanup(func() { _ = bus.Wait() })
	address, err := bufio.NewReader(out).ReadString('\n')
	require.NoError(b, err)

	for b.Loop() {
		a := newApp(b)
		a.env = append(a.env, "DBUS_SESSION_BUS_ADDRESS="+strings.TrimSpace(address))
		reportMemory := func(when string) {
			b.ReportMetric(a.privateMB(), when+"-private-MB")
			b.ReportMetric(a.residentMB(), when+"-resident-MB")
		}
		a.start("run")
		conn := a.connect()
		time.Sleep(15 * time.Second)
		before := a.procStatus("task/*/status", "voluntary_ctxt_switches")
		time.Sleep(30 * time.Second)
		b.ReportMetric(a.procStatus("task/*/status", "voluntary_ctxt_switches")-before, "wakeups/30s")
		reportMemory("idle")

		get := a.signIn()
		for _, path := range []string{"/", "/reports", "/settings", "/scan"} {
			get(path)
		}
		time.Sleep(15 * time.Second)
		reportMemory("after-reading")

		get("/doctor/checks")
		a.run("mode", "pause")
		time.Sleep(15 * time.Second)
		reportMemory("after-use")
		require.NoError(b, conn.Close())
	}
}
