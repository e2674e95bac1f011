package tray

import (
	"slices"
	"time"

	"unstuck/core"
	"unstuck/core/agent"
	"unstuck/core/words"
)

// needLines are the agents that need the person, each once.
func needLines(lang words.Language, s core.Snapshot) (lines []line) {
	for _, pause := range first(agentPlaces, s.Paused) {
		l := pauseLine(lang, pause, toDSH(lang, s, pause.ID))
		if i := slices.IndexFunc(s.Asking, func(q agent.Question) bool { return q.ID == pause.ID }); i >= 0 {
			l = withQuestion(lang, l, s.Asking[i])
		}
		lines = append(lines, l)
	}
	for _, stop := range first(agentPlaces-len(lines), s.Stopped) {
		lines = append(lines, stopLine(lang, stop, toDSH(lang, s, stop.ID)))
	}
	for _, question := range first(agentPlaces-len(lines), onlyAsking(s)) {
		lines = append(lines, questionLine(lang, question, toDSH(lang, s, question.ID)))
	}
	return lines
}

// onlyAsking leaves out those that are paused too.
func onlyAsking(s core.Snapshot) []agent.Question {
	return filtered(s.Asking, func(q agent.Question) bool {
		return !slices.ContainsFunc(s.Paused, func(p agent.Pause) bool { return p.ID == q.ID })
	})
}

// withQuestion is for a paused agent that asks: its pause holds only once it has its answer.
func withQuestion(lang words.Language, paused line, q agent.Question) line {
	paused.text = lang.T("tray.asking", "Agent", agentName(lang, q.Info))
	paused.children = append(paused.children, line{text: q.In(voice(lang))})
	return paused
}

// toDSH is the choice that opens an agent's session, and the zero line where DSH Web does not have that.
func toDSH(lang words.Language, s core.Snapshot, id string) line {
	if !slices.ContainsFunc(s.Agents, func(a agent.Status) bool { return a.ID == id && a.DSHURL != "" }) {
		return line{}
	}
	return line{text: lang.T("tray.to-dsh"), action: action{openDSH, id}}
}

func pauseLine(lang words.Language, p agent.Pause, open line) line {
	choices := []line{{text: lang.T("tray.resume"), action: action{resume, p.Key}}}
	if p.Reason == agent.ForLoop {
		choices = append(choices, line{text: lang.T("tray.allow"), action: action{allow, p.Key}})
	}
	choices = append(choices, line{text: lang.T("tray.dismiss.paused"), action: action{dismiss, p.Key}}, open)
	if p.ReportID != "" {
		choices = append(choices, line{text: lang.T("tray.report"), action: openReport(p.ReportID)})
	}
	title := lang.T("tray.paused", "Agent", agentName(lang, p.Info))
	return submenu(p.Key, title, choices, p.In(voice(lang)), counted(lang, "tray.paused.others", p.Others), sinceWords(lang, p.Since))
}

func stopLine(lang words.Language, s agent.Stop, open line) line {
	choices := []line{
		{text: lang.T("tray.continue"), action: action{resume, s.Key}},
		{text: lang.T("tray.dismiss"), action: action{dismiss, s.Key}},
		open,
	}
	if s.ReportID != "" {
		choices = append(choices, line{text: lang.T("tray.report"), action: openReport(s.ReportID)})
	}
	facts := append([]string{s.In(voice(lang)), sinceWords(lang, s.Since)}, stopDetails(lang, s)...)
	return submenu(s.Key, lang.T("tray.stopped", "Agent", agentName(lang, s.Info)), choices, facts...)
}

// questionLine only leads to DSH, because only the person answers, and only there.
func questionLine(lang words.Language, q agent.Question, open line) line {
	title := lang.T("tray.asking", "Agent", agentName(lang, q.Info))
	return submenu(q.ID, title, []line{open}, q.In(voice(lang)), sinceWords(lang, q.Since))
}

func waitLine(lang words.Language, c countdown, open line) line {
	hurry := "tray.retry-now"
	if c.Reason == agent.IdleGoal {
		hurry = "tray.round-now"
	}
	choices := []line{
		{text: lang.T(hurry), action: action{retryNow, c.Key}},
		{text: lang.T("tray.give-up"), action: action{giveUp, c.Key}},
		open,
	}
	title := joined(c.words(lang), voice(lang).Failure(c.Code, c.Status), agentName(lang, c.Agent))
	about := shortName(c.Provider)
	if c.Reason == agent.IdleGoal {
		about = lang.T("tray.idle-goal")
	}
	l := submenu(c.Key, title, choices, append([]string{about}, waitDetails(lang, c.Wait)...)...)
	l.subject = c.ID // it keeps its place from try to try, while its choices are for this try alone
	return l
}

func silenceLine(lang words.Language, a agent.Status, lasted time.Duration) line {
	return line{subject: a.ID, text: joined(silenceWords(lang, lasted), agentName(lang, a.Info)), action: openNow}
}

// submenu lists what can be done about a subject, and then the facts that are not empty.
func submenu(subject, title string, choices []line, facts ...string) line {
	choices = slices.DeleteFunc(choices, func(choice line) bool { return choice.text == "" })
	for _, fact := range nonEmpty(facts) {
		choices = append(choices, line{text: fact})
	}
	for i := range choices {
		choices[i].subject = subject
	}
	return line{subject: subject, text: title, children: choices}
}
