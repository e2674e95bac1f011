package bridge

import (
	"encoding/json"
	"testing"
	"testing/synctest"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core"
	"unstuck/core/agent"
	"unstuck/core/coretest"
	"unstuck/core/fleet"
)

// flood is more events than the engine, the relay and the socket hold between them.
const flood = 20_000

// stalledFollower has had the start event, and then a flood of two events a turn that it has not read.
func stalledFollower(a app) (line, *coretest.Agent) {
	follower := a.dial()
	follower.ask(`{"type":"command","protocol":1,"name":"events"}`)
	worker := coretest.Connect(a.engine, fleet.HostInfo{}).Start(agent.Info{ID: "s1"})
	worker.Finish()
	for range flood/2 - 1 {
		worker.NewTurn(true)
		worker.Finish()
	}
	return follower, worker
}

func (l line) hearEvent() (event core.Event) {
	text, err := json.Marshal(l.hear()["result"])
	require.NoError(l.t, err)
	require.NoError(l.t, json.Unmarshal(text, &event))
	return event
}

func TestASlowFollowerHoldsUpNobodyAndIsToldHowMuchItMissed(t *testing.T) {
	follower, worker := stalledFollower(startApp(t, clockwork.NewRealClock()))
	heard, missed := 0, 0
	for heard+missed < flood {
		worker.NewTurn(true) // the count may come with a later event
		worker.Finish()
		event := follower.hearEvent()
		if missed += event.Missed; event.Type != MissedEvent {
			heard++
		}
		require.EqualValues(t, heard+missed, event.Number)
	}
	assert.Positive(t, missed)
}

func TestAFollowerThatCatchesUpHearsOfItsLossWithoutAnotherEvent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		events, queue := make(chan core.Event), make(chan core.Event, 1)
		go relay(events, queue)
		defer close(events)
		for number := range uint64(4) {
			events <- core.Event{Number: number + 1, Type: core.PhaseEvent}
		}
		synctest.Wait()
		assert.EqualValues(t, 1, (<-queue).Number)
		assert.Equal(t, core.Event{Number: 4, Type: MissedEvent, Missed: 3}, <-queue)
	})
}

func TestASlowFollowerDoesNotKeepTheAppFromQuitting(t *testing.T) {
	a := startApp(t, clockwork.NewRealClock())
	stalledFollower(a)
	a.server.Quit()
	assert.Eventually(t, func() bool { return a.server.connections.Load() == 0 }, eventually, often)
}
