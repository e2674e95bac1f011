package web

import (
	"slices"
	"strings"
	"time"

	"unstuck/core"
	"unstuck/core/report"
	"unstuck/core/settings"
)

type agentRow struct {
	core.Agent
	depth int
}

// withoutCards returns the agents that need nobody and wait for nothing, so that Now shows each agent once.
func (v view) withoutCards() []core.Agent {
	cards := map[string]core.Phase{}
	for _, n := range slices.Concat(endedIn(v.Snapshot), awaitingIn(v.Snapshot)) {
		cards[n.agent.ID] = n.phase
	}
	for _, w := range v.Retries {
		cards[w.Agent.ID] = core.Waiting
	}
	return slices.DeleteFunc(slices.Clone(v.Agents), func(a core.Agent) bool {
		phase, hasCard := cards[a.ID]
		return hasCard && (phase != core.Gone || !a.Phase.AtWork()) // a card for a run that ended must not hide new work
	})
}

// hostsToList leaves out a DSH whose agents all have cards.
func (v view) hostsToList(others []core.Agent) []core.HostInfo {
	return slices.DeleteFunc(slices.Clone(v.Hosts), func(host core.HostInfo) bool {
		isIn := func(a core.Agent) bool { return a.Host == host.ID }
		return slices.ContainsFunc(v.Agents, isIn) && !slices.ContainsFunc(others, isIn)
	})
}

// liveAgent returns the zero value for an agent that no connected DSH has.
func (v view) liveAgent(sessionID string) core.Agent {
	if i := slices.IndexFunc(v.Agents, func(a core.Agent) bool { return a.ID == sessionID }); i >= 0 {
		return v.Agents[i]
	}
	return core.Agent{}
}

// costOf is what an agent's whole run has cost. A subagent has no run of its own.
func costOf(a core.Agent) report.Tokens {
	if a.RunID == "" {
		return a.Tokens
	}
	return a.RunTokens
}

// mayPause is false of a subagent, which can only be held through its parent.
func (v view) mayPause(a core.Agent) bool {
	worksForIt := func(other core.Agent) bool { return other.Parent == a.ID && other.Phase.AtWork() }
	return a.Parent == "" && (a.Phase.AtWork() || a.Phase == core.Idle && slices.ContainsFunc(v.Agents, worksForIt))
}

// underMode says "mode" too, since Pause alone is also a button.
func (v view) underMode(mode settings.Mode) string {
	return v.T("page.agent.mode", "Mode", v.modeName(mode))
}

// family lists a host's agents with each subagent under its parent.
func family(agents []core.Agent, host int) []agentRow {
	agents = slices.DeleteFunc(slices.Clone(agents), func(a core.Agent) bool { return a.Host != host })
	unplaced := map[string]bool{}
	children := map[string][]core.Agent{}
	for _, a := range agents {
		unplaced[a.ID] = true
		children[a.Parent] = append(children[a.Parent], a)
	}
	roots := slices.DeleteFunc(slices.Clone(agents), func(a core.Agent) bool { return unplaced[a.Parent] })

	var rows []agentRow
	var place func([]core.Agent, int)
	place = func(siblings []core.Agent, depth int) {
		for _, a := range siblings {
			if unplaced[a.ID] {
				delete(unplaced, a.ID)
				rows = append(rows, agentRow{a, depth})
				place(children[a.ID], depth+1)
			}
		}
	}
	place(roots, 0)
	place(agents, 0) // those that claim to be each other's parents
	return rows
}

func (v view) agentName(a core.AgentInfo) string {
	if a.Title != "" {
		return clip(a.Title, 120)
	}
	return v.T("page.agent.untitled", "ID", shortID(a.ID))
}

func shortID(sessionID string) string {
	return strings.TrimSuffix(clip(strings.TrimPrefix(sessionID, "session-"), 8), "…")
}

func (v view) agentState(a core.Agent) (text, tone string) {
	switch {
	case isSilent(a):
		return v.T("page.agent.silent", "Span", v.roughSpan(v.now.Sub(a.SilentSince))), "warn"
	case isRedirected(a):
		return v.T("state.redirecting"), "accent"
	case isLooping(a):
		return v.T("state.looping"), "warn"
	}
	return v.phaseBadge(a.Phase)
}

func (v view) phaseBadge(phase core.Phase) (text, tone string) {
	switch phase {
	case core.Working:
		tone = "good"
	case core.Waiting:
		tone = "accent"
	case core.Paused, core.Asking:
		tone = "warn"
	case core.Stopped:
		tone = "bad"
	default:
		tone = "plain"
	}
	return v.T("page.agent." + string(phase)), tone
}

// roughSpan words a duration in whole minutes, or in whole seconds below one.
func (v view) roughSpan(d time.Duration) string {
	if d < time.Minute {
		return v.span(max(d, 0).Truncate(time.Second))
	}
	return v.span(d.Truncate(time.Minute))
}
