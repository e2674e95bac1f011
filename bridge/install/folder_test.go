package install

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/bridge/plugin"
)

// contents gives the text of each file in DSH's home, and "/" for each folder.
func contents(t *testing.T, target Target) map[string]string {
	t.Helper()
	found := map[string]string{}
	require.NoError(t, fs.WalkDir(os.DirFS(target.DSHHome), ".", func(path string, entry fs.DirEntry, err error) error {
		if found[path] = "/"; err == nil && !entry.IsDir() {
			found[path] = untagged(get(t, filepath.Join(target.DSHHome, path)))
		}
		return err
	}))
	return found
}

// installAsFormerly leaves what earlier releases left, when DSH's home was at rowHome.
func installAsFormerly(t *testing.T, target Target, rowHome string) {
	t.Helper()
	text, _, err := target.readPatch()
	require.NoError(t, err)
	text, err = withRow(text, pluginRow{rowID, pluginURL(rowHome)})
	require.NoError(t, err)
	put(t, target.patchPath(), text)
	put(t, filepath.Join(target.DSHHome, pluginName), "// dsh-unstuck: forwards what agents do\n")
	put(t, filepath.Join(target.DSHHome, manifestName), formerManifest)
}

func TestThePluginIsAPackageWithTheAppsVersion(t *testing.T) {
	target := newTarget(t)
	changes(t, target.Install)
	target.Version = "v1.3.0"
	assert.Equal(t, RowOutdated, target.State().Row)
	require.NoError(t, target.Refresh())

	var got struct{ Name, Version string }
	require.NoError(t, json.Unmarshal([]byte(contents(t, target)["dsh-unstuck/package.json"]), &got))
	assert.Equal(t, "dsh-unstuck-installed@1.3.0", got.Name+"@"+got.Version)
}

func TestAFormerInstallationMovesAndUninstallsWithoutATrace(t *testing.T) {
	for name, original := range userFiles {
		t.Run(name, func(t *testing.T) {
			target := newTarget(t)
			put(t, target.patchPath(), original)
			before := contents(t, target)
			changes(t, target.Install)
			fresh := contents(t, target)
			changes(t, target.Uninstall)

			for _, rowHome := range []string{target.DSHHome, filepath.Join(t.TempDir(), "moved from")} {
				installAsFormerly(t, target, rowHome)
				changes(t, target.Uninstall)
				assert.Equal(t, before, contents(t, target), "not yet moved")

				installAsFormerly(t, target, rowHome)
				require.NoError(t, target.Refresh())
				assert.Equal(t, fresh, contents(t, target))
				changes(t, target.Uninstall)
				assert.Equal(t, before, contents(t, target), "moved")
			}
		})
	}
}

func TestTheMoveKeepsWhatTheUserAddedToTheRow(t *testing.T) {
	target := newTarget(t)
	installAsFormerly(t, target, target.DSHHome)
	patch := "- id: a\n" + get(t, target.patchPath()) + "      disabled: true # for now\n"
	put(t, target.patchPath(), patch)

	require.NoError(t, target.Refresh())

	assert.Equal(t, strings.Replace(patch, "/"+pluginName, "/dsh-unstuck/"+pluginName, 1), untagged(get(t, target.patchPath())))
}

func TestTheFormerFileStaysWhileARowNamesIt(t *testing.T) {
	target := newTarget(t)
	installAsFormerly(t, target, target.DSHHome)
	for _, dir := range target.folders() {
		put(t, dir, "in the way")
	}
	before := contents(t, target)
	require.ErrorContains(t, target.Refresh(), "both taken")
	assert.Equal(t, before, contents(t, target))

	require.NoError(t, os.Remove(target.folders()[0]))
	addProfile(t, target, "web", "other", "", "- insert: [{id: mine, name: '"+pluginURL(target.DSHHome)+"'}]")
	require.NoError(t, target.Refresh())
	assert.Equal(t, RowCurrent, target.State().Row)
	assert.FileExists(t, filepath.Join(target.DSHHome, pluginName))
}

func TestWhatIsNotOursIsNeitherChangedNorRemoved(t *testing.T) {
	for name, own := range map[string]func(t *testing.T, target Target, dir string){
		"a folder of notes":     func(t *testing.T, _ Target, dir string) { put(t, filepath.Join(dir, "notes.md"), "mine") },
		"a plugin of that name": func(t *testing.T, _ Target, dir string) { put(t, filepath.Join(dir, pluginName), "// mine") },
		"a file of that name":   func(t *testing.T, _ Target, dir string) { put(t, dir, "mine") },
		"an unpacked bundle":    func(t *testing.T, target Target, dir string) { require.NoError(t, target.WriteBundle(dir)) },
		"files in the former place": func(t *testing.T, target Target, _ string) {
			put(t, filepath.Join(target.DSHHome, pluginName), "// mine")
			put(t, filepath.Join(target.DSHHome, manifestName), `{"name": "me"}`)
		},
	} {
		t.Run(name, func(t *testing.T) {
			target := newTarget(t)
			own(t, target, filepath.Join(target.DSHHome, packageName))
			before := contents(t, target)
			assert.False(t, changes(t, target.Uninstall))

			changes(t, target.Install)
			assert.Equal(t, RowCurrent, target.State().Row)
			assert.Subset(t, contents(t, target), before)

			changes(t, target.Uninstall)
			assert.Equal(t, before, contents(t, target))
		})
	}
}

func TestUninstallLeavesWhatTheUserPutInTheFolder(t *testing.T) {
	target := newTarget(t)
	changes(t, target.Install)
	put(t, filepath.Join(target.DSHHome, packageName, "notes.md"), "mine")

	changes(t, target.Uninstall)

	assert.Equal(t, map[string]string{".": "/", "dsh-unstuck": "/", "dsh-unstuck/notes.md": "mine"}, contents(t, target))
}

func TestAFolderThatLostItsManifestIsMended(t *testing.T) {
	target := newTarget(t)
	target.Plugin = plugin.Source
	changes(t, target.Install)
	whole := contents(t, target)
	require.NoError(t, os.Remove(filepath.Join(target.DSHHome, packageName, manifestName)))

	require.NoError(t, target.Refresh())

	assert.Equal(t, whole, contents(t, target))
}

func TestAScriptThatIsStaleOrGoneIsSeenAndReplacedUnderANewRow(t *testing.T) {
	for want, spoil := range map[RowState]func(script string){
		RowOutdated: func(script string) { put(t, script, "// dsh-unstuck: an earlier script") },
		RowBroken:   func(script string) { require.NoError(t, os.Remove(script)) },
	} {
		target := newTarget(t)
		changes(t, target.Install)
		bundle := addProfile(t, target, "web", packageName, "", "[]")
		require.NoError(t, target.WriteBundle(bundle))
		whole, row := contents(t, target), get(t, target.patchPath())
		spoil(filepath.Join(target.DSHHome, packageName, scriptName))
		spoil(filepath.Join(bundle, scriptName))

		assert.Equal(t, State{HomeUsed: true, Row: want, Bundles: []Bundle{{Profile: "web", Missing: want == RowBroken}}}, target.State())

		require.NoError(t, target.Refresh())
		assert.Equal(t, whole["dsh-unstuck/client.js"], contents(t, target)["dsh-unstuck/client.js"])
		assert.NotEqual(t, row, get(t, target.patchPath()))
	}
}

func TestAPackageFromBeforeTheScriptIsOutdatedAndNotBroken(t *testing.T) {
	target := newTarget(t)
	changes(t, target.Install)
	dir := filepath.Join(target.DSHHome, packageName)
	require.NoError(t, os.Remove(filepath.Join(dir, scriptName)))
	put(t, filepath.Join(dir, manifestName), `{"name": "dsh-unstuck", "installedBy": "unstuck"}`)

	assert.Equal(t, RowOutdated, target.State().Row)
}

func TestNoManifestNamesAScriptThatCouldNotBeWritten(t *testing.T) {
	target := newTarget(t)
	dir := filepath.Join(target.DSHHome, packageName)
	put(t, filepath.Join(dir, manifestName), "{"+folderMark+"}")
	put(t, filepath.Join(dir, scriptName, "in the way"), "")

	_, err := target.Install()

	require.Error(t, err)
	assert.Equal(t, "{"+folderMark+"}", get(t, filepath.Join(dir, manifestName)))
}
