package core_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core"
	"unstuck/core/agent"
	"unstuck/core/coretest"
	"unstuck/core/fleet"
	"unstuck/core/loop"
	"unstuck/core/settings"
)

func TestEverySubscriberGetsEveryChangeOfPhaseWithoutRawText(t *testing.T) {
	f := start(t, "mode", "pause")
	first, cancelFirst := f.engine.Events()
	second, cancelSecond := f.engine.Events(core.PhaseEvent)
	f.failAndWait(coretest.Busy())
	f.agent.Repeat("edit", 3)
	f.agent.NewTurn(true)
	f.agent.Die()
	f.host.Close()
	cancelFirst()
	cancelSecond()
	cancelSecond()

	var phases []string
	for event := range second {
		phases = append(phases, fmt.Sprint(event.Phase, ":", event.Reason))
	}
	assert.Equal(t, []string{"waiting:retry", "working:", "paused:loop", "working:", "stopped:error", "gone:"}, phases)
	types := map[core.EventType]bool{}
	for event := range first {
		types[event.Type] = true
		text, err := json.Marshal(event)
		require.NoError(t, err)
		assert.NotRegexp(t, "secret|a.txt|is busy", string(text))
	}
	assert.Len(t, types, 4)
}

func TestASubscriberThatFallsBehindLearnsHowMuchItMissed(t *testing.T) {
	f := start(t)
	events, cancel := f.engine.Events(core.PhaseEvent)
	defer cancel()
	const turns = 600
	for range turns {
		f.agent.Finish()
		f.agent.NewTurn(true)
	}
	received := len(events)
	for range received {
		assert.Zero(t, (<-events).Missed)
	}
	f.agent.Finish()
	assert.Equal(t, 2*turns-received, (<-events).Missed)
	assert.Less(t, received, 2*turns)
}

func TestDeletingALiveReportSilencesNoAlert(t *testing.T) {
	f := start(t, "retry.maxRetries", "1")
	f.failAndWait(coretest.Busy())
	require.NoError(t, f.engine.Reports().Delete(f.onlyReport().ID))
	f.agent.Fail(coretest.Busy())
	f.agent.Die()
	assert.Equal(t, []agent.AlertKind{agent.AgentStopped}, f.raised())
	assert.Empty(t, f.reports())
}

func TestAnAgentThatAsksIsShownAtOnceAndAlertedAfterAMinute(t *testing.T) {
	f := start(t)
	f.agent.Tell(agent.Asks{Reason: agent.ForAnswer})
	f.clock.Advance(59 * time.Second)
	f.agent.Tell(agent.Asks{})
	f.agent.Tell(agent.Asks{Reason: agent.ForApproval})
	since := f.clock.Now()
	f.clock.Advance(59 * time.Second)
	require.Eventually(t, func() bool { return f.phase() == agent.Asking }, time.Minute, time.Millisecond)
	assert.Empty(t, f.raised())

	f.clock.Advance(time.Second)
	assert.Equal(t, agent.AgentAsking, (<-f.events).Alert.Kind)
	question := f.engine.Snapshot().Asking[0]
	assert.Equal(t, []any{agent.ForApproval, since}, []any{question.Reason, question.Since})
	f.agent.Tell(agent.Asks{})
	assert.Equal(t, agent.Working, f.phase())
	assert.Empty(t, f.raised())
}

func TestATestNotificationNeedsSomethingToShowIt(t *testing.T) {
	f := start(t)
	require.ErrorIs(t, f.engine.TestNotification(), core.ErrNoNotifier)
	f.engine.SetNotifier(true)
	require.NoError(t, f.engine.TestNotification())
	assert.Equal(t, []agent.AlertKind{agent.TestAlert}, f.raised())
}

// Hosts, people and views all act at once and in no sensible order. With -race this finds unguarded state.
func TestTheEngineUnderEverythingAtOnce(t *testing.T) {
	f := newFixture(t, []string{"budget.tokens", "5000", "retry.maxRetries", "2"})
	var all sync.WaitGroup
	for seed := range uint64(4) {
		all.Go(func() { playAnything(f.engine, rand.New(rand.NewPCG(seed, 1)), seed) })
	}
	stop := make(chan struct{})
	var people sync.WaitGroup
	for seed := range uint64(2) {
		people.Go(func() {
			for random := rand.New(rand.NewPCG(seed, 2)); ; {
				select {
				case <-stop:
					return
				default:
					f.actAsAnyone(random)
				}
			}
		})
	}
	all.Wait()
	close(stop)
	people.Wait()

	s := f.engine.Snapshot()
	assert.Zero(t, len(s.Hosts)+len(s.Agents)+len(s.Paused)+len(s.Stopped)+len(s.Asking)+len(s.Retries))
	assert.NotEmpty(t, f.reports())
}

func playAnything(engine *core.Engine, random *rand.Rand, seed uint64) {
	host := coretest.Connect(engine, fleet.HostInfo{PID: int(seed)})
	defer host.Close()
	top := host.Start(agent.Info{ID: fmt.Sprint("top-", seed)})
	agents := []*coretest.Agent{top, host.Start(agent.Info{ID: fmt.Sprint("child-", seed), Parent: top.ID})}
	for range 1500 {
		a := agents[random.IntN(len(agents))]
		moves := []func(){
			func() { a.Repeat("edit", 3) },
			func() { a.NewTurn(random.IntN(4) == 0) },
			func() { a.Say("Nothing to do."); a.Round() },
			func() { a.Say("Now let me fix the file:"); a.Stopping(agent.Stopping{AtLimit: random.IntN(2) == 0}) },
			func() { a.Fail(coretest.Busy()) },
			func() { a.EndWait(agent.WaitElapsed) },
			func() { a.Spend(400) },
			func() { a.Ask(agent.ForAnswer) },
			func() { a.Hang(time.Minute) },
			func() { host.Tell(a.ID, agent.Dropped{}) },
			func() {
				host.Tell(a.ID, agent.Text{Channel: loop.Answer, Delta: strings.Repeat("Now I will look at the file once more. ", 100)})
			},
			func() { memo := host.Memo(a.ID); host.Dispose(a.ID); host.Restore(a.ID, memo, random.IntN(2) == 0) },
			a.Die, a.Finish,
		}
		moves[random.IntN(len(moves))]()
	}
}

func (f fixture) actAsAnyone(random *rand.Rand) {
	modes := settings.Modes()
	moves := []func() error{
		func() error { return f.engine.Resume("", "") },
		func() error { return f.engine.Allow("top-0", "") },
		func() error { return f.engine.Dismiss("") },
		func() error { return f.engine.RetryNow("") },
		func() error { return f.engine.GiveUp("") },
		func() error { return f.engine.Set(map[string]string{"mode": string(modes[random.IntN(len(modes))])}) },
	}
	_ = moves[random.IntN(len(moves))]() // there may be nothing to do it for
	f.clock.Advance(time.Second)

	s := f.engine.Snapshot()
	count := map[agent.Phase]int{}
	for _, a := range s.Agents {
		if !a.SubagentAsks {
			count[a.Phase]++
		}
	}
	assert.Equal(f, []int{count[agent.Paused], count[agent.Stopped]}, []int{len(s.Paused), len(s.Stopped)})
	assert.LessOrEqual(f, count[agent.Asking], len(s.Asking), "one that is paused may ask too")
	assert.LessOrEqual(f, count[agent.Waiting], len(s.Retries))
	assert.False(f, s.Mode == settings.Observe && len(s.Paused) > 0, "Observe holds nobody")
}

func TestARequestThatDSHDecidesByItselfIsNoQuestion(t *testing.T) {
	f := start(t)
	f.agent.Tell(agent.Asks{Reason: agent.ForApproval})
	f.clock.Advance(50 * time.Millisecond)
	assert.Equal(t, agent.Working, f.phase())
	assert.Empty(t, f.engine.Snapshot().Asking)
}
