package web

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core/agent"
	"unstuck/core/report"
	"unstuck/core/words"
)

func timelineOf(r report.Report) (lines []string) {
	for _, m := range (view{Language: words.English}).story(r).timeline() {
		lines = append(lines, m.at.UTC().Format("04:05 ")+m.text)
	}
	return lines
}

func TestATimelineHasEachDeedAtItsTime(t *testing.T) {
	at := func(second int64) time.Time { return time.Unix(second, 0) }
	r := report.Report{
		StartedAt: at(0), UpdatedAt: at(50), Ending: report.Resumed,
		Loop: &report.Loop{Action: report.Paused, PausedAt: at(20), ResumedAt: at(30)},
	}
	old := []string{"00:00 The loop was noticed", "00:20 The agent was paused", "00:30 The pause was lifted"}
	assert.Equal(t, old, timelineOf(r))

	r.Note(report.Moment{What: report.DidRedirect, At: at(1)})
	r.Note(report.Moment{What: report.DidRedirect, At: at(9)})
	r.Note(report.Moment{What: report.DidPause, At: at(20)})
	assert.Equal(t, []string{old[0], "00:01 The agent was redirected", "00:09 The agent was redirected", old[1], old[2]}, timelineOf(r))

	outage := report.Report{UpdatedAt: at(9), Retry: &report.Retry{
		Outcome: report.Recovered, AnsweredAt: at(9),
		Tries: []report.Try{{At: at(0), Code: "UNSTUCK_SILENT"}, {At: at(5), Code: "SERVER", Status: 503}},
	}}
	outage.Note(report.Moment{What: report.DidUseSpare, At: at(2)})
	assert.Equal(t, []string{
		"00:00 Request 1 failed: no answer", "00:02 The agent went over to the spare model", "00:05 Request 2 failed: 503 SERVER", "00:09 Recovered",
	}, timelineOf(outage))

	for range 50 {
		r.Note(report.Moment{What: report.DidDrop, At: at(21)})
	}
	assert.Contains(t, timelineOf(r), "00:21 13 more steps in between")
}

func TestAReportTellsHowLongAnOutageLastedAndWhatWasBilledUncounted(t *testing.T) {
	a := newApp(t, Services{})
	outage, hung := a.retryReport("outage", "relay", report.Recovered, time.Hour), a.retryReport("hung", "relay", report.GaveUp, time.Hour)
	outage.AnsweredAt = outage.StartedAt.Add(12 * time.Minute)
	hung.UpdatedAt, hung.Recovery = a.clock.Now(), &report.Recovery{Reconnects: 1}
	a.store(outage, hung)
	assert.Contains(t, a.get("/reports/outage").body, "How long it lasted</dt><dd>12\u00a0min")
	assert.NotContains(t, a.get("/reports/outage").body, "billed")
	assert.Regexp(t, "How long it lasted</dt><dd>3\u00a0s.*were billed too", a.get("/reports/hung").body)
}

func TestABadgeInTheListFollowsItsAgent(t *testing.T) {
	a := newApp(t, Services{})
	a.set("mode", "recover")
	host := a.connectDSH()
	repeatAsDSH(host.Start(agent.Info{ID: "looping"}), 3)
	host.Start(agent.Info{ID: "paused"}).Repeat("edit", 9)
	a.engine.Reports().Flush()
	b := a.open("/reports")
	assert.ElementsMatch(t, []string{"Redirecting", "Paused"}, b.texts(".report .badge"))

	host.Close()
	b.awaitCount(".report .badge.plain", 2)
	assert.Equal(t, []string{"Ended unresolved", "Ended unresolved"}, b.texts(".report .badge"))
	b.click(".report")
	b.awaitText("#outcome", "no sign that the agent got past it")
	assert.NotContains(t, b.text("#screen"), "Nothing to do now")
}

func TestAnUnfinishedAnswerIsRecoveringUntilItsTurnEnds(t *testing.T) {
	a := newApp(t, Services{})
	a.set("mode", "recover")
	worker := a.connectDSH().Start(agent.Info{ID: "s1"})
	worker.Say("The first part")
	require.NotNil(t, worker.Stopping(agent.Stopping{AtLimit: true}).GoOn)
	worker.Step(false)
	a.engine.Reports().Flush()
	b := a.open("/reports")
	assert.Equal(t, "Recovering", b.text(".report .badge"))
	worker.End(agent.TurnEnd{How: agent.Broken})
	b.awaitText(".report .badge", "Ended unresolved")
}
