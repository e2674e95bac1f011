package scan_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/bridge/dshtest"
	"unstuck/bridge/sessionlog"
	"unstuck/core/report"
)

func TestALogThatRealDSHWrote(t *testing.T) {
	machine := dshtest.NewMachine(t)
	machine.WriteFile("notes.txt", "same")
	model := dshtest.NewModel(t, dshtest.Fail(503, "The service is busy"))
	model.SetTitle("Tidy the notes")
	model.Add(dshtest.Call("edit", dshtest.Args{"file_path": "notes.txt", "old_string": "same", "new_string": "same"}).Times(5)...)
	session := machine.Run(model)
	t.Setenv("DSH_HOME", machine.DSHHome)

	result := run(t, allRules)
	require.Empty(t, result.Skipped)
	require.Len(t, result.Reports, 1)
	found := result.Reports[0]
	assert.Equal(t, session.ID, found.SessionID)
	assert.Equal(t, report.Paused, found.Action)
	assert.Equal(t, 2, found.After.Calls)
	assert.Positive(t, found.After.Tokens)
	assert.Contains(t, found.EventSeqs, session.Results[2].Seq)

	evidence, err := sessionlog.Evidence(t.Context(), found)
	require.NoError(t, err)
	assert.Equal(t, "Tidy the notes", evidence.Title)
	require.Len(t, evidence.Excerpts, 5)
	assert.Contains(t, evidence.Excerpts[0].Arguments, "notes.txt")
	assert.Contains(t, evidence.Excerpts[0].Text, "must differ")

	retried := report.Report{SessionID: session.ID, DSHHome: machine.DSHHome, Turn: 1, Step: 1, Retry: &report.Retry{}}
	evidence, err = sessionlog.Evidence(t.Context(), retried)
	require.NoError(t, err)
	require.Len(t, evidence.Excerpts, 1)
	assert.Equal(t, "The service is busy", evidence.Excerpts[0].Text)
}

func TestAForkThatRealDSHMadeIsJudgedOnItsOwnWork(t *testing.T) {
	t.Parallel()
	missing := dshtest.Call("read", dshtest.Args{"file_path": "gone.txt"})
	model := dshtest.NewModel(t, append(missing.Times(3), dshtest.Reply{Text: "Not there."}, dshtest.Fork("Search for it."))...)
	model.Subagent("Search for it.", dshtest.Call("grep", dshtest.Args{"pattern": "("}).Times(4)...)
	machine := dshtest.NewMachine(t)
	chat := machine.Open(model)
	for _, message := range []string{"Read it.", "Get help."} {
		chat.Say(message)
		chat.Settle()
	}
	chat.Quit()

	result := run(t, streakOnly, machine.DSHHome)

	assert.Equal(t, []int{2, 8}, []int{result.Sessions, result.Calls})
	require.Len(t, result.Reports, 2)
	own, inherited := result.Reports[0], result.Reports[1]
	assert.Equal(t, []any{machine.Sessions()[1].ID, "grep", 4}, []any{own.SessionID, own.ToolName, own.Count})
	assert.Equal(t, []any{chat.ID, "read", 3}, []any{inherited.SessionID, inherited.ToolName, inherited.Count})
}

func TestALoopInsideProgramsThatRealDSHRanIsFound(t *testing.T) {
	t.Parallel()
	machine := dshtest.NewMachine(t)
	machine.Env = append(machine.Env, "DSH_TOOLS_MODE=ptc")
	program := dshtest.Args{"description": "Read it", "code": `await tools.read({ file_path: 'gone.txt' }).catch(() => {})`}
	machine.Run(dshtest.NewModel(t, dshtest.Call("run_code", program).Times(8)...))

	result := run(t, allRules, machine.DSHHome)

	assert.Equal(t, 8, result.Calls, "only the model's own calls are counted")
	require.Len(t, result.Reports, 1)
	assert.Equal(t, []any{"read", 8}, []any{result.Reports[0].ToolName, result.Reports[0].Count})
}
