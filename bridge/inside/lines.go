package inside

import (
	"cmp"
	"maps"
	"slices"

	"unstuck/core/report"
	"unstuck/core/store"
)

// maxLines is how many a session shows, the latest. It keeps an answer within what the plugin reads.
const maxLines = 500

// Lines stand at the ends of a session's turns.
type Lines struct {
	Lines []Line `json:"lines"`
	More  string `json:"more,omitzero"` // goes before the first, if earlier ones were left out
}

// Line is what Unstuck did about one trouble in one turn.
type Line struct {
	Turn   int    `json:"turn"`
	Report string `json:"report"`
	Text   string `json:"text"`
}

// lines come from the stored reports, and so outlast DSH and the app. DSH's log gets nothing for them.
func (v view) lines(session string) (Lines, error) {
	reports, err := v.reportsOf(session, maxLines+1)
	if err != nil {
		return Lines{}, err
	}
	var lines []Line
	for _, r := range reports {
		deeds := deedsByTurn(r)
		if r.SessionID != session { // a subagent's turns are not this session's
			deeds = map[int]report.Deed{r.Top.Turn: slices.MaxFunc(slices.Collect(maps.Values(deeds)), byGravity)}
		}
		for turn, deed := range deeds {
			lines = append(lines, Line{turn, r.ID, v.lineText(r, deed, session)})
		}
	}
	slices.SortStableFunc(lines, func(a, b Line) int { return cmp.Compare(a.Turn, b.Turn) })
	if len(lines) > maxLines {
		return Lines{lines[len(lines)-maxLines:], v.T("inside.line.more")}, nil
	}
	return Lines{Lines: lines}, nil
}

// reportsOf returns at least the latest few of a session and its subagents, oldest first.
func (v view) reportsOf(session string, few int) ([]report.Report, error) {
	if session == "" { // to the store, that is all
		return nil, nil
	}
	own, err := v.reports.List(store.Filter{Session: session, Limit: few})
	if err != nil {
		return nil, err
	}
	beneath, err := v.reports.List(store.Filter{Top: session, Limit: few})
	reports := slices.Concat(own, beneath)
	slices.SortStableFunc(reports, func(a, b report.Report) int { return a.StartedAt.Compare(b.StartedAt) })
	return reports, err
}

func (v view) lineText(r report.Report, deed report.Deed, session string) string {
	id := "inside.line." + string(deed)
	if r.SessionID != session {
		id += ".subagent"
	}
	return v.T("line.detail", "Line", v.T(id), "Detail", r.In(v.PageVoice().Inside()))
}

// What a line may tell of beside the deeds of a report's history.
const (
	noted   report.Deed = "noted"
	retried report.Deed = "retried"
	spaced  report.Deed = "spaced" // a goal's rounds
)

// gravity lists the deeds that a line tells of, the least first.
var gravity = []report.Deed{noted, retried, spaced, report.DidUseSpare, report.DidContinue, report.DidDrop, report.DidRedirect, report.DidPause}

func byGravity(a, b report.Deed) int { return slices.Index(gravity, a) - slices.Index(gravity, b) }

// deedsByTurn returns the gravest of each turn. What an earlier version did counts to the turn in which the trouble began.
func deedsByTurn(r report.Report) map[int]report.Deed {
	deeds := map[int]report.Deed{r.Turn: noted}
	if r.Retry != nil && (r.TryCount() > 1 || r.Outcome == report.Recovered || r.Outcome == report.AnsweredElsewhere) {
		deeds[r.Turn] = retried
	}
	if r.Recovery != nil && r.Recovery.PacedRounds > 0 {
		deeds[r.Turn] = spaced
	}
	if r.History == nil {
		return deeds
	}
	for _, moment := range r.History.Moments {
		if turn := cmp.Or(moment.Turn, r.Turn); byGravity(moment.What, deeds[turn]) > 0 {
			deeds[turn] = moment.What
		}
	}
	return deeds
}
