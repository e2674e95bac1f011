package core_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core"
	"unstuck/core/agent"
	"unstuck/core/coretest"
	"unstuck/core/fleet"
	"unstuck/core/loop"
	"unstuck/core/report"
)

func TestWhichEndsAreStops(t *testing.T) {
	for name, test := range map[string]struct {
		end  agent.TurnEnd
		want agent.Reason
	}{
		"an error":                      {agent.TurnEnd{How: agent.Failed}, agent.ForError},
		"the output limit":              {agent.TurnEnd{How: agent.AtLimit}, agent.OutputLimit},
		"a goal left halted":            {agent.TurnEnd{How: agent.Completed, Goal: agent.GoalHalted}, agent.Unfinished},
		"the limit, with the goal kept": {agent.TurnEnd{How: agent.AtLimit, Goal: agent.GoalRunning}, ""},
		"a finished turn":               {agent.TurnEnd{How: agent.Completed}, ""},
		"the person's stop":             {agent.TurnEnd{How: agent.Broken}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			f := start(t)
			f.agent.End(test.end)
			if test.want == "" {
				assert.Empty(t, f.engine.Snapshot().Stopped)
				assert.Empty(t, f.raised())
				return
			}
			stop := f.engine.Snapshot().Stopped[0]
			assert.Equal(t, []any{"s1", test.want, f.clock.Now()}, []any{stop.ID, stop.Reason, stop.Since})
			assert.Equal(t, []agent.AlertKind{agent.AgentStopped}, f.raised())
		})
	}
}

func TestRetriesThatRunOutAreOneAlertWithTheirReport(t *testing.T) {
	f := start(t, "retry.maxRetries", "1")
	quota := coretest.Busy()
	quota.Message = "Limit reached. Try again in 5 hours."
	f.failAndWait(quota)
	f.agent.Fail(quota)
	f.agent.End(agent.TurnEnd{How: agent.Failed, Code: quota.Code, Status: quota.Status, Message: quota.Message})

	stop, r := f.engine.Snapshot().Stopped[0], f.onlyReport()
	assert.Equal(t, []any{r.ID, "SERVER", 503, quota.Message}, []any{stop.ReportID, stop.Code, stop.Status, stop.Message})
	assert.WithinDuration(t, f.clock.Now().Add(5*time.Hour), r.ComeBackAt, 0)
	assert.WithinDuration(t, r.ComeBackAt, stop.ComeBackAt, 0)
	assert.Equal(t, report.Stuck, r.Ending)
	assert.Equal(t, []agent.AlertKind{agent.AgentStopped}, f.raised())
	text, err := json.Marshal(f.engine.Snapshot())
	require.NoError(t, err)
	assert.NotContains(t, string(text)+f.host.Memo("s1"), "Limit reached")
}

func TestAStopsReportSaysWhetherThePersonWentOn(t *testing.T) {
	troubles := map[string]func(fixture){
		"retries that ran out": func(f fixture) {
			f.set("retry.maxRetries", "1")
			f.failAndWait(coretest.Busy())
			f.agent.Fail(coretest.Busy())
			f.agent.Die()
		},
		"an unfinished answer": func(f fixture) {
			f.set("mode", "recover")
			f.set("recover.attempts", "0")
			f.stopping(true)
			f.agent.End(agent.TurnEnd{How: agent.AtLimit})
		},
	}
	for trouble, stop := range troubles {
		for act, test := range map[string]struct {
			do   func(fixture)
			want report.Ending
		}{
			"Continue":  {func(f fixture) { require.NoError(f, f.engine.Resume("", "")) }, report.Resumed},
			"a message": {func(f fixture) { f.agent.Step(true) }, report.Resumed},
			"Dismiss":   {func(f fixture) { require.NoError(f, f.engine.Dismiss("")) }, report.Stuck},
		} {
			t.Run(act+" after "+trouble, func(t *testing.T) {
				f := start(t)
				stop(f)
				test.do(f)
				f.progress("a")
				assert.Equal(t, test.want, f.onlyReport().Ending)
			})
		}
	}
}

func TestGiveUpIsNoStopAndLetsTheGoalGo(t *testing.T) {
	f := start(t)
	f.agent.Fail(coretest.Busy())
	require.NoError(t, f.engine.GiveUp(""))
	f.agent.Die()
	assert.Equal(t, agent.Idle, f.phase())
	assert.Len(t, coretest.Orders[agent.Abandon](f.host, "s1"), 1)
	assert.Empty(t, f.raised())
}

func TestASubagentIsNeverStopped(t *testing.T) {
	f := start(t, "retry.maxRetries", "1")
	f.agent = f.host.Start(agent.Info{ID: "child", Parent: "s1"})
	f.failAndWait(coretest.Busy())
	f.agent.Fail(coretest.Busy())
	f.agent.Die()
	assert.Empty(t, f.engine.Snapshot().Stopped)
	assert.Equal(t, []agent.AlertKind{agent.RetriesFailed}, f.raised())
}

func TestWaysOutOfAStop(t *testing.T) {
	for name, test := range map[string]struct {
		act      func(f fixture, key string) error
		phase    agent.Phase
		wakes    []agent.Wake
		abandons int
	}{
		"Continue": {func(f fixture, key string) error { return f.engine.Resume(key, "") }, agent.Working,
			[]agent.Wake{{Text: "Continue where you left off."}}, 0},
		"Dismiss":   {func(f fixture, key string) error { return f.engine.Dismiss(key) }, agent.Idle, nil, 1},
		"a message": {func(f fixture, _ string) error { f.agent.NewTurn(true); return nil }, agent.Working, nil, 0},
	} {
		t.Run(name, func(t *testing.T) {
			f := start(t)
			f.agent.Die()
			key := f.engine.Snapshot().Stopped[0].Key
			require.ErrorIs(t, f.engine.Allow(key, ""), fleet.ErrNotPaused)
			require.NoError(t, test.act(f, key))
			assert.Equal(t, test.phase, f.phase())
			assert.Equal(t, test.wakes, coretest.Orders[agent.Wake](f.host, "s1"))
			assert.Len(t, coretest.Orders[agent.Abandon](f.host, "s1"), test.abandons)

			f.agent.NewTurn(true)
			f.agent.Die()
			require.ErrorIs(t, f.engine.Resume(key, ""), fleet.ErrNotPaused, "a second click does not hit the next stop")
			require.ErrorIs(t, f.engine.Dismiss(key), fleet.ErrNotStopped)
		})
	}
}

func TestATurnThatAJobBeginsClearsAStopUnlessItsGoalIsStillHalted(t *testing.T) {
	f := start(t)
	f.agent.End(agent.TurnEnd{How: agent.AtLimit, Goal: agent.GoalHalted})
	before := f.engine.Snapshot().Stopped
	require.True(t, before[0].Goal)

	f.clock.Advance(time.Hour)
	f.agent.NewTurn(false)
	assert.Equal(t, agent.Working, f.phase())
	f.agent.End(agent.TurnEnd{How: agent.Completed, Goal: agent.GoalHalted})
	assert.Equal(t, before, f.engine.Snapshot().Stopped)
	assert.Len(t, f.raised(), 1)

	f.agent.NewTurn(false)
	f.agent.Finish()
	assert.Equal(t, agent.Idle, f.phase())
}

func TestAScheduleThatKeepsDyingIsToldOnce(t *testing.T) {
	f := start(t)
	for range 3 {
		f.agent.Die()
		f.agent.NewTurn(false)
	}
	assert.Len(t, f.raised(), 1)
}

func TestObserveLeavesAHeldAgentStopped(t *testing.T) {
	f := start(t, "mode", "pause")
	f.agent.Repeat("edit", 3)
	f.set("mode", "observe")
	stop := f.engine.Snapshot().Stopped[0]
	assert.Equal(t, []any{agent.Released, f.onlyReport().ID}, []any{stop.Reason, stop.ReportID})
	assert.Equal(t, []agent.AlertKind{agent.AgentPaused}, f.raised())
	assert.Empty(t, coretest.Orders[agent.Wake](f.host, "s1"))
}

func TestAnInstructionIsSentWholeOrNotAtAll(t *testing.T) {
	f := start(t)
	f.agent.Die()
	longest := strings.Repeat("改", core.MaxInstruction)
	require.ErrorContains(t, f.engine.Resume("", longest+"!"), "100001 characters")
	require.NoError(t, f.engine.Resume("", longest))
	assert.Equal(t, longest, coretest.Latest[agent.Wake](f.host, "s1").Text)
}

// restart gives the plugin's memo to another engine on the same store, as after a reconnect.
func (f fixture) restart(movedOn bool) fixture {
	memo := f.host.Memo("s1")
	f.host.Close()
	f.host = coretest.Connect(f.engine, firstDSH)
	f.host.Describe(agent.Info{ID: "s1", Project: "/shop", Title: "A secret title"}, agent.Position{Turn: 1})
	f.host.Restore("s1", memo, movedOn)
	f.agent = f.host.Agent("s1")
	return f
}

func TestAPauseOutlivesItsConnection(t *testing.T) {
	f := start(t, "mode", "pause")
	f.agent.Repeat("edit", 3)
	before := f.engine.Snapshot().Paused
	f = f.restart(false)
	f.agent.Break()

	assert.Equal(t, before, f.engine.Snapshot().Paused)
	assert.Empty(t, f.engine.Snapshot().Ended)
	assert.Equal(t, agent.Verdict{Hold: true}, acts(f.agent.NewTurn(false)))
	require.NoError(t, f.engine.Allow("", ""))
	assert.Equal(t, report.Allowed, f.onlyReport().Ending)
	assert.Len(t, f.raised(), 1)

	f = f.restart(true)
	assert.False(t, f.agent.Repeat("edit", 9).Hold, "and so does what was allowed")
}

func TestAPauseThatTheAgentHasLeftIsNotBroughtBack(t *testing.T) {
	f := start(t, "mode", "pause")
	f.agent.Repeat("edit", 3)
	f = f.restart(true)
	assert.Empty(t, f.engine.Snapshot().Paused)
	r := f.onlyReport()
	assert.Equal(t, []any{f.clock.Now(), report.Stuck}, []any{r.ResumedAt, r.Ending}, "the pause is over, and nobody saw how")
}

func TestAPauseComesBackStoppedInObserve(t *testing.T) {
	f := start(t, "mode", "pause")
	f.agent.Repeat("edit", 3)
	memo := f.host.Memo("s1")

	f = start(t)
	f.host.Dispose("s1")
	f.agent.Tell(agent.Restore{Memo: memo})
	f.agent.End(agent.TurnEnd{How: agent.Broken})
	assert.Equal(t, agent.Released, f.engine.Snapshot().Stopped[0].Reason)
	assert.False(t, f.agent.NewTurn(false).Hold)
}

func TestAStopOutlivesItsConnectionWithoutASecondAlert(t *testing.T) {
	f := start(t)
	f.agent.Die()
	before := f.engine.Snapshot().Stopped
	f = f.restart(false)
	f.agent.Die()
	assert.Equal(t, before, f.engine.Snapshot().Stopped)
	assert.Len(t, f.raised(), 1)
}

func TestAMemoThatMakesNoSenseHoldsNobody(t *testing.T) {
	f := start(t, "mode", "pause")
	for _, memo := range []string{"", "[]", `{"pause":{}}`, `{"pause":{"sessionId":"other","rule":"streak"}}`} {
		f.host.Tell("s2", agent.Restore{Memo: memo})
		assert.False(t, f.host.Agent("s2").NewTurn(false).Hold, memo)
		f.host.Dispose("s2")
	}
}

func TestAnAgentThatNeededThePersonIsListedAsEndedWhenItsDSHGoes(t *testing.T) {
	f := start(t, "mode", "pause")
	f.agent.Repeat("edit", 3)
	f.host.Start(agent.Info{ID: "child", Parent: "s1"}).Repeat("edit", 3)
	f.host.Start(agent.Info{ID: "working"})
	f.host.Close()

	ended := f.engine.Snapshot().Ended
	require.Len(t, ended, 1)
	assert.Equal(t, []any{"s1", agent.ForLoop}, []any{ended[0].ID, ended[0].Reason})
	require.ErrorIs(t, f.engine.Resume("s1", ""), fleet.ErrNotPaused)
	require.NoError(t, f.engine.Dismiss(ended[0].Key))
	assert.Empty(t, f.engine.Snapshot().Ended)
}

func TestASecondLoopBelongsToThePause(t *testing.T) {
	f := start(t, "mode", "pause")
	f.agent.Repeat("edit", 2)
	f.agent.Call(failing)
	f.agent.Babble()
	assert.Len(t, f.agent.Step(false).Notices, 1)
	assert.Equal(t, loop.Streak, f.onlyReport().Rule)
	assert.Equal(t, []agent.AlertKind{agent.AgentPaused}, f.raised())
}

func TestAParentIsToldOnceWhyItsSubagentsWerePaused(t *testing.T) {
	f := start(t, "mode", "pause")
	for _, id := range []string{"a", "b"} {
		f.host.Start(agent.Info{ID: id, Parent: "s1"}).Repeat("edit", 3)
	}
	verdict := f.agent.Step(false)
	assert.False(t, verdict.Hold)
	require.Len(t, verdict.Notices, 1)
	assert.Regexp(t, `Unstuck stopped a subagent: tool "edit" failed 3 times.*different instructions`, verdict.Notices[0].Text)
	assert.Empty(t, f.agent.Step(false).Notices)
}

func TestAllowLetsOnePatternPass(t *testing.T) {
	f := start(t, "mode", "pause")
	f.agent.Repeat("edit", 3)
	require.NoError(t, f.engine.Allow("s1", ""))
	assert.Contains(t, coretest.Latest[agent.Wake](f.host, "s1").Text, "allowed")
	f.agent.NewTurn(true)
	assert.False(t, f.agent.Repeat("edit", 20).Hold)
	assert.True(t, f.agent.Repeat("read", 3).Hold)
}

func TestOnlyWorkThatIsOverIsListedAsFinished(t *testing.T) {
	f := start(t)
	f.agent.End(agent.TurnEnd{How: agent.Completed, Goal: agent.GoalRunning})
	f.host.Start(agent.Info{ID: "child", Parent: "s1"}).Finish()
	assert.Empty(t, f.engine.Snapshot().Finished)

	f.agent.Round()
	f.agent.Tell(agent.GoalMet{})
	f.agent.Spend(70)
	f.agent.Finish()
	finished := f.engine.Snapshot().Finished
	require.Len(t, finished, 1)
	assert.Equal(t, []any{true, 70}, []any{finished[0].Goal, finished[0].Tokens.Total})
	assert.Equal(t, []agent.AlertKind{agent.GoalCompleted}, f.raised())
}

func TestASwitchToObserveResumesNobody(t *testing.T) {
	f := start(t, "mode", "pause")
	f.agent.Repeat("edit", 3)
	f.set("mode", "observe")
	assert.Equal(t, report.Stuck, f.onlyReport().Ending)
	require.NoError(t, f.engine.Resume("", ""))
	assert.Equal(t, report.Resumed, f.onlyReport().Ending)
}

func TestAQuestionThatAPauseHidShowsAfterResume(t *testing.T) {
	f := start(t, "mode", "pause")
	f.agent.Ask(agent.ForApproval)
	f.clock.Advance(time.Second)
	require.Equal(t, agent.Asking, f.phase())
	for range 3 {
		f.agent.Call(failing)
	}
	require.NoError(t, f.engine.Resume("", ""))
	assert.Equal(t, agent.Asking, f.phase())
}

func TestAPauseComesBackWithTheCallsThatFinishedAfterItWasDecided(t *testing.T) {
	f := start(t, "mode", "pause")
	for range 5 {
		f.agent.Call(failing)
	}
	f.agent.Step(false)
	f.agent.Break()
	memo := f.host.Memo("s1")
	f.host.Dispose("s1")
	f.agent.Tell(agent.Restore{Memo: memo})
	assert.Equal(t, 5, f.engine.Snapshot().Paused[0].Count)
}
