//go:build unix

package e2e

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/bridge/dshtest"
)

// stuck returns an agent that has just been paused for three failed edits.
func stuck(t *testing.T) (*app, *dshtest.Model, *dshtest.Chat) {
	t.Helper()
	app := guarding(t, "mode=pause")
	model := dshtest.NewModel(t, idleEdit.Times(3)...)
	chat := app.open(model)
	chat.Say("Tidy the plan.")
	require.Equal(t, []string{"blocked"}, chat.Settle().TurnEnds)
	require.Equal(t, chat.ID, app.await("the pause", paused).Paused[0].ID)
	return app, model, chat
}

func TestObserveNotesAStreakOnceAndLetsItRun(t *testing.T) {
	app := guarding(t)
	model := dshtest.NewModel(t, idleEdit.Times(7)...)

	session := app.Run(model)

	assert.Equal(t, []string{"completed"}, session.TurnEnds)
	assert.Len(t, session.Results, 7)
	require.Len(t, session.Notices, 1)
	assert.Contains(t, model.Requests()[3].Said, session.Notices[0].Text, "the model reads it on its next step")
	app.expectReports("observed streak: edit ×7")
}

func TestPauseRefusesTheNextStepAndSaysWhy(t *testing.T) {
	app := guarding(t, "mode=pause")
	model := dshtest.NewModel(t, idleEdit.Times(7)...)

	session := app.Run(model)

	assert.Equal(t, []string{"blocked"}, session.TurnEnds)
	assert.Len(t, model.Requests(), 3)
	require.Len(t, session.Results, 3)
	require.Len(t, session.Notices, 1)
	notice, report := session.Notices[0], app.expectReports(pausedStreak)[0]
	assert.Equal(t, session.ID, report.SessionID)
	assert.NotEmpty(t, notice.Summary)
	assert.Contains(t, notice.Text, "edit")
	assert.Contains(t, notice.Text, session.ID)
	assert.Regexp(t, `\d{4}-\d\d-\d\dT\d\d:\d\d`, notice.Text)
	assert.NotContains(t, notice.Text, "plan.md")
	for _, result := range session.Results {
		assert.Contains(t, notice.Text, result.CallID)
		assert.Regexp(t, `\b`+strconv.Itoa(result.Seq)+`\b`, notice.Text)
		assert.Contains(t, report.CallIDs, result.CallID)
		assert.Contains(t, report.EventSeqs, result.Seq)
	}
}

func TestOnlyAPersonLiftsAPauseAndNoMessageIsLost(t *testing.T) {
	app, model, chat := stuck(t)

	chat.Wake("The build has finished.")
	assert.Equal(t, []string{"blocked", "blocked"}, chat.Settle().TurnEnds)
	assert.Len(t, model.Requests(), 3)

	model.Add(idleEdit.Times(2)...) // too few to be fresh evidence
	chat.Say("Leave the plan as it is.")
	session := chat.Settle()

	assert.Equal(t, []string{"blocked", "blocked", "completed"}, session.TurnEnds)
	assert.Subset(t, model.Requests()[3].Said, []string{"The build has finished.", "Leave the plan as it is."})
	assert.Len(t, session.Results, 5, "nothing is replayed")
	assert.Len(t, session.Notices, 1)
	app.await("the pause to lift", calm)
}

func TestAGoalNeitherLiftsAPauseNorSwallowsTheNextMessage(t *testing.T) {
	app := guarding(t, "mode=pause")
	model := dshtest.NewModel(t, idleEdit.Times(3)...)
	chat := app.open(model)
	require.Regexp(t, `^success: `, chat.Command("/goal Tidy the plan."))
	app.await("the pause", paused)
	goalSuspended := func(c *assert.CollectT) { assert.Regexp(c, `Status: (paused|blocked)`, chat.Command("/goal")) }
	eventually(t, goalSuspended) // DSH's own answer to a refused round

	assert.Equal(t, []string{"blocked", "blocked"}, chat.Settle().TurnEnds)
	assert.Len(t, model.Requests(), 3)

	chat.Say("Leave the plan as it is.")
	chat.Settle()

	require.Len(t, model.Requests(), 4)
	assert.Contains(t, model.Requests()[3].Said, "Leave the plan as it is.")
}

func TestAMessageSentWhileTheToolRanIsAnswered(t *testing.T) {
	for name, send := range map[string]func(*dshtest.Chat, string){
		"queued":  (*dshtest.Chat).SayDuringNextCall,
		"steered": (*dshtest.Chat).Steer,
	} {
		t.Run(name, func(t *testing.T) {
			app := guarding(t, "mode=pause")
			model := dshtest.NewModel(t)
			chat := app.open(model)
			model.Add(idleEdit, idleEdit, idleEdit.After(func() { send(chat, "Try something else.") }))

			chat.Say("Tidy the plan.")
			session := chat.Settle()

			assert.Equal(t, []string{"Tidy the plan.", "Try something else."}, session.Messages)
			require.Len(t, model.Requests(), 4, "the loop gets no further step before the message is read")
			assert.Contains(t, model.Requests()[3].Said, "Try something else.")
			assert.Equal(t, "completed", session.TurnEnds[len(session.TurnEnds)-1])
			app.await("no pause to remain", calm)
		})
	}
}

func TestResumeStartsTheAgentAndANewLoopPausesAgain(t *testing.T) {
	app, model, chat := stuck(t)
	model.Add(idleEdit.Times(7)...)

	app.run("resume")
	eventually(t, func(c *assert.CollectT) { assert.Greater(c, len(model.Requests()), 3) })
	session := chat.Settle()

	assert.Equal(t, []string{"blocked", "blocked"}, session.TurnEnds)
	assert.Len(t, session.Results, 6)
	reports := app.expectReports(pausedStreak, pausedStreak)
	assert.Zero(t, reports[0].ResumedAt)
	assert.NotZero(t, reports[1].ResumedAt)
}

func TestSwitchingToObserveLiftsThePauseAndStartsNothing(t *testing.T) {
	app, model, chat := stuck(t)
	assert.Regexp(t, `^success: (?s:.*)edit`, chat.Command("/unstuck"))
	assert.Regexp(t, `^error: (?s:.*)observe`, chat.Command("/unstuck sideways"))

	assert.Regexp(t, `^success: `, chat.Command("/unstuck observe"))

	assert.Equal(t, "observe", strings.TrimSpace(app.run("get", "mode")))
	assert.True(t, stopped(app.await("the pause to lift", calm)))
	assert.Equal(t, []string{"blocked"}, chat.Settle().TurnEnds)

	chat.Wake("The build has finished.")
	assert.Equal(t, []string{"blocked", "completed"}, chat.Settle().TurnEnds)
	assert.Len(t, model.Requests(), 4)
}

func TestPauseCutsARepeatingStreamAndKeepsQueuedInput(t *testing.T) {
	app := guarding(t, "mode=pause")
	model := dshtest.NewModel(t)
	chat := app.open(model)
	endless := dshtest.Reply{Reasoning: strings.Repeat("I should look at the plan once more before I decide. ", 300), Stall: true}
	model.Add(endless, endless.After(func() { chat.Say("Stop thinking and answer.") }))

	chat.Say("Decide.")
	session := chat.Settle()
	assert.Equal(t, []string{"aborted"}, session.TurnEnds)
	assert.Len(t, session.Notices, 1)
	assert.EqualValues(t, "repeating-text", app.await("the pause", paused).Paused[0].Rule)

	chat.Say("Decide now.")
	session = chat.Settle()
	assert.Equal(t, []string{"aborted", "aborted", "completed"}, session.TurnEnds)
	assert.Equal(t, []string{"Decide.", "Decide now.", "Stop thinking and answer."}, session.Messages)
	app.await("no pause to remain", calm)
}
