package web

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"time"

	"github.com/labstack/echo/v4"

	"unstuck/core"
	"unstuck/core/report"
	"unstuck/core/store"
	"unstuck/core/words"
)

// filterQuery returns the filters that a request sets. The action's is "did", because in a browser a field named
// "action" hides its form's address.
func filterQuery(c echo.Context) url.Values {
	return queryOf(c, "kind", "did", "ending", "tool", "project", "from", "to")
}

// queryOf returns those of the named parameters that a request sets.
func queryOf(c echo.Context, names ...string) (query url.Values) {
	for _, name := range names {
		query = withValues(query, name, c.QueryParam(name))
	}
	return query
}

// withValues returns a copy of a query with alternating names and values set. Empty values are left out.
func withValues(query url.Values, namesAndValues ...string) url.Values {
	changed := url.Values{}
	maps.Copy(changed, query)
	for pair := range slices.Chunk(namesAndValues, 2) {
		if pair[1] != "" {
			changed.Set(pair[0], pair[1])
		}
	}
	return changed
}

func withQuery(path string, query url.Values) string {
	if len(query) == 0 {
		return path
	}
	return path + "?" + query.Encode()
}

func (s *Server) parseFilter(query url.Values, now core.Snapshot) (filter store.Filter, err error) {
	from, fromErr := parseDay(query.Get("from"), 0)
	to, toErr := parseDay(query.Get("to"), 1) // the last day counts
	if err := cmp.Or(fromErr, toErr); err != nil {
		return store.Filter{}, errBadRequest.because(err)
	}
	filter = store.Filter{
		Kind: report.Kind(query.Get("kind")), Action: report.Action(query.Get("did")), State: report.State(query.Get("ending")),
		Tool: query.Get("tool"), Project: query.Get("project"), From: from, To: to,
	}
	if filter.State != "" {
		filter.Live, err = now.LiveStates(s.engine.Reports())
	}
	return filter, err
}

func parseDay(text string, daysLater int) (time.Time, error) {
	if text == "" {
		return time.Time{}, nil
	}
	day, err := time.ParseInLocation(time.DateOnly, text, time.Local)
	return day.AddDate(0, 0, daysLater), err
}

// option is one entry of a filter's list.
type option struct{ value, label string }

// options lists a filter's values. It keeps the chosen one in sight after the last report that it matched has gone.
func options[T ~string](values []T, chosen string, label func(string) string) (list []option) {
	if chosen != "" && !slices.Contains(values, T(chosen)) {
		values = append(values, T(chosen))
	}
	for _, value := range values {
		list = append(list, option{string(value), words.Clip(label(string(value)), 100)})
	}
	return list
}

// menu is a filter that is chosen from a list.
type menu struct {
	name    string
	options []option
}

// named labels each value with the message that has this prefix, or else with itself.
func (v view) named(prefix string) func(string) string {
	return func(value string) string { return cmp.Or(v.known(prefix+value), value) }
}

// badges are those that a report can bear, as the filter offers them: first the troubles that go on.
var badges = []string{
	"action.paused", "state.looping", "state.redirecting", "state.recovering", "outcome.retrying",
	"ending.recovered", "ending.changed-course", "ending.resumed", "ending.allowed", "ending.stuck", "action.observed",
	"outcome.answered-elsewhere", "outcome.gave-up", "outcome.wait-too-long", "outcome.stopped", "outcome.handed-over", "outcome.interrupted",
}

func (v view) stateOptions(chosen string) []option {
	var states []report.State
	labels := map[string]string{}
	for _, id := range badges {
		state := report.StateOf(id)
		states, labels[string(state)] = append(states, state), v.T(id)
	}
	return options(states, chosen, func(state string) string { return cmp.Or(labels[state], state) })
}

func (v view) menus(query url.Values, tools, projects []string) []menu {
	actions := []report.Action{report.Observed, report.Paused, report.Redirected}
	return []menu{
		{"kind", options(report.Kinds(), query.Get("kind"), v.named("page.kind."))},
		{"did", options(actions, query.Get("did"), v.named("page.filter.did."))},
		{"ending", v.stateOptions(query.Get("ending"))},
		{"tool", options(tools, query.Get("tool"), func(tool string) string { return tool })},
		{"project", options(projects, query.Get("project"), projectLabel(projects))},
	}
}

// projectLabel names a project by its folder, or by its whole path where folders share a name.
func projectLabel(projects []string) func(path string) string {
	uses := map[string]int{}
	for _, path := range projects {
		uses[core.FolderName(path)]++
	}
	return func(path string) string {
		if name := core.FolderName(path); uses[name] <= 1 {
			return name
		}
		return path
	}
}
