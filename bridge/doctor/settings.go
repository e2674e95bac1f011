package doctor

import (
	"errors"

	"unstuck/core/health"
	"unstuck/core/settings"
)

func checkSettings(f Facts) []health.Check {
	switch err := f.problem(f.SettingsProblem, health.SettingsProblem); {
	case errors.Is(err, settings.ErrNotSaved):
		return fault(health.CheckFailed, "settings.unsaved", err)
	case errors.Is(err, settings.ErrLost):
		return fault(health.CheckFailed, "settings.lost", err)
	case err != nil:
		return fault(health.CheckFailed, "settings.invalid", err)
	}
	return finding(health.CheckOK, "settings.valid")
}

// checkChoices finds valid settings that leave the user with less than they may think.
func checkChoices(s *settings.Settings) (checks []health.Check) {
	if s == nil {
		return nil
	}
	for _, key := range settings.Keys() {
		if err := s.Warning(key); err != nil {
			checks = append(checks, fault(health.CheckWarning, "settings.useless", err, "Key", key)...)
		}
	}
	for _, project := range s.Projects {
		if err := project.Warning(); err != nil {
			checks = append(checks, fault(health.CheckWarning, "settings.folder", err)...)
		}
	}
	if len(s.Detectors) == 0 {
		checks = append(checks, finding(health.CheckWarning, "settings.no-detectors")...)
	}
	return checks
}

// checkNotifications says what to expect, since no system tells whether a notification was seen.
func checkNotifications(f Facts) []health.Check {
	switch {
	case f.Settings == nil:
		return nil
	case !f.Settings.Notifications:
		return finding(health.CheckOK, "notifications.off")
	case f.NoNotifier:
		return finding(health.CheckWarning, "notifications.no-tray")
	case f.OS == "darwin" || f.OS == "windows":
		return finding(health.CheckOK, "notifications."+f.OS)
	}
	return finding(health.CheckOK, "notifications.on")
}
