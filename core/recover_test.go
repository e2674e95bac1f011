package core_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core/agent"
	"unstuck/core/coretest"
	"unstuck/core/health"
	"unstuck/core/loop"
	"unstuck/core/report"
	"unstuck/core/retry"
)

func recovering(t *testing.T, keysAndValues ...string) fixture {
	return start(t, append([]string{"mode", "recover"}, keysAndValues...)...)
}

// repeat is Agent.Repeat with a response of 100 tokens before each call.
func (f fixture) repeat(n int) (verdict agent.Verdict) {
	for range n {
		f.agent.Spend(100)
		verdict = f.agent.Repeat("edit", 1)
	}
	return verdict
}

func TestALoopIsRedirectedWithoutAWordToThePerson(t *testing.T) {
	f := recovering(t)
	verdict := f.repeat(3)
	assert.False(t, verdict.Hold)
	assert.Empty(t, verdict.Notices)
	assert.Equal(t, []int{5, 8}, verdict.Fold.Responses, "the first try, at 2, stays")
	assert.Contains(t, verdict.Fold.Notice.Text, "Unstuck")
	assert.NotContains(t, verdict.Fold.Notice.Text, "a.txt")
	f.agent.Tell(agent.Folded{Calls: 2})
	assert.Equal(t, report.Redirected, f.engine.Snapshot().Agents[0].Looping.Action)

	f.progress("b.txt")
	r := f.onlyReport()
	assert.Equal(t, []any{report.Redirected, report.GotPast, 300}, []any{r.Action, r.Ending, r.Tokens.Total})
	assert.Equal(t, report.Recovery{Redirects: 1, FoldedCalls: 2}, *r.Recovery)
	assert.Zero(t, f.engine.Snapshot().Agents[0].Looping)
	assert.Empty(t, f.raised())
}

func TestAStubbornLoopIsOneReportAndOneAlert(t *testing.T) {
	f := recovering(t)
	assert.NotNil(t, f.repeat(3).Fold)
	assert.Len(t, f.repeat(3).Fold.Responses, 3, "the first try is still in the context")
	verdict := f.repeat(3)
	assert.True(t, verdict.Hold)
	assert.Nil(t, verdict.Fold)

	r := f.onlyReport()
	assert.Equal(t, []any{report.Paused, report.Stuck, 9, 2, 900}, []any{r.Action, r.Ending, r.Count, r.Recovery.Redirects, r.Tokens.Total})
	assert.Len(t, r.CallIDs, 9)
	assert.Equal(t, []agent.AlertKind{agent.AgentPaused}, f.raised())
}

func TestProgressRefillsTheAttempts(t *testing.T) {
	f := recovering(t, "recover.attempts", "1")
	for i := range 4 {
		require.NotNil(t, f.agent.Repeat(fmt.Sprint("tool", i), 3).Fold, i)
		f.progress(fmt.Sprint("file", i))
	}
	assert.Len(t, f.reports(), 4)
}

func TestRecoverActsAsPauseWhereItCannotActAndSaysWhy(t *testing.T) {
	f := recovering(t)
	require.NoError(t, f.engine.Snapshot().Problem(health.RecoverProblem))
	f.agent.Tell(agent.Describe{Info: agent.Info{ID: "s1"}, Unwritable: true})
	require.ErrorContains(t, f.engine.Snapshot().Problem(health.RecoverProblem), "log format")
	assert.Equal(t, agent.OrderFail, f.agent.Fail(slowDown(time.Hour)).Action)
	assert.Nil(t, f.stopping(true).GoOn)
	verdict := f.agent.Repeat("edit", 3)
	assert.True(t, verdict.Hold && !verdict.Droppable && verdict.Fold == nil)
}

func TestASwitchOfModeCallsOffARedirect(t *testing.T) {
	f := recovering(t)
	f.repeat(2)
	f.agent.Call(failing)
	f.set("mode", "observe")
	verdict := f.agent.Step(false)
	assert.Nil(t, verdict.Fold)
	assert.Len(t, verdict.Notices, 1)
	assert.Equal(t, report.Observed, f.onlyReport().Action)
}

func TestARunawayIsDroppedUntilTheAttemptsAreSpent(t *testing.T) {
	f := recovering(t)
	for n := 1; n <= 2; n++ {
		f.agent.Babble()
		require.Len(t, coretest.Orders[agent.Drop](f.host, "s1"), n)
		drop := coretest.Latest[agent.Drop](f.host, "s1")
		assert.True(t, drop.Again && drop.Code == agent.RepeatingCode && len(drop.Notices) == 1)
		f.agent.Tell(agent.Dropped{})
	}
	f.agent.Babble()
	assert.Len(t, coretest.Latest[agent.Cut](f.host, "s1").Notices, 1)
	assert.Equal(t, 2, f.onlyReport().Recovery.DroppedResponses)
	assert.Equal(t, []agent.AlertKind{agent.AgentPaused}, f.raised())
}

func TestARunawayThatEndedBeforeItsDropIsFoldedInstead(t *testing.T) {
	f := recovering(t, "recover.attempts", "1")
	f.agent.Babble()
	f.agent.Tell(agent.Response{Response: loop.Response{Seq: 9}})
	require.NotNil(t, f.stopping(false).GoOn)
	assert.Equal(t, []int{9}, f.agent.Step(false).Fold.Responses)
	assert.Zero(t, f.onlyReport().Recovery.DroppedResponses)
}

func TestAMissedDropIsForgottenAtAPersonsMessage(t *testing.T) {
	f := recovering(t)
	f.agent.Babble()
	f.agent.Tell(agent.Response{Response: loop.Response{Seq: 9}})
	f.agent.Step(true)
	f.agent.Say("Shall I delete the draft?")
	assert.Nil(t, f.stopping(false).GoOn)
}

func TestAPersonWhoSpeaksAfterTheOutputLimitDecidesWhatFollows(t *testing.T) {
	interjected := agent.Stopping{AtLimit: true, Interjected: true}
	for mode, keepsGoal := range map[string]bool{"recover": true, "pause": false} {
		f := start(t, "mode", mode)
		f.agent.Say("I have stopped writing that.")
		assert.Equal(t, agent.Verdict{Rearm: keepsGoal}, acts(f.agent.Stopping(interjected)), mode)
		f.agent.End(agent.TurnEnd{How: agent.AtLimit})
		assert.Equal(t, agent.Idle, f.phase(), mode)
		assert.Empty(t, f.reports(), mode)
	}

	f := recovering(t)
	f.agent.Spend(1)
	verdict := f.agent.Stopping(interjected)
	assert.True(t, verdict.GoOn != nil && verdict.Rearm, "the limit ended the turn in the middle of what they asked for")
}

func TestAGoalWhoseRoundEndsUnfinishedIsNotStopped(t *testing.T) {
	f := recovering(t, "recover.attempts", "0")
	f.agent.Say("Now let me create the file:")
	require.Zero(t, acts(f.stopping(false)))
	f.agent.End(agent.TurnEnd{How: agent.Completed, Goal: agent.GoalRunning})
	assert.Equal(t, agent.Idle, f.phase())
	assert.Empty(t, f.raised())
}

func TestAGapThatComesBackOutsideRecoverIsEnded(t *testing.T) {
	f := start(t)
	f.agent.Tell(agent.InGap{Number: 9, Left: time.Minute})
	assert.Equal(t, agent.OrderPass, coretest.Latest[agent.Pace](f.host, "s1").Action)
	assert.Equal(t, agent.Working, f.phase())
}

func TestARunawayInAStepFromBeforeRecoverIsCut(t *testing.T) {
	f := start(t)
	f.set("mode", "recover")
	f.agent.Babble()
	assert.Len(t, coretest.Latest[agent.Cut](f.host, "s1").Notices, 1)
}

func TestWhichAnswersAreContinued(t *testing.T) {
	for name, test := range map[string]struct {
		reasoning, text string
		atLimit         bool
		want            string
	}{
		"the output limit": {"", "The first half of", true, "output limit"},
		"reasoning alone":  {"I should list the folder.", "\n", false, "no answer"},
		"an announcement":  {"", "The folder is empty. Now let me create the file:", false, "announced"},
		"markup":           {"", `<tool_call>{"name":"bash","arguments":{}}</tool_call>`, false, "written as text"},
		"a question":       {"Hm.", "Which of the two do you prefer?", false, ""},
		"a sign-off":       {"", "全部完成，如有问题请告诉我。", false, ""},
	} {
		t.Run(name, func(t *testing.T) {
			answer := func(f fixture) agent.Verdict {
				if test.reasoning != "" {
					f.agent.Tell(agent.Text{Channel: loop.Reasoning, Delta: test.reasoning})
				}
				f.agent.Say(test.text)
				return f.stopping(test.atLimit)
			}
			assert.Nil(t, answer(start(t, "mode", "pause")).GoOn)

			f := recovering(t)
			if test.want == "" {
				assert.Zero(t, acts(answer(f)))
				assert.Empty(t, f.reports())
				return
			}
			for range 2 {
				verdict := answer(f)
				assert.Regexp(t, "Unstuck.*"+test.want, verdict.GoOn.Text)
				assert.Empty(t, verdict.Notices)
				f.agent.Step(false)
			}
			assert.Nil(t, answer(f).GoOn)
			assert.Empty(t, f.raised())
			f.agent.Finish()

			r := f.onlyReport()
			assert.Equal(t, []any{2, report.Stuck}, []any{r.Recovery.Continuations, r.Ending})
			assert.Equal(t, r.ID, f.engine.Snapshot().Stopped[0].ReportID)
			assert.Equal(t, []agent.AlertKind{agent.AgentStopped}, f.raised())
		})
	}
}

func TestAnOutageIsWaitedOutForAsLongAsPatienceLasts(t *testing.T) {
	f := recovering(t, "recover.patience", "20m")
	began := f.clock.Now()
	var waits []float64
	for order := f.agent.Fail(coretest.Busy()); order.Action == agent.OrderWait; order = f.agent.Fail(coretest.Busy()) {
		wait := f.engine.Snapshot().Retries[0]
		assert.Equal(t, []time.Time{f.clock.Now().Add(order.Wait), began.Add(20 * time.Minute)}, []time.Time{wait.NextAt, wait.GiveUpAt})
		assert.Equal(t, len(waits) >= 5, wait.Long)
		total := map[bool]int{true: 4, false: 0}[len(waits) < 4]
		assert.Equal(t, []int{total, total}, []int{order.Of, wait.MaxRetries}, "past the ladder there is no total")
		waits = append(waits, order.Wait.Seconds())
		f.clock.Advance(order.Wait)
		f.agent.EndWait(agent.WaitElapsed)
	}
	f.agent.Die()

	assert.Equal(t, []float64{2, 5, 10, 20, 40, 80, 160, 300, 300, 283}, waits)
	assert.Equal(t, []any{report.GaveUp, 6}, []any{f.onlyReport().Outcome, f.onlyReport().Recovery.ExtraTries})
	assert.Equal(t, []agent.AlertKind{agent.LongWait, agent.AgentStopped}, f.raised())
}

func TestWhichFailuresAreWaitedOnPastTheLadder(t *testing.T) {
	invalid := func(text string) agent.Failure {
		return agent.Failure{Failure: retry.Failure{Code: "INVALID_REQUEST", Status: 400}, Invalid: true, Message: text}
	}
	skipped := agent.Failure{Failure: retry.Failure{Code: "TEAPOT"}}
	for name, test := range map[string]struct {
		first, second agent.Failure
		want          time.Duration
	}{
		"an empty balance":           {coretest.Busy(), agent.Failure{Provider: "deepseek", Cause: agent.NoBalance}, 4 * time.Second},
		"a bad key":                  {agent.Failure{Cause: agent.BadKey}, agent.Failure{Cause: agent.BadKey}, 0},
		"a skipped code":             {agent.Failure{}, skipped, 0},
		"one that never passes":      {agent.Failure{}, agent.Failure{Final: true}, 0},
		"invalid alike":              {invalid("No such field (req-1a)"), invalid("No such field (req-2b)"), 0},
		"invalid in different words": {invalid("No channel"), invalid("Upstream lost"), 4 * time.Second},
		"invalid, with a reset":      {invalid("Try again in 2 minutes"), invalid("Try again in 2 minutes"), 121 * time.Second},
		"a long Retry-After":         {coretest.Busy(), slowDown(time.Hour), time.Hour},
		"one past all patience":      {coretest.Busy(), slowDown(7 * time.Hour), 0},
	} {
		f := recovering(t, "retry.maxRetries", "1", "retry.skipCodes", "TEAPOT")
		f.failAndWait(test.first)
		order := f.agent.Fail(test.second)
		assert.Equal(t, test.want, order.Wait, name)
		assert.Equal(t, test.want == 0, order.Action == agent.OrderFail, name)
	}
}

func TestALongOutageKeepsItsFirstAndLatestTries(t *testing.T) {
	f := recovering(t, "recover.interval", "1s")
	for range 250 {
		f.failAndWait(coretest.Busy())
	}
	r := f.onlyReport()
	assert.Equal(t, []int{200, 250}, []int{len(r.Tries), r.TryCount()})
	assert.EqualValues(t, 2000, r.Tries[0].WaitMs)
}

func TestLeavingRecoverEndsAWaitPastTheLadderAtOnce(t *testing.T) {
	f := recovering(t)
	f.agent.Fail(slowDown(time.Hour))
	onLadder := f.host.Start(agent.Info{ID: "s2"})
	onLadder.Fail(coretest.Busy())
	f.set("mode", "pause")
	assert.Equal(t, []agent.OrderAction{agent.OrderFail, agent.OrderWait}, []agent.OrderAction{f.agent.Order().Action, onLadder.Order().Action})
	f.agent.Die()
	assert.Equal(t, agent.Stopped, f.phase())
}

func TestAHungStreamIsShownAndToldOnce(t *testing.T) {
	f := start(t, "mode", "pause")
	f.agent.Hang(5 * time.Minute)
	f.agent.Hang(6 * time.Minute)
	assert.Equal(t, f.clock.Now().Add(-5*time.Minute), f.engine.Snapshot().Agents[0].SilentSince)
	assert.Equal(t, []agent.AlertKind{agent.StreamSilent}, f.raised())
	assert.Empty(t, coretest.Orders[agent.Drop](f.host, "s1"))
	f.agent.Tell(agent.Text{Channel: loop.Reasoning, Delta: "At last"})
	assert.Zero(t, f.engine.Snapshot().Agents[0].SilentSince)
}

func TestRecoverReconnectsWithTwiceThePatienceEachTime(t *testing.T) {
	f := recovering(t, "recover.patience", "1h")
	var silences []float64
	for silence := 5 * time.Minute; silence > 0; silence = coretest.Latest[agent.Drop](f.host, "s1").Silence {
		silences = append(silences, silence.Minutes())
		f.clock.Advance(silence)
		f.agent.Hang(silence)
		f.agent.Tell(agent.Dropped{})
	}
	assert.Equal(t, []float64{5, 10, 20, 25}, silences)
	assert.False(t, coretest.Latest[agent.Drop](f.host, "s1").Again)
	r := f.onlyReport()
	assert.Equal(t, []any{report.GaveUp, 3, agent.SilentCode}, []any{r.Outcome, r.Recovery.Reconnects, r.LastTry().Code})
	assert.Equal(t, []agent.AlertKind{agent.StreamSilent, agent.LongOutage}, f.raised())
}

// idleUntilSpaced plays rounds that only wait, until one is held back.
func (f fixture) idleUntilSpaced() agent.Verdict {
	for range 20 {
		f.agent.Say("Waiting for the review; nothing to do.")
		f.agent.End(agent.TurnEnd{How: agent.Completed, Goal: agent.GoalRunning})
		if verdict := f.agent.Round(); verdict.Gap > 0 || verdict.Hold {
			return verdict
		}
	}
	require.FailNow(f, "no round was held back")
	return agent.Verdict{}
}

func TestAnIdleGoalIsSpacedOutAndThenPaused(t *testing.T) {
	f := recovering(t, "recover.interval", "5s", "recover.patience", "20s")
	var gaps []float64
	for verdict := f.idleUntilSpaced(); !verdict.Hold; verdict = f.idleUntilSpaced() {
		assert.Equal(t, agent.IdleGoal, f.engine.Snapshot().Retries[0].Reason)
		gaps = append(gaps, verdict.Gap.Seconds())
		f.clock.Advance(verdict.Gap)
		f.agent.EndWait(agent.WaitElapsed)
		assert.Equal(t, agent.Working, f.phase())
	}
	assert.Equal(t, []float64{1, 2, 4, 5, 5, 3}, gaps)
	assert.Equal(t, 6, f.onlyReport().Recovery.PacedRounds)
	assert.Equal(t, []agent.AlertKind{agent.AgentPaused}, f.raised())
}

func TestAGapsReportHasWhatThePersonDid(t *testing.T) {
	f := recovering(t)
	f.idleUntilSpaced()
	require.NoError(t, f.engine.RetryNow("s1"))
	assert.True(t, f.onlyReport().History.Has(report.DidSkipWait))
	f.idleUntilSpaced()
	require.NoError(t, f.engine.GiveUp("s1"))
	assert.True(t, f.onlyReport().History.Has(report.DidCancel))
}

func TestWaysForAGapToEnd(t *testing.T) {
	for name, test := range map[string]struct {
		end   func(fixture)
		order agent.OrderAction
		phase agent.Phase
	}{
		"Retry now": {func(f fixture) { require.NoError(f, f.engine.RetryNow("s1")) }, agent.OrderPass, agent.Working},
		"Give up":   {func(f fixture) { require.NoError(f, f.engine.GiveUp("s1")); f.agent.Break() }, agent.OrderFail, agent.Idle},
		"Observe":   {func(f fixture) { f.set("mode", "observe") }, agent.OrderPass, agent.Working},
		"Pause":     {func(f fixture) { f.set("mode", "pause") }, agent.OrderFail, agent.Paused},
	} {
		f := recovering(t)
		f.idleUntilSpaced()
		test.end(f)
		assert.Equal(t, []any{test.order, test.phase}, []any{f.agent.Order().Action, f.phase()}, name)
		assert.Empty(t, f.engine.Snapshot().Retries, name)
	}
}
