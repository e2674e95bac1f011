package install

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"unstuck/bridge/plugin"
	"unstuck/core/words"
)

const (
	manifestName = "package.json"
	scriptName   = "client.js"
)

// carrier is one of the packages that bring the plugin and the page's script to DSH. Each has a name of its own,
// because DSH Web does not start when two of one name have a script.
type carrier struct {
	name string
	rank int // of several in one page, the highest draws
}

var (
	asBundle  = carrier{packageName, 1}
	asFolder  = carrier{packageName + "-installed", 2} // the app keeps it up to date, and cannot do so for a bundle
	forOneRun = carrier{packageName + "-exec", 3}
)

type packageFile struct {
	name string
	data []byte
}

type object = map[string]any

// packageFiles begin with the script: DSH Web does not start with a manifest that names a missing one.
func (t Target) packageFiles(c carrier) []packageFile {
	return []packageFile{
		{scriptName, plugin.Script(c.name, c.rank)},
		{manifestName, t.manifest(c)},
		{pluginName, t.Plugin},
	}
}

// manifest declares no DSH version range, so that no upgrade of DSH refuses the package.
func (t Target) manifest(c carrier) []byte {
	exports := object{".": "./" + pluginName, "./client": "./" + scriptName, "./package.json": "./" + manifestName}
	dsh := object{"client": object{"platform": "web"}}
	fields := object{
		"name": c.name, "version": packageVersion(t.Version), "description": words.English.T("package.description"),
		"license": "MIT", "type": "module", "main": "./" + pluginName, "exports": exports, "dsh": dsh,
	}
	if c == asBundle {
		fields["icon"], exports["./locale/*.json"] = "./"+iconName, "./locale/*.json"
		dsh["bundle"] = object{"patch": "./" + patchName}
	} else {
		fields["private"], fields["installedBy"] = true, "unstuck" // see folderMark
	}
	return encode(fields)
}

func encode(fields object) []byte {
	data, _ := json.MarshalIndent(fields, "", "  ") // only strings and booleans
	return append(data, '\n')
}

// hasCode reports whether a package has this version's plugin and script, whatever its manifest says.
func (t Target) hasCode(dir string, c carrier) bool {
	return !slices.ContainsFunc(t.packageFiles(c), func(file packageFile) bool {
		return file.name != manifestName && !holds(filepath.Join(dir, file.name), file.data)
	})
}

// lacksScript reports whether a package declares a script that is gone. Those of earlier releases declare none.
func lacksScript(dir string) bool {
	manifest, _ := readManifest(dir)
	return manifest.DSH.Client != nil && isMissing(filepath.Join(dir, scriptName))
}

// packageVersion gives the semantic version that a package must have.
func packageVersion(version string) string {
	version = strings.TrimPrefix(version, "v")
	if regexp.MustCompile(`^\d+\.\d+\.\d+([-+][0-9A-Za-z.+-]+)?$`).MatchString(version) {
		return version
	}
	return "0.0.0-dev"
}
