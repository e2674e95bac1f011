package report

import (
	"slices"
	"strconv"
	"time"

	"unstuck/core/loop"
)

// Kind says what a report is about. A stored report may be of a kind that this version does not know.
type Kind string

// The kinds of report.
const (
	KindLoop   Kind = "loop"
	KindRetry  Kind = "retry"
	KindBudget Kind = "budget" // budget.tokens or budget.daily was reached
	KindCutoff Kind = "cutoff" // an answer ended unfinished, and Recover continued it
)

// part is what only the reports of one kind have.
type part interface {
	// cells returns its columns of a spreadsheet, by heading.
	cells() map[string]string
}

// kinds is the one list of kinds. A new one needs its line here and its field in Report.
var kinds = []kindEntry{
	entryFor(KindLoop, func(r *Report) **Loop { return &r.Loop }),
	entryFor(KindRetry, func(r *Report) **Retry { return &r.Retry }),
	entryFor(KindBudget, func(r *Report) **Budget { return &r.Budget }),
	entryFor(KindCutoff, func(r *Report) **Cutoff { return &r.Cutoff }),
}

type kindEntry struct {
	kind   Kind
	partOf func(*Report) part // nil when the report lacks it
	detach func(*Report)      // gives the report a copy of its part
}

func entryFor[T any, P interface {
	*T
	part
}](kind Kind, field func(*Report) *P) kindEntry {
	return kindEntry{
		kind: kind,
		partOf: func(r *Report) part {
			if p := *field(r); p != nil {
				return p
			}
			return nil
		},
		detach: func(r *Report) { *field(r) = copyOf(*field(r)) },
	}
}

// Kinds lists the kinds that this version makes, in the order to show them.
func Kinds() (list []Kind) {
	for _, entry := range kinds {
		list = append(list, entry.kind)
	}
	return list
}

// LacksItsPart reports whether r is of a known kind and has nothing of that kind in it.
func (r Report) LacksItsPart() bool {
	return slices.ContainsFunc(kinds, func(entry kindEntry) bool { return entry.kind == r.Kind && entry.partOf(&r) == nil })
}

// Action is what was done about a loop or a spent budget.
type Action string

// The actions.
const (
	Observed   Action = "observed"
	Paused     Action = "paused"
	Redirected Action = "redirected"
)

// Loop is the part of a report that only loops have.
type Loop struct {
	Rule      loop.Rule  `json:"rule"`
	Action    Action     `json:"action"`
	ToolName  string     `json:"toolName"`
	Count     int        `json:"count"`
	CallIDs   []string   `json:"callIds"`
	EventSeqs []int      `json:"eventSeqs"`
	Subagents int        `json:"subagents,omitempty"` // how many were in it, if several; the calls and events are one's
	PausedAt  time.Time  `json:"pausedAt,omitzero"`
	ResumedAt time.Time  `json:"resumedAt,omitzero"`
	After     *Aftermath `json:"after,omitempty"`    // in scans only: its share of the rest of the turn
	Followed  *Aftermath `json:"followed,omitempty"` // in scans only: all work until a person began a turn
}

// Absorb brings the loop up to date with a later finding about it.
func (l *Loop) Absorb(f loop.Finding) {
	l.Rule, l.ToolName, l.Count = f.Rule, f.Tool, f.Count
	l.CallIDs = append([]string{}, f.CallIDs...)
	l.EventSeqs = append([]int{}, f.Seqs...)
}

func (l *Loop) cells() map[string]string {
	return map[string]string{"rule": string(l.Rule), "action": string(l.Action), "toolName": l.ToolName, "count": strconv.Itoa(l.Count)}
}

// Outcome is how a retried request ended.
type Outcome string

// The outcomes.
const (
	Retrying    Outcome = "retrying"      // not over yet
	Recovered   Outcome = "recovered"     // a later try got an answer
	GaveUp      Outcome = "gave-up"       // every retry failed
	WaitTooLong Outcome = "wait-too-long" // the provider asked for more than retry.maxWait
	Stopped     Outcome = "stopped"       // by the user, in DSH or with Give up
	HandedOver  Outcome = "handed-over"   // DSH took over, by its own policy or to repair the request
	Interrupted Outcome = "interrupted"   // its turn was ended by something else, or DSH or the app went away

	AnsweredElsewhere Outcome = "answered-elsewhere" // another model answered, such as the spare, and this provider has not
)

// Retry is the part of a report that only retried requests have.
type Retry struct {
	Provider   string    `json:"provider"`
	Tries      []Try     `json:"tries"` // the failed ones
	Outcome    Outcome   `json:"outcome"`
	ComeBackAt time.Time `json:"comeBackAt,omitzero"` // with WaitTooLong
	// AnsweredAt is when the answer began that followed its last failure. Reports of earlier versions have none.
	AnsweredAt time.Time `json:"answeredAt,omitzero"`
	// OmittedTries were taken out of the middle of Tries, because a long outage keeps its first and latest only.
	OmittedTries int `json:"omittedTries,omitzero"`
}

// Try is one failed request and the wait that followed it.
type Try struct {
	At     time.Time `json:"at"`
	Code   string    `json:"code"`
	Status int       `json:"status,omitempty"`
	WaitMs int64     `json:"waitMs"`
	Cause  string    `json:"cause,omitempty"` // an agent.Cause, where its words told of one

	// Turn and Step are set where they are not the report's, as on the way back from the spare.
	Turn int `json:"turn,omitzero"`
	Step int `json:"step,omitzero"`
}

// WaitEnd returns when the wait after the failure was to end.
func (t Try) WaitEnd() time.Time { return t.At.Add(time.Duration(t.WaitMs) * time.Millisecond) }

// AnswerTime returns when a retried request was answered, given that it was. Earlier versions did not record that,
// so for their reports it is the last thing known to have come before.
func (r Report) AnswerTime() time.Time {
	if !r.AnsweredAt.IsZero() {
		return r.AnsweredAt
	}
	at := r.LastTry().WaitEnd()
	if r.History != nil {
		for _, m := range r.History.Moments {
			if m.At.After(at) {
				at = m.At
			}
		}
	}
	return at
}

// LastTry returns the latest failure, or a zero Try when there is none.
func (r *Retry) LastTry() Try {
	if len(r.Tries) == 0 {
		return Try{}
	}
	return r.Tries[len(r.Tries)-1]
}

// TryCount returns how many tries failed, the omitted ones included.
func (r *Retry) TryCount() int { return len(r.Tries) + r.OmittedTries }

func (r *Retry) cells() map[string]string {
	last := r.LastTry()
	cells := map[string]string{
		"provider": r.Provider, "outcome": string(r.Outcome), "tries": strconv.Itoa(r.TryCount()),
		"lastCode": last.Code, "totalWaitMs": strconv.FormatInt(r.totalWaitMs(), 10),
	}
	if last.Status != 0 {
		cells["lastStatus"] = strconv.Itoa(last.Status)
	}
	if r.OmittedTries > 0 { // their waits are unknown, and a sum without them would be false
		delete(cells, "totalWaitMs")
	}
	return cells
}

func (r *Retry) totalWaitMs() (total int64) {
	for _, try := range r.Tries {
		total += try.WaitMs
	}
	return total
}

// Budget is the part of a report that only a spent budget has. It has Limit and Spent, in tokens, or else Daily.
type Budget struct {
	Limit     int       `json:"limit,omitzero"`
	Spent     int       `json:"spent,omitzero"`
	Daily     *Ceiling  `json:"daily,omitempty"`
	Action    Action    `json:"action"`
	PausedAt  time.Time `json:"pausedAt,omitzero"`
	ResumedAt time.Time `json:"resumedAt,omitzero"`
}

// Ceiling is budget.daily, and what all agents together had spent in a Day when they reached it.
type Ceiling struct {
	Limit Money `json:"limit"`
	Spent Money `json:"spent"`
}

// Ceiling returns nil unless the report is about the daily ceiling.
func (r Report) Ceiling() *Ceiling {
	if r.Budget == nil {
		return nil
	}
	return r.Budget.Daily
}

func (b *Budget) cells() map[string]string {
	if b.Daily != nil { // the columns are for tokens
		return map[string]string{"action": string(b.Action), "cause": "daily"}
	}
	return map[string]string{"action": string(b.Action), "budgetLimit": strconv.Itoa(b.Limit), "budgetSpent": strconv.Itoa(b.Spent)}
}

// CutoffCause is how an answer showed that it was unfinished.
type CutoffCause string

// The causes.
const (
	OutputLimit CutoffCause = "output-limit" // it reached the model's output limit
	NoAnswer    CutoffCause = "no-answer"    // it had neither text nor a call
	StrayTags   CutoffCause = "stray-tags"   // it ended in the tags of a call that was not made
	MidSentence CutoffCause = "mid-sentence" // its prose broke off
	Announced   CutoffCause = "announced"    // it announced a next step and did not take it
)

// Cutoff is the part of a report that only an unfinished answer has.
type Cutoff struct {
	Cause CutoffCause `json:"cause"`
}

func (c *Cutoff) cells() map[string]string { return map[string]string{"cause": string(c.Cause)} }
