package settings

import (
	"encoding/csv"
	"maps"
	"slices"
	"strings"

	"unstuck/core/words"
)

const (
	projectsKey = "projects"
	// oneProject, followed by a folder, is a key that Set and Edit take besides those of Keys.
	oneProject = projectsKey + ":"

	// NoOwnMode is what ProjectChange takes, in place of a mode, to put a folder back under the mode around it.
	NoOwnMode = "default"
)

// ErrNotFullPath refuses a ProjectChange whose folder is relative, or no path at all.
var ErrNotFullPath = words.Error("error.settings.project.path")

// Project gives a folder, and all beneath it, a mode of its own.
type Project struct {
	Folder string // a full path as it was written, which may start with ~
	Mode   Mode
}

// ModeFor returns the mode of an agent that works in the folder. It may wait a moment for the disk.
func (s Settings) ModeFor(folder string) Mode {
	if p, found := s.ProjectOf(folder); found {
		return p.Mode
	}
	return s.Mode
}

// ProjectOf returns the nearest project that holds the folder. It may wait a moment for the disk.
func (s Settings) ProjectOf(folder string) (p Project, found bool) {
	if len(s.Projects) == 0 || !isFullPath(folder) {
		return p, false
	}
	places := make([]place, len(s.Projects))
	for i, p := range s.Projects {
		places[i] = locate(p.Folder)
	}
	// A link may lead out of one project and into another. The second counts, unless it holds the first as well.
	at, byPath := nearest(places, resolved(folder)), nearest(places, folder)
	if at < 0 || byPath >= 0 && slices.ContainsFunc(placesAround(resolved(s.Projects[byPath].Folder)), places[at].is) {
		at = byPath
	}
	if at < 0 {
		return p, false
	}
	return s.Projects[at], true
}

// Without returns the settings as NoOwnMode would leave them, and the mode that it would take from the folder, if any.
func (s Settings) Without(folder string) (rest Settings, own Mode) {
	if len(s.Projects) == 0 {
		return s, ""
	}
	here := locate(folder)
	s.Projects = slices.DeleteFunc(slices.Clone(s.Projects), func(p Project) bool {
		same := here.is(locate(p.Folder))
		if same && own == "" {
			own = p.Mode
		}
		return same
	})
	return s, own
}

// nearest returns the index of the first of the places that is met on the way up from the folder, or -1.
func nearest(places []place, folder string) int {
	for _, around := range placesAround(folder) {
		if at := slices.IndexFunc(places, around.is); at >= 0 {
			return at
		}
	}
	return -1
}

// ProjectChange returns the change, for Set or Edit, that gives one folder a mode or takes it away with NoOwnMode.
// The file merges it under its lock, so what others do to other folders meanwhile stays.
func ProjectChange(folder, mode string) map[string]string {
	return map[string]string{oneProject + folder: mode}
}

func isOneProject(key string) bool { return strings.HasPrefix(key, oneProject) }

// withWholeProjects turns changes of single folders into one of the whole list.
func (s Settings) withWholeProjects(changes map[string]string) (map[string]string, error) {
	whole := map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(changes)) {
		var err error
		switch folder, single := strings.CutPrefix(key, oneProject); {
		case single:
			s.Projects, err = s.withProject(folder, changes[key])
			whole[projectsKey] = formatProjects(s.Projects)
		default:
			s, err = s.With(key, changes[key])
			whole[key] = changes[key]
		}
		if err != nil {
			return nil, err
		}
	}
	return whole, nil
}

func (s Settings) withProject(folder, mode string) ([]Project, error) {
	folder = strings.TrimSpace(folder)
	if !isFullPath(folder) {
		return nil, words.Error("error.detail", "What", quote(folder), "Cause", ErrNotFullPath)
	}
	chosen, known := modeNamed(mode)
	if !known && fold(strings.TrimSpace(mode)) != NoOwnMode {
		return nil, words.Error("error.settings.project.mode", "Value", quote(mode))
	}
	here := locate(folder)
	var list []Project
	placed := !known
	for _, p := range s.Projects {
		switch {
		case !here.is(locate(p.Folder)):
			list = append(list, p)
		case !placed:
			list, placed = append(list, Project{p.Folder, chosen}), true
		}
	}
	if !placed {
		list = append(list, Project{folder, chosen})
	}
	return list, nil
}

func modeNamed(text string) (Mode, bool) {
	mode := Mode(fold(strings.TrimSpace(text)))
	return mode, slices.Contains(Modes(), mode)
}

func projects(at func(*Settings) *[]Project) codec {
	allowed := words.Error("allowed.projects", "Limit", maxListLength)
	c := newCodec(at, allowed, formatProjects, parseProjects)
	c.split = splitRow
	return c
}

func formatProjects(list []Project) string {
	var items []string
	for _, p := range list {
		items = append(items, p.Folder+"="+string(p.Mode))
	}
	return joinRow(items)
}

func parseProjects(text string) (list []Project, ok bool) {
	modes := map[string]Mode{}
	for _, item := range splitRow(text) {
		folder, word := cutPair(item)
		mode, known := modeNamed(word)
		if !known || !isFullPath(folder) {
			return nil, false
		}
		if earlier, repeated := modes[spelling(folder)]; repeated {
			if earlier != mode {
				return nil, false
			}
			continue
		}
		if len(list) == maxListLength {
			return nil, false
		}
		list, modes[spelling(folder)] = append(list, Project{folder, mode}), mode
	}
	return list, true
}

// cutPair cuts at the last =, since a folder's name may hold one.
func cutPair(item string) (folder, mode string) {
	at := strings.LastIndex(item, "=")
	if at < 0 {
		return item, ""
	}
	return strings.TrimSpace(item[:at]), item[at+1:]
}

// joinRow writes a list as one row of CSV, which puts quotes around an item that holds a comma.
func joinRow(items []string) string {
	var row strings.Builder
	_ = csv.NewWriter(&row).WriteAll([][]string{items}) // a Builder takes everything
	return strings.TrimSuffix(row.String(), "\n")
}

// splitRow returns text that is not CSV as one item.
func splitRow(text string) []string {
	if meansOff(text) {
		return nil
	}
	reader := csv.NewReader(strings.NewReader(text))
	reader.TrimLeadingSpace, reader.FieldsPerRecord = true, -1
	rows, err := reader.ReadAll()
	if err != nil {
		return []string{text}
	}
	return slices.DeleteFunc(slices.Concat(rows...), func(item string) bool { return item == "" })
}
