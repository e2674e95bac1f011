package autostart

import (
	"errors"
	"os"
	"unicode/utf16"

	"golang.org/x/sys/windows"
	"golang.org/x/sys/windows/registry"

	"unstuck/core/words"
)

const (
	runKey = `Software\Microsoft\Windows\CurrentVersion\Run`
	// approvedKey is where Task Manager and Settings switch a Run value off.
	approvedKey = `Software\Microsoft\Windows\CurrentVersion\Explorer\StartupApproved\Run`
	// longestCommand is the Run key's documented limit.
	longestCommand = 260
)

// valueName is a variable so that tests leave the real entry alone.
var valueName = "Unstuck"

func readEntry() (program string, enabled bool, err error) {
	key, err := registry.OpenKey(registry.CURRENT_USER, runKey, registry.QUERY_VALUE)
	if err != nil {
		return "", false, err
	}
	defer key.Close()
	line, kind, err := key.GetStringValue(valueName)
	if err == nil && kind == registry.EXPAND_SZ {
		line, err = registry.ExpandString(line)
	}
	if err != nil {
		return "", false, err
	}
	parts, err := windows.DecomposeCommandLine(line)
	if err != nil || len(parts) == 0 {
		return "", false, errors.Join(words.Error("error.login.no-program"), err)
	}
	return parts[0], approved(), nil
}

// approved reads a value whose first byte is odd while the entry is switched off.
func approved() bool {
	key, err := registry.OpenKey(registry.CURRENT_USER, approvedKey, registry.QUERY_VALUE)
	if err != nil {
		return true
	}
	defer key.Close()
	state, _, _ := key.GetBinaryValue(valueName)
	return len(state) == 0 || state[0]%2 == 0
}

// writeEntry leaves out the environment, which a Run value cannot hold. The user's own variables apply.
func writeEntry(c command) error {
	line := `"` + c.program + `" ` + runArgument
	if len(utf16.Encode([]rune(line))) > longestCommand {
		return words.Error("error.login.long-path", "Path", c.program)
	}
	key, _, err := registry.CreateKey(registry.CURRENT_USER, runKey, registry.SET_VALUE)
	if err != nil {
		return err
	}
	defer key.Close()
	if err := key.SetStringValue(valueName, line); err != nil {
		return err
	}
	return deleteValue(approvedKey)
}

func removeEntry() error {
	return errors.Join(deleteValue(runKey), deleteValue(approvedKey))
}

func deleteValue(path string) error {
	key, err := registry.OpenKey(registry.CURRENT_USER, path, registry.SET_VALUE)
	if err == nil {
		defer key.Close()
		err = key.DeleteValue(valueName)
	}
	if errors.Is(err, os.ErrNotExist) {
		return nil
	}
	return err
}
