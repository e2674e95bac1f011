package tray

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"unstuck/assets"
	"unstuck/core"
	"unstuck/core/agent"
	"unstuck/core/health"
	"unstuck/core/settings"
	"unstuck/core/words"
)

// The menu has a fixed number of places. What does not fit is on the page.
const (
	problemPlaces = 7
	agentPlaces   = 10 // for agents that need the person, and as many for those that wait or hang
	recentPlaces  = 5
	namedProjects = 3
)

// A line is one menu item. The zero line is hidden, and one with no action and no children is greyed out.
type line struct {
	subject  string // the pause, stop, wait or report that it is about
	text     string
	checked  bool
	action   action
	children []line
}

// A view is all that the tray shows.
type view struct {
	icon           assets.TrayIcon
	tooltip, title string
	staleIn        time.Duration // until a time that it shows changes; 0 while it shows none

	state, ownModes, more, ended, recent, autoRetry, login, open, quit line
	problems, modes, held, waits                                       []line
}

// describe says what the tray shows now, some time after the snapshot was taken.
func describe(s core.Snapshot, taken, now time.Time, local localState) view {
	lang := s.Settings.ShownLanguage()
	hung := filtered(s.Agents, func(a agent.Status) bool { return !a.SilentSince.IsZero() })
	state := marked(lang, s.Demo, stateWords(lang, s, len(hung)))
	v := view{
		icon:      iconOf(s, len(hung)),
		tooltip:   joined("Unstuck", state),
		state:     line{text: state},
		ownModes:  line{text: ownModesWords(lang, s), action: openSettings},
		problems:  problemLines(lang, s.Problems, local),
		held:      needLines(lang, s),
		ended:     line{text: counted(lang, "tray.ended", len(s.Ended)), action: openNow},
		recent:    recentLine(lang, s),
		autoRetry: toggle(lang.T("tray.auto-retry"), setRetry, s.Settings.Retry.Enabled),
		open:      line{text: lang.T("tray.open"), action: openNow},
		quit:      line{text: lang.T("tray.quit"), action: action{verb: quit}},
	}
	for _, mode := range settings.Modes() {
		v.modes = append(v.modes, line{text: lang.T("mode." + string(mode)), checked: s.Mode == mode, action: action{setMode, string(mode)}})
	}
	if !s.Demo {
		v.login = toggle(lang.T("tray.login"), setLogin, local.launchAtLogin)
	}
	v.addWaits(lang, s, taken, now)
	for _, silent := range first(agentPlaces-len(v.waits), hung) {
		lasted := max(now.Sub(silent.SilentSince), 0)
		v.waits = append(v.waits, silenceLine(lang, silent, lasted))
		v.goesStaleIn(silenceUnit(lasted) - lasted%silenceUnit(lasted))
	}
	all := len(s.Paused) + len(s.Stopped) + len(onlyAsking(s)) + len(s.Retries) + len(hung)
	v.more = line{text: counted(lang, "tray.more", all-len(v.held)-len(v.waits)), action: openNow}
	return v
}

// addWaits lists the first waits, and puts the soonest in the tooltip and the title.
func (v *view) addWaits(lang words.Language, s core.Snapshot, taken, now time.Time) {
	waits := s.Retries
	if len(waits) == 0 {
		return
	}
	for _, wait := range first(agentPlaces, waits) {
		c := countdownOf(wait, now, now.Sub(taken))
		v.waits = append(v.waits, waitLine(lang, c, toDSH(lang, s, wait.Agent.ID)))
		v.goesStaleIn(c.changesIn())
	}
	soonest := slices.MinFunc(waits, func(a, b agent.Wait) int { return cmp.Compare(a.RemainingMs, b.RemainingMs) })
	c := countdownOf(soonest, now, now.Sub(taken))
	v.tooltip, v.title = joined(v.tooltip, c.words(lang)), c.leftWords(lang)
	v.goesStaleIn(c.changesIn())
}

func (v *view) goesStaleIn(d time.Duration) {
	if d > 0 && (v.staleIn == 0 || d < v.staleIn) {
		v.staleIn = d
	}
}

var modeIcons = map[settings.Mode]assets.TrayIcon{
	settings.Observe: assets.IconObserving, settings.Pause: assets.IconGuarding, settings.Recover: assets.IconRecovering,
}

func iconOf(s core.Snapshot, hung int) assets.TrayIcon {
	switch {
	case len(s.Paused) > 0:
		return assets.IconPaused
	case len(s.Stopped)+len(s.Asking) > 0:
		return assets.IconAttention
	case len(s.Retries)+hung > 0:
		return assets.IconRetrying
	case len(s.Hosts) == 0:
		return assets.IconDisconnected
	}
	return modeIcons[s.Mode]
}

// stateWords tells of the agents that need the person, or else of those that wait, or else of the mode.
func stateWords(lang words.Language, s core.Snapshot, hung int) string {
	if len(s.Hosts) == 0 {
		return lang.T("tray.state.disconnected")
	}
	gaps := len(filtered(s.Retries, func(w agent.Wait) bool { return w.Reason == agent.IdleGoal }))
	pausedAndAsking := len(s.Asking) - len(onlyAsking(s))
	working := len(filtered(s.Agents, func(a agent.Status) bool { return a.Running }))
	return cmp.Or(
		joined(
			counted(lang, "tray.count.paused", len(s.Paused)-pausedAndAsking),
			counted(lang, "tray.count.stopped", len(s.Stopped)),
			counted(lang, "tray.count.asking", len(s.Asking)),
		),
		joined(
			counted(lang, "tray.count.retrying", len(s.Retries)-gaps),
			counted(lang, "tray.count.silent", hung),
			counted(lang, "tray.count.idle-goal", gaps),
		),
		joined(lang.T("tray.state."+string(s.Mode)), counted(lang, "tray.count.working", working)),
	)
}

// ownModesWords names the projects that are not under the general mode. It is empty for none.
func ownModesWords(lang words.Language, s core.Snapshot) string {
	others := filtered(s.Settings.Projects, func(p settings.Project) bool { return p.Mode != s.Mode })
	if len(others) == 0 {
		return ""
	}
	var names []string
	for _, p := range first(namedProjects, others) {
		names = append(names, lang.T("tray.own-mode", "Project", shortName(core.FolderName(p.Folder)), "Mode", lang.T("mode."+string(p.Mode))))
	}
	names = append(names, counted(lang, "tray.more", len(others)-len(names)))
	return lang.T("tray.own-modes", "Projects", joined(names...))
}

func toggle(text string, v verb, on bool) line {
	return line{text: text, checked: on, action: action{v, strconv.FormatBool(!on)}}
}

// problemLines lead to the page, which has room for the details.
func problemLines(lang words.Language, problems []health.Problem, local localState) []line {
	var lines []line
	if local.failure != nil {
		title, cause := failureWords(lang, local)
		lines = append(lines, line{text: "⚠ " + joined(title, cause)})
	}
	for _, problem := range problems {
		lines = append(lines, line{text: "⚠ " + lang.T(problem.MessageID()), action: openNow})
	}
	return first(problemPlaces, lines)
}

func recentLine(lang words.Language, s core.Snapshot) line {
	recent := line{text: lang.T("tray.recent")}
	if len(s.Recent) == 0 {
		return recent
	}
	recent.children = make([]line, recentPlaces+1)
	for i, r := range first(recentPlaces, s.Recent) {
		recent.children[i] = line{subject: r.ID, text: reportWords(lang, r, s), action: openReport(r.ID)}
	}
	recent.children[recentPlaces] = line{text: lang.T("tray.recent.all"), action: action{openPage, "/reports"}}
	return recent
}

func filtered[T any](list []T, keep func(T) bool) (kept []T) {
	for _, element := range list {
		if keep(element) {
			kept = append(kept, element)
		}
	}
	return kept
}

func first[T any](n int, list []T) []T { return list[:min(n, len(list))] }
