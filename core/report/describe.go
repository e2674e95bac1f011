package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"unstuck/core/words"
)

// In says what a report of any kind is about.
func (r Report) In(v words.Voice) string {
	switch {
	case r.Loop != nil:
		return v.Loop(r.Rule, r.ToolName, r.Count)
	case r.Retry != nil:
		return retryIn(r.Retry, v)
	case r.Ceiling() != nil:
		return r.Ceiling().In(v)
	case r.Budget != nil:
		return v.Budget(r.Budget.Spent, r.Budget.Limit)
	case r.Cutoff != nil:
		return cmp.Or(v.T("cutoff."+string(r.Cutoff.Cause)), v.T("report.cutoff"))
	}
	return v.T("report.unknown", "Kind", v.Name(string(r.Kind)))
}

// In says that the daily ceiling was reached.
func (c Ceiling) In(v words.Voice) string {
	return v.T("report.ceiling", "Spent", c.Spent.About(v.Inside()), "Limit", c.Limit.String())
}

func retryIn(r *Retry, v words.Voice) string {
	last, id := r.LastTry(), "report.retry"
	differs := func(try Try) bool { return try.Code != last.Code || try.Status != last.Status }
	if r.TryCount() == 1 {
		id += ".once"
	} else if r.OmittedTries > 0 || slices.ContainsFunc(r.Tries, differs) {
		id += ".mixed"
	}
	failure := v.Inside().NamedFailure(last.Code, last.Status)
	return v.T(id, "Provider", v.Name(r.Provider), "Count", r.TryCount(), "Failure", failure)
}

// StateID returns the id of the word for how a report's trouble stands now.
// A report is stored as stuck both while its trouble goes on and when that just ended, so live says whether an agent
// is still held, waiting or looping for it.
func (r Report) StateID(live bool) string {
	action, resumedAt := Observed, time.Time{}
	switch {
	case r.Retry != nil:
		return "outcome." + string(r.Outcome)
	case r.Loop != nil:
		action, resumedAt = r.Action, r.ResumedAt
	case r.Budget != nil:
		action, resumedAt = r.Budget.Action, r.Budget.ResumedAt
	}
	neverLifted := action == Paused && resumedAt.IsZero()
	switch {
	case r.Ending != "" && r.Ending != Stuck:
		return "ending." + string(r.Ending)
	case live && neverLifted:
		return "action.paused"
	case live && action == Redirected:
		return "state.redirecting"
	case live && r.Recovery != nil:
		return "state.recovering"
	case live && r.Loop != nil:
		return "state.looping"
	case neverLifted || r.Ending == Stuck:
		return "ending.stuck"
	case !resumedAt.IsZero():
		return "ending.resumed"
	case r.Cutoff != nil && r.Recovery != nil:
		return "action.continued"
	}
	return "action." + string(action)
}

// State is a badge's name, such as "paused" or "gave-up". The reports of one State bear the same badge.
type State string

// StateOf returns the State that a StateID is the word for.
func StateOf(stateID string) State {
	_, name, _ := strings.Cut(stateID, ".")
	return State(name)
}

// State is StateID by name. The store has State(false) in SQL too.
func (r Report) State(live bool) State { return StateOf(r.StateID(live)) }

// Describe says in plain English what the report is about, and what was done.
func (r Report) Describe() string {
	what := r.In(words.Plain())
	switch {
	case r.Loop != nil:
		return fmt.Sprintf("%s (%s)", what, r.Action)
	case r.Retry != nil:
		return fmt.Sprintf("%s (%s)", what, r.Outcome)
	case r.Budget != nil:
		return fmt.Sprintf("%s (%s)", what, r.Budget.Action)
	}
	return what
}

// In lists what Recover did. It is empty for nil.
func (r *Recovery) In(l words.Language) string {
	if r == nil {
		return ""
	}
	var done []string
	for _, deed := range []struct {
		name  string
		count int
	}{
		{"redirects", r.Redirects}, {"folded", r.FoldedCalls}, {"dropped", r.DroppedResponses}, {"continuations", r.Continuations},
		{"paced", r.PacedRounds}, {"reconnects", r.Reconnects}, {"tries", r.ExtraTries},
	} {
		if deed.count > 0 {
			done = append(done, l.Counted("recovery."+deed.name, deed.count))
		}
	}
	if r.Spare != "" {
		done = append(done, l.T("recovery.spare", "Spare", words.Clip(r.Spare, 80)))
	}
	return strings.Join(done, " · ")
}

// EventNumbers lists events of a session log, and of many only the first and the last.
func EventNumbers(numbers []int) string {
	const few = 20
	var texts []string
	for _, n := range numbers {
		texts = append(texts, strconv.Itoa(n))
	}
	if len(texts) > few {
		texts = slices.Replace(texts, 2, len(texts)-1, "…")
	}
	return strings.Join(texts, ", ")
}
