// Package inside has all that Unstuck says inside DSH: the words and buttons that the plugin's script draws in DSH Web's
// page, and the answers to /unstuck.
package inside

import (
	"slices"
	"strings"
	"time"

	"unstuck/core"
	"unstuck/core/agent"
	"unstuck/core/store"
	"unstuck/core/words"
)

// Page is that of one DSH process. It shows, and acts on, that process's agents only.
type Page struct {
	Engine *core.Engine
	Host   int
	// OpenSettings opens Unstuck's own in this computer's browser, so that no sign-in address reaches DSH. It may be nil.
	OpenSettings func()
}

// Request is what the script asks for.
type Request struct {
	Part     Part   `json:"part"`
	Language string `json:"language"` // DSH's
	Session  string `json:"session"`
	Report   string `json:"report"`
	// Press is the ID of a button of that part.
	Press string `json:"press"`
}

// Part is a piece of the page.
type Part string

// The parts.
const (
	SidebarPart  Part = "sidebar"
	SettingsPart Part = "settings"
	CardsPart    Part = "cards"   // of a Session
	LinesPart    Part = "lines"   // likewise
	DetailsPart  Part = "details" // of one of a Session's Reports
)

// Answer has a part as the script draws it, or says why not. That to a press which was carried out is empty.
type Answer struct {
	Part    any    `json:"part,omitzero"`
	Refusal string `json:"refusal,omitzero"`
}

// Answer answers the script.
func (p Page) Answer(r Request) Answer {
	v := p.view(r.Language)
	part, err := v.answer(r)
	if err != nil {
		return Answer{Refusal: v.Explain(err)}
	}
	return Answer{Part: part}
}

func (v view) answer(r Request) (any, error) {
	switch {
	case r.Press != "":
		return nil, v.press(r)
	case r.Part == SidebarPart:
		return v.marks(), nil
	case r.Part == SettingsPart:
		return v.settings(), nil
	case r.Part == CardsPart:
		return v.cards(r.Session), nil
	case r.Part == LinesPart:
		return v.lines(r.Session)
	case r.Part == DetailsPart:
		return v.details(r.Session, r.Report)
	}
	return nil, words.Error("error.inside.no-such-part")
}

// view is what every part is made from: one snapshot, in one language, at one moment.
type view struct {
	core.Snapshot
	words.Language
	page    Page
	reports *store.Store
	now     time.Time
	agents  map[string]agent.Status // of this DSH
}

// view speaks DSH's language. Where no page has told it, it speaks the app's.
func (p Page) view(language string) view {
	v := view{Snapshot: p.Engine.Snapshot(), page: p, reports: p.Engine.Reports(), now: p.Engine.Clock().Now(), agents: map[string]agent.Status{}}
	switch {
	case language == "":
		v.Language = v.Settings.ShownLanguage()
	case strings.HasPrefix(language, "zh"):
		v.Language = words.Chinese
	default:
		v.Language = words.English
	}
	for _, a := range v.Agents {
		if a.Host == p.Host {
			v.agents[a.ID] = a
		}
	}
	return v
}

// lineage returns the ids of an agent and of those above it. It is empty for an agent of another DSH.
func (v view) lineage(id string) (ids []string) {
	for a, known := v.agents[id]; known && !slices.Contains(ids, a.ID); a, known = v.agents[a.Parent] {
		ids = append(ids, a.ID)
	}
	return ids
}
