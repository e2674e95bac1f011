package doctor

import (
	"errors"

	"unstuck/core"
	"unstuck/core/settings"
)

func checkSettings(f Facts) []core.Check {
	switch err := f.problem(f.SettingsProblem, core.SettingsProblem); {
	case errors.Is(err, settings.ErrNotSaved):
		return fault(core.CheckFailed, "settings.unsaved", err)
	case errors.Is(err, settings.ErrLost):
		return fault(core.CheckFailed, "settings.lost", err)
	case err != nil:
		return fault(core.CheckFailed, "settings.invalid", err)
	}
	return finding(core.CheckOK, "settings.valid")
}

// checkChoices finds valid settings that leave the user with less than they may think.
func checkChoices(s *settings.Settings) (checks []core.Check) {
	if s == nil {
		return nil
	}
	for _, key := range settings.Keys() {
		if err := s.Warning(key); err != nil {
			checks = append(checks, fault(core.CheckWarning, "settings.useless", err, "Key", key)...)
		}
	}
	if len(s.Detectors) == 0 {
		checks = append(checks, finding(core.CheckWarning, "settings.no-detectors")...)
	}
	return checks
}

// checkNotifications says what to expect, since no system tells whether a notification was seen.
func checkNotifications(f Facts) []core.Check {
	switch {
	case f.Settings == nil:
		return nil
	case !f.Settings.Notifications:
		return finding(core.CheckOK, "notifications.off")
	case f.OS == "darwin" || f.OS == "windows":
		return finding(core.CheckOK, "notifications."+f.OS)
	}
	return finding(core.CheckOK, "notifications.on")
}
