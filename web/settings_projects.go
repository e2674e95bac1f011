package web

import (
	"errors"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"unstuck/core"
	"unstuck/core/settings"
	"unstuck/core/words"
)

// setProjectMode gives the form's folder its mode, or with settings.NoOwnMode takes that away.
func (s *Server) setProjectMode(c echo.Context, v view) (answer, error) {
	folder := strings.Trim(lastValue(c, "folder"), ` "`) // Windows copies a path with quotes around it
	result, err := s.edit(c, "page.settings.saved", func(settings.Settings) (map[string]string, error) {
		return settings.ProjectChange(folder, lastValue(c, "mode")), nil
	})
	if errors.Is(err, settings.ErrNotFullPath) {
		return answer{Invalid: map[string]string{"folder": v.T("page.project.malformed")}}, nil
	}
	if err != nil || result.Detail != "" {
		return result, err
	}
	current := s.engine.Snapshot().Settings
	p, found := current.ProjectOf(folder)
	switch {
	case !found:
		result.Message = v.T("page.project.general", "Project", projectName(folder), "Mode", v.modeName(current.Mode))
	case lastValue(c, "mode") != settings.NoOwnMode:
		result.Message = v.T("page.project.saved", "Project", projectName(p.Folder), "Mode", v.modeName(p.Mode))
		if missing := p.Warning(); missing != nil {
			result.Detail = v.Explain(missing)
		}
	}
	return result, nil
}

// modeAround names what a folder with no mode of its own is under: the general mode, or that of a project above it.
func (v view) modeAround(s settings.Settings, folder string) string {
	if p, found := s.ProjectOf(folder); found {
		return v.T("page.agent.mode.inherited", "Project", projectName(p.Folder), "Mode", v.modeName(p.Mode))
	}
	return v.T("page.agent.mode.general", "Mode", v.modeName(s.Mode))
}

func projectName(folder string) string { return words.Clip(core.FolderName(folder), 30) }

func (v view) modeName(mode settings.Mode) string { return v.T("mode." + string(mode)) }

// projectNames names the first few, and counts the rest.
func (v view) projectNames(projects []settings.Project) string {
	const few = 3
	var names []string
	for _, p := range projects[:min(len(projects), few)] {
		names = append(names, projectName(p.Folder))
	}
	list := strings.Join(names, v.T("page.list.separator"))
	if len(projects) > few {
		return v.T("page.list.more", "List", list, "N", len(projects)-few)
	}
	return list
}

// knownFolders lists where agents work or lately had trouble, less the folders that have their own mode.
func (v view) knownFolders() (folders []string) {
	for _, agent := range v.Agents {
		folders = append(folders, agent.Project)
	}
	for _, r := range v.Recent {
		folders = append(folders, r.Project)
	}
	slices.Sort(folders)
	return slices.DeleteFunc(slices.Compact(folders), func(folder string) bool {
		return folder == "" || slices.ContainsFunc(v.Settings.Projects, func(p settings.Project) bool { return p.Folder == folder })
	})
}

// recoversSomewhere reports whether any agent can be under Recover.
func recoversSomewhere(s settings.Settings) bool {
	return slices.Contains(modesInUse(s), settings.Recover)
}

func modesInUse(s settings.Settings) []settings.Mode {
	modes := []settings.Mode{s.Mode}
	for _, p := range s.Projects {
		modes = append(modes, p.Mode)
	}
	return modes
}
