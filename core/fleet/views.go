package fleet

import (
	"maps"
	"slices"
	"time"

	"unstuck/core/agent"
	"unstuck/core/report"
	"unstuck/core/settings"
)

// The lists that views show. None is nil, and each keeps a stable order.

const keptFinished = 200

// Settings returns those that are in force.
func (f *Fleet) Settings() settings.Settings { return f.settings }

// Folders returns those whose mode the fleet knows.
func (f *Fleet) Folders() []string { return slices.Collect(maps.Keys(f.modes)) }

// Hosts lists the connected DSH processes.
func (f *Fleet) Hosts() []HostInfo {
	hosts := []HostInfo{}
	for _, h := range f.hosts {
		hosts = append(hosts, h.info)
	}
	return hosts
}

// Models lists each PROVIDER/MODEL that a connected DSH knows.
func (f *Fleet) Models() (models []string) {
	for _, h := range f.hosts {
		models = append(models, h.models...)
	}
	slices.Sort(models)
	return slices.Compact(models)
}

// Agents lists all that are not idle or have had a subagent ended, and the parents of those.
func (f *Fleet) Agents(now Time) []agent.Status {
	agents := []agent.Status{}
	for _, h := range f.hosts {
		shown, first := h.shown(now), len(agents)
		for _, m := range shown {
			status := m.Status(f.env(m, now))
			status.Host, status.DSHURL = h.info.ID, h.linksTo(m).Local
			agents = append(agents, status)
		}
		h.withFamilies(shown, agents[first:], now)
		h.pulse.markSilent(agents[first:])
	}
	return agents
}

func (h *host) shown(now Time) []*member {
	shown := map[*member]bool{}
	for _, m := range h.agents {
		if m.Phase() == agent.Idle && m.endedSubagents(now) == nil || m.IsEnding() {
			continue
		}
		for ; m != nil && !shown[m]; m = h.parentOf(m) {
			shown[m] = true
		}
	}
	return slices.SortedFunc(maps.Keys(shown), byArrival)
}

// Paused lists the agents that are held.
func (f *Fleet) Paused(now Time) []agent.Pause {
	return oncePerKey(details[agent.Pause](f, f.members(), now))
}

// Stopped lists the agents whose work ended unfinished.
func (f *Fleet) Stopped(now Time) []agent.Stop { return details[agent.Stop](f, f.members(), now) }

// Asking lists the agents that wait for the person in DSH.
func (f *Fleet) Asking(now Time) []agent.Question {
	questions := []agent.Question{}
	for _, m := range f.members() {
		if question, asks := m.Question(f.env(m, now)); asks {
			questions = append(questions, question)
		}
	}
	return questions
}

// Retries lists the countdowns.
func (f *Fleet) Retries(now Time) []agent.Wait { return details[agent.Wait](f, f.waiting(), now) }

func details[T any](f *Fleet, members []*member, now Time) []T {
	list := []T{}
	for _, m := range members {
		if detail, ok := m.Details(f.env(m, now)).(T); ok {
			list = append(list, detail)
		}
	}
	return list
}

// Ended lists what a DSH that has gone left unfinished, and no other has yet.
func (f *Fleet) Ended() []agent.Stop {
	ended := []agent.Stop{}
	for _, m := range f.away {
		if stop, listed := m.Ended(); listed && !f.isRefused(m) {
			run := m.Run()
			stop.Run = &run
			ended = append(ended, stop)
		}
	}
	return ended
}

// Finish is the latest time that an agent, other than a subagent, ended its work cleanly.
type Finish struct {
	agent.Info
	At     time.Time
	Turn   int
	Goal   bool // it completed a goal
	Tokens report.Tokens
}

// Finished lists those since the app started, oldest first.
func (f *Fleet) Finished() []Finish { return append([]Finish{}, f.finished...) }

func (f *Fleet) listIfFinished(saved agent.SaveRun) {
	run := saved.Run
	if run.Outcome != report.RunFinished {
		return
	}
	f.finished = slices.DeleteFunc(f.finished, func(earlier Finish) bool { return earlier.ID == run.SessionID })
	finish := Finish{Info: saved.Agent, At: run.EndedAt, Turn: run.LastTurn, Goal: run.Goal, Tokens: run.Tokens}
	f.finished = append(f.finished[max(0, len(f.finished)+1-keptFinished):], finish)
}

// RecoverIsHindered reports whether Recover acts as Pause for some agent, since nothing may be added to its session.
func (f *Fleet) RecoverIsHindered() bool {
	return slices.ContainsFunc(f.members(), func(m *member) bool { return m.IsUnwritable() && f.modeOf(m) == settings.Recover })
}
