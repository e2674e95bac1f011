package core_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core/agent"
	"unstuck/core/coretest"
	"unstuck/core/fleet"
	"unstuck/core/report"
	"unstuck/core/retry"
)

func (f fixture) failAndWait(failure agent.Failure) agent.Pace {
	order := f.agent.Fail(failure)
	order.Number, order.Report = 0, ""
	if order.Action == agent.OrderWait {
		f.clock.Advance(order.Wait)
		f.agent.EndWait(agent.WaitElapsed)
	}
	return order
}

func slowDown(retryAfter time.Duration) agent.Failure {
	return agent.Failure{Failure: retry.Failure{Code: "RATE_LIMIT", Status: 429, RetryAfter: retryAfter}, Provider: "deepseek"}
}

func TestTheDefaultLadderThenGivingUp(t *testing.T) {
	f := start(t)
	for i, seconds := range []time.Duration{2, 5, 10, 20} {
		assert.Equal(t, agent.Pace{
			Action: agent.OrderWait, Wait: seconds * time.Second, Of: 4,
			Log: fmt.Sprintf("deepseek failed (503 SERVER) in s1; retry %d/4 in %ds", i+1, seconds),
		}, f.failAndWait(coretest.Busy()))
	}
	assert.Equal(t, agent.Pace{Action: agent.OrderFail, Log: "deepseek failed (503 SERVER) in s1; giving up after 5 requests"},
		f.failAndWait(coretest.Busy()))
	assert.Equal(t, agent.Pace{Action: agent.OrderFail}, f.failAndWait(coretest.Busy()), "another plugin's retry gets no new ladder")
	f.agent.Die()

	r := f.onlyReport()
	assert.Equal(t, report.GaveUp, r.Outcome)
	var waits []int64
	for _, try := range r.Tries {
		waits = append(waits, try.WaitMs)
	}
	assert.Equal(t, []int64{2000, 5000, 10000, 20000, 0}, waits)
	assert.Equal(t, []agent.AlertKind{agent.AgentStopped}, f.raised())
}

func TestAHiccupThatHealsRaisesNoAlertAndTheNextStepStartsOver(t *testing.T) {
	f := start(t, "retry.log", "false")
	f.failAndWait(coretest.Busy())
	f.agent.Answer()
	assert.Equal(t, report.Recovered, f.onlyReport().Outcome)
	assert.Empty(t, f.raised())
	f.agent.Step(false)
	assert.Equal(t, agent.Pace{Action: agent.OrderWait, Wait: 2 * time.Second, Of: 4}, f.failAndWait(coretest.Busy()))
}

func TestAFallbackProviderHasItsOwnCountAndSavesTheAlert(t *testing.T) {
	f := start(t, "retry.maxRetries", "1")
	f.failAndWait(coretest.Busy())
	require.Equal(t, agent.OrderFail, f.agent.Fail(coretest.Busy()).Action)
	fallback := coretest.Busy()
	fallback.Provider = "other"
	assert.Equal(t, 2*time.Second, f.failAndWait(fallback).Wait)
	f.agent.Answer()
	f.agent.Finish()
	assert.Len(t, f.reports(), 2)
	assert.Empty(t, f.raised())
}

func TestFailuresThatAreNotRetriedLeaveNoReport(t *testing.T) {
	overflow := agent.Failure{Failure: retry.Failure{Repairable: true}}
	assert.Equal(t, agent.OrderPass, start(t).agent.Fail(overflow).Action)

	f := start(t, "retry.skipCodes", "SERVER")
	assert.Equal(t, agent.OrderFail, f.agent.Fail(coretest.Busy()).Action)
	f.set("retry.enabled", "false")
	assert.Equal(t, agent.OrderPass, f.agent.Fail(coretest.Busy()).Action)
	assert.Empty(t, f.reports())
}

func TestAWaitPastTheCapSaysWhenToComeBack(t *testing.T) {
	f := start(t)
	assert.Equal(t, agent.OrderFail, f.agent.Fail(slowDown(24*time.Hour)).Action)
	f.agent.Die()
	r := f.onlyReport()
	assert.Equal(t, report.WaitTooLong, r.Outcome)
	assert.WithinDuration(t, f.clock.Now().Add(24*time.Hour), r.ComeBackAt, 0)
	assert.Equal(t, []agent.AlertKind{agent.AgentStopped}, f.raised())
}

func TestAnEndlessPolicyTakesOverAfterTheLadder(t *testing.T) {
	f := start(t, "retry.maxRetries", "1")
	endless := coretest.Busy()
	endless.Endless = true
	f.failAndWait(endless)
	for range 3 {
		assert.Equal(t, agent.OrderPass, f.agent.Fail(endless).Action)
	}
	assert.Equal(t, report.HandedOver, f.onlyReport().Outcome)
	f.agent.Answer()
	assert.Equal(t, report.Recovered, f.onlyReport().Outcome)
}

func TestAgentsOfOneProviderShareItsRetryAfterAndAreSpacedOut(t *testing.T) {
	f := start(t)
	second := coretest.Connect(f.engine, fleet.HostInfo{}).Start(agent.Info{ID: "in another DSH"})
	elsewhere := f.host.Start(agent.Info{ID: "on another provider"})
	other := coretest.Busy()
	other.Provider = "other"

	f.agent.Fail(coretest.Busy())
	elsewhere.Fail(other)
	f.clock.Advance(time.Second)
	second.Fail(slowDown(30 * time.Second))
	assert.Equal(t, 30*time.Second, f.agent.Order().Wait)
	assert.Equal(t, 30*time.Second+retry.Gap, second.Order().Wait)
	assert.Equal(t, 2*time.Second, elsewhere.Order().Wait)

	require.NoError(t, f.engine.RetryNow(""))
	assert.Equal(t, []time.Duration{0, retry.Gap, 0}, []time.Duration{f.agent.Order().Wait, second.Order().Wait, elsewhere.Order().Wait})
}

func TestWaysForAWaitToEnd(t *testing.T) {
	for name, test := range map[string]struct {
		end     func(f fixture, id string)
		outcome report.Outcome
	}{
		"the user's stop": {func(f fixture, _ string) { f.agent.EndWait(agent.WaitStopped) }, report.Stopped},
		"a late order":    {func(f fixture, _ string) { f.agent.EndWait(agent.WaitMissed) }, report.HandedOver},
		"the agent goes":  {func(f fixture, _ string) { f.host.Dispose("s1") }, report.Interrupted},
		"Give up": {func(f fixture, id string) {
			require.NoError(f, f.engine.GiveUp(id))
			assert.Equal(f, agent.OrderFail, f.agent.Order().Action)
		}, report.Stopped},
		"Retry now": {func(f fixture, id string) {
			require.NoError(f, f.engine.RetryNow(id))
			order := f.agent.Order()
			assert.Equal(f, []any{agent.OrderWait, time.Duration(0), id}, []any{order.Action, order.Wait, order.Report})
			f.agent.EndWait(agent.WaitElapsed)
		}, report.Retrying},
	} {
		t.Run(name, func(t *testing.T) {
			f := start(t)
			f.agent.Fail(coretest.Busy())
			f.clock.Advance(500 * time.Millisecond)
			wait := f.engine.Snapshot().Retries[0]
			assert.Equal(t, []int64{2000, 1500}, []int64{wait.TotalMs, wait.RemainingMs})

			test.end(f, wait.ID)
			assert.Empty(t, f.engine.Snapshot().Retries)
			require.ErrorIs(t, f.engine.RetryNow(wait.ID), fleet.ErrNotWaiting)
			r := f.onlyReport()
			assert.Equal(t, test.outcome, r.Outcome)
			assert.EqualValues(t, 500, r.Tries[0].WaitMs)
			assert.Empty(t, f.raised())
		})
	}
}

func TestARequestKeepsItsReportCountAndCountdownOverAReconnect(t *testing.T) {
	f := start(t, "retry.maxRetries", "2")
	failure := coretest.Busy()
	failure.Continues = f.agent.Fail(failure).Report
	reconnect := func() {
		f.host.Close()
		require.Equal(t, report.Interrupted, f.onlyReport().Outcome)
		f.host = coretest.Connect(f.engine, firstDSH)
		f.host.Describe(agent.Info{ID: "s1"}, agent.Position{Turn: 1, Step: 1})
		f.agent = f.host.Agent("s1")
	}

	f.clock.Advance(500 * time.Millisecond)
	reconnect()
	underWay := failure
	underWay.Left = 1500 * time.Millisecond
	assert.Zero(t, f.agent.Fail(underWay), "the plugin's timer is left to run")
	wait := f.engine.Snapshot().Retries[0]
	assert.Equal(t, []any{failure.Continues, 1, int64(2000), int64(1500)}, []any{wait.ID, wait.Retry, wait.TotalMs, wait.RemainingMs})
	f.agent.EndWait(agent.WaitElapsed)

	reconnect()
	assert.Equal(t, 5*time.Second, f.failAndWait(failure).Wait)
	assert.Equal(t, agent.OrderFail, f.agent.Fail(failure).Action)
	assert.Len(t, f.onlyReport().Tries, 3)
}

func TestSleepDuringACountdownLeavesItsEndToThePlugin(t *testing.T) {
	f := start(t)
	f.agent.Fail(coretest.Busy())
	f.clock.Advance(8 * time.Hour)
	assert.Zero(t, f.engine.Snapshot().Retries[0].RemainingMs)
	assert.Len(t, coretest.Orders[agent.Pace](f.host, "s1"), 1)

	f.agent.EndWait(agent.WaitElapsed)
	assert.Equal(t, 5*time.Second, f.agent.Fail(coretest.Busy()).Wait, "the ladder goes on where it was")
	assert.EqualValues(t, 2000, f.onlyReport().Tries[0].WaitMs)
}

func TestAClockThatJumpsBackStretchesNoCountdown(t *testing.T) {
	f := start(t)
	f.agent.Fail(coretest.Busy())
	f.clock.Advance(-time.Hour)
	assert.EqualValues(t, 2000, f.engine.Snapshot().Retries[0].RemainingMs)
	f.agent.EndWait(agent.WaitElapsed)
	assert.GreaterOrEqual(t, f.onlyReport().Tries[0].WaitMs, int64(0))
}

func TestAFailureThatNeverPassesIsNotRetried(t *testing.T) {
	f := start(t)
	assert.Equal(t, agent.OrderFail, f.agent.Fail(agent.Failure{Final: true}).Action)
	assert.Empty(t, f.reports())
}

func TestAKeyHitsOnlyItsOwnCountdownAndCountdownsKeepTheirOrder(t *testing.T) {
	f := start(t)
	f.agent.Fail(coretest.Busy())
	f.host.Start(agent.Info{ID: "s2"}).Fail(coretest.Busy())
	key := f.engine.Snapshot().Retries[0].Key
	require.NoError(t, f.engine.RetryNow(key))
	f.agent.EndWait(agent.WaitElapsed)
	f.agent.Fail(coretest.Busy())

	require.ErrorIs(t, f.engine.RetryNow(key), fleet.ErrNotWaiting)
	require.ErrorIs(t, f.engine.GiveUp(key), fleet.ErrNotWaiting)
	assert.Equal(t, "s1", f.engine.Snapshot().Retries[0].Agent.ID)
}

func TestAnAnswerToAnyAgentEndsTheHoldThatOthersInherited(t *testing.T) {
	f := start(t)
	f.agent.Fail(slowDown(time.Minute))
	heir := f.host.Start(agent.Info{ID: "heir"})
	require.Equal(t, time.Minute+retry.Gap, heir.Fail(coretest.Busy()).Wait)
	f.host.Start(agent.Info{ID: "lucky"}).Spend(1)
	assert.Equal(t, []time.Duration{time.Minute, 2 * time.Second}, []time.Duration{f.agent.Order().Wait, heir.Order().Wait})
}
