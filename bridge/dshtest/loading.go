package dshtest

import (
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

//go:embed loading.mjs
var loadingPlugin string

// assertSessionsLoad guards against the worst that a plugin can do: DSH takes any row while it runs, and refuses the
// whole session when it next loads it.
func (m *Machine) assertSessionsLoad() {
	if slices.ContainsFunc(m.Sessions(), func(s Session) bool { return len(s.Notices) > 0 || s.RetryRows > 0 }) {
		assert.NoError(m.tb, m.LoadSessions())
	}
}

// LoadSessions has a new DSH load every session, and gives its complaints. A test that leaves a notice or a retry row
// in a session ends with this check by itself.
func (m *Machine) LoadSessions() error {
	m.tb.Helper()
	// In a home of its own and with no bundle, DSH starts fast, and neither loads Unstuck nor can reach a model.
	home, err := os.MkdirTemp(m.Home, "loading")
	require.NoError(m.tb, err)
	profile := filepath.Join(home, "profiles", "loading")
	m.write(filepath.Join(profile, "package.json"), encode(object{"dsh": object{"profile": object{"bundles": []string{}}}}))
	m.write(filepath.Join(profile, "cordis.patch.yml"), encode([]object{
		{"insert": []object{
			{"name": "@deepseek-ai/dsh-session"},
			{"name": "@deepseek-ai/dsh-session-persistence-jsonl", "config": object{"root": filepath.Join(m.DSHHome, "sessions")}},
		}},
		m.PluginRow("dshtest-loading", loadingPlugin, nil),
	}))

	cmd := exec.Command(m.dsh, "--profile", "loading") // the test's context is over by now
	cmd.Dir, cmd.Env = home, append(slices.Clone(m.Env), "DSH_HOME="+home, "NODE_OPTIONS=")
	output, err := cmd.CombinedOutput()
	if want := len(m.Sessions()); strings.Count(string(output), "loaded\n") != want {
		return fmt.Errorf("DSH did not load all %d sessions (%v):\n%s", want, cmd.ProcessState, output)
	}
	return err
}
