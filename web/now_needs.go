package web

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"unstuck/core"
	"unstuck/core/agent"
	"unstuck/core/report"
	"unstuck/core/settings"
)

// need is an agent that only the person can help, or that ended while it waited for them.
type need struct {
	agent    agent.Info
	phase    agent.Phase // Gone for one that has ended
	since    time.Time
	key      string // names this very pause or stop
	reportID string
	runID    string

	pause    agent.Pause    // when paused
	stop     agent.Stop     // when stopped or ended
	question agent.Question // when asking, which one that is paused may be too
}

func needsIn(s core.Snapshot) []need { return slices.Concat(awaitingIn(s), endedIn(s)) }

// awaitingIn lists those that can go on, oldest first, so that a new card pushes no other from under the pointer.
func awaitingIn(s core.Snapshot) (needs []need) {
	for _, p := range s.Paused {
		needs = append(needs, need{agent: p.Info, phase: agent.Paused, since: p.Since, key: p.Key, reportID: p.ReportID, runID: p.RunID, pause: p})
	}
	for _, stop := range s.Stopped {
		needs = append(needs, needOfStop(stop, agent.Stopped))
	}
	for _, q := range s.Asking {
		if i := slices.IndexFunc(needs, func(n need) bool { return n.pause.ID == q.ID }); i >= 0 {
			needs[i].question = q
		} else {
			needs = append(needs, need{agent: q.Info, phase: agent.Asking, since: q.Since, runID: q.RunID, question: q})
		}
	}
	slices.SortStableFunc(needs, func(a, b need) int { return a.since.Compare(b.since) })
	return needs
}

func endedIn(s core.Snapshot) (needs []need) {
	for _, stop := range s.Ended {
		needs = append(needs, needOfStop(stop, agent.Gone))
	}
	return needs
}

func needOfStop(s agent.Stop, phase agent.Phase) need {
	return need{agent: s.Info, phase: phase, since: s.Since, key: s.Key, reportID: s.ReportID, runID: s.RunID, stop: s}
}

func (n need) cardID() string {
	if n.phase == agent.Paused {
		return "pause-" + n.agent.ID
	}
	return string(n.phase) + "-" + n.agent.ID
}

func (n need) asks() bool { return n.question.Reason != "" }

// isPausing reports whether the person's pause has yet to hold, since the agent is in the middle of a step.
func (v view) isPausing(n need) bool {
	return n.pause.Reason == agent.ByHand && v.liveAgent(n.agent.ID).Running
}

func (v view) needState(n need) (text, tone string) {
	switch {
	case n.pause.Reason == agent.ByHand && n.asks():
		return v.phaseBadge(agent.Asking)
	case v.isPausing(n):
		return v.T("page.agent.pausing"), "warn"
	case n.stop.Reason == agent.Crashed, n.stop.Reason == agent.Interrupted:
		return v.runOutcomeName(string(report.RunInterrupted)), "bad"
	}
	return v.phaseBadge(n.phase)
}

// revivesUntil returns the last moment at which Recover would take up a run that has ended, or the zero time.
func (v view) revivesUntil(s agent.Stop) time.Time {
	limits := v.Settings.Recovery
	until := s.Since.Add(limits.Patience)
	if s.Reason != agent.Crashed || s.WaitingFor != "" || limits.Attempts == 0 || v.now.After(until) || v.Settings.ModeFor(s.Project) != settings.Recover {
		return time.Time{}
	}
	return until
}

func (v view) stopPrompt(s agent.Stop) string {
	if s.Reason == agent.Blocked {
		return v.T("page.stop.instruction.blocked")
	}
	return v.T("page.stop.instruction")
}

func (v view) pausePrompt(p agent.Pause) string {
	if p.Reason == agent.ByHand {
		return v.T("page.stop.instruction")
	}
	return v.T("page.pause.instruction")
}

// needCount leaves out those that have ended, as the tray's icon does.
func (v view) needCount() int { return len(awaitingIn(v.Snapshot)) }

// needsInCommon returns the message and the icon that are true of all that needCount counts.
func (v view) needsInCommon() (messageID, icon string) {
	switch v.needCount() {
	case len(v.Asking):
		return "page.now.asking", "asking"
	case len(v.Paused):
		return "page.now.paused", "pause"
	case len(v.Stopped):
		return "page.now.stopped", "failed"
	}
	return "page.now.needing", "warning"
}

// draftKey names a stop's unsent instruction. One that a switch to Observe made of a pause takes over that pause's.
func draftKey(s agent.Stop) string {
	if s.Reason == agent.Released {
		return cmp.Or(s.ReportID, s.Key)
	}
	return s.Key
}

// haltKeys tells the script which drafts still have their pause or stop.
func (v view) haltKeys() string {
	var keys []string
	for _, n := range needsIn(v.Snapshot) {
		keys = append(keys, cmp.Or(draftKey(n.stop), n.key))
	}
	return strings.Join(keys, " ")
}

// pausedBeyondReach reports whether a report tells of a pause that was never lifted or cancelled, and that no card stands for.
func (v view) pausedBeyondReach(r report.Report) bool {
	neverLifted := r.Loop != nil && r.Action == report.Paused && r.ResumedAt.IsZero() ||
		r.Budget != nil && r.Budget.Action == report.Paused && r.Budget.ResumedAt.IsZero()
	return neverLifted && !r.History.Has(report.DidCancel) && !r.FromScan() && !v.isLive(r.ID)
}
