package core_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core/agent"
	"unstuck/core/coretest"
	"unstuck/core/report"
)

func TestAReportHasTheCostOfItsOwnResponsesAndHowItEnded(t *testing.T) {
	f := start(t)
	f.agent.Spend(7000)
	f.progress("before")
	f.repeat(5)
	assert.Equal(t, report.Stuck, f.onlyReport().Ending)
	assert.Equal(t, 5, f.engine.Snapshot().Agents[0].Looping.Count)

	f.agent.Spend(9000)
	for _, name := range []string{"a", "b", "c"} {
		f.progress(name)
	}
	r := f.onlyReport()
	assert.Equal(t, []any{report.Tokens{Input: 500, Total: 500}, report.ChangedCourse}, []any{*r.Tokens, r.Ending})
	assert.Equal(t, 16500, f.engine.Snapshot().Agents[0].Tokens.Total)
}

func TestFailedTriesAreChargedToTheirRequestAndUnknownCostsToNobody(t *testing.T) {
	f := start(t)
	f.failAndWait(coretest.Busy())
	assert.Nil(t, f.onlyReport().Tokens)
	costly := coretest.Busy()
	costly.Cost = report.Tokens{Input: 30, Output: 4, CacheRead: 900, Total: 34}
	f.failAndWait(costly)
	f.agent.Spend(1000)
	assert.Equal(t, []any{costly.Cost, report.GotPast}, []any{*f.onlyReport().Tokens, f.onlyReport().Ending})
}

func TestTheBudgetCoversSubagentsAndStartsAgainWithThePerson(t *testing.T) {
	for _, mode := range []string{"pause", "recover"} {
		f := start(t, "mode", mode, "budget.tokens", "1k")
		f.agent.Spend(600)
		child := f.host.Start(agent.Info{ID: "child", Parent: "s1"})
		child.Spend(399)
		child.Step(false)
		require.Empty(t, coretest.Orders[agent.Hold](f.host, "s1"))
		child.Spend(1)
		assert.False(t, child.Step(false).Hold, "a refusal would end it")
		assert.Equal(t, []agent.Hold{{Action: agent.HoldWait}}, coretest.Orders[agent.Hold](f.host, "s1"))

		verdict := f.agent.Step(false)
		assert.True(t, verdict.Hold)
		require.Len(t, verdict.Notices, 1)
		paused := f.engine.Snapshot().Paused
		require.Len(t, paused, 1)
		assert.Equal(t, []any{"s1", agent.ForBudget, 1000}, []any{paused[0].ID, paused[0].Reason, paused[0].Spent})
		assert.Equal(t, []agent.AlertKind{agent.AgentPaused}, f.raised())

		f.agent.NewTurn(true)
		f.agent.Spend(999)
		assert.False(t, f.agent.Step(false).Hold)
		assert.Equal(t, []any{report.Paused, report.Resumed}, []any{f.onlyReport().Budget.Action, f.onlyReport().Ending})
	}
}

func TestObserveTellsOfASpentBudgetOnce(t *testing.T) {
	f := start(t, "budget.tokens", "1k")
	for range 5 {
		f.agent.Spend(600)
		verdict := f.agent.Step(false)
		assert.False(t, verdict.Hold)
		assert.Empty(t, verdict.Notices)
	}
	assert.Equal(t, []agent.AlertKind{agent.BudgetSpent}, f.raised())

	f.set("mode", "pause")
	assert.True(t, f.agent.Step(false).Hold)
	assert.Equal(t, 3000, f.onlyReport().Budget.Spent)
}
