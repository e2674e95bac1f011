//go:build !windows && !darwin

package autostart

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"unstuck/core/words"
)

func entryPath() (string, error) {
	config, err := os.UserConfigDir()
	return filepath.Join(config, "autostart", "unstuck.desktop"), err
}

func readEntry() (program string, enabled bool, err error) {
	data, err := readFile()
	if err != nil {
		return "", false, err
	}
	keys := desktopKeys(string(data))
	enabled = keys["Hidden"] != "true" && keys["X-GNOME-Autostart-enabled"] != "false" && keys["X-MATE-Autostart-enabled"] != "false"
	program, err = programIn(keys["Exec"])
	if !enabled {
		return program, false, nil // Xfce may leave nothing but the Hidden key
	}
	return program, err == nil, err
}

func writeEntry(c command) error {
	return writeFile(fmt.Appendf(nil, `[Desktop Entry]
Type=Application
Name=Unstuck
Comment=Stops looping DSH agents and retries failed model requests
Comment[zh_CN]=拦住原地打转的 DSH 智能体，并重试失败的模型请求
Icon=unstuck
Exec=%s
Terminal=false
StartupNotify=false
`, execLine(c)))
}

func removeEntry() error { return removeFile() }

// desktopKeys returns the main group of a desktop entry.
func desktopKeys(text string) map[string]string {
	keys, group := map[string]string{}, ""
	for line := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "[") {
			group = line
		} else if key, value, ok := strings.Cut(line, "="); ok && group == "[Desktop Entry]" {
			keys[strings.TrimSpace(key)] = strings.TrimSpace(value)
		}
	}
	return keys
}

// execLine escapes twice, as the specification asks: once for the quoted argument and once for the file.
func execLine(c command) string {
	var parts []string
	if len(c.env) > 0 {
		parts = append(parts, "env")
		for _, name := range slices.Sorted(maps.Keys(c.env)) {
			parts = append(parts, name+"="+c.env[name])
		}
	}
	if strings.ContainsAny(c.program, "%=") {
		// GLib looks for the program before it undoes %%, and env takes a word with = for a variable.
		parts = append(parts, "sh", "-c", `exec "$0" "$@"`)
	}
	parts = append(parts, c.program, runArgument)
	escape := strings.NewReplacer(`\`, `\\\\`, `"`, `\\"`, "`", "\\\\`", "$", `\\$`, "%", "%%")
	for i, word := range parts {
		parts[i] = escape.Replace(word)
		if strings.ContainsAny(word, " \"'\\><~|&;$*?#()`") {
			parts[i] = `"` + parts[i] + `"`
		}
	}
	return strings.Join(parts, " ")
}

// programIn finds the executable in an Exec line, which the user may have edited.
func programIn(line string) (string, error) {
	parts, err := shellquote.Split(strings.NewReplacer(`\\`, `\`, `\s`, " ", "%%", "%").Replace(line))
	if err != nil {
		return "", words.Error("error.login.malformed", "Cause", err)
	}
	if run := slices.Index(parts, runArgument); run > 0 {
		return parts[run-1], nil
	}
	for _, word := range parts {
		if filepath.Base(word) != "env" && (filepath.IsAbs(word) || !strings.Contains(word, "=")) {
			return word, nil
		}
	}
	return "", words.Error("error.login.no-program")
}
