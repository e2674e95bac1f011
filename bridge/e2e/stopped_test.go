//go:build unix

package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/bridge/dshtest"
	"unstuck/core"
)

var cutOff = dshtest.Reply{Text: "The first half of a", AtLimit: true}

// item is a goal's round that gets one thing done.
func item(n int) []dshtest.Reply {
	name := fmt.Sprintf("item-%d.txt", n)
	return []dshtest.Reply{dshtest.Call("write", dshtest.Args{"file_path": name, "content": name}), {Text: name + " is written."}}
}

func halted(s core.Snapshot) bool { return paused(s) || stopped(s) }

func awaitGoal(t *testing.T, chat *dshtest.Chat, state string) dshtest.Session {
	t.Helper()
	eventually(t, func(c *assert.CollectT) { assert.Contains(c, chat.Command("/goal"), state) })
	return chat.Settle()
}

func TestAGoalGoesOnAfterItsTroubleAndARestartOfTheApp(t *testing.T) {
	runaway := dshtest.Reply{Text: strings.Repeat("I should look at the plan once more before I decide. ", 300), Stall: true}
	for name, trouble := range map[string][]dshtest.Reply{
		"an outage": overloaded.Times(2), "the output limit": {cutOff}, "a pause": idleEdit.Times(3), "a cut": {runaway},
	} {
		t.Run(name, func(t *testing.T) {
			app := guarding(t, "mode=pause", "retry.ladder=50ms", "retry.maxRetries=1")
			model := dshtest.NewModel(t, slices.Concat(item(1), trouble, item(2), item(3), dshtest.CompleteGoal())...)
			chat := app.open(model)
			chat.Command("/goal Write three items.")
			awaitGoal(t, chat, "disarmed")
			before := app.await("the trouble", halted)

			app.kill()
			app.start()
			after := app.await("the agent to be listed again", halted)
			assert.Equal(t, []any{before.Paused, before.Stopped}, []any{after.Paused, after.Stopped})
			app.run("resume")

			assert.Len(t, awaitGoal(t, chat, "Status: complete").Messages, 1)
			app.await("nothing to be left", func(s core.Snapshot) bool { return len(s.Agents) == 0 })
		})
	}
}

func TestGoalResumeLiftsAPause(t *testing.T) {
	app := guarding(t, "mode=pause")
	chat := app.open(dshtest.NewModel(t, slices.Concat(idleEdit.Times(3), item(1), dshtest.CompleteGoal())...))
	chat.Command("/goal Tidy the plan.")
	app.await("the pause", paused)
	awaitGoal(t, chat, "disarmed")

	require.Regexp(t, `^success: `, chat.Command("/goal resume"))
	assert.Empty(t, awaitGoal(t, chat, "Status: complete").Messages)
	assert.NotZero(t, app.expectReports(pausedStreak)[0].ResumedAt)
}

func TestContinueLeavesAGoalThatThePersonPaused(t *testing.T) {
	app := guarding(t)
	model := dshtest.NewModel(t, cutOff)
	chat := app.open(model)
	chat.Command("/goal Write a book.")
	require.True(t, app.await("the stop", stopped).Stopped[0].Goal)
	require.Regexp(t, `^success: `, chat.Command("/goal pause"))
	app.await("the goal to be let go", func(s core.Snapshot) bool { return stopped(s) && !s.Stopped[0].Goal })

	require.Regexp(t, `^success: `, chat.Command("/unstuck resume Only the preface."))
	session := chat.Settle()
	assert.Equal(t, []any{"paused", []string{"Only the preface."}}, []any{session.Goal, session.Messages})
	assert.Len(t, model.Requests(), 2)
}

func TestClearingAHaltedGoalTakesItsAgentOffTheList(t *testing.T) {
	app := guarding(t)
	chat := app.open(dshtest.NewModel(t, cutOff))
	chat.Command("/goal Write a book.")
	app.await("the stop", stopped)
	require.Regexp(t, `^success: `, chat.Command("/goal clear"))
	app.await("an empty list", func(s core.Snapshot) bool { return !stopped(s) })
}

func TestATurnThatDiesWhileTheAppIsAwayIsListedAndADismissedOneIsNot(t *testing.T) {
	app := guarding(t)
	chat := app.open(dshtest.NewModel(t, mislabelled.After(app.kill)))
	chat.Say("Go.")
	chat.Settle()
	app.start()
	assert.Equal(t, 400, app.await("the stop", stopped).Stopped[0].Status)

	app.run("dismiss")
	chat.Command("/unstuck") // its answer comes after the dismissal has reached the plugin
	app.kill()
	app.start()
	awaitLogLines(t, chat, 4)
	assert.Contains(t, chat.Command("/unstuck"), "is not paused, stopped or waiting")
}

func TestAPausedHeadlessRunSaysWhyAndIsListedAsEnded(t *testing.T) {
	app := guarding(t, "mode=pause")
	var complaint strings.Builder
	cmd := app.Headless(dshtest.NewModel(t, idleEdit.Times(5)...))
	cmd.Stderr = &complaint
	require.Error(t, cmd.Run())

	assert.Contains(t, complaint.String(), `Unstuck paused this agent: tool "edit" failed 3 times`)
	status := app.await("its end", func(s core.Snapshot) bool { return len(s.Ended) == 1 })
	assert.Empty(t, status.Paused)
}

func TestAMessageDuringACountdownRetriesAtOnce(t *testing.T) {
	app := guarding(t, "retry.ladder=1h")
	chat := app.open(dshtest.NewModel(t, overloaded))
	chat.Say("Go.")
	app.await("a countdown", waiting)
	chat.Say("Try now.")
	assert.Equal(t, []string{"completed", "completed"}, chat.Settle().TurnEnds)
}

func TestAnApprovalThatNobodyGivesShowsAsAsking(t *testing.T) {
	app := guarding(t)
	chat := app.open(dshtest.NewModel(t, dshtest.Bash("mkdir made")))
	approve := chat.Approve()
	chat.Say("Go.")
	require.Eventually(t, func() bool { return strings.Contains(app.run("status"), "waits for your approval") }, dshtest.Patience, time.Second)
	page := signIn(t, app)("/")
	assert.Contains(t, page, "bash: The test says so.")
	assert.Contains(t, page, "mkdir made")

	approve()
	assert.Equal(t, []string{"completed"}, chat.Settle().TurnEnds)
	app.await("the question to go", func(s core.Snapshot) bool { return len(s.Asking) == 0 })
}
