//go:build unix

package e2e

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"unstuck/bridge/dshtest"
	"unstuck/core/report"
)

// afterTurns holds a subagent's reply back until its parent has ended so many turns, so that it wakes the next.
func (a *app) afterTurns(n int, reply dshtest.Reply) dshtest.Reply {
	return reply.After(func() {
		assert.Eventually(a.t, func() bool { return len(a.Sessions()[0].TurnEnds) >= n }, dshtest.Patience, 50*time.Millisecond)
	})
}

// delegatesAgain scripts a parent that gives the same job to one subagent after another, each of which does its work first.
func (a *app) delegatesAgain(times int, work func(n int) dshtest.Reply) *dshtest.Model {
	model := dshtest.NewModel(a.t)
	for n := 1; n <= times; n++ {
		model.Add(dshtest.Delegate("Do the job."), dshtest.Reply{Text: "Started it."})
		model.Subagent("Do the job.", work(n), a.afterTurns(n, dshtest.Reply{Text: "It is done."}))
	}
	return model
}

func TestTheSameJobAgainAndAgainIsPausedAndAScanAgrees(t *testing.T) {
	app := guarding(t, "mode=pause")
	chat := app.open(app.delegatesAgain(8, func(int) dshtest.Reply { return dshtest.Bash("ls") }))
	chat.Say("Go.")
	app.await("the pause", paused)
	chat.Settle()

	const want = "paused idle-rounds: subagent ×4"
	app.expectReports(want)
	app.expectRuns(report.RunPaused)
	assert.Equal(t, []string{want}, summarize(app.reportsFrom("scan")))
}

func TestTheSameJobIsNoLoopWhileSubagentsGetOn(t *testing.T) {
	app := guarding(t, "mode=pause")
	session := app.Run(app.delegatesAgain(7, func(n int) dshtest.Reply { return item(n)[0] }))
	assert.Equal(t, slices.Repeat([]string{"completed"}, 8), session.TurnEnds)
	app.expectRuns(report.RunFinished)
	assert.Empty(t, slices.Concat(app.reportsFrom("reports"), app.reportsFrom("scan")))
}

func TestTheSameWorkflowIsNoLoopWhileItsSubagentsGetOn(t *testing.T) {
	app := guarding(t, "mode=pause")
	model := dshtest.NewModel(t, dshtest.Workflow("Take the next.").Times(6)...)
	for n := range 6 {
		model.Subagent("Take the next.", item(n)[0], dshtest.Reply{Text: "It is done."})
	}
	assert.Equal(t, []string{"completed"}, app.Run(model).TurnEnds)
	assert.Empty(t, slices.Concat(app.reportsFrom("reports"), app.reportsFrom("scan")))
}

func TestRecoverEndsAnExchangeOfThanks(t *testing.T) {
	app := guarding(t, "mode=recover")
	thanks := dshtest.Reply{From: func(r dshtest.Request) dshtest.Reply {
		if strings.Contains(strings.Join(r.Said, "\n"), "send no thanks") {
			return item(1)[0]
		}
		child := regexp.MustCompile(`started subagent (\S+)`).FindStringSubmatch(r.Results[0])[1]
		return dshtest.Call("send_message", dshtest.Args{"agent_id": child, "message": "Thanks, noted."})
	}}
	model := dshtest.NewModel(t, dshtest.Delegate("Help."), dshtest.Reply{Text: "Waiting."})
	for n := 1; n <= 9; n++ {
		model.Add(thanks, dshtest.Reply{Text: "Waiting."})
		model.Subagent("Help.", app.afterTurns(n, dshtest.Reply{Text: "You are welcome."}))
	}
	assert.Len(t, app.Run(model).Notices, 1)
	assert.Equal(t, report.GotPast, app.expectReports("redirected idle-rounds: send_message ×4")[0].Ending)
}
