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
)

// onceTheParentRests holds a background subagent's first reply back until its parent's turn has ended, so that the two
// do not race.
func (a *app) onceTheParentRests(script ...dshtest.Reply) []dshtest.Reply {
	script[0] = script[0].After(func() {
		assert.Eventually(a.t, func() bool { return len(a.Sessions()[0].TurnEnds) > 0 }, dshtest.Patience, 100*time.Millisecond)
	})
	return script
}

// delegation is a way in which an agent gets a subagent's work.
type delegation struct {
	// model scripts an agent that starts one subagent, which follows the script.
	model func(a *app, script ...dshtest.Reply) *dshtest.Model
	// before is how the parent's turns have ended before it hears from the subagent.
	before []string
}

const subtask = "Do this part."

func inEachDelegation(t *testing.T, test func(*testing.T, delegation)) {
	t.Parallel()
	t.Run("in the background", func(t *testing.T) {
		test(t, delegation{before: []string{"completed"}, model: func(a *app, script ...dshtest.Reply) *dshtest.Model {
			model := dshtest.NewModel(t, dshtest.Delegate(subtask))
			model.Subagent(subtask, a.onceTheParentRests(script...)...)
			return model
		}})
	})
	t.Run("in a workflow", func(t *testing.T) {
		test(t, delegation{model: func(_ *app, script ...dshtest.Reply) *dshtest.Model {
			model := dshtest.NewModel(t, dshtest.Workflow(subtask))
			model.Subagent(subtask, script...)
			return model
		}})
	})
}

func TestAPausedSubagentDoesNotHoldItsParent(t *testing.T) {
	inEachDelegation(t, func(t *testing.T, way delegation) {
		app := guarding(t, "mode=pause")
		model := way.model(app, idleEdit.Times(7)...)
		chat := app.open(model)

		chat.Say("Get help.")
		parent := chat.Settle()

		assert.Equal(t, append(way.before, "completed"), parent.TurnEnds)
		require.Len(t, parent.Notices, 1)
		assert.Contains(t, parent.Notices[0].Text, `subagent: tool "edit" failed 3 times`)
		requests := model.Requests()
		assert.Len(t, requests, 5+len(way.before))
		assert.Contains(t, requests[len(requests)-1].Said, parent.Notices[0].Text)
		assert.NotEqual(t, parent.ID, app.expectReports(pausedStreak)[0].SessionID)
		app.await("the finished subagent to be forgotten", calm)
	})
}

func TestASubagentGoesOnAfterTheOutputLimit(t *testing.T) {
	inEachDelegation(t, func(t *testing.T, way delegation) {
		app := recovering(t)
		model := way.model(app, cutOff, dshtest.Reply{Text: "long report."})

		assert.Equal(t, append(way.before, "completed"), app.Run(model).TurnEnds)
		requests := model.Requests()
		last := requests[len(requests)-1]
		assert.Empty(t, last.Subagent)
		assert.Contains(t, strings.Join(slices.Concat(last.Results, last.Said), "\n"), "long report.")
	})
}

func TestTheBudgetHoldsAnAgentAndItsSubagent(t *testing.T) {
	inEachDelegation(t, func(t *testing.T, way delegation) {
		app := guarding(t, "mode=pause", "budget.tokens=4k")
		var script []dshtest.Reply
		for n := range 9 {
			script = append(script, dshtest.Bash(fmt.Sprint("mkdir d", n)))
		}
		model := way.model(app, script...)

		assert.Equal(t, append(way.before, "blocked"), app.Run(model).TurnEnds)
		assert.Len(t, model.Requests(), 4)
		assert.Equal(t, 4000, app.expectReports("budget: stuck")[0].Tokens.Total)
	})
}
