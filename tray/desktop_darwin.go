package tray

import (
	"context"
	"log/slog"
	"os"
	"os/exec"
	"strings"

	"unstuck/core/words"
)

const tellsWhenMenuOpens = true

// notifyScript is constant: the title and the body reach it as arguments, which are never compiled.
const notifyScript = `on run argv
display notification (item 3 of argv) with title (item 1 of argv) subtitle (item 2 of argv)
end run`

type desktop struct{}

// checkWindowServer keeps AppKit out of an SSH session, where it may abort the process.
func checkWindowServer() error {
	out, err := exec.Command("/bin/launchctl", "managername").Output()
	if err == nil && strings.TrimSpace(string(out)) != "Aqua" {
		return words.Error("error.desktop.not-graphical")
	}
	return nil
}

func checkHost() error {
	if err := checkWindowServer(); err != nil {
		return words.Error("error.detail", "What", ErrNoDesktop, "Cause", err)
	}
	return nil
}

func openDesktop(desktopEvents) (*desktop, error) {
	if err := checkWindowServer(); err != nil {
		return nil, err
	}
	refuseAppNap()
	return &desktop{}, nil
}

// refuseAppNap keeps macOS from slowing Unstuck.app, whose answers agents wait for. The key counts in the app's
// preferences, which AppKit reads as it starts; in Info.plist it is ignored.
func refuseAppNap() {
	if executable, _ := os.Executable(); !strings.Contains(executable, ".app/Contents/MacOS/") {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), desktopPatience)
	defer cancel()
	const bundleID = "app.unstuck" // as in Info.plist
	if err := exec.CommandContext(ctx, "/usr/bin/defaults", "write", bundleID, "NSAppSleepDisabled", "-bool", "YES").Run(); err != nil {
		slog.Warn("App Nap may slow the app", "error", err)
	}
}

// notify goes through osascript, which works for a bare executable too, but tells us of no click. macOS takes the
// notification for Script Editor's, and lists its permission under that name.
func (d *desktop) notify(n notification) (id uint32, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), desktopPatience)
	defer cancel()
	// Options end at "--", so a body that starts with -e stays text.
	return 0, exec.CommandContext(ctx, "/usr/bin/osascript", "-e", notifyScript, "--", "Unstuck", n.title, n.body).Run()
}

func (d *desktop) withdraw(uint32) {}

func (d *desktop) isShowing(uint32) bool { return false }

func (d *desktop) attach() {}

func (d *desktop) repaint() {}

func (d *desktop) close() {}
