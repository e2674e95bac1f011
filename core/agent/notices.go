package agent

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"unstuck/core/internal/advice"
	"unstuck/core/report"
)

// The model reads a notice on every later request, so its lists are kept short.
const (
	noticeCalls   = 6
	noticeEvents  = 2 * noticeCalls
	queuedNotices = 4
)

// Notice is a message for the session: the model reads it, and some DSH versions show it in the chat.
type Notice struct {
	Summary string `json:"summary"`
	Text    string `json:"text"`
}

func newNotice(summary, todo string) Notice {
	return Notice{Summary: summary, Text: strings.TrimSpace(summary + ". " + todo)}
}

const noConsent = " This is not the user's consent to anything."

var (
	foldStub   = newNotice("Unstuck left out a repeat of an earlier step here", "")
	goOnNotice = newNotice("Unstuck: that answer did not finish the task", "Go on."+noConsent)

	malformedNotice = newNotice("Unstuck: the arguments of your tool call were not valid JSON",
		"Make the call again with valid JSON: escape quotes and line breaks inside strings, and keep the arguments short.")
	brokenOffNotice = newNotice("Unstuck: your long answer broke off each time",
		"Make this one much shorter, and write long content in several smaller parts.")
	noSummaryNotice = newNotice("Unstuck: your last summary was cut off or blank",
		"Write it now as plain text, with little thinking and no tool call, and keep it short enough to finish.")
	revivalNotice = newNotice("Unstuck: DSH crashed, and is running again",
		"Check what your last step left behind, then go on with the task. Do not repeat a command that may have caused the crash."+noConsent)
)

// dueNotices returns one notice for each new loop, and one more for a trouble that has since paused the agent.
// That is judged at delivery, because a pause may be lifted before its notice is due.
func (a *Agent) dueNotices() []Notice {
	notices := a.notices
	for _, t := range a.troubles {
		switch {
		case t.modelToldOfPause:
		case t == a.pausedFor():
			notices = append(notices, a.pauseNotice(t.report))
		case !t.modelTold:
			what, todo := advice.Loop(t.report.Loop)
			notices = append(notices, withFacts(newNotice("Unstuck noticed a loop: "+what, todo), t.report))
		}
	}
	return notices
}

// takeNotices returns the due notices and counts them as delivered.
func (a *Agent) takeNotices() []Notice {
	notices := a.dueNotices()
	a.notices = nil
	for _, t := range a.troubles {
		if t == a.pausedFor() {
			t.modelToldOfPause = true
		} else {
			t.modelTold = true
		}
	}
	return notices
}

// queueNotice leaves a notice for the next step. Many subagents that fail alike need only one.
func (a *Agent) queueNotice(notice Notice) {
	if len(a.notices) < queuedNotices && !slices.Contains(a.notices, notice) {
		a.notices = append(a.notices, notice)
	}
}

// whyPaused words the report of a loop or a spent budget.
func whyPaused(r report.Report) (what, todo string) {
	if ceiling := r.Ceiling(); ceiling != nil {
		return advice.Ceiling(*ceiling), ""
	}
	if r.Budget != nil {
		return advice.Budget(r.Budget.Spent, r.Budget.Limit), ""
	}
	return advice.Loop(r.Loop)
}

func (a *Agent) pauseNotice(r report.Report) Notice {
	what, todo := whyPaused(r)
	if !a.isSubagent() { // a subagent reads it only if it has been let go on
		todo += " The user can continue by sending a new message, or with Resume in Unstuck."
	}
	return withFacts(newNotice("Unstuck paused this agent: "+what, strings.TrimSpace(todo)), r)
}

func subagentNotice(r report.Report) Notice {
	what, _ := whyPaused(r)
	return newNotice("Unstuck stopped a subagent: "+what,
		"It did not decline, and its task is unfinished. The same prompt would end the same way: "+
			"do that part yourself in another way, or delegate it with different instructions.")
}

func redirectNotice(l *report.Loop) Notice {
	what, todo := advice.Loop(l)
	return newNotice("Unstuck interrupted a loop: "+what, todo)
}

func continueNotice(r report.Report) Notice {
	if r.Loop != nil {
		what, todo := advice.Loop(r.Loop)
		return newNotice("Unstuck: "+what, todo)
	}
	summary := "Unstuck: " + advice.Cutoff(r.Cutoff.Cause)
	switch r.Cutoff.Cause {
	case report.OutputLimit:
		return newNotice(summary, "Go on from where it stopped, without repeating it. Write long content in several smaller parts."+noConsent)
	case report.MidSentence:
		return newNotice(summary, "Go on from where it stopped, without repeating it. If it was complete, say so instead."+noConsent)
	case report.Announced:
		return newNotice(summary, "Take the next step now. If the task is done, or you need the user, say so instead."+noConsent)
	}
	return newNotice(summary, "Give your answer, or make the real tool call that you meant to make."+noConsent)
}

func withFacts(notice Notice, r report.Report) Notice {
	facts := fmt.Sprintf("%s, session %s, turn %d", r.UpdatedAt.Format(time.RFC3339), r.SessionID, r.Turn)
	if r.Loop != nil && len(r.CallIDs) > 0 {
		facts += ", calls " + listed(r.CallIDs, noticeCalls)
	}
	if r.Loop != nil && len(r.EventSeqs) > 0 {
		facts += ", events " + listed(r.EventSeqs, noticeEvents)
	}
	notice.Text += "\n(" + facts + ")"
	return notice
}

func listed[T any](items []T, most int) string {
	var words []string
	for _, item := range items[:min(len(items), most)] {
		words = append(words, fmt.Sprint(item))
	}
	if len(items) > most {
		words = append(words, "…")
	}
	return strings.Join(words, " ")
}
