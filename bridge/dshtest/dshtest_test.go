package dshtest_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/bridge/dshtest"
)

// These tests run DSH with no Unstuck. They pin down the bare behaviour that the end-to-end tests compare with.

// inBothFormats runs a test against DeepSeek's adapter, and against the general one.
func inBothFormats(t *testing.T, test func(*testing.T, *dshtest.Machine, *dshtest.Model)) {
	t.Parallel()
	for _, provider := range []string{"deepseek-official", "relay"} {
		t.Run(provider, func(t *testing.T) {
			t.Parallel()
			machine, model := dshtest.NewMachine(t), dshtest.NewModel(t)
			if provider == "relay" {
				machine.UseRelay(model)
			}
			test(t, machine, model)
			assert.Regexp(t, "^"+provider+"/", machine.Sessions()[0].Models[0])
		})
	}
}

func TestBareDSHFollowsTheScript(t *testing.T) {
	inBothFormats(t, func(t *testing.T, machine *dshtest.Machine, model *dshtest.Model) {
		machine.WriteFile("here.txt", "present\n")
		read := dshtest.Call("read", dshtest.Args{"file_path": "here.txt"})
		read.Reasoning, read.Text, read.Usage = "It may be there.", "Reading it.", dshtest.Usage{Input: 1, Cached: 20, Output: 300}
		model.Add(
			read,
			dshtest.Call("read", dshtest.Args{"file_path": "gone.txt"}),
			dshtest.Workflow("Count the files."),
			dshtest.Reply{Text: "Half a sent", Drop: true},
			dshtest.Fail(http.StatusBadRequest, "no such upstream"))
		model.Subagent("Count the files.", dshtest.Bash("ls"), dshtest.Reply{Text: "Just one."})

		session := machine.Run(model)

		require.Len(t, session.Results, 3)
		assert.False(t, session.Results[0].IsError)
		assert.True(t, session.Results[1].IsError)
		assert.Equal(t, []string{"error"}, session.TurnEnds, "DSH retries a dropped stream, but not a 400")
		assert.Contains(t, session.Failure, "no such upstream")
		assert.Equal(t, 2301, session.Tokens)
		requests := model.Requests()
		require.Len(t, requests, 7)
		assert.Equal(t, []string{"here.txt\n"}, requests[4].Results)
		assert.Equal(t, "Reading it.", requests[6].Answers[0])
		assert.Contains(t, requests[6].Results[2], "Just one.")
		assert.Equal(t, session.ID, machine.Sessions()[1].Parent)
		assert.NoError(t, machine.LoadSessions())
	})
}

func TestASummaryIsScriptedAndARefusalFailsTheTurn(t *testing.T) {
	inBothFormats(t, func(t *testing.T, machine *dshtest.Machine, model *dshtest.Model) {
		model.Add(dshtest.Reply{Text: strings.Repeat("A long answer. ", 500)}, dshtest.Reply{Text: "I will n", Refused: true})
		model.AddSummaries(dshtest.Reply{Text: "In short.", Usage: dshtest.Usage{Input: 70, Output: 7}})
		chat := machine.Open(model)
		for _, message := range []string{"First.", "Second.", "Third."} {
			chat.Say(message)
			chat.Settle()
		}
		before := chat.Settle()

		require.Regexp(t, `^success: `, chat.Command("/compact"))

		assert.Equal(t, []string{"completed", "error", "completed"}, before.TurnEnds)
		assert.Equal(t, before.Tokens+77, chat.Settle().Tokens)
		assert.Len(t, model.Requests(), 3)
	})
}

func TestARetryRowThatDSHRefusesIsFound(t *testing.T) {
	t.Parallel()
	machine := dshtest.NewMachine(t)
	machine.AddPlugin("unannounced", `export function apply(ctx) {
		ctx.on('agent/turn-stopping', ({ agent }) => {
			agent.session.append('llm/retry-started', { retryId: 'none', turn: 1, step: 1, retry: 1 })
		})
	}`)

	assert.Equal(t, []string{"completed"}, machine.Run(dshtest.NewModel(t)).TurnEnds)

	assert.ErrorContains(t, machine.LoadSessions(), "llm/retry-started")
}

func TestDSHWebGoesOnWithASessionAfterARestart(t *testing.T) {
	t.Parallel()
	machine, model := dshtest.NewMachine(t), dshtest.NewModel(t, dshtest.Bash("true"), dshtest.Reply{Stall: true})
	web := machine.StartWeb(model)
	id := web.NewSession()
	web.Say(id, "Start.")
	model.AwaitRequests(2)

	web.Restart()
	web.Say(id, "Go on.")

	require.EventuallyWithT(t, func(c *assert.CollectT) {
		assert.Equal(c, []string{"interrupted", "completed"}, machine.Sessions()[0].TurnEnds)
	}, dshtest.Patience, 100*time.Millisecond)
	assert.Subset(t, model.Requests()[2].Said, []string{"Start.", "Go on."})
}

func TestAPersonCanActOnBareDSH(t *testing.T) {
	t.Parallel()
	model := dshtest.NewModel(t)
	chat := dshtest.NewMachine(t).Open(model)
	model.Add(
		dshtest.Bash("true").After(func() {
			chat.Steer("Steered.")
			chat.SayDuringNextCall("Queued.")
		}),
		dshtest.Reply{Text: "First turn done."},
		dshtest.Reply{Reasoning: "Let me think", Stall: true, Before: chat.Stop})

	chat.Say("Start.")
	chat.Settle()
	chat.Wake("A job finished.")
	session := chat.Settle()

	assert.Equal(t, []string{"Start.", "Steered.", "Queued."}, session.Messages)
	assert.Equal(t, []string{"completed", "aborted", "completed"}, session.TurnEnds)
	assert.Contains(t, model.Requests()[3].Said, "A job finished.")
	assert.Contains(t, chat.Command("/goal"), "success: ")
	chat.Quit()
}
