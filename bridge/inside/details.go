package inside

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"unstuck/core/report"
	"unstuck/core/store"
	"unstuck/core/words"
)

// Details is what a line opens to.
type Details struct {
	Facts []Fact     `json:"facts"`
	JSON  string     `json:"json"`
	Words JSONLabels `json:"words"`
}

// Fact is a row of the details.
type Fact struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// JSONLabels are those of the block that holds the JSON.
type JSONLabels struct {
	Title     string `json:"title"`
	Copy      string `json:"copy"`
	Copied    string `json:"copied"`
	NotCopied string `json:"notCopied"`
}

func (v view) details(session, reportID string) (Details, error) {
	r, err := v.reports.Get(reportID)
	if err != nil {
		return Details{}, err
	}
	if session == "" || session != r.SessionID && session != r.Top.SessionID {
		return Details{}, store.ErrNotFound
	}
	shareable, err := r.ShareableJSON()
	labels := JSONLabels{v.T("page.report.json"), v.T("page.report.copy"), v.T("page.report.copied"), v.T("page.not-copied")}
	return Details{v.facts(r), shareable, labels}, err
}

func (v view) facts(r report.Report) []Fact {
	facts := []Fact{
		{v.T("inside.fact.state"), v.PageVoice().T(r.StateID(v.GoesOn(r)))},
		{v.T("inside.fact.time"), v.Day(r.StartedAt.Local(), v.now) + " " + r.StartedAt.Local().Format(time.TimeOnly)},
		{v.T("page.report.where"), v.T("page.report.position", "Turn", r.Turn, "Step", r.Step)},
		{v.T("page.report.recovery"), r.Recovery.In(v.Language)},
	}
	switch {
	case r.Loop != nil:
		facts = append(facts,
			Fact{v.T("inside.fact.count"), strconv.Itoa(r.Count)},
			Fact{v.T("page.report.calls"), words.Clip(strings.Join(r.CallIDs, ", "), 2000)},
			Fact{v.T("page.report.events"), report.EventNumbers(r.EventSeqs)})
	case r.Retry != nil:
		facts = append(facts, Fact{v.T("inside.fact.count"), strconv.Itoa(r.TryCount())})
	}
	return slices.DeleteFunc(facts, func(f Fact) bool { return f.Value == "" })
}
