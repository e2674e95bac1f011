package core

import (
	"cmp"
	"reflect"

	"unstuck/core/internal/agent"
	"unstuck/core/settings"
)

// Finding a folder's mode may wait for the disk, so it is done outside the lock: when an agent is met, and when the
// settings change.

func (e *Engine) modeLocked(m *member) settings.Mode {
	return cmp.Or(e.modes[m.Info().Project], e.settings.Mode)
}

func (e *Engine) findMode(folder string) {
	e.mu.Lock()
	_, known := e.modes[folder]
	hasProjects := len(e.settings.Projects) > 0
	e.mu.Unlock()
	if known || !hasProjects {
		return
	}
	e.syncing.Lock() // so that the settings stay as they are meanwhile
	defer e.syncing.Unlock()
	mode := e.settings.ModeFor(folder)
	e.mu.Lock()
	defer e.mu.Unlock()
	e.modes[folder] = mode
}

// adopt puts settings in force. The caller holds syncing.
func (e *Engine) adopt(current settings.Settings) {
	if reflect.DeepEqual(e.settings, current) {
		return
	}
	modes := map[string]settings.Mode{}
	for !e.tryAdopt(current, modes) {
		for folder := range modes {
			modes[folder] = current.ModeFor(folder)
		}
	}
}

// tryAdopt needs the mode of every agent's folder. Where one is missing, it adds the folder and does nothing else.
func (e *Engine) tryAdopt(current settings.Settings, modes map[string]settings.Mode) bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	known := len(modes)
	modeBefore := map[*member]settings.Mode{}
	for m := range e.agentsLocked() {
		modeBefore[m], modes[m.Info().Project] = e.modeLocked(m), modes[m.Info().Project]
	}
	if len(modes) > known {
		return false
	}

	before := e.settings
	e.settings, e.modes = current, modes
	newRules := !reflect.DeepEqual(before.Loop(), current.Loop())
	for m := range e.agentsLocked() {
		e.handleLocked(m, agent.SettingsChanged{NewRules: newRules || modeBefore[m] != e.modeLocked(m)})
	}
	if before.Recovery.Fallback != current.Recovery.Fallback {
		e.swapProblemLocked(SpareProblem, nil)
	}
	e.signalLocked()
	return true
}
