package install

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"unstuck/core/words"
)

// The plugin is a package in a folder of its own, because DSH takes the nearest package.json above a plugin for that
// plugin's. The folder is in DSH's home and in none of ours: people remove an app by deleting its folders, and a row
// whose file is gone stops DSH 0.1 from starting.

const (
	// folderMark tells our folder from one of the same name, such as an unpacked bundle. It must never change.
	folderMark = `"installedBy": "unstuck"`
	// banner begins the plugin and the script of every release.
	banner = "// " + packageName + ":"
)

// folders are the usual place, and one for when something of the user's has that name.
func (t Target) folders() []string {
	return []string{filepath.Join(t.DSHHome, packageName), filepath.Join(t.DSHHome, packageName+"-plugin")}
}

// folder returns the folder that has the plugin, or else the one that is to get it.
func (t Target) folder() (string, error) {
	folders := t.folders()
	for _, fits := range []func(dir string) bool{isMarked, isFree} {
		if i := slices.IndexFunc(folders, fits); i >= 0 {
			return folders[i], nil
		}
	}
	return "", words.Error("error.install.folders-taken", "First", folders[0], "Second", folders[1])
}

func isMarked(dir string) bool {
	manifest, _ := readText(filepath.Join(dir, manifestName))
	return strings.Contains(manifest, folderMark)
}

// isFree reports whether a place holds nothing of anyone else's.
func isFree(dir string) bool {
	info, err := os.Lstat(dir)
	if err != nil {
		return true // if it cannot be looked at, writing there will say why
	}
	entries, err := os.ReadDir(dir)
	return err == nil && info.IsDir() && !slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		return entry.Name() != pluginName && entry.Name() != scriptName || !hasBanner(filepath.Join(dir, entry.Name()))
	})
}

func hasBanner(path string) bool {
	text, _ := readText(path)
	return strings.HasPrefix(text, banner)
}

func writeFiles(dir string, files []packageFile) (changed bool, err error) {
	for _, file := range files {
		wrote, err := write(filepath.Join(dir, file.name), file.data)
		if changed = changed || wrote; err != nil {
			return changed, err
		}
	}
	return changed, nil
}

// removePackage leaves the folder if the user has put something in it.
func (t Target) removePackage(dir string) (changed bool, err error) {
	if !isMarked(dir) && !isFree(dir) {
		return false, nil
	}
	for _, file := range slices.Backward(t.packageFiles(asFolder)) {
		removed, err := remove(filepath.Join(dir, file.name))
		if changed = changed || removed; err != nil {
			return changed, err
		}
	}
	if changed && !isLink(dir) {
		_ = os.Remove(dir)
	}
	return changed, nil
}
