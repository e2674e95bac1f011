package web

import (
	"cmp"
	"strings"

	"unstuck/core/loop"
	"unstuck/core/report"
)

type loopStory struct{ plainStory }

// hasEvidence is false where the evidence is in the subagents' own reports.
func (s loopStory) hasEvidence() bool { return s.r.Rule != loop.StoppedSubagents }

func (s loopStory) emblem() (icon, tone string) {
	if !s.r.FromScan() && s.stateID() == "ending.stuck" {
		return "loop", "plain"
	}
	return "loop", "warn"
}

func (s loopStory) hold() hold     { return hold{s.r.PausedAt, s.r.ResumedAt} }
func (s loopStory) advice() string { return s.known("advice.loop." + string(s.r.Rule)) }

func (s loopStory) timeline() []moment { return s.heldTimeline(s.T("page.timeline.seen"), s.hold()) }

func (s loopStory) verdict() (text, tone string) {
	switch {
	case !s.r.FromScan():
		return s.plainStory.verdict()
	case s.r.Action == report.Paused:
		return s.T("page.scan.paused"), "warn"
	}
	return s.T("page.scan.observed"), "plain"
}

func (s loopStory) facts() []fact {
	facts := []fact{{s.T("page.report.rule"), cmp.Or(s.known("rule."+string(s.r.Rule)), string(s.r.Rule))}}
	if !s.r.FromScan() {
		facts = append(facts, fact{s.T("page.filter.did"), s.actionName(s.r.Action)})
	}
	if s.r.Subagents > 0 {
		facts = append(facts, fact{s.T("page.report.subagents"), number(s.r.Subagents)})
	}
	return append(facts,
		fact{s.T("page.report.calls"), strings.Join(s.r.CallIDs, ", ")},
		fact{s.T("page.report.events"), report.EventNumbers(s.r.EventSeqs)})
}
