// Package autostart makes the system launch Unstuck at login: through an XDG autostart entry, the Run key of
// the Windows registry, or a LaunchAgent. It keeps no state of its own.
package autostart

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"unstuck/core/home"
	"unstuck/core/words"
)

// ErrTemporaryBinary means that this executable will be gone by the next login.
var ErrTemporaryBinary = words.Error("error.login.temporary")

// runArgument starts the app without opening a browser.
const runArgument = "run"

// A command is what the system runs at login.
type command struct {
	program string
	env     map[string]string
}

// Target returns the executable that the login entry names, or "" when there is no entry. An entry that was
// switched off in the system's own settings is not enabled.
func Target() (path string, enabled bool, err error) {
	path, enabled, err = readEntry()
	if errors.Is(err, os.ErrNotExist) {
		return "", false, nil
	}
	if err != nil {
		return "", false, words.Error("error.login.read", "Cause", err)
	}
	return path, enabled, nil
}

// Set registers this executable to launch at login, in place of any other copy, or removes the entry.
func Set(on bool) error {
	if !on {
		if err := removeEntry(); err != nil && !errors.Is(err, os.ErrNotExist) {
			return words.Error("error.login.remove", "Cause", err)
		}
		return nil
	}
	executable, err := os.Executable()
	if err != nil {
		return words.Error("error.login.no-executable", "Cause", err)
	}
	c, err := commandFor(executable)
	if err != nil {
		return err
	}
	if err := writeEntry(c); err != nil {
		return words.Error("error.login.write", "Cause", err)
	}
	return nil
}

func commandFor(executable string) (command, error) {
	if advice := temporary(executable); advice != nil {
		return command{}, words.Error("error.detail", "What", ErrTemporaryBinary, "Cause", advice)
	}
	c := command{program: asStarted(executable), env: map[string]string{}}
	if runtime.GOOS == "windows" {
		c.program = windowless(c.program)
	}
	for _, name := range []string{home.Variable, "DSH_HOME"} {
		dir := os.Getenv(name)
		if dir == "" {
			continue
		}
		if name == home.Variable || !strings.HasPrefix(dir, "~") { // DSH expands a tilde by itself
			var err error
			if dir, err = filepath.Abs(dir); err != nil {
				return command{}, err
			}
		}
		if err := checkText(dir); err != nil {
			return command{}, err
		}
		c.env[name] = dir
	}
	return c, checkText(c.program)
}

func checkText(path string) error {
	if !utf8.ValidString(path) || strings.ContainsFunc(path, unicode.IsControl) {
		return words.Error("error.login.odd-path", "Path", strconv.Quote(path))
	}
	return nil
}

// temporary returns advice for an executable that will not stay where it is, and otherwise nil.
func temporary(executable string) error {
	install := words.Error("error.login.temporary.install")
	for _, place := range []struct {
		pattern string
		advice  error
	}{
		{`/go-build\d+/b\d+/`, install},                 // go run's work folder
		{`/[0-9a-f]{2}/[0-9a-f]{64}-d/[^/]+$`, install}, // the build cache, wherever GOCACHE puts it
		{`/AppTranslocation/`, words.Error("error.login.temporary.move")},
		{`(?i)/Temp/[^/]+\.zip(\.\w+)?/`, words.Error("error.login.temporary.extract")},
	} {
		if regexp.MustCompile(place.pattern).MatchString(filepath.ToSlash(executable)) {
			return place.advice
		}
	}
	return nil
}

// asStarted prefers the link that the executable was started through: package managers keep the link in place
// across upgrades, and delete the versioned file behind it.
func asStarted(executable string) string {
	started, err := exec.LookPath(os.Args[0])
	if err != nil || !filepath.IsAbs(started) {
		return executable
	}
	link, linkErr := os.Stat(started)
	file, fileErr := os.Stat(executable)
	if linkErr != nil || fileErr != nil || !os.SameFile(link, file) {
		return executable
	}
	return started
}

// windowless returns the twin that opens no console window, when the Windows package's one is there.
func windowless(executable string) string {
	twin := filepath.Join(filepath.Dir(executable), "unstuck-tray.exe")
	if _, err := os.Stat(twin); err != nil {
		return executable
	}
	return twin
}
