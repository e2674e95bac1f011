// Package doctor finds what keeps Unstuck from guarding DSH. Its findings are safe to paste into a bug report, apart
// from their Local.
package doctor

import (
	"os"
	"slices"

	"unstuck/bridge/install"
	"unstuck/core"
	"unstuck/core/health"
	"unstuck/core/settings"
	"unstuck/core/words"
)

// Facts are what the doctor cannot find out by itself.
type Facts struct {
	Snapshot        *core.Snapshot // nil when the app is not running
	OtherVersion    bool           // the running app needs another plugin than the Target's
	NoNotifier      bool           // the running app shows no notifications
	Target          install.Target
	Settings        *settings.Settings // those in force; nil skips their checks
	SettingsProblem error
	OS              string // as runtime.GOOS names it
	TrayHost        error  // why nothing on this desktop would show the icon
	Autostart       Autostart
}

// Autostart is the state of the entry that launches Unstuck at login.
type Autostart struct {
	Target  string // the executable that it names
	Enabled bool
	Err     error
}

// Run examines the facts and DSH's home, and changes nothing.
func Run(f Facts) []health.Check {
	state := f.Target.State()
	checks := slices.Concat(
		checkApp(f.Snapshot, f.OtherVersion),
		checkHome(f.Target, state),
		checkRow(state),
		checkProfiles(state),
		checkBundles(state),
		checkConnection(f, state),
		checkVersions(f.Snapshot),
		checkRivals(f.Target.Rivals()),
		checkSettings(f),
		checkChoices(f.Settings),
		checkDesktop(f),
		checkNotifications(f),
	)
	secrets, private := secretsRedactor(), newRedactor(f.Target.DSHHome)
	for i, check := range checks {
		checks[i] = private.check(check)
		checks[i].Local = new(secrets.check(check))
	}
	return checks
}

// finding takes alternating names and values.
func finding(level health.CheckLevel, id string, namesAndValues ...string) []health.Check {
	check := health.Check{ID: id, Level: level, Values: map[string]string{}}
	for pair := range slices.Chunk(namesAndValues, 2) {
		check.Values[pair[0]] = pair[1]
	}
	return []health.Check{check}
}

// fault is a finding that quotes its cause.
func fault(level health.CheckLevel, id string, cause error, namesAndValues ...string) []health.Check {
	checks := finding(level, id, namesAndValues...)
	checks[0].Cause = words.Of(cause)
	return checks
}

// checkedApart are the problems that are looked for even when the app is not running.
var checkedApart = []health.ProblemKind{health.SettingsProblem, health.ValueProblem, health.TrayProblem}

func checkApp(app *core.Snapshot, otherVersion bool) []health.Check {
	if app == nil {
		return finding(health.CheckFailed, "app.stopped")
	}
	checks := finding(health.CheckOK, "app.running", "Version", app.Version)
	if otherVersion {
		checks = finding(health.CheckWarning, "app.other", "Version", app.Version)
	}
	for _, problem := range app.Problems {
		switch {
		case problem.CanBeDismissed():
			checks = append(checks, fault(health.CheckWarning, "problem.damaged", problem.Cause())...)
		case !slices.Contains(checkedApart, problem.Kind):
			checks = append(checks, fault(health.CheckWarning, "problem."+string(problem.Kind), problem.Cause())...)
		}
	}
	return checks
}

// problem prefers what the caller saw to what the running app reports.
func (f Facts) problem(seen error, kind health.ProblemKind) error {
	if seen != nil || f.Snapshot == nil {
		return seen
	}
	return f.Snapshot.Problem(kind)
}

func checkDesktop(f Facts) []health.Check {
	tray := finding(health.CheckOK, "tray.present")
	if err := f.problem(f.TrayHost, health.TrayProblem); err != nil {
		tray = fault(health.CheckWarning, "tray.absent", err)
	}
	return append(tray, checkAutostart(f.Autostart)...)
}

func checkAutostart(entry Autostart) []health.Check {
	if entry.Err != nil {
		return fault(health.CheckWarning, "autostart.unreadable", entry.Err)
	}
	if !entry.Enabled {
		return finding(health.CheckOK, "autostart.off")
	}
	if info, err := os.Stat(entry.Target); err != nil || info.IsDir() {
		return finding(health.CheckFailed, "autostart.gone", "Path", entry.Target)
	}
	return finding(health.CheckOK, "autostart.on", "Path", entry.Target)
}
