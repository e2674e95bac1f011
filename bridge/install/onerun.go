package install

import (
	_ "embed"
	"encoding/json"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"unstuck/core/home"
)

var (
	//go:embed onerun/entry.mjs
	oneRunEntry []byte
	//go:embed onerun/preload.cjs
	preload []byte
)

// PreloadName is the one file that ForOneRun leaves behind.
const PreloadName = "exec-preload.cjs"

// ForOneRun puts the plugin in a throwaway Unstuck home, and returns the variables to add to a command's environment. A
// DSH that the command starts, directly or through npx or a script, then loads this plugin in place of an installed one,
// and connects to that home. DSH's own home is not touched.
//
// DSH as one executable heeds only --require, and Node does not start when that names a missing file. The option may
// outlive the run, in a process that the command leaves behind, so its script goes in lastingDir if it can.
func (t Target) ForOneRun(runHome, lastingDir string) (env []string, err error) {
	dir := filepath.Join(runHome, "plugin")
	entry := packageFile{"entry.mjs", oneRunEntry}
	row := map[string]string{"id": rowID + "-exec", "name": fileURL(filepath.ToSlash(filepath.Join(dir, entry.name)))}
	patch, _ := json.Marshal([]map[string]any{{"insert": []any{row}}}) // only strings
	if _, err := writeFiles(dir, append(t.packageFiles(forOneRun), entry, packageFile{"patch.json", patch})); err != nil {
		return nil, err
	}
	script := filepath.Join(lastingDir, PreloadName)
	if _, err := write(script, preload); err != nil {
		script = filepath.Join(runHome, PreloadName)
		if _, err := write(script, preload); err != nil {
			return nil, err
		}
	}
	options := os.Getenv("NODE_OPTIONS") + " " + preloadOptions(script, runHome)
	return []string{home.Variable + "=" + runHome, "NODE_OPTIONS=" + strings.TrimSpace(options)}, nil
}

// preloadOptions carry the run's home as an export condition that no package has, since a wrapper need pass on no other
// variable.
func preloadOptions(script, runHome string) string {
	quoted := strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(script)
	return `--require="` + quoted + `" --conditions=unstuck-run:` + url.PathEscape(runHome)
}
