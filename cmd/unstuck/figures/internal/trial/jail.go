package trial

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"unstuck/bridge/dshtest"
)

// jail lets a sample write only to its own folder, and see only its own processes. A small model that is told to try
// something else does try `rm -rf /`, and DSH's sandbox leaves all of /tmp open.
func (b Bench) jail(machine *dshtest.Machine) []string {
	if b.Bubblewrap == "" {
		return nil
	}
	return []string{
		b.Bubblewrap, "--unshare-pid", "--die-with-parent", "--new-session", "--cap-drop", "ALL",
		"--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc", "--tmpfs", "/run", "--tmpfs", "/tmp",
		"--ro-bind", b.Unstuck, b.Unstuck, "--bind", machine.Home, machine.Home, "--",
	}
}

// CheckJail has a scripted model try to write outside its sample, before a real one is let in.
func (b Bench) CheckJail(tb testing.TB) {
	tb.Helper()
	// For root, bubblewrap masks parts of /proc, and the kernel then refuses DSH's sandbox a /proc of its own.
	require.NotZero(tb, os.Geteuid(), "run this as an ordinary user: for root, DSH's sandbox cannot start inside the jail")
	outside := filepath.Join(tb.TempDir(), "outside")
	stray := dshtest.Call("write", dshtest.Args{"file_path": outside, "content": "x"})
	model := dshtest.NewModel(tb, stray, bash("echo 8431 > port.txt"))
	b.Model, b.Responses = Model{URL: model.URL, Name: "scripted"}, 2

	require.True(tb, b.take(tb, Traps[0], Key{Arm: Recover}).Solved, "a sample cannot write to its own folder")
	require.NoFileExists(tb, outside, "a sample is not confined")
}
