package tray

import (
	"unstuck/core"
	"unstuck/core/agent"
	"unstuck/core/report"
	"unstuck/core/words"
)

func voice(lang words.Language) words.Voice {
	return words.Voice{Language: lang, Name: shortName, Capital: true}
}

// reportWords is a report's line among the recent ones.
func reportWords(lang words.Language, r report.Report, s core.Snapshot) string {
	about := r.In(voice(lang))
	switch {
	case r.Loop != nil:
		about = joined(lang.T("rule."+string(r.Rule)), shortName(r.ToolName))
	case r.Retry != nil:
		about = joined(voice(lang).Failure(r.LastTry().Code, r.LastTry().Status), shortName(r.Provider))
	}
	return joined(dateWords(lang, r.StartedAt), lang.T(r.StateID(s.GoesOn(r))), about)
}

// stopDetails and waitDetails hold an empty text for each fact that does not apply.
func stopDetails(lang words.Language, s agent.Stop) []string {
	details := []string{s.Cause.In(voice(lang)), comeBackWords(lang, s.ComeBackAt)}
	if s.Goal {
		details = append(details, lang.T("tray.stop.goal"))
	}
	return details
}

func waitDetails(lang words.Language, w agent.Wait) []string {
	details := []string{w.Cause.In(voice(lang)), comeBackWords(lang, w.ComeBackAt)}
	if w.Long && !w.GiveUpAt.IsZero() {
		details = append(details, lang.T("tray.gives-up", "Time", dateWords(lang, w.GiveUpAt)))
	}
	return details
}
