package bridge

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core/agent"
	"unstuck/core/fleet"
	"unstuck/core/report"
	"unstuck/core/store"
)

// answerTo passes over the orders that come first.
func (l line) answerTo(question string) map[string]any {
	message := l.ask(question)
	for message["type"] != "answer" {
		message = l.hear()
	}
	return message
}

func recoveringApp(t *testing.T) (app, line) {
	a := startApp(t, clockwork.NewFakeClock())
	require.NoError(t, a.engine.Set(map[string]string{"mode": "recover"}))
	plugin := a.connect()
	plugin.answerTo(`{"type":"step","id":1,"agent":"s1","turn":1,"step":1,"person":true}`)
	return a, plugin
}

func TestWhatThePluginTellsOfATurnsEndDecidesWhetherItGoesOn(t *testing.T) {
	for told, goesOn := range map[string]bool{
		`"text":"Add a file."`: true, `"person":true`: false, `"planMode":true`: false, `"text":"What is left to do?"`: false,
	} {
		_, plugin := recoveringApp(t)
		plugin.say(`{"type":"text","agent":"s1","channel":"text","text":"Now let me create the file:"}`)
		plugin.say(`{"type":"response","agent":"s1","seq":5}`)
		answer := plugin.answerTo(`{"type":"stopping","id":2,"agent":"s1",` + told + `}`)
		assert.Equal(t, goesOn, answer["goOn"] != nil, told)
	}
}

func TestAPersonsStepLiftsAPauseAndNoOtherDoes(t *testing.T) {
	a, plugin := recoveringApp(t)
	require.NoError(t, a.engine.Pause("s1"))
	for i, person := range []bool{false, true} {
		answer := plugin.answerTo(fmt.Sprintf(`{"type":"step","id":%d,"agent":"s1","turn":%[1]d,"step":1,"person":%t}`, i+2, person))
		assert.Equal(t, !person, answer["hold"] == true)
	}
}

func TestAShutdownAfterAFatalErrorIsACrash(t *testing.T) {
	for before, want := range map[string]agent.Reason{`{"type":"models"}`: agent.Quit, `{"type":"failing"}`: agent.Crashed} {
		a, plugin := recoveringApp(t)
		plugin.say(before)
		plugin.say(`{"type":"idle","agent":"s1","end":"shut-down"}`)
		plugin.say(`{"type":"bye"}`)
		require.NoError(t, plugin.Close())
		a.awaitHosts(0)
		a.engine.Tell(fleet.NoneReturns{})
		assert.Equal(t, want, a.engine.Snapshot().Ended[0].Reason)
	}
}

func TestRunsThatTheAppMissedAreStoredWithTheirOwnCosts(t *testing.T) {
	a, plugin := recoveringApp(t)
	plugin.say(`{"type":"missed","agent":"s1","spending":{"byModel":{"p/m":{"usage":{"inputTokens":900,"outputTokens":100}}}},` +
		`"starts":[{"turn":1,"step":1,"person":true},` +
		`{"turn":2,"step":1,"person":true,"goalId":"g","previous":{"end":"completed"},"spending":{"byModel":{"p/m":{"usage":{"inputTokens":300}}}}}]}`)
	plugin.say(`{"type":"idle","agent":"s1","end":"completed","goal":"blocked","text":"I need the password"}`)
	plugin.answerTo(`{"type":"slash","id":9}`)
	a.engine.Reports().Flush()

	runs, err := a.engine.Reports().ListRuns(store.RunFilter{})
	require.NoError(t, err)
	require.Len(t, runs, 2)
	assert.Equal(t, []any{report.RunBlocked, 700, report.RunFinished, 300}, []any{runs[0].Outcome, runs[0].Tokens.Total, runs[1].Outcome, runs[1].Tokens.Total})
	assert.Equal(t, "I need the password", a.engine.Snapshot().Stopped[0].Message)
	assert.NotContains(t, runs[0].Memo, "password")
}

func TestSlashHereSetsOneProjectsModeAndTheGeneralSwitchNamesIt(t *testing.T) {
	a, plugin := recoveringApp(t)
	folder := t.TempDir()
	slash := func(text string) map[string]any {
		return plugin.answerTo(fmt.Sprintf(`{"type":"slash","id":9,"agent":"s1","cwd":%q,"text":%q}`, folder, text))
	}
	assert.Contains(t, slash("here Pause")["text"], "Pause mode for "+folder)
	assert.Contains(t, slash("observe")["text"], folder+" keeps its own: Pause")
	assert.Nil(t, slash("here sideways")["ok"])
	assert.Contains(t, slash("here default")["text"], "Observe mode for "+folder+", which no longer has a mode of its own")
	assert.Empty(t, a.engine.Snapshot().Settings.Projects)
}

func TestATurnsEndTellsOfAJobThatStillRuns(t *testing.T) {
	var m inbound
	require.NoError(t, json.Unmarshal([]byte(`{"end":"completed","jobs":true,"previous":{"end":"completed","jobs":true}}`), &m))
	assert.True(t, turnEndOf(&m).HasJobs)
	assert.True(t, m.Previous.turnEnd().HasJobs)
}
