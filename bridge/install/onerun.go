package install

import (
	"embed"
	"encoding/json"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"unstuck/core/home"
)

//go:embed onerun/*.mjs onerun/*.cjs
var oneRunFiles embed.FS

// ForOneRun puts the plugin in a throwaway Unstuck home, and returns the variables to add to a command's environment. A
// DSH that the command starts, directly or through npx or a script, then loads this plugin in place of an installed one,
// and connects to that home. DSH's own home is not touched.
func ForOneRun(plugin []byte, unstuckHome string) (env []string, err error) {
	dir := filepath.Join(unstuckHome, "plugin")
	scripts, _ := fs.Sub(oneRunFiles, "onerun") // a valid path
	if err := os.CopyFS(dir, scripts); err != nil {
		return nil, err
	}
	path := func(name string) string { return filepath.ToSlash(filepath.Join(dir, name)) }
	option := preloadOption(path("preload.cjs"))
	row := map[string]string{"id": rowID + "-exec", "name": fileURL(path("entry.mjs"))}
	patch, _ := json.Marshal([]map[string]any{{"insert": []any{row}}}) // only strings
	run, _ := json.Marshal(map[string]string{"home": unstuckHome, "option": option})
	for _, file := range []bundleFile{{pluginName, plugin}, {manifestName, []byte(fence)}, {"patch.json", patch}, {"run.json", run}} {
		if err := os.WriteFile(path(file.name), file.data, 0o600); err != nil {
			return nil, err
		}
	}
	return []string{home.Variable + "=" + unstuckHome, "NODE_OPTIONS=" + strings.TrimSpace(os.Getenv("NODE_OPTIONS")+" "+option)}, nil
}

// preloadOption has Node run a script first, if it is still there. The option may outlive the script, in a process that
// the command leaves behind, and Node does not start when an option itself names a missing file.
func preloadOption(script string) string {
	address, _ := json.Marshal(fileURL(script)) // a string
	return "--import=data:text/javascript," + url.PathEscape("await import("+string(address)+").catch(()=>{})")
}

// Lend is ForOneRun.
//
// Deprecated: Use ForOneRun.
func Lend(plugin []byte, unstuckHome string) (env []string, err error) {
	return ForOneRun(plugin, unstuckHome)
}
