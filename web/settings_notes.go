package web

import (
	"slices"

	"unstuck/core/settings"
)

const spareKey = "recover.fallback"

// everydayKeys are the settings that are not folded under Advanced.
var everydayKeys = []string{
	"mode", "projects", pushKey, "push.detail", "budget.tokens", dailyKey, spareKey, "recover.keepAwake", "currency", "prices", "notifications", "language",
}

// notableAdvanced names each advanced setting that differs from its default, and each that has an error.
func (v view) notableAdvanced() (marks []string) {
	for _, key := range settings.Keys() {
		if slices.Contains(everydayKeys, key) {
			continue
		}
		if typed(v.Settings, key) != typed(settings.Default(), key) {
			marks = append(marks, key)
		}
		if len(v.errorsOf(key)) > 0 {
			marks = append(marks, key+"!")
		}
	}
	return marks
}

// errorsOf words those of the app's problems that one setting has caused.
func (v view) errorsOf(key string) (errors []string) {
	for _, p := range v.Problems {
		if p.Setting == key {
			errors = append(errors, v.T("page.settings.problem", "What", v.T(p.MessageID()), "Cause", p.Cause()))
		}
	}
	return errors
}

// warningsOf says where a setting does other than it seems to.
func (v view) warningsOf(key string) (warnings []string) {
	if cause := v.Settings.Warning(key); cause != nil {
		warnings = append(warnings, v.warning(cause))
	}
	if at := slices.IndexFunc(v.Settings.ExcludeTools, hidesMuch); key == "excludeTools" && at >= 0 {
		warnings = append(warnings, v.T("page.exclude.ask.about", "Tool", v.Settings.ExcludeTools[at]))
	}
	if spare := v.Settings.Recovery.Fallback; key == spareKey && spare != "" && len(v.Models) > 0 && !slices.Contains(v.Models, spare) {
		warnings = append(warnings, v.T("page.spare.unknown"))
	}
	if key == "notifications" && v.Settings.Notifications && !v.HasNotifier {
		warnings = append(warnings, v.T("doctor.notifications.no-tray"))
	}
	return warnings
}

// hidesMuch is false of a misspelt name, which hides nothing.
func hidesMuch(tool string) bool {
	return coversMuch(tool) && settings.Settings{ExcludeTools: []string{tool}}.Warning("excludeTools") == nil
}

func (v view) warning(cause error) string {
	return v.T("page.settings.warning", "Cause", cause)
}

func (v view) allowed(invalid *settings.InvalidError) string {
	if invalid.Reason != nil {
		return v.T("page.settings.refused", "Cause", invalid.Reason)
	}
	return v.T("page.settings.allowed", "Allowed", invalid.Allowed)
}
