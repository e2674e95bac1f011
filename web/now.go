package web

import (
	"slices"

	"github.com/labstack/echo/v4"

	"unstuck/core/agent"
	"unstuck/core/report"
	"unstuck/core/settings"
)

func (s *Server) nowScreen(_ echo.Context, v view) (screen, error) {
	firstRun := len(v.Hosts) == 0 && len(v.Ended) == 0 && v.services.Install != nil && v.services.Installed != nil && !v.services.Installed()
	if firstRun {
		return screen{section: "now", title: v.T("page.welcome"), body: v.welcome()}, nil
	}
	return screen{section: "now", title: v.T("page.now"), body: v.nowBody(s.attention.recap(v))}, nil
}

// headline is the most pressing thing to say.
func (v view) headline() (text, icon, tone string) {
	needs, needsIcon := v.needsInCommon()
	outages := countOf(v.Retries, func(w agent.Wait) bool { return w.Reason != agent.IdleGoal })
	for _, state := range []struct {
		count          int
		id, icon, tone string
	}{
		{v.needCount(), needs, needsIcon, "warn"},
		{countOf(v.Agents, func(a agent.Status) bool { return isLooping(a) && !isRedirected(a) }), "page.now.looping", "loop", "warn"},
		{countOf(v.Agents, isSilent), "page.now.silent", "clock", "warn"},
		{v.endedCount(), "page.now.ended", "plug", "warn"},
		{outages, "page.now.retrying", "retry", "accent"},
		{countOf(v.Agents, isRedirected), "page.now.redirecting", "recover", "accent"},
		{countOf(v.Agents, isOnSpare), "page.now.spare", "recover", "accent"},
		{len(v.Retries) - outages, "page.now.spacing", "clock", "accent"},
	} {
		if state.count > 0 {
			return v.Counted(state.id, state.count), state.icon, state.tone
		}
	}
	switch mode := v.modeInCommon(); {
	case len(v.Hosts) == 0:
		return v.T("page.now.waiting"), "plug", "plain"
	case mode == settings.Recover:
		return v.T("page.now.recovering"), "recover", "good"
	case mode == settings.Pause:
		return v.T("page.now.guarding"), "guard", "good"
	}
	return v.T("page.now.observing"), "observe", "good"
}

// endedCount is zero while no DSH is connected and none has ended under a run: DSH may only be reconnecting.
func (v view) endedCount() int {
	wasAtWork := func(s agent.Stop) bool {
		return s.Reason == agent.Crashed || s.Reason == agent.Quit || s.Reason == agent.Interrupted
	}
	if len(v.Hosts) == 0 && !slices.ContainsFunc(v.Ended, wasAtWork) {
		return 0
	}
	return len(v.Ended)
}

// modeInCommon promises no more than holds for every agent. With none, it is the general mode.
func (v view) modeInCommon() settings.Mode {
	for _, mode := range []settings.Mode{settings.Observe, settings.Pause, settings.Recover} {
		if slices.ContainsFunc(v.Agents, func(a agent.Status) bool { return a.Mode == mode }) {
			return mode
		}
	}
	return v.Mode
}

// modeLead names the general mode, and the projects that are under another.
func (v view) modeLead() string {
	others := slices.DeleteFunc(slices.Clone(v.Settings.Projects), func(p settings.Project) bool { return p.Mode == v.Mode })
	if len(others) == 0 {
		return v.T("page.now.mode", "Mode", v.modeName(v.Mode))
	}
	return v.T("page.now.mode.except", "Mode", v.modeName(v.Mode), "Projects", v.projectNames(others))
}

// pastReports are the latest few of those that no card or row on Now stands for.
func (v view) pastReports() []report.Report {
	past := slices.DeleteFunc(slices.Clone(v.Recent), func(r report.Report) bool { return v.GoesOn(r) || v.isLive(r.ID) })
	return past[:min(len(past), 3)]
}

func isLooping(a agent.Status) bool    { return a.Phase == agent.Working && a.Looping.ReportID != "" }
func isRedirected(a agent.Status) bool { return isLooping(a) && a.Looping.Action == report.Redirected }
func isSilent(a agent.Status) bool     { return a.Phase == agent.Working && !a.SilentSince.IsZero() }
func isOnSpare(a agent.Status) bool    { return a.Phase.AtWork() && a.Spare != "" }

func countOf[T any](list []T, matches func(T) bool) (n int) {
	for _, item := range list {
		if matches(item) {
			n++
		}
	}
	return n
}
