package push

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"unstuck/core"
	"unstuck/core/agent"
	"unstuck/core/words"
)

// These keep a message within the 2,000 characters and 4,096 bytes that the strictest services take.
const (
	maxLines = 6
	maxName  = 48 // characters
)

// byUrgency is the order of a message's lines.
var byUrgency = []agent.AlertKind{
	agent.DSHEnded, agent.DSHFrozen, agent.AgentAsking, agent.AgentPaused, agent.AgentStopped, agent.BalanceEmpty, agent.SpareFailed, agent.StreamSilent,
	agent.LongOutage, agent.BudgetSpent, agent.LoopGoesOn, agent.LoopObserved, agent.OnSpare, agent.GoalCompleted,
}

func mostUrgentFirst(a, b *queuedAlert) int {
	return slices.Index(byUrgency, a.Alert.Kind) - slices.Index(byUrgency, b.Alert.Kind)
}

// compose words a batch as one message, and says how many alerts were cut from it. Those that read the same share a line.
func compose(lang words.Language, now time.Time, batch []*queuedAlert, cut int) string {
	batch = slices.SortedStableFunc(slices.Values(batch), mostUrgentFirst)
	var lines []string
	times, more := map[string]int{}, 0
	for _, n := range batch {
		switch line := withTime(lang, describe(lang, n.Alert), n.happened(), now); {
		case times[line] > 0:
			times[line]++
		case len(lines) < maxLines:
			lines, times[line] = append(lines, line), 1
		default:
			more++
		}
	}
	for i, line := range lines {
		if times[line] > 1 {
			lines[i] = fmt.Sprintf("%s ×%d", line, times[line])
		}
	}
	if more > 0 {
		lines = append(lines, lang.T("push.more", "Count", more))
	}
	if cut > 0 {
		lines = append(lines, lang.T("push.cut", "Count", cut))
	}
	if len(lines) == 1 {
		return lang.T("push.one", "Line", lines[0])
	}
	return lang.T("push.several", "Lines", strings.Join(lines, "\n"))
}

func describe(lang words.Language, alert agent.Alert) string {
	who := lang.T("push.agent.unplaced")
	if folder := core.FolderName(alert.Agent.Project); folder != "" {
		who = lang.T("push.agent", "Folder", inert(folder))
	}
	alert.Report = alert.Report.Shareable()
	return alert.In(words.Voice{Language: lang, Name: inert}, who)
}

// happened is earlier than the alert for a stop that the app has learnt of afterwards.
func (n *queuedAlert) happened() time.Time {
	if since := n.Alert.Stop.Since; !since.IsZero() {
		return since.Round(0)
	}
	return n.Time
}

// withTime adds to a late line when it happened, and how long ago that is, since the reader may be in another time zone.
func withTime(lang words.Language, line string, at, now time.Time) string {
	minutes := int(now.Sub(at).Minutes())
	if minutes < 1 {
		return line
	}
	id := "push.late.minutes"
	if minutes >= 60 {
		id = "push.late.hours"
	}
	return lang.T(id, "Line", line, "Time", at.In(now.Location()).Format("15:04"), "Hours", minutes/60, "Minutes", minutes%60)
}

// inert keeps a name from becoming a mention, a link or markup. Every service has a syntax of its own, and most
// link a bare domain, so nothing is escaped: each character that is not known to be harmless becomes "·".
func inert(name string) string {
	runes := []rune(name)
	if len(runes) > maxName {
		runes = append(runes[:maxName-1], '…')
	}
	inWord := func(i int) bool {
		return i >= 0 && i < len(runes) && runes[i] <= unicode.MaxASCII && unicode.In(runes[i], unicode.Letter, unicode.Digit)
	}
	for i, r := range runes {
		harmless := unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) || strings.ContainsRune(" -+,()…", r) ||
			r == '_' && inWord(i-1) && inWord(i+1)
		if !harmless {
			runes[i] = '·'
		}
	}
	return string(runes)
}
