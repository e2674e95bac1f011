package core_test

import (
	"encoding/json"
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core/agent"
	"unstuck/core/coretest"
	"unstuck/core/fleet"
	"unstuck/core/home"
	"unstuck/core/loop"
	"unstuck/core/report"
	"unstuck/core/store"
)

var failing = coretest.FailingCall("edit")

func TestObserveNotesAStreakOnceAndKeepsCounting(t *testing.T) {
	f := start(t)
	assert.Zero(t, acts(f.agent.Repeat("edit", 2)))
	assert.Equal(t, loop.Progress{Rule: loop.Streak, Tool: "edit", Count: 2, Limit: 3}, f.engine.Snapshot().Agents[0].Building)

	verdict := f.agent.Repeat("edit", 1)
	assert.False(t, verdict.Hold)
	require.Len(t, verdict.Notices, 1)
	for _, fact := range []string{`"edit"`, "3 times", "2030-01-02T03:04:05Z", "session s1", "call-1 call-2 call-3", "events 2 3 4 5 6 7", "Do not repeat"} {
		assert.Contains(t, verdict.Notices[0].Text, fact)
	}
	assert.NotContains(t, verdict.Notices[0].Text, "a.txt")

	for range 4 {
		assert.Zero(t, acts(f.agent.Repeat("edit", 1)))
	}
	r := f.onlyReport()
	assert.Equal(t, []any{report.Observed, 7, "/shop", "/dsh", 1, 3}, []any{r.Action, r.Count, r.Project, r.DSHHome, r.Turn, r.Step})
	assert.Equal(t, []agent.AlertKind{agent.LoopObserved}, f.raised())
}

func TestAPauseHoldsThroughAutomaticTurnsUntilAPersonWrites(t *testing.T) {
	f := start(t, "mode", "pause")
	verdict := f.agent.Repeat("edit", 3)
	assert.True(t, verdict.Hold)
	require.Len(t, verdict.Notices, 1)
	assert.Contains(t, verdict.Notices[0].Summary, "paused")
	assert.Equal(t, []agent.AlertKind{agent.AgentPaused}, f.raised())
	assert.Equal(t, f.onlyReport().ID, f.engine.Snapshot().Paused[0].ReportID)

	assert.Equal(t, agent.Verdict{Hold: true}, acts(f.agent.NewTurn(false)))
	assert.Equal(t, agent.Verdict{Rearm: true}, acts(f.agent.NewTurn(true)))
	assert.Empty(t, f.engine.Snapshot().Paused)
	assert.NotZero(t, f.onlyReport().ResumedAt)

	assert.Zero(t, acts(f.agent.Repeat("edit", 2)), "the same loop needs fresh evidence")
	assert.True(t, f.agent.Repeat("edit", 1).Hold)
	assert.Len(t, f.reports(), 2)
}

func TestAMessageQueuedDuringTheCallLiftsThePauseAndTheNoticeClaimsNone(t *testing.T) {
	f := start(t, "mode", "pause")
	f.agent.Repeat("edit", 2)
	f.agent.Call(failing)
	verdict := f.agent.Step(true)
	assert.False(t, verdict.Hold)
	require.Len(t, verdict.Notices, 1)
	assert.NotContains(t, verdict.Notices[0].Text, "paused")
}

func TestResumeWakesTheAgentAndObserveDoesNot(t *testing.T) {
	f := start(t, "mode", "pause")
	other := f.host.Start(agent.Info{ID: "s2"})
	f.agent.Repeat("edit", 3)
	other.Repeat("edit", 3)

	require.ErrorIs(t, f.engine.Resume("s3", ""), fleet.ErrNotPaused)
	require.NoError(t, f.engine.Resume("s1", " Use write. "))
	assert.Equal(t, "s2", f.engine.Snapshot().Paused[0].ID)

	f.set("mode", "observe")
	assert.Empty(t, f.engine.Snapshot().Paused)
	assert.Zero(t, acts(other.NewTurn(false)))
	assert.Equal(t, []agent.Wake{{Text: "Use write."}}, coretest.Orders[agent.Wake](f.host, "s1"))
	assert.Empty(t, coretest.Orders[agent.Wake](f.host, "s2"))
	require.ErrorIs(t, f.engine.Resume("", ""), fleet.ErrNotPaused)
}

func TestEvidenceStartsAfresh(t *testing.T) {
	for name, interrupt := range map[string]func(fixture){
		"after a change of settings": func(f fixture) { f.set("excludeTools", "read") },
		"after a lost event":         func(f fixture) { f.engine.Tell(fleet.LineLost{Host: f.host.ID}) },
		"in a person's new turn":     func(f fixture) { f.agent.NewTurn(true) },
	} {
		t.Run(name, func(t *testing.T) {
			f := start(t, "mode", "pause")
			f.agent.Repeat("edit", 2)
			interrupt(f)
			assert.False(t, f.agent.Repeat("edit", 2).Hold)
			assert.True(t, f.agent.Repeat("edit", 1).Hold)
		})
	}
}

func TestSettingTheSameValueKeepsTheEvidenceAndAnotherKeepsThePause(t *testing.T) {
	f := start(t, "mode", "pause")
	f.agent.Repeat("edit", 2)
	f.set("mode", "pause")
	assert.True(t, f.agent.Repeat("edit", 1).Hold)
	f.set("failureLimit", "9")
	assert.True(t, f.agent.NewTurn(false).Hold)
}

func TestAnAgentFirstMetMidTurnIsGuarded(t *testing.T) {
	f := start(t, "mode", "pause")
	var verdict agent.Verdict
	for step := 41; step <= 43; step++ {
		f.host.Tell("stranger", agent.Call{ParsedCall: loop.Parse(failing)})
		verdict = f.host.Tell("stranger", agent.NextStep{At: agent.Position{Turn: 6, Step: step}, Number: step})
	}
	assert.True(t, verdict.Hold)
}

func TestARefusalThatCameTooLate(t *testing.T) {
	overtake := func(t *testing.T) fixture {
		f := start(t, "mode", "pause")
		f.agent.Repeat("edit", 2)
		f.agent.Call(failing)
		require.True(t, f.agent.StepUnheeding().Hold)
		f.agent.Answer()
		return f
	}
	t.Run("holds no work that has moved on", func(t *testing.T) {
		f := overtake(t)
		f.agent.Call(loop.Call{Tool: "read", Traits: loop.Traits{Kind: loop.Reader}})
		verdict := f.agent.Step(false)
		assert.False(t, verdict.Hold)
		require.Len(t, verdict.Notices, 1)
		assert.NotContains(t, verdict.Notices[0].Text, "paused")
		assert.Equal(t, report.Observed, f.onlyReport().Action)
	})
	t.Run("is made good at the next repeat", func(t *testing.T) {
		f := overtake(t)
		verdict := f.agent.Repeat("edit", 1)
		assert.True(t, verdict.Hold)
		assert.Len(t, verdict.Notices, 1)
		assert.Equal(t, []any{report.Paused, 4}, []any{f.onlyReport().Action, f.onlyReport().Count})
	})
	t.Run("does not undo a pause that did happen", func(t *testing.T) {
		f := start(t, "mode", "pause")
		f.agent.Repeat("edit", 3)
		f.agent.Tell(agent.NextStep{At: agent.Position{Turn: 2, Step: 1}})
		f.agent.Answer()
		assert.Empty(t, f.engine.Snapshot().Paused)
		assert.Equal(t, report.Paused, f.onlyReport().Action)
	})
}

func TestASubagentsNoticePromisesNoResume(t *testing.T) {
	f := start(t, "mode", "pause")
	verdict := f.host.Start(agent.Info{ID: "child", Parent: "s1"}).Repeat("edit", 3)
	assert.True(t, verdict.Hold)
	assert.NotContains(t, verdict.Notices[0].Text, "Resume")
}

func TestReportsAreNotPrunedOnTheWordOfAFaultySettingsFile(t *testing.T) {
	dir, clock := t.TempDir(), newTestClock()
	require.NoError(t, os.WriteFile(home.At(dir).Settings(), []byte("keepDays: 0\nmood: pause\n"), 0o600))
	f := fixture{T: t, clock: clock, engine: coretest.Engine(t, dir, clock)}
	coretest.Connect(f.engine, fleet.HostInfo{}).Start(agent.Info{ID: "s1"}).Repeat("edit", 3)
	clock.Advance(91 * 24 * time.Hour)
	assert.Len(t, f.reports(), 1)

	require.NoError(t, os.WriteFile(home.At(dir).Settings(), nil, 0o600))
	f.set("keepDays", "90")
	assert.Empty(t, f.reports())
}

func TestRepeatingTextIsCutOnceAndNoticedOnce(t *testing.T) {
	for name, pluginCuts := range map[string]bool{"cut": true, "the response ended first": false} {
		t.Run(name, func(t *testing.T) {
			f := start(t, "mode", "pause")
			f.agent.Babble()
			cuts := coretest.Orders[agent.Cut](f.host, "s1")
			require.Len(t, cuts, 1)
			require.Len(t, cuts[0].Notices, 1)

			f.agent.Tell(agent.Response{Response: loop.Response{Seq: 9, Interrupted: pluginCuts}})
			if pluginCuts {
				f.agent.Break()
			} else {
				assert.Len(t, f.stopping(false).Notices, 1)
				f.agent.Finish()
			}
			assert.Equal(t, agent.Verdict{Hold: true}, acts(f.agent.NewTurn(false)))
			assert.Equal(t, []int{9}, f.onlyReport().EventSeqs)
		})
	}
}

func TestNothingStaysOfAHostThatIsGone(t *testing.T) {
	f := start(t, "mode", "pause")
	f.agent.Repeat("edit", 3)
	f.host.Start(agent.Info{ID: "s2"}).Fail(coretest.Busy())
	f.host.Close()

	s := f.engine.Snapshot()
	assert.Zero(t, len(s.Hosts)+len(s.Agents)+len(s.Paused)+len(s.Retries))
	f.engine.Reports().Flush()
	retries, err := f.engine.Reports().List(store.Filter{Kind: report.KindRetry, Limit: 9})
	require.NoError(t, err)
	assert.Equal(t, report.Interrupted, retries[0].Outcome)
}

func TestTheSnapshotShowsWorkingAgentsAndTheirParents(t *testing.T) {
	f := start(t)
	f.host.Start(agent.Info{ID: "idle"}).Finish()
	f.host.Start(agent.Info{ID: "child", Parent: "s1"})
	f.host.Start(agent.Info{ID: "own parent", Parent: "own parent"})
	f.agent.Finish()

	var ids []string
	for _, a := range f.engine.Snapshot().Agents {
		ids = append(ids, a.ID)
	}
	assert.Equal(t, []string{"s1", "child", "own parent"}, ids)

	text, err := json.Marshal(f.engine.Snapshot())
	require.NoError(t, err)
	assert.NotContains(t, string(text), "secret")
	assert.Contains(t, string(text), `"paused":[],"retries":[]`)
}

func TestPastTheLimitIdleAgentsMakeRoomAndTheRestGoUnguarded(t *testing.T) {
	f := start(t, "mode", "pause")
	for i := range fleet.MaxAgents - 1 {
		f.host.Start(agent.Info{ID: fmt.Sprint("busy-", i)})
	}
	extra := f.host.Start(agent.Info{ID: "extra"})
	assert.Zero(t, acts(extra.Repeat("edit", 3)))
	assert.Equal(t, agent.OrderPass, extra.Fail(coretest.Busy()).Action)
	assert.Contains(t, f.engine.Snapshot().Problems[0].Detail, "more than 2000 agents")
	assert.True(t, f.agent.Repeat("edit", 3).Hold, "the others are still served")

	f.host.Agent("busy-0").Finish()
	assert.Empty(t, f.engine.Snapshot().Problems)
	assert.True(t, extra.Repeat("edit", 3).Hold)
	assert.Len(t, f.engine.Snapshot().Paused, 2, "a paused agent is never the one dropped")
}

func TestSubscribersHearOfChangesButNotOfOrdinarySteps(t *testing.T) {
	f := start(t)
	f.engine.Reports().Flush()
	changed, cancel := f.engine.Subscribe()
	defer cancel()
	f.agent.Call(loop.Call{Tool: "read", Output: "fine", Traits: loop.Traits{Kind: loop.Reader, Gist: "fine"}})
	f.agent.Step(false)
	assert.Empty(t, changed)
	f.agent.Repeat("edit", 2)
	assert.Len(t, changed, 1)
}

func TestSettingsThatJudgeNoLoopKeepTheEvidence(t *testing.T) {
	f := start(t, "mode", "pause")
	f.agent.Repeat("edit", 2)
	f.set("language", "zh-CN")
	f.set("port", "0")
	assert.True(t, f.agent.Repeat("edit", 1).Hold)
}
