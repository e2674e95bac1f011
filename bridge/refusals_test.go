package bridge

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/bridge/install"
	"unstuck/bridge/plugin"
	"unstuck/bridge/plugin/plugintest"
	"unstuck/core/health"
	"unstuck/core/words"
)

// knock connects as the plugin of an earlier release, and returns why it is refused.
func (a app) knock(pid int, home string) any {
	l := a.dial()
	reply := l.ask(fmt.Sprintf(`{"type":"hello","protocol":1,"plugin":"0123456789ab","pid":%d,"home":%q}`, pid, home))
	assert.Equal(a.t, "refused", reply["type"])
	_, err := l.in.ReadByte()
	require.ErrorIs(a.t, err, io.EOF)
	return reply["reason"]
}

func (a app) versionProblem() error { return a.engine.Snapshot().Problem(health.VersionProblem) }

func TestAPluginOfAnotherVersionIsRefusedWithTheRemedyForItsHome(t *testing.T) {
	addBundle := func(target install.Target) error {
		profile := filepath.Join(target.DSHHome, "profiles", "web")
		if err := target.WriteBundle(filepath.Join(profile, "node_modules", "dsh-unstuck")); err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(profile, "package.json"), []byte(`{"dsh":{"profile":{"bundles":["dsh-unstuck"]}}}`), 0o600)
	}
	addRow := func(target install.Target) error { _, err := target.Install(); return err }
	for name, c := range map[string]struct {
		add            func(install.Target) error
		source         []byte
		message, words string
	}{
		"this version's row":    {addRow, plugin.Source, "problem.version.restart", "restart that DSH"},
		"this version's bundle": {addBundle, plugin.Source, "problem.version.restart", "restart that DSH"},
		"another row":           {addRow, []byte("// old"), "problem.version.install", "with DSH_HOME set to"},
		"another bundle":        {addBundle, []byte("// old"), "problem.version.bundle", "the profile web"},
	} {
		t.Run(name, func(t *testing.T) {
			a, home := startApp(t, clockwork.NewFakeClock()), t.TempDir()
			require.NoError(t, c.add(install.Target{DSHHome: home, Plugin: c.source, Version: a.engine.Snapshot().Version}))

			assert.Contains(t, a.knock(7, home), c.words)

			status, err := Client{Dir: a.dir}.Status()
			require.NoError(t, err)
			assert.Empty(t, status.Hosts)
			require.Len(t, status.Problems, 1)
			assert.Equal(t, c.message, status.Problems[0].MessageID())
			assert.True(t, words.Chinese.Has(c.message))
		})
	}
}

func TestTheProblemLastsWhileThePluginKeepsTrying(t *testing.T) {
	clock := clockwork.NewFakeClock()
	a := startApp(t, clock)
	for range 3 {
		a.knock(8, "/dsh")
		a.connect() // another process
		clock.Advance(triesAgainWithin - 1)
		assert.ErrorContains(t, a.versionProblem(), "process 8")
	}
	clock.Advance(1)
	require.Eventually(t, func() bool { return a.versionProblem() == nil }, eventually, often)
}

func TestTheProblemGoesWhenTheSameProcessHasTheRightPluginToo(t *testing.T) {
	a := startApp(t, clockwork.NewFakeClock())
	a.knock(7, "/dsh")
	a.knock(8, "/dsh")

	a.dial().ask(plugintest.Hello(`"pid":7`, `"home":"/dsh"`))
	a.knock(7, "/dsh")

	assert.ErrorContains(t, a.versionProblem(), "process 8")
}

func TestTheCommandLineKnowsAnAppOfItsOwnVersion(t *testing.T) {
	assert.False(t, Client{Dir: shortTempDir(t)}.IsOtherVersion(), "none is running")
	assert.False(t, Client{Dir: startApp(t, clockwork.NewFakeClock()).dir}.IsOtherVersion())
}
