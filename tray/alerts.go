package tray

import (
	"slices"

	"unstuck/assets"
	"unstuck/core"
	"unstuck/core/words"
)

// A notification is plain text. Each desktop escapes it in its own way.
type notification struct {
	title, body string
	icon        assets.TrayIcon
	click       action
	clickLabel  string // for desktops that show the click as a button
	buttons     []line
	lasting     bool   // it stays up until it is taken back
	replaces    uint32 // the id of a notification to take the place of
}

// A topic names the messages of a notification: the kind of its alert, or runEnded.
type topic = core.AlertKind

const runEnded topic = "ended"

// topics has the most urgent first. One that is not listed comes before them all.
var topics = []topic{
	core.AgentPaused, core.AgentStopped, core.AgentAsking, core.DSHEnded, runEnded, core.BalanceEmpty, core.RetriesFailed, core.SpareFailed,
	core.BudgetSpent, core.LoopObserved, core.LoopGoesOn, core.StreamSilent, core.LongOutage, core.LongWait, core.OnSpare,
}

// A shownAlert is an alert as it stands now.
type shownAlert struct {
	core.Alert
	state alertState
}

func (a shownAlert) topic() topic {
	if a.state == ended {
		return runEnded
	}
	return a.Kind
}

func (a shownAlert) rank() int { return slices.Index(topics, a.topic()) }

func (a shownAlert) notification(lang words.Language) notification {
	agent := lang.T("tray.agent.quoted", "Name", agentName(lang, a.Agent))
	n := notification{title: a.Headline(voice(lang), agent), click: openReport(a.Report.ID)}
	details := []string{a.whatHappened(lang)}
	next := optional(lang, "tray.alert."+string(a.topic())+".next")
	switch a.topic() {
	case core.AgentPaused:
		n.icon = assets.IconPaused
		if a.state == needsPerson {
			n.buttons = []line{{text: lang.T("tray.resume"), action: action{resume, a.Report.ID}}}
		} else {
			next = lang.T("tray.alert.paused.subagent")
		}
	case core.AgentStopped:
		n.icon, n.click = assets.IconAttention, openNow
		n.buttons = []line{{text: lang.T("tray.continue"), action: action{resume, a.Stop.Key}}}
		details = append(details, stopDetails(lang, a.Stop)...)
	case runEnded:
		n.icon, n.click, n.title = assets.IconAttention, openNow, lang.T("tray.alert.ended", "Agent", agent)
	case core.LoopObserved, core.LoopGoesOn, core.BudgetSpent, core.OnSpare: // the agent works on, so no icon warns
	case core.RetriesFailed:
		n.icon = assets.IconRetrying
		details = append(details, comeBackWords(lang, a.Report.ComeBackAt))
	case core.StreamSilent:
		n.icon, n.click = assets.IconRetrying, openNow
		details = append(details, sinceWords(lang, a.Since))
		if a.Report.Recovery != nil {
			next = lang.T("tray.alert.silent.reconnecting")
		}
	case core.BalanceEmpty, core.LongOutage:
		n.icon, n.click = assets.IconRetrying, openNow
		details = append(details, waitDetails(lang, a.Wait)...)
	case core.LongWait:
		n.icon, n.click = assets.IconRetrying, openNow
		details = append(details, waitDetails(lang, a.Wait)...)
		next = lang.T("tray.alert.long-wait.next", "Time", dateWords(lang, a.Wait.NextAt))
	default:
		n.icon, n.click = assets.IconAttention, openNow
	}
	n.body = stacked(append(details, next)...)
	return n
}

func (a shownAlert) whatHappened(lang words.Language) string {
	if a.Stop.Reason == core.ForError && a.Report.Retry != nil { // which also names the provider
		return a.Report.In(voice(lang))
	}
	return a.Detail(voice(lang))
}

func testNotification(lang words.Language) notification {
	return notification{title: core.Alert{Kind: core.TestAlert}.Headline(voice(lang), ""), body: lang.T("tray.alert.test.about"), click: openNow}
}
