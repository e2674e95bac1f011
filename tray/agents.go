package tray

import (
	"time"

	"unstuck/assets"
	"unstuck/core"
)

// needLines are the agents that need the person.
func needLines(words assets.Messages, s core.Snapshot) (lines []line) {
	for _, pause := range first(agentPlaces, s.Paused) {
		lines = append(lines, pauseLine(words, pause))
	}
	for _, stop := range first(agentPlaces-len(lines), s.Stopped) {
		lines = append(lines, stopLine(words, stop))
	}
	for _, question := range first(agentPlaces-len(lines), s.Asking) {
		lines = append(lines, questionLine(words, question))
	}
	return lines
}

func pauseLine(words assets.Messages, p core.Pause) line {
	choices := []line{{text: words.T("tray.resume"), action: action{resume, p.Key}}}
	if p.Reason == core.ForLoop {
		choices = append(choices, line{text: words.T("tray.allow"), action: action{allow, p.Key}})
	}
	if p.ReportID != "" {
		choices = append(choices, line{text: words.T("tray.report"), action: openReport(p.ReportID)})
	}
	title := words.T("tray.paused", "Agent", agentName(words, p.AgentInfo))
	return submenu(p.Key, title, choices, p.In(voice(words)), sinceWords(words, p.Since))
}

func stopLine(words assets.Messages, s core.Stop) line {
	choices := []line{
		{text: words.T("tray.continue"), action: action{resume, s.Key}},
		{text: words.T("tray.dismiss"), action: action{dismiss, s.Key}},
	}
	if s.ReportID != "" {
		choices = append(choices, line{text: words.T("tray.report"), action: openReport(s.ReportID)})
	}
	facts := append([]string{s.In(voice(words)), sinceWords(words, s.Since)}, stopDetails(words, s)...)
	return submenu(s.Key, words.T("tray.stopped", "Agent", agentName(words, s.AgentInfo)), choices, facts...)
}

// questionLine offers no choice, because only the person answers, and only in DSH.
func questionLine(words assets.Messages, q core.Question) line {
	title := words.T("tray.asking", "Agent", agentName(words, q.AgentInfo))
	return submenu(q.ID, title, nil, q.In(voice(words)), sinceWords(words, q.Since))
}

func waitLine(words assets.Messages, c countdown) line {
	hurry := "tray.retry-now"
	if c.Reason == core.IdleGoal {
		hurry = "tray.round-now"
	}
	choices := []line{
		{text: words.T(hurry), action: action{retryNow, c.Key}},
		{text: words.T("tray.give-up"), action: action{giveUp, c.Key}},
	}
	title := joined(c.words(words), voice(words).Failure(c.Code, c.Status), agentName(words, c.Agent))
	about := shortName(c.Provider)
	if c.Reason == core.IdleGoal {
		about = words.T("tray.idle-goal")
	}
	l := submenu(c.Key, title, choices, append([]string{about}, waitDetails(words, c.Wait)...)...)
	l.subject = c.ID // it keeps its place from try to try, while its choices are for this try alone
	return l
}

func silenceLine(words assets.Messages, a core.Agent, lasted time.Duration) line {
	return line{subject: a.ID, text: joined(silenceWords(words, lasted), agentName(words, a.AgentInfo)), action: openNow}
}

// submenu lists what can be done about a subject, and then the facts that are not empty.
func submenu(subject, title string, choices []line, facts ...string) line {
	for _, fact := range nonEmpty(facts) {
		choices = append(choices, line{text: fact})
	}
	for i := range choices {
		choices[i].subject = subject
	}
	return line{subject: subject, text: title, children: choices}
}
