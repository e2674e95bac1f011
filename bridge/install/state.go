package install

import (
	"path/filepath"
	"slices"
)

// State is what a DSH home holds of the plugin.
type State struct {
	HomeUsed bool // DSH has run there; the folder alone may be one that Install made
	Row      RowState
	Bundles  []Bundle
	Disabled []string // profiles in which a patch switches the plugin off
	Broken   []BrokenProfile
	Problem  error // why the patch file cannot be read; Row is then NoRow
}

// RowState describes the row that Install adds.
type RowState int

// The states of the row.
const (
	NoRow       RowState = iota
	RowCurrent           // it loads this version of the plugin
	RowOutdated          // it loads another version, or a file in another place
	RowBroken            // its plugin or script is missing
)

// Bundle is the plugin as added to one profile with `dsh plugin add`.
type Bundle struct {
	Profile string
	Current bool
	Missing bool // the profile lists it but its plugin or script is gone
}

// BrokenProfile is a profile whose own package.json or patch file keeps it from starting.
type BrokenProfile struct {
	Profile string
	Problem error
}

// Installed reports whether DSH is set to load the plugin in either way.
func (s State) Installed() bool { return s.Row != NoRow || len(s.Bundles) > 0 }

// State reads the DSH home and changes nothing.
func (t Target) State() State {
	profiles, broken := t.readProfiles()
	_, rows, err := t.readPatch()
	state := State{HomeUsed: len(profiles)+len(broken) > 0, Row: t.rowState(rows), Broken: broken, Problem: err}
	for _, p := range profiles {
		if slices.Contains(p.bundles, packageName) {
			dir := p.packageDir(packageName)
			missing := isMissing(filepath.Join(dir, pluginName)) || lacksScript(dir)
			state.Bundles = append(state.Bundles, Bundle{Profile: p.name, Current: t.hasCode(dir, asBundle), Missing: missing})
		}
		if err := p.checkPatch(); err != nil {
			state.Broken = append(state.Broken, BrokenProfile{Profile: p.name, Problem: err})
		}
		if switchedOff(compose(t.layers(p)...)) {
			state.Disabled = append(state.Disabled, p.name)
		}
	}
	return state
}

func (t Target) rowState(rows []ownRow) RowState {
	if len(rows) == 0 {
		return NoRow
	}
	if path := filePath(rows[0].name.Value); path != "" && (isMissing(path) || lacksScript(filepath.Dir(path))) {
		return RowBroken
	}
	dir, err := t.folder()
	differs := func(file packageFile) bool { return !holds(filepath.Join(dir, file.name), file.data) }
	if err != nil || !loadsOnly(rows, dir) || slices.ContainsFunc(t.packageFiles(asFolder), differs) {
		return RowOutdated
	}
	return RowCurrent
}
