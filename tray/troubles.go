package tray

import (
	"unstuck/assets"
	"unstuck/core"
	"unstuck/core/report"
	"unstuck/core/wording"
)

func voice(words assets.Messages) wording.Voice {
	return wording.Voice{Catalog: words, Name: shortName, Capital: true}
}

// reportWords is a report's line among the recent ones.
func reportWords(words assets.Messages, r report.Report, s core.Snapshot) string {
	about := voice(words).Report(r)
	switch {
	case r.Loop != nil:
		about = joined(words.T("rule."+string(r.Rule)), shortName(r.ToolName))
	case r.Retry != nil:
		about = joined(voice(words).Failure(r.LastTry().Code, r.LastTry().Status), shortName(r.Provider))
	}
	return joined(dateWords(words, r.StartedAt), words.T(wording.StateID(r, s.GoesOn(r))), about)
}

// stopDetails and waitDetails hold an empty text for each fact that does not apply.
func stopDetails(words assets.Messages, s core.Stop) []string {
	details := []string{s.Cause.In(voice(words)), comeBackWords(words, s.ComeBackAt)}
	if s.Goal {
		details = append(details, words.T("tray.stop.goal"))
	}
	return details
}

func waitDetails(words assets.Messages, w core.Wait) []string {
	details := []string{w.Cause.In(voice(words)), comeBackWords(words, w.ComeBackAt)}
	if w.Long && !w.GiveUpAt.IsZero() {
		details = append(details, words.T("tray.gives-up", "Time", dateWords(words, w.GiveUpAt)))
	}
	return details
}
