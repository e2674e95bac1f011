package install

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/bridge/dshtest"
)

// realDSH gives a target whose plugin says when it is loaded, and a way to run `dsh` in that home.
func realDSH(t *testing.T) (Target, func(args ...string) string) {
	t.Parallel()
	machine, model, target := dshtest.NewMachine(t), dshtest.NewModel(t), newTarget(t)
	target.Plugin = []byte("export function apply() { console.error('plugin loaded') }\n")
	machine.Env = append(machine.Env, "DSH_HOME="+target.DSHHome)
	return target, func(args ...string) string {
		t.Helper()
		output, err := machine.Command(model, args...).CombinedOutput()
		require.NoError(t, err, "%s", output)
		return string(output)
	}
}

func TestDSHLoadsRowAndBundleTogether(t *testing.T) {
	target, dsh := realDSH(t)
	loads := func() int { return strings.Count(dsh("--profile", "headless", "Say done."), "plugin loaded") }
	changes(t, target.Install)
	assert.Equal(t, 1, loads())

	dir := filepath.Join(t.TempDir(), "bundle")
	require.NoError(t, target.WriteBundle(dir))
	dsh("plugin", "--profile", "headless", "add", "--offline", filepath.Join(dir, BundleArchive))
	require.NoError(t, os.RemoveAll(dir))
	assert.Equal(t, State{HomeUsed: true, Row: RowCurrent, Bundles: []Bundle{{Profile: "headless", Current: true}}}, target.State())
	assert.Equal(t, 2, loads())

	dsh("plugin", "--profile", "headless", "remove", packageName)
	changes(t, target.Uninstall)
	assert.False(t, target.State().Installed())
	assert.Equal(t, 0, loads())
}

// The bundles are laid out as dsh-retry-guard and the scoped dsh-auto-retry are, with code that does nothing.
func TestRivalsAddedByDSHAreFoundAndGoByTheNameGiven(t *testing.T) {
	target, dsh := realDSH(t)
	for name, row := range map[string]string{
		"dsh-retry-guard":       "{id: dsh-retry-guard, name: dsh-retry-guard, config: {mode: observe}}",
		"@scope/dsh-auto-retry": "{id: auto-retry, name: '@scope/dsh-auto-retry'}",
	} {
		dir := t.TempDir()
		put(t, filepath.Join(dir, manifestName),
			`{"name": "`+name+`", "version": "1.0.0", "main": "index.mjs", "dsh": {"bundle": {"patch": "./cordis.patch.yml"}}}`)
		put(t, filepath.Join(dir, patchName), "- insert: ["+row+"]")
		put(t, filepath.Join(dir, "index.mjs"), "export function apply() {}\n")
		dsh("plugin", "--profile", "headless", "add", "--offline", dir)
	}
	rivals := target.Rivals()
	require.Len(t, rivals, 2)
	assert.Equal(t, []string{"@scope/dsh-auto-retry"}, rivals[1].Packages)
	for _, rival := range rivals {
		dsh("plugin", "--profile", rival.Profiles[0], "remove", rival.Packages[0])
	}
	assert.Empty(t, target.Rivals())
}

func TestAProfileIsCalledBrokenExactlyWhenDSHRefusesIt(t *testing.T) {
	t.Parallel()
	machine, model := dshtest.NewMachine(t), dshtest.NewModel(t)
	target := Target{DSHHome: machine.DSHHome}
	starts := func() bool { return machine.Command(model, "--profile", "headless", "--dump-config").Run() == nil }
	require.True(t, starts())
	assert.Empty(t, target.State().Broken, "as DSH made it")
	for _, text := range []string{"[]", "- id: [", "# nothing\n", "id: x"} {
		put(t, filepath.Join(target.DSHHome, "profiles", "headless", patchName), text)
		assert.Equal(t, starts(), len(target.State().Broken) == 0, text)
	}
}

// DSH has another YAML parser than ours, so it gets to read every kind of edit.
func TestDSHReadsEveryEdit(t *testing.T) {
	target, dsh := realDSH(t)
	args := []string{"--profile", "headless", "--dump-config"}
	for name, original := range userFiles {
		edited, err := addRow(original, testRow)
		require.NoError(t, err)
		path := filepath.Join(target.DSHHome, name+".yml")
		put(t, path, edited)
		args = append(args, "--patch", path)
	}
	assert.Equal(t, len(userFiles), strings.Count(dsh(args...), testURL))
}
