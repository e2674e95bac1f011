package install

import (
	"path/filepath"
	"slices"
)

// Earlier releases put the plugin beside the patch file, some with this package.json.
const formerManifest = `{
  "description": "Keeps DSH from taking a package.json further up for that of dsh-unstuck.mjs. Unstuck's uninstall removes it.",
  "private": true
}
`

// removeFormer takes those files away, once our rows have stopped naming them.
func (t Target) removeFormer(formerRows []ownRow) (changed bool, err error) {
	plugin, url := filepath.Join(t.DSHHome, pluginName), pluginURL(t.DSHHome)
	if t.hasRowFor(url) {
		return false, nil // one that the user wrote
	}
	if hasBanner(plugin) || slices.ContainsFunc(formerRows, func(row ownRow) bool { return row.file() == url }) {
		if changed, err = remove(plugin); err != nil {
			return false, err
		}
	}
	if manifest := filepath.Join(t.DSHHome, manifestName); holds(manifest, []byte(formerManifest)) {
		return remove(manifest)
	}
	return changed, nil
}

func (t Target) hasRowFor(url string) bool {
	layers := []layer{{path: t.patchPath()}}
	for _, p := range t.profiles() {
		layers = append(layers, layer{path: p.patchPath()})
	}
	return slices.ContainsFunc(compose(layers...), func(e *entry) bool { return e.file != "" && e.name == url })
}
