package install

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"go.yaml.in/yaml/v3"

	"unstuck/core/words"
)

// profile is one of DSH's profiles, such as "web".
type profile struct {
	name    string
	dir     string
	bundles []string // package names
}

func (p profile) packageDir(name string) string { return filepath.Join(p.dir, "node_modules", name) }

func (p profile) patchPath() string { return filepath.Join(p.dir, patchName) }

func (p profile) checkPatch() error {
	text, err := readText(p.patchPath())
	if err == nil {
		_, err = parsePatches(text)
	}
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return words.Error("error.detail", "What", p.patchPath(), "Cause", err)
}

// profiles leaves out those that DSH could not load either.
func (t Target) profiles() []profile {
	found, _ := t.readProfiles()
	return found
}

// readProfiles takes a folder with no manifest for no profile, and one whose manifest cannot be read for a broken one.
func (t Target) readProfiles() (found []profile, broken []BrokenProfile) {
	root := filepath.Join(t.DSHHome, "profiles")
	entries, _ := os.ReadDir(root)
	for _, entry := range entries {
		dir := filepath.Join(root, entry.Name())
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			continue
		}
		if manifest, err := readManifest(dir); err == nil {
			found = append(found, profile{name: entry.Name(), dir: dir, bundles: manifest.DSH.Profile.Bundles})
		} else if !errors.Is(err, fs.ErrNotExist) {
			broken = append(broken, BrokenProfile{Profile: entry.Name(), Problem: words.Error("error.detail", "What", filepath.Join(dir, manifestName), "Cause", err)})
		}
	}
	return found, broken
}

// manifest is the part of a package.json that DSH reads.
type manifest struct {
	DSH struct {
		Profile struct{ Bundles []string }
		Bundle  struct{ Patch patchFiles }
		Client  any
	}
}

// patchFiles is one path or, since DSH 0.2, a list of them.
type patchFiles []string

func (p *patchFiles) UnmarshalJSON(data []byte) error {
	var one string
	if json.Unmarshal(data, &one) == nil {
		*p = patchFiles{one}
		return nil
	}
	return json.Unmarshal(data, (*[]string)(p))
}

func readManifest(dir string) (m manifest, err error) {
	text, err := readText(filepath.Join(dir, manifestName))
	if err == nil {
		err = json.Unmarshal([]byte(text), &m)
	}
	return m, err
}

// entry is a plugin's row after every patch has been applied.
type entry struct {
	id, name string
	bundle   string // the package that inserted it, or else
	file     string // the user's patch file that did; neither when only its saved settings are left
	disabled bool
	saved    *yaml.Node // its config, when that is the user's and not a bundle's default
}

// layer is one patch file.
type layer struct{ path, bundle string }

// layers are in the order in which DSH applies them.
func (t Target) layers(p profile) []layer {
	var layers []layer
	for _, name := range p.bundles {
		if manifest, err := readManifest(p.packageDir(name)); err == nil {
			for _, file := range manifest.DSH.Bundle.Patch {
				layers = append(layers, layer{filepath.Join(p.packageDir(name), file), name})
			}
		}
	}
	return append(layers, layer{path: p.patchPath()}, layer{path: t.patchPath()})
}

// compose applies patch files as DSH does, and passes over those that are missing or unreadable.
func compose(layers ...layer) []*entry {
	c := composition{byID: map[string]*entry{}}
	for _, l := range layers {
		text, err := readText(l.path)
		if err != nil {
			continue
		}
		if list, err := parsePatches(text); err == nil {
			for _, patch := range list.Content {
				c.apply(patch, l)
			}
		}
	}
	return c.entries
}

type composition struct {
	entries []*entry
	byID    map[string]*entry
}

func (c *composition) apply(patch *yaml.Node, from layer) {
	insert := field(patch, "insert")
	if insert.IsZero() {
		e := c.byID[field(patch, "id").Value]
		if e == nil {
			e = c.add(patch)
		}
		e.override(patch, from)
	}
	for _, row := range insert.Content {
		e := c.add(row)
		if e.bundle = from.bundle; e.bundle == "" {
			e.file = from.path
		}
		e.override(row, from)
	}
}

func (c *composition) add(row *yaml.Node) *entry {
	e := &entry{id: field(row, "id").Value, name: field(row, "name").Value}
	c.entries = append(c.entries, e)
	c.byID[e.id] = e
	return e
}

// override replaces a config whole, as DSH does. A `disabled` that is a !!js expression counts as false.
func (e *entry) override(patch *yaml.Node, from layer) {
	if disabled := field(patch, "disabled"); !disabled.IsZero() {
		e.disabled = isTrue(disabled)
	}
	if config := field(patch, "config"); !config.IsZero() && from.bundle == "" {
		e.saved = config
	}
}

func isTrue(node *yaml.Node) bool {
	var value bool
	return node.Tag == "!!bool" && node.Decode(&value) == nil && value
}

func (e *entry) loaded() bool { return (e.bundle != "" || e.file != "") && !e.disabled }

// switchedOff reports whether the entries have rows of ours, and every one is disabled.
func switchedOff(entries []*entry) bool {
	ours := slices.DeleteFunc(slices.Clone(entries), func(e *entry) bool {
		return !ownID.MatchString(e.id) && e.id != bundleRowID || e.bundle == "" && e.file == ""
	})
	return len(ours) > 0 && !slices.ContainsFunc(ours, (*entry).loaded)
}
