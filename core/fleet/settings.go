package fleet

import (
	"reflect"
	"time"

	"unstuck/core/agent"
	"unstuck/core/settings"
)

// Finding a folder's mode may wait for the disk, so the caller does that: when a folder is met, and when the settings change.

// HasMode reports whether the fleet knows the mode of a folder.
func (f *Fleet) HasMode(folder string) bool { return f.modes[folder] != "" }

// ModeFound gives the mode of a folder, under the settings that are in force.
type ModeFound struct {
	Folder string
	Mode   settings.Mode
}

func (e ModeFound) apply(f *Fleet) { f.modes[e.Folder] = e.Mode }

// SettingsChanged puts settings in force, with the mode that each folder has under them.
type SettingsChanged struct {
	Settings settings.Settings
	Modes    map[string]settings.Mode
}

func (e SettingsChanged) apply(f *Fleet) {
	newRules := !reflect.DeepEqual(f.settings.Loop(), e.Settings.Loop())
	members, modeBefore := f.members(), map[*member]settings.Mode{}
	for _, m := range members {
		modeBefore[m] = f.modeOf(m)
	}
	f.settings, f.modes = e.Settings, e.Modes
	for _, m := range members {
		f.tell(m, agent.SettingsChanged{NewRules: newRules || modeBefore[m] != f.modeOf(m)})
	}
	for _, h := range f.hosts { // at the pace of the new recover.silence
		h.pulse.checkAt = time.Time{}
		f.watchPulse(h)
	}
	f.do(agent.Redraw{})
}
