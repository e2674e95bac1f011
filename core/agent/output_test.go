package agent

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"unstuck/core/report"
)

// output words effects for the scripts. Lines that repeat are counted.
type output struct {
	lines     []string
	reports   []report.Report // the latest of each
	lastOrder OrderAction
}

func (o *output) print(format string, values ...any) {
	o.lines = append(o.lines, strings.Join(strings.Fields(fmt.Sprintf(format, values...)), " "))
}

func (o *output) takeOutput() string {
	var text strings.Builder
	for len(o.lines) > 0 {
		n := slices.IndexFunc(o.lines, func(line string) bool { return line != o.lines[0] })
		if n < 0 {
			n = len(o.lines)
		}
		fmt.Fprintln(&text, o.lines[0]+when(n > 1, fmt.Sprintf(" ×%d", n)))
		o.lines = o.lines[n:]
	}
	return text.String()
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

func (o *output) note(effect Effect) {
	switch e := effect.(type) {
	case Answer:
		o.noteVerdict(e.Verdict)
	case Announce:
		if e.To != "working" && e.To != "idle" && e.To != "waiting" || e.Reason == "idle-goal" {
			o.print("phase %s %s", e.To, e.Reason)
		}
	case Raise:
		o.print("alert %s", e.Alert.Kind)
	case SaveRun:
		if e.Change == OutcomeChanged {
			o.print("run %s %s", when(e.Run.Goal, "goal"), e.Run.Outcome)
		}
	case SaveReport:
		if i := slices.IndexFunc(o.reports, func(r report.Report) bool { return r.ID == e.Report.ID }); i >= 0 {
			o.reports[i] = e.Report
		} else {
			o.reports = append(o.reports, e.Report)
		}
	case Pace:
		order := e.Order
		o.lastOrder = order.Action
		o.print("order %s %s %s %s", order.Action, when(order.Action == OrderWait, order.Wait.String()), order.Spare, order.Notice.Summary)
	case DropResponse:
		o.print("drop %s %s%s", e.Drop.Code, e.Drop.Spare, map[bool]string{true: "own"}[e.Drop.Own])
	case SpareTried:
		if e.Failure != nil {
			o.print("problem with the spare")
		}
	case TellParent:
		o.print("tell parent %T", e.Event)
	case Cut, Wake, Abandon, Watch, HaltGoal, Revive:
		o.print("%s", strings.ToLower(strings.TrimPrefix(fmt.Sprintf("%T", e), "agent.")))
	}
}

func (o *output) noteVerdict(v Verdict) {
	parts := []string{when(v.Hold, "hold"), when(v.Fold != nil, "redirect"), when(v.Gap > 0, "gap "+v.Gap.String()), when(v.Rearm, "rearm"), v.Spare}
	if v.GoOn != nil {
		parts = append(parts, "go on")
	}
	if len(v.Notices) > 0 {
		parts = append(parts, "notice")
	}
	if cmp.Or(parts...) != "" {
		o.print("verdict %s", strings.Join(parts, " "))
	}
}

// show prints how the agent, its stored run and all reports stand.
func (o *output) show(a *Agent, run report.Run) {
	o.print("now %s; run %s with %d tokens %s", a.Phase(), run.Outcome, run.Tokens.Total,
		when(run.Spare != "", fmt.Sprint("(", run.SpareTokens.Total, " on the spare)")))
	for _, r := range o.reports {
		var facts []string
		switch {
		case r.Loop != nil:
			facts = append(facts, fmt.Sprintf("%s ×%d, %d calls named, %s,", r.Rule, r.Count, len(r.CallIDs), r.Action))
		case r.Retry != nil:
			facts = append(facts, fmt.Sprintf("%s ×%d, %s,", r.Provider, r.TryCount(), r.Outcome))
		case r.Cutoff != nil:
			facts = append(facts, string(r.Cutoff.Cause)+",")
		}
		facts = append(facts, cmp.Or(string(r.Ending), "open"))
		if r.Tokens != nil {
			facts = append(facts, fmt.Sprint(r.Tokens.Total, " tokens"))
		}
		if r.Recovery != nil {
			counts, _ := json.Marshal(r.Recovery)
			facts = append(facts, strings.ReplaceAll(string(counts), `"`, ""))
		}
		if r.History != nil && len(r.History.Moments) < 6 {
			for _, m := range r.History.Moments {
				facts = append(facts, "/"+string(m.What))
			}
		}
		o.print("report %s: %s", r.Kind, strings.Join(facts, " "))
	}
}
