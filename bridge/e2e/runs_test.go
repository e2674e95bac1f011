//go:build unix

package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/bridge/dshtest"
	"unstuck/core"
	"unstuck/core/agent"
	"unstuck/core/report"
)

// expectRuns waits until the stored runs, oldest first, have these outcomes and together cost what DSH's own logs say.
func (a *app) expectRuns(want ...report.RunOutcome) (runs []report.Run) {
	a.t.Helper()
	eventually(a.t, func(c *assert.CollectT) {
		runs = nil
		require.NoError(c, json.Unmarshal([]byte(a.run("runs", "--json")), &runs))
		slices.Reverse(runs)
		var outcomes []report.RunOutcome
		stored, logged := 0, 0
		for _, run := range runs {
			outcomes, stored = append(outcomes, run.Outcome), stored+run.Models.Sum().Total
			assert.Equal(c, run.Tokens, run.Models.Sum().Tokens)
			assert.NotContains(c, run.Spent(), report.UnknownModel)
		}
		for _, session := range a.Sessions() {
			logged += session.Tokens
		}
		assert.Equal(c, []any{want, logged}, []any{outcomes, stored})
	})
	return runs
}

var hangs = dshtest.Reply{Stall: true}

func TestRunsKeepTheirOutcomesAndCostsWhileTheAppIsAway(t *testing.T) {
	app := guarding(t)
	model := dshtest.NewModel(t, item(1)[0], dshtest.Delegate("Help.").After(app.kill), idling, dshtest.Reply{Text: "Helped."}, mislabelled)
	model.Subagent("Help.", app.onceTheParentRests(item(2)...)...)
	chat := app.open(model)
	for _, message := range []string{"First.", "Second.", "Third."} {
		chat.Say(message)
		chat.Settle()
	}
	app.start()
	runs := app.expectRuns(report.RunFinished, report.RunFailed, report.RunFinished)
	assert.Equal(t, []int{6000, 0, 1000}, []int{runs[0].Tokens.Total, runs[1].Tokens.Total, runs[2].Tokens.Total})
}

func TestARunThatEndsWithItsDSHWhileTheAppIsAwayIsReadFromTheLog(t *testing.T) {
	app := guarding(t)
	model := dshtest.NewModel(t, item(1)[0].After(app.killOnceRunning), dshtest.Delegate("Help."))
	model.Subagent("Help.", item(2)...)
	app.Run(model)
	app.start()
	app.expectRuns(report.RunFinished)
	assert.Empty(t, app.await("the list", func(core.Snapshot) bool { return true }).Ended)
}

func TestAGoalThatTheModelBlocksIsStoppedAndContinueSetsItGoing(t *testing.T) {
	app := guarding(t)
	block := dshtest.CompleteGoal()
	complete := block[1].From
	block[1].From = func(r dshtest.Request) dshtest.Reply {
		reply := complete(r)
		reply.Calls[0].Args["action"], reply.Calls[0].Args["blocked_reason"] = "blocked", "I need the password."
		return reply
	}
	script := slices.Concat(item(1), item(2), item(3), block, []dshtest.Reply{{Text: "Stuck."}}, item(4), dshtest.CompleteGoal())
	chat := app.open(dshtest.NewModel(t, script...))
	chat.Command("/goal Write four items.")
	assert.Equal(t, agent.Blocked, app.await("the stop", stopped).Stopped[0].Reason)
	chat.Settle()
	app.expectRuns(report.RunBlocked)

	app.run("resume")
	awaitGoal(t, chat, "Status: complete")
	app.expectRuns(report.RunFinished)
}

func TestAPersonsMessageLiftsAPauseAndTheGoalGoesOn(t *testing.T) {
	app := guarding(t, "mode=pause")
	chat := app.open(dshtest.NewModel(t, slices.Concat(idleEdit.Times(3), item(1), item(2), dshtest.CompleteGoal())...))
	chat.Command("/goal Tidy the plan.")
	app.await("the pause", paused)
	awaitGoal(t, chat, "disarmed")
	chat.Say("Write a new file instead.")
	awaitGoal(t, chat, "Status: complete")
	assert.Len(t, app.expectRuns(report.RunFinished)[0].ReportIDs, 1)
}

func TestAGoalAfterItsDSHHasEnded(t *testing.T) {
	for name, test := range map[string]struct {
		signal   os.Signal
		reason   agent.Reason
		messages int
	}{
		"a crash is taken up by itself": {os.Kill, agent.Crashed, 0},
		"a quit waits for Continue":     {syscall.SIGTERM, agent.Quit, 1},
	} {
		t.Run(name, func(t *testing.T) {
			app := guarding(t, "mode=recover")
			model := dshtest.NewModel(t, slices.Concat(item(1), hangs.Times(1), item(2), dshtest.CompleteGoal())...)
			web := app.StartWeb(model)
			app.await("DSH to connect", connected)
			web.SetGoal("Write two items.")
			model.AwaitRequests(3)
			web.End(test.signal)
			assert.Equal(t, test.reason, app.await("its end", func(s core.Snapshot) bool { return len(s.Ended) > 0 }).Ended[0].Reason)
			app.expectRuns(report.RunInterrupted)

			web.Restart()
			if test.reason == agent.Quit {
				require.True(t, app.await("it to be listed", stopped).Stopped[0].Goal)
				require.Len(t, model.Requests(), 3)
				app.run("resume")
			}
			model.AwaitRequests(8)
			app.expectRuns(report.RunFinished)
			assert.Len(t, app.Sessions()[0].Messages, test.messages)
		})
	}
}

func TestTheSpareAnswersAndTheSessionKeepsItsOwnModel(t *testing.T) {
	app := guarding(t, "mode=recover", "retry.ladder=50ms", "retry.maxRetries=1", "recover.fallback=spare/other-model")
	model := dshtest.NewModel(t, slices.Concat(overloaded.Times(2), item(1))...)
	app.AddRelay("spare", "other-model", model)
	chat := app.open(model)
	app.await("the models", func(s core.Snapshot) bool { return slices.Contains(s.Models, "spare/other-model") })
	chat.Say("Go.")
	session := chat.Settle()

	var onSpare []bool
	for _, request := range model.Requests() {
		onSpare = append(onSpare, request.Model == "other-model")
	}
	assert.Equal(t, []bool{false, false, true, true}, onSpare)
	require.Len(t, session.Models, 1)
	assert.NotContains(t, session.Models[0], "spare")
	run := app.expectRuns(report.RunFinished)[0]
	assert.Equal(t, []int{2000, 2000}, []int{run.SpareTokens.Total, run.Models["spare/other-model"].Total})
}

func TestAFailureOnTheWayBackReturnsTheAgentToTheSpare(t *testing.T) {
	for name, test := range map[string]struct {
		failure dshtest.Reply
		stays   bool
	}{
		"bad key":     {dshtest.Reply{Status: 401, Text: "Authentication Fails, Your api key is invalid"}, false},
		"no balance":  {dshtest.Reply{Status: 402, Text: "Insufficient Balance"}, false},
		"cut stream":  {dshtest.Reply{Text: "I will begin", Drop: true}, false},
		"bad request": {dshtest.Reply{Status: 400, Text: "The thinking must be passed back to the API."}, true},
		"overflow":    {dshtest.Reply{Status: 400, Text: "This model's maximum context length is 16000 tokens."}, true},
		"refusal":     {dshtest.Reply{Text: "I will look", Refused: true}, true},
	} {
		t.Run(name, func(t *testing.T) {
			app := guarding(t, "mode=recover", "retry.ladder=50ms", "retry.maxRetries=1", "recover.interval=1s", "recover.fallback=spare/other-model")
			pastInterval := func(n int) dshtest.Reply { return dshtest.Bash(fmt.Sprint("sleep 1.1; echo ", n)) }
			model := dshtest.NewModel(t, append(overloaded.Times(2), pastInterval(1), test.failure, pastInterval(2), dshtest.Reply{Text: "Done."})...)
			app.AddRelay("spare", "other-model", model)
			chat := app.open(model)
			chat.Say("Go.")
			chat.Settle()

			var onSpare []bool
			for _, request := range model.Requests() {
				onSpare = append(onSpare, request.Model == "other-model")
			}
			assert.Equal(t, []bool{false, false, true, false, true, test.stays}, onSpare)
			app.expectRuns(report.RunFinished)
		})
	}
}

func TestAnOutageEndsBeforeTheAnswerDoes(t *testing.T) {
	app := guarding(t, "retry.ladder=50ms")
	mayEnd := make(chan struct{})
	model := dshtest.NewModel(t, overloaded, dshtest.Reply{Text: "Done.", Until: mayEnd})
	chat := app.open(model)
	chat.Say("Go.")
	var streaming []report.Report
	eventually(t, func(c *assert.CollectT) {
		streaming = app.reportsFrom("reports")
		require.Len(c, streaming, 1)
		require.NotZero(c, streaming[0].AnsweredAt)
	})
	close(mayEnd)
	chat.Settle()
	app.expectRuns(report.RunFinished)
	ended := app.reportsFrom("reports")[0]
	assert.Equal(t, report.Recovered, ended.Outcome)
	assert.WithinDuration(t, streaming[0].AnsweredAt, ended.AnsweredAt, 0)
}

// withLongContext puts enough work before the replies for DSH to have something to compact.
func withLongContext(replies ...dshtest.Reply) (script []dshtest.Reply) {
	for n := range 6 {
		script = append(script, dshtest.Bash(fmt.Sprintf("seq %d00000 %[1]d00900", n+1)))
	}
	return append(script, replies...)
}

func TestARelaysOverflowIsCompactedThoughTheFirstSummaryFails(t *testing.T) {
	app := guarding(t, "mode=recover", "retry.ladder=50ms")
	model := dshtest.NewModel(t, withLongContext(dshtest.Fail(413, "Request Entity Too Large"))...)
	model.AddSummaries(overloaded)
	app.UseRelay(model)
	session := app.Run(model)
	assert.Equal(t, []string{"completed"}, session.TurnEnds)
	assert.Contains(t, session.Types, "compaction/summary")
}

// llama.cpp ends such an answer as at the output limit, and only refuses the request after it.
func TestAContextThatFillsInMidAnswerIsCompacted(t *testing.T) {
	app := guarding(t, "mode=recover", "retry.ladder=50ms")
	model := dshtest.NewModel(t, withLongContext(
		dshtest.Reply{Text: "The first half", AtLimit: true},
		dshtest.Fail(400, "request (2101 tokens) exceeds the available context size (2048 tokens), try increasing it"),
		dshtest.Reply{Text: "The second half."},
	)...)
	app.UseRelay(model)
	session := app.Run(model)
	assert.Contains(t, session.Types, "compaction/summary")
	assert.Contains(t, app.run("runs"), "finished")
}

func TestARunawayIsCutWhenItsStepsAnswerCameLate(t *testing.T) {
	app := guarding(t, "mode=recover")
	app.setDeadline(2 * time.Second)
	runaway := dshtest.Reply{Text: strings.Repeat("I should look at the plan once more before I decide. ", 300), Stall: true}
	freeze := func() {
		assert.Eventually(t, func() bool { return strings.Contains(app.run("runs"), "running") }, dshtest.Patience, 100*time.Millisecond)
		app.signal(syscall.SIGSTOP)
	}
	chat := app.open(dshtest.NewModel(t, dshtest.Bash("ls").After(freeze), runaway.After(func() { app.signal(syscall.SIGCONT) })))
	chat.Say("Go.")
	app.await("the pause", paused)
	assert.Equal(t, []string{"aborted"}, chat.Settle().TurnEnds)
}
