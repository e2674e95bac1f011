//go:build unix

package e2e

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/bridge/dshtest"
	"unstuck/bridge/sessionlog"
	"unstuck/core/report"
)

func TestAGoalThatEndsWhileTheAppIsAwayHasItsLastAnswer(t *testing.T) {
	app := guarding(t)
	script := slices.Concat(item(1), item(2), dshtest.CompleteGoal(), []dshtest.Reply{{Text: "Both are written."}, {Text: "Something else."}})
	script[1] = script[1].After(app.killOnceARunIsStored)
	chat := app.open(dshtest.NewModel(t, script...))
	chat.Command("/goal Write two items.")
	awaitGoal(t, chat, "Status: complete")
	chat.Say("What now?")
	chat.Settle()

	app.start()
	words, err := sessionlog.LastWords(t.Context(), app.expectRuns(report.RunFinished, report.RunFinished)[0])
	require.NoError(t, err)
	assert.Equal(t, "Both are written.", words.Answer)
}

func TestAStoppedGoalIsOneRunThroughRestartsOfDSHAndTheApp(t *testing.T) {
	app := guarding(t)
	model := dshtest.NewModel(t, slices.Concat(item(1), hangs.Times(1), dshtest.CompleteGoal())...)
	chat := app.open(model)
	chat.Command("/goal Write an item.")
	model.AwaitRequests(3)
	chat.Stop()
	session := awaitGoal(t, chat, "Status: paused")
	app.expectRuns(report.RunCancelled)
	chat.Quit()
	app.quit()

	app.start()
	chat = app.Reopen(model, session.ID)
	app.await("DSH to connect", connected)
	chat.Command("/goal resume")
	awaitGoal(t, chat, "Status: complete")
	app.expectRuns(report.RunFinished)
}

func TestContinueNamesAnUntitledSessionAfterItsGoal(t *testing.T) {
	app := guarding(t, "retry.ladder=50ms", "retry.maxRetries=1")
	model := dshtest.NewModel(t, slices.Concat(overloaded.Times(2), dshtest.CompleteGoal())...)
	app.startWeb(model).SetGoal("Write two items.")
	app.await("the stop", stopped)
	app.run("resume")
	model.AwaitRequests(5)

	name, err := sessionlog.RunName(t.Context(), app.expectRuns(report.RunFinished)[0])
	require.NoError(t, err)
	assert.Equal(t, "Write two items.", name.Session)
}
