package autostart

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"howett.net/plist"

	"unstuck/core/words"
)

const (
	bundleID = "app.unstuck" // as in Info.plist
	label    = bundleID + ".login"
)

// launchAgent has no KeepAlive, so that Quit means quit.
type launchAgent struct {
	Label                  string
	Program                string `plist:",omitempty"`
	ProgramArguments       []string
	EnvironmentVariables   map[string]string `plist:",omitempty"`
	RunAtLoad              bool
	Disabled               bool `plist:",omitempty"`
	LimitLoadToSessionType string
	ProcessType            string
	Bundles                []string `plist:"AssociatedBundleIdentifiers"` // give it the app's name in System Settings
}

func entryPath() (string, error) {
	user, err := os.UserHomeDir()
	return filepath.Join(user, "Library", "LaunchAgents", label+".plist"), err
}

func readEntry() (program string, enabled bool, err error) {
	data, err := readFile()
	if err != nil {
		return "", false, err
	}
	var agent launchAgent
	if _, err := plist.Unmarshal(data, &agent); err != nil {
		return "", false, err
	}
	if len(agent.ProgramArguments) == 0 {
		return "", false, words.Error("error.login.no-program")
	}
	return cmp.Or(agent.Program, agent.ProgramArguments[0]), agent.RunAtLoad && !agent.Disabled && !disabledInLaunchd(), nil
}

// writeEntry does not load the agent, which would start a second copy now. launchd finds it at the next login.
func writeEntry(c command) error {
	data, err := plist.MarshalIndent(launchAgent{
		Label:                  label,
		ProgramArguments:       []string{c.program, runArgument},
		EnvironmentVariables:   c.env,
		RunAtLoad:              true,
		Bundles:                []string{bundleID},
		LimitLoadToSessionType: "Aqua",
		ProcessType:            "Interactive", // agents wait for its answers, so it must not be throttled
	}, plist.XMLFormat, "\t")
	if err != nil {
		return err
	}
	if err := writeFile(data); err != nil || !disabledInLaunchd() {
		return err
	}
	if out, err := exec.Command("/bin/launchctl", "enable", domain()+"/"+label).CombinedOutput(); err != nil {
		return words.Error("error.login.launchctl", "Cause", err, "Output", out)
	}
	return nil
}

func removeEntry() error { return removeFile() }

func domain() string { return fmt.Sprintf("gui/%d", os.Getuid()) }

// disabledInLaunchd reads the switch that launchd keeps outside the file. Older systems print it as "true".
func disabledInLaunchd() bool {
	out, _ := exec.Command("/bin/launchctl", "print-disabled", domain()).Output() // fails when nobody is logged in
	return strings.Contains(string(out), `"`+label+`" => disabled`) || strings.Contains(string(out), `"`+label+`" => true`)
}
