package push

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core/agent"
	"unstuck/core/coretest"
	"unstuck/core/fleet"
	"unstuck/core/loop"
)

const pausedInShop = "Unstuck: An agent in “shop” (run began 12:00:00) is paused: edit failed 3 times in a row with the same arguments and error"

func pauseIt(_ app, worker *coretest.Agent) { worker.Repeat("edit", 3) }
func stopIt(_ app, worker *coretest.Agent)  { worker.Die() }
func askIt(a app, worker *coretest.Agent)   { a.ask(worker, agent.ForApproval) }
func hangIt(_ app, worker *coretest.Agent)  { worker.Hang(5 * time.Minute) }
func endDSH(a app, _ *coretest.Agent)       { a.host.Close(); a.engine.Tell(fleet.NoneReturns{}) }

func emptyBalance(a app, worker *coretest.Agent) { a.failPastLadder(worker, noBalance()) }

func (a app) failPastLadder(worker *coretest.Agent, failure agent.Failure) {
	require.NoError(a, a.engine.Set(map[string]string{"mode": "recover", "retry.maxRetries": "1"}))
	worker.Fail(failure)
	worker.EndWait(agent.WaitElapsed)
	worker.Fail(failure)
}

func noBalance() agent.Failure {
	failure := coretest.Busy()
	failure.Code, failure.Status, failure.Cause = "QUOTA", 402, agent.NoBalance
	return failure
}

func TestAPassingFailureIsTriedEveryMinuteUntilTheMessageGetsThrough(t *testing.T) {
	for name, fail := range map[string]http.HandlerFunc{
		"502":           refuse(http.StatusBadGateway),
		"429":           refuse(http.StatusTooManyRequests),
		"no connection": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
	} {
		t.Run(name, func(t *testing.T) {
			var mended atomic.Bool
			phone := newService(t, func(w http.ResponseWriter, r *http.Request) {
				if !mended.Load() {
					fail(w, r)
				}
			})
			a := newApp(t, phone.webhook())
			a.agentIn("shop").Die()
			for _, wait := range []time.Duration{burstQuiet, 2 * time.Second, 10 * time.Second} {
				a.passTimer(wait)
			}
			for range 20 {
				a.passTimer(30 * time.Second)
			}
			a.awaitTimer(30 * time.Second)
			require.Len(t, phone.received(), 23)
			require.Error(t, a.problem())

			mended.Store(true)
			a.clock.Advance(30 * time.Second)
			a.awaitAlerts(0)
			a.awaitRest()
			assert.NoError(t, a.problem())
			assert.Equal(t, []string{"Unstuck: " + stoppedIn("shop") + " (at 12:00, 10 min ago)"}, a.quit(phone)[23:])
			assert.NoFileExists(t, a.dirs.Outbox())
		})
	}
	for _, err := range []error{errTimeout, errNoHost, errNoConnection, errTLS, errProxy, errStranger} {
		assert.True(t, mayPass(err), err)
	}
}

func TestAnAlertLastsADay(t *testing.T) {
	for gone, want := range map[time.Duration][]string{
		keptFor - time.Minute: {"Unstuck：“shop”中的智能体（任务开始于 2026-05-04 12:00:00）已完成目标（发生于 12:00，23 小时 59 分钟前）"},
		keptFor:               nil,
	} {
		t.Run(gone.String(), func(t *testing.T) {
			phone, up := flakyService(t)
			a := newApp(t, phone.webhook())
			a.agentIn("shop").Tell(agent.GoalMet{})
			a.failFirstTry()
			a.set("language", "zh-CN")
			up.Store(true)
			a.clock.Advance(gone)
			a.awaitAlerts(0)
			a.awaitRest()
			assert.Equal(t, want, a.quit(phone))
		})
	}
}

func TestALateAlertIsSentOnlyIfItStillHolds(t *testing.T) {
	type act = func(app, *coretest.Agent)
	nothing := func(app, *coretest.Agent) {}
	resume := func(a app, _ *coretest.Agent) { require.NoError(a, a.engine.Resume("", "")) }
	dismiss := func(a app, _ *coretest.Agent) { require.NoError(a, a.engine.Dismiss("")) }
	nextTry := func(_ app, worker *coretest.Agent) { worker.EndWait(agent.WaitElapsed) }
	answered := func(a app, worker *coretest.Agent) { nextTry(a, worker); worker.Answer() }
	observeLoop := func(a app, worker *coretest.Agent) { a.set("mode", "observe"); pauseIt(a, worker) }
	longOutage := func(a app, worker *coretest.Agent) {
		a.failPastLadder(worker, coretest.Busy())
		a.clock.Advance(30 * time.Minute)
		a.awaitAlerts(1)
	}
	for _, c := range []struct {
		name         string
		happen, then act
		want         string
	}{
		{"a pause", pauseIt, nothing, "is paused"},
		{"a pause whose DSH has ended", pauseIt, endDSH, "is paused"},
		{"a pause that was resumed", pauseIt, resume, ""},
		{"a pause that was answered in DSH", pauseIt, func(_ app, worker *coretest.Agent) { worker.NewTurn(true) }, ""},
		{"a pause that was dismissed", pauseIt, func(a app, worker *coretest.Agent) { endDSH(a, worker); dismiss(a, worker) }, ""},
		{"a stop whose DSH has ended", stopIt, endDSH, "has stopped"},
		{"a stop that a turn of nobody's did not mend", stopIt, func(_ app, worker *coretest.Agent) { worker.NewTurn(false); worker.Die() }, "has stopped"},
		{"a stop that was continued", stopIt, resume, ""},
		{"a stop that was dismissed", stopIt, dismiss, ""},
		{"a question", askIt, nothing, "needs you"},
		{"a question that was answered", askIt, func(_ app, worker *coretest.Agent) { worker.Tell(agent.Asks{}) }, ""},
		{"a hang", hangIt, nothing, "seems to hang"},
		{"a hang that ended", hangIt, func(a app, worker *coretest.Agent) {
			a.host.Tell(worker.ID, agent.Text{Channel: loop.Answer, Delta: "So"})
		}, ""},
		{"a loop", observeLoop, nothing, "is in a loop"},
		{"a loop that ended", observeLoop, func(_ app, worker *coretest.Agent) { worker.Finish() }, ""},
		{"an empty balance", emptyBalance, nothing, "top-up"},
		{"a balance that was topped up", emptyBalance, answered, ""},
		{"an outage, during a try", longOutage, nextTry, "half an hour"},
		{"an outage that is over", longOutage, answered, ""},
		{"a crash that was dismissed", endDSH, dismiss, "was interrupted"},
		{
			"a goal, after more work", func(a app, worker *coretest.Agent) { a.host.Tell(worker.ID, agent.GoalMet{}) },
			func(_ app, worker *coretest.Agent) { worker.NewTurn(true) }, "has completed its goal",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			phone, up := flakyService(t)
			a := newApp(t, phone.webhook())
			worker := a.agentIn("shop")
			c.happen(a, worker)
			a.failFirstTry()
			c.then(a, worker)
			up.Store(true)
			if c.want == "" {
				a.awaitRest()
				assert.Empty(t, a.quit(phone))
			} else if got := a.quit(phone); assert.Len(t, got, 1) {
				assert.Contains(t, got[0], c.want)
				assert.NotContains(t, got[0], "×")
			}
		})
	}
}

func TestALoopThatEndsWithinItsBurstIsStillTold(t *testing.T) {
	phone := newService(t, accept)
	a := newApp(t, phone.webhook())
	a.set("mode", "observe")
	worker := a.agentIn("shop")
	pauseIt(a, worker)
	worker.Finish()
	assert.Len(t, a.quit(phone), 1)
}

func TestALoopThatPausesItsAgentTwiceIsOneLine(t *testing.T) {
	phone := newService(t, accept)
	a := newApp(t, phone.webhook())
	worker := a.agentIn("shop")
	for range 3 {
		worker.Call(coretest.FailingCall("edit"))
	}
	a.host.Tell(worker.ID, agent.NextStep{At: agent.Position{Turn: 1, Step: 2}}) // DSH gets the refusal too late
	worker.Answer()
	worker.Repeat("edit", 1)
	assert.Equal(t, []string{strings.Replace(pausedInShop, "3", "4", 1)}, a.quit(phone))
}

func TestAnAlertFromBeforeARestartWaitsForItsDSH(t *testing.T) {
	for name, c := range map[string]struct {
		comeBack func(a app, id string)
		want     []string
	}{
		"that is back":      {func(a app, id string) { a.reconnect(id, false) }, []string{pausedInShop}},
		"that has ended":    {func(app, string) {}, []string{pausedInShop}},
		"that has moved on": {func(a app, id string) { a.reconnect(id, true) }, nil},
	} {
		t.Run(name, func(t *testing.T) {
			phone := newService(t, accept)
			a := newApp(t, phone.webhook())
			worker := a.agentIn("shop")
			pauseIt(a, worker)
			a.kill()

			a = a.start()
			require.False(t, a.pusher.advance(false), "nothing is sent yet")
			c.comeBack(a, worker.ID)
			a.engine.Tell(fleet.NoneReturns{})
			a.awaitMessages(phone, len(c.want))
			assert.Equal(t, c.want, a.quit(phone))
		})
	}
}

func TestWhatARestartRaisesAgainIsPushedOnce(t *testing.T) {
	for name, c := range map[string]struct {
		happen func(app, *coretest.Agent)
		again  func(a app, id string)
	}{
		"a question": {askIt, func(a app, id string) {
			a.host.Tell(id, agent.Asks{Reason: agent.ForApproval, Ago: 2 * time.Minute})
			a.awaitQuestion()
		}},
		"a hang": {hangIt, func(a app, id string) { a.host.Agent(id).Hang(6 * time.Minute) }},
		"a balance": {emptyBalance, func(a app, id string) {
			failure := noBalance()
			failure.Continues = a.engine.Snapshot().Recent[0].ID
			a.host.Agent(id).Fail(failure)
		}},
	} {
		for _, delivered := range []bool{true, false} {
			t.Run(fmt.Sprint(name, ", delivered: ", delivered), func(t *testing.T) {
				phone, up := flakyService(t)
				up.Store(delivered)
				a := newApp(t, phone.webhook())
				worker := a.agentIn("shop")
				c.happen(a, worker)
				a.passTimer(burstQuiet)
				a.await(func(p *Pusher) bool { return p.outbox.Alerts[0].tried && p.tries == 0 })
				a.kill()

				up.Store(true)
				a.clock.Advance(time.Minute)
				a = a.start()
				require.False(t, a.pusher.advance(false), "nothing is sent yet")
				a = a.reconnect(worker.ID, false)
				c.again(a, worker.ID)
				require.Len(t, a.quit(phone), 1)
				assert.NotContains(t, phone.received()[0], "×")
				assert.Equal(t, !delivered, strings.HasSuffix(phone.received()[0], "(at 12:00, 1 min ago)"))
			})
		}
	}
}

func TestANewQuestionAfterARestartIsPushed(t *testing.T) {
	phone := newService(t, accept)
	a := newApp(t, phone.webhook())
	worker := a.agentIn("shop")
	askIt(a, worker)
	require.Len(t, a.quit(phone), 1)
	a.kill()

	a.clock.Advance(2 * time.Minute)
	a = a.start().reconnect(worker.ID, false)
	askIt(a, a.host.Agent(worker.ID))
	assert.Len(t, a.quit(phone), 2)
}

func TestAQuitKeepsWhatOneURLHasMissedForThatURLAlone(t *testing.T) {
	phone := newService(t, accept)
	chat, up := flakyService(t)
	a := newApp(t, phone.webhook(), chat.webhook())
	a.agentIn("shop").Tell(agent.GoalMet{})
	require.Len(t, a.quit(phone), 1)
	a.kill()

	up.Store(true)
	a = a.start()
	assert.Equal(t, phone.received(), a.awaitMessages(chat, 1))
	assert.Len(t, a.quit(phone), 1)
	assert.NoFileExists(t, a.dirs.Outbox())
}

func TestARefusedAlertRestsUntilItsURLIsMended(t *testing.T) {
	for name, mend := range map[string]func(app, *service){
		"by a correction": func(a app, phone *service) { a.set("push.urls", phone.webhook()+"/right") },
		"in two steps": func(a app, phone *service) {
			a.set("push.urls", "none")
			a.pusher.advance(false)
			a.set("push.urls", phone.webhook()+"/right")
		},
		"as a test shows": func(a app, _ *service) { a.pusher.Test(a.Context()) },
	} {
		t.Run(name, func(t *testing.T) {
			var requests atomic.Int64
			phone := newService(t, func(w http.ResponseWriter, r *http.Request) {
				if requests.Add(1) == 1 {
					refuse(http.StatusNotFound)(w, r)
				}
			})
			a := newApp(t, phone.webhook())
			a.stopAgentIn("shop")
			a.awaitMessages(phone, 1)
			a.awaitRest()
			mend(a, phone)
			a.awaitAlerts(0)
			got := phone.received()
			assert.Equal(t, "Unstuck: "+stoppedIn("shop"), got[len(got)-1])
		})
	}
}

func TestAFullOutboxKeepsTheMostUrgentAndSaysWhatItCut(t *testing.T) {
	phone := newService(t, accept)
	a := newApp(t, phone.webhook())
	a.agentIn("shop").Die()
	for range maxKept + 2 {
		a.agentIn("blog").Tell(agent.GoalMet{})
	}
	a.kill()

	a = a.start()
	a.engine.Tell(fleet.NoneReturns{})
	told := strings.Join(a.quit(phone), "\n")
	assert.Contains(t, told, stoppedIn("shop"))
	named := strings.Count(told, "has completed its goal") // one more if the stop has a message of its own
	assert.Contains(t, told, fmt.Sprintf("its goal\nand %d more\n", maxKept-1-named))
	assert.Equal(t, 1, strings.Count(told, "and 3 more for which there was no room"))
}
