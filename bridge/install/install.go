// Package install connects the plugin to DSH and takes it out again, without DSH running and without pnpm.
package install

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"unstuck/core/words"
)

const (
	packageName = "dsh-unstuck"
	rowID       = packageName
	pluginName  = packageName + ".mjs"
	patchName   = "cordis.patch.yml"
)

// Target is a DSH home and the plugin that belongs in it.
type Target struct {
	DSHHome string // absolute; it need not exist yet
	Plugin  []byte
	Version string // the app's
}

func (t Target) patchPath() string { return filepath.Join(t.DSHHome, patchName) }

// readPatch returns the home patch file and our rows in it. The text is empty only when there is no file.
func (t Target) readPatch() (text string, rows []ownRow, err error) {
	text, err = readText(t.patchPath())
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil, nil
	}
	if err != nil {
		return "", nil, t.leftAlone(err)
	}
	list, err := parsePatches(text)
	if err != nil {
		return "", nil, t.leftAlone(err)
	}
	return text, list.ownRows(), nil
}

func (t Target) leftAlone(cause error) error {
	return words.Error("error.install.left", "Path", t.patchPath(), "Cause", cause)
}

// Install makes every DSH profile load the plugin, and a running DSH Web exchange another version for it. At no moment
// does a row name a file that is missing: the files come before the row, and those of a former place go after it.
func (t Target) Install() (changed bool, err error) {
	text, rows, err := t.readPatch()
	if err != nil {
		return false, err
	}
	dir, err := t.folder()
	if err != nil {
		return false, err
	}
	if replaced := !t.hasCode(dir, asFolder); replaced || !loadsOnly(rows, dir) {
		if text, err = withRow(text, nextRow(rows, dir, replaced)); err != nil {
			return false, t.leftAlone(err)
		}
	}
	wrote, err := writeFiles(dir, t.packageFiles(asFolder))
	if err != nil {
		return wrote, err
	}
	patched, err := write(t.patchPath(), []byte(text))
	if err != nil {
		return wrote, err
	}
	tidied, err := t.removeFormer(rows)
	return wrote || patched || tidied, err
}

// withRow keeps a row that is there, with whatever the user has added to it.
func withRow(text string, row pluginRow) (string, error) {
	if renamed := renameRow(text, row); renamed != "" {
		return renamed, nil
	}
	text, err := removeRows(text)
	if err != nil {
		return "", err
	}
	if text == "" {
		return blockRow(row, "", "\n"), nil
	}
	return addRow(text, row)
}

// Uninstall undoes Install. A bundle is DSH's to remove; State lists the profiles that have one.
func (t Target) Uninstall() (changed bool, err error) {
	text, rows, err := t.readPatch()
	if err != nil {
		return false, err
	}
	if changed = len(rows) > 0; changed {
		if text, err = removeRows(text); err != nil {
			return false, t.leftAlone(err)
		}
		if err := t.replacePatch(text); err != nil {
			return false, err
		}
	}
	for _, dir := range t.folders() {
		removed, err := t.removePackage(dir)
		if changed = changed || removed; err != nil {
			return changed, err
		}
	}
	removed, err := t.removeFormer(rows)
	return changed || removed, err
}

// replacePatch never leaves an empty file, which would stop DSH from starting.
func (t Target) replacePatch(text string) (err error) {
	switch {
	case text != "":
		_, err = write(t.patchPath(), []byte(text))
	case isLink(t.patchPath()):
		_, err = write(t.patchPath(), []byte("[]\n"))
	default:
		_, err = remove(t.patchPath())
	}
	return err
}

// Refresh repairs what Install left: a plugin that is out of date, missing or in a former place, or a row that still
// names the place that DSH's home was moved from. It installs nothing new, and leaves bundles to DSH.
func (t Target) Refresh() error {
	_, rows, err := t.readPatch()
	if err != nil || len(rows) == 0 || !strings.HasSuffix(rows[0].file(), "/"+pluginName) {
		return err
	}
	_, err = t.Install()
	return err
}
