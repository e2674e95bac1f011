package install

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func newTarget(t *testing.T) Target {
	return Target{DSHHome: filepath.Join(t.TempDir(), "张 三", ".dsh"), Plugin: []byte("// one\n"), Version: "v1.2.3"}
}

func (t Target) pluginPath() string { return filepath.Join(t.DSHHome, packageName, pluginName) }

func put(t *testing.T, path, text string) {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
}

func get(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

// untagged takes the tags out of our row.
func untagged(text string) string {
	return regexp.MustCompile(`[-?][0-9a-f]{8}\b`).ReplaceAllString(text, "")
}

func ownRowOf(t *testing.T, target Target) pluginRow {
	t.Helper()
	_, rows, err := target.readPatch()
	require.NoError(t, err)
	require.Len(t, rows, 1)
	return pluginRow{rows[0].id.Value, rows[0].name.Value}
}

// changes runs Install or Uninstall, which must succeed.
func changes(t *testing.T, step func() (bool, error)) bool {
	t.Helper()
	changed, err := step()
	require.NoError(t, err)
	return changed
}

func TestInstallAndUninstallAreRepeatableAndLeaveNothing(t *testing.T) {
	target := newTarget(t)
	assert.False(t, changes(t, target.Uninstall))
	require.NoError(t, target.Refresh())
	assert.NoDirExists(t, target.DSHHome)
	assert.Equal(t, State{}, target.State())

	assert.True(t, changes(t, target.Install))
	assert.False(t, changes(t, target.Install))
	assert.Equal(t, State{Row: RowCurrent}, target.State())

	assert.True(t, changes(t, target.Uninstall))
	assert.False(t, changes(t, target.Uninstall))
	left, err := os.ReadDir(target.DSHHome)
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestRefreshRepairsThePluginFile(t *testing.T) {
	target := newTarget(t)
	changes(t, target.Install)
	patch := get(t, target.patchPath()) + "      disabled: true\n"
	put(t, target.patchPath(), patch)

	target.Plugin = []byte("// two\n")
	assert.Equal(t, RowOutdated, target.State().Row)
	require.NoError(t, target.Refresh())
	assert.Equal(t, "// two\n", get(t, target.pluginPath()))

	require.NoError(t, os.Remove(target.pluginPath()))
	assert.Equal(t, RowBroken, target.State().Row)
	require.NoError(t, target.Refresh())
	assert.Equal(t, RowCurrent, target.State().Row)
	assert.Equal(t, untagged(patch), untagged(get(t, target.patchPath())))
}

func TestEachReplacedPluginGetsARowThatDSHHasNotSeen(t *testing.T) {
	target := newTarget(t)
	seen := map[string]bool{}
	for _, source := range []string{"// one", "// two", "// one"} {
		target.Plugin = []byte(source)
		changes(t, target.Install)
		row := ownRowOf(t, target)
		assert.False(t, seen[row.id] || seen[row.url], row)
		seen[row.id], seen[row.url] = true, true
	}
	assert.Contains(t, seen, rowID, "the first has the plain id")

	row := ownRowOf(t, target)
	target.Version = "v2.0.0"
	assert.True(t, changes(t, target.Install))
	assert.Equal(t, row, ownRowOf(t, target), "the same plugin is not loaded again")
}

func TestAPluginThatTheUserSwitchedOffStaysOffAfterAnUpgrade(t *testing.T) {
	target := newTarget(t)
	put(t, target.patchPath(), "- {id: dsh-unstuck, disabled: true}\n")
	addProfile(t, target, "web", "other", "", "[]")
	changes(t, target.Install)

	target.Plugin = []byte("// two\n")
	require.NoError(t, target.Refresh())

	assert.Equal(t, State{HomeUsed: true, Row: RowCurrent, Disabled: []string{"web"}}, target.State())
}

func TestRefreshFollowsAMovedHome(t *testing.T) {
	old, moved := newTarget(t), newTarget(t)
	put(t, old.patchPath(), "[]\n")
	changes(t, old.Install)
	require.NoError(t, os.CopyFS(moved.DSHHome, os.DirFS(old.DSHHome)))
	assert.Equal(t, RowOutdated, moved.State().Row)
	require.NoError(t, os.RemoveAll(old.DSHHome))
	assert.Equal(t, RowBroken, moved.State().Row)

	require.NoError(t, moved.Refresh())
	assert.Equal(t, RowCurrent, moved.State().Row)
	changes(t, moved.Uninstall)
	assert.Equal(t, "[]\n", get(t, moved.patchPath()))
}

func TestRefreshLeavesARowThatTheUserPointedElsewhere(t *testing.T) {
	target := newTarget(t)
	const patch = "- insert: [{id: dsh-unstuck, name: file:///src/fork.mjs}]\n"
	put(t, target.patchPath(), patch)
	require.NoError(t, target.Refresh())
	assert.Equal(t, patch, get(t, target.patchPath()))
}

func TestFileThatDSHCannotReadIsLeftAlone(t *testing.T) {
	for text, cause := range map[string]string{
		"":                                 "write [] in it",
		"# only a comment\n":               "write [] in it",
		"---\n":                            "write [] in it",
		"id: a\n":                          "line 1: DSH expects a list",
		"- id: a\n- text\n":                "line 2: DSH expects each patch to be a mapping",
		"- id: a\n  id: b\n":               "line 2: a key appears twice",
		"[]\n---\n[]\n":                    "line 2: DSH allows only one",
		"- id: a\n\tconfig: {}\n":          "line 2",
		"[]\n- id: a\n":                    "line 1",
		"\xff\xfe[\x00]\x00":               "save it as UTF-8",
		strings.Repeat("[", 20_000):        "depth",
		strings.Repeat("#", maxFileSize+1): "larger than 1 MiB",
	} {
		t.Run(cause, func(t *testing.T) {
			target := newTarget(t)
			put(t, target.patchPath(), text)
			_, err := target.Install()
			require.ErrorContains(t, err, cause)
			assert.ErrorContains(t, err, target.patchPath())
			assert.NoFileExists(t, target.pluginPath())
			assert.ErrorContains(t, target.State().Problem, cause)

			put(t, target.pluginPath(), "a row may still name this")
			_, err = target.Uninstall()
			assert.ErrorContains(t, err, cause)
			assert.FileExists(t, target.pluginPath())
			assert.Equal(t, text, get(t, target.patchPath()))
		})
	}
}

func TestNoRowIsWrittenWithoutItsFile(t *testing.T) {
	target := newTarget(t)
	put(t, filepath.Join(target.DSHHome, packageName, manifestName), folderMark)
	put(t, filepath.Join(target.pluginPath(), "in the way"), "")
	_, err := target.Install()
	require.ErrorContains(t, err, pluginName)
	assert.NoFileExists(t, target.patchPath())
}

func TestLinkAndPermissionsAreKept(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix links and permissions")
	}
	target, dotfile := newTarget(t), filepath.Join(t.TempDir(), "patch.yml")
	require.NoError(t, os.MkdirAll(target.DSHHome, 0o700))
	require.NoError(t, os.Symlink(dotfile, target.patchPath()))
	_, err := target.Install()
	require.ErrorContains(t, err, "broken link")

	put(t, dotfile, "- id: a\n")
	require.NoError(t, os.Chmod(dotfile, 0o640))
	changes(t, target.Install)
	assert.Contains(t, get(t, dotfile), rowID)
	put(t, dotfile, strings.TrimSuffix(get(t, dotfile), "- id: a\n"))
	changes(t, target.Uninstall)

	assert.Equal(t, "[]\n", get(t, target.patchPath()))
	assert.True(t, isLink(target.patchPath()))
	info, err := os.Stat(dotfile)
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o640), info.Mode())
}

// The wanted values are what Node's url.pathToFileURL gives.
func TestFileURL(t *testing.T) {
	for path, want := range map[string]string{
		"/home/a b/#1?/50%/p.mjs": "file:///home/a%20b/%231%3F/50%25/p.mjs",
		"C:/Users/张三/.dsh/p.mjs":  "file:///C:/Users/%E5%BC%A0%E4%B8%89/.dsh/p.mjs",
		"//server/share/p.mjs":    "file://server/share/p.mjs",
	} {
		assert.Equal(t, want, fileURL(path))
		if filepath.IsAbs(path) {
			assert.Equal(t, filepath.FromSlash(path), filePath(want))
		}
	}
}

func TestBundleGoesOnlyIntoAFolderOfItsOwn(t *testing.T) {
	target, dir := newTarget(t), filepath.Join(t.TempDir(), "bundle")
	require.NoError(t, target.WriteBundle(dir))
	assert.Contains(t, get(t, filepath.Join(dir, "package.json")), `"version": "1.2.3"`)
	target.Version = "(devel)"
	require.NoError(t, target.WriteBundle(dir))
	assert.Contains(t, get(t, filepath.Join(dir, "package.json")), `"version": "0.0.0-dev"`)

	project := t.TempDir()
	put(t, filepath.Join(project, "package.json"), "{}")
	assert.ErrorContains(t, target.WriteBundle(project), "holds other files")
	assert.Equal(t, "{}", get(t, filepath.Join(project, "package.json")))
}
