package main

import (
	"errors"
	"runtime"
	"slices"

	"github.com/spf13/cobra"

	"unstuck/bridge/doctor"
	"unstuck/core/health"
	"unstuck/tray"
	"unstuck/tray/autostart"
)

func (c cli) doctorCommand() *cobra.Command {
	var testNotification bool
	cmd := &cobra.Command{
		Use: "doctor", Short: "Check the installation; the output is safe to paste into a bug report", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if testNotification {
				return c.testNotification()
			}
			return c.doctor()
		},
	}
	cmd.Flags().BoolVar(&testNotification, "test-notification", false, "only send a desktop notification")
	return cmd
}

func (c cli) doctor() error {
	running, problem := c.state()
	current := c.settings()
	checks := examine(doctor.Facts{
		Snapshot: running, Settings: &current, SettingsProblem: problem,
		OtherVersion: c.app.IsOtherVersion(), NoNotifier: running != nil && c.app.LacksNotifier(),
	})
	lang := current.ShownLanguage()
	say("unstuck %s, %s/%s", appVersion(), runtime.GOOS, runtime.GOARCH)
	for _, check := range checks {
		say("%-8s %s", check.Level, check.Finding(lang))
		if check.Level != health.CheckOK {
			say("%8s %s", "->", check.Fix(lang))
		}
	}
	if slices.ContainsFunc(checks, func(check health.Check) bool { return check.Level == health.CheckFailed }) {
		return errors.New(lang.T("doctor.failed"))
	}
	return nil
}

func (c cli) testNotification() error {
	lang := c.settings().ShownLanguage()
	if err := c.app.TestNotification(); err != nil {
		return errors.New(lang.T("doctor.test.failed", "Detail", err))
	}
	say("%s\n%s", lang.T("doctor.test.sent"), lang.T("doctor.test.about"))
	return nil
}

// examine adds the facts about this machine to those about the app.
func examine(facts doctor.Facts) []health.Check {
	facts.Target, _ = dshTarget() // with no home folder, the checks find no DSH
	facts.OS, facts.TrayHost = runtime.GOOS, tray.CheckHost()
	facts.Autostart.Target, facts.Autostart.Enabled, facts.Autostart.Err = autostart.Target()
	return doctor.Run(facts)
}
