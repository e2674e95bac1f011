package push

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core/agent"
	"unstuck/core/coretest"
	"unstuck/core/fleet"
	"unstuck/core/health"
)

func TestWhatNeedsThePersonIsPushedWithItsFolderAndReason(t *testing.T) {
	const (
		streak        = "edit failed 3 times in a row with the same arguments and error"
		chineseStreak = "edit 以相同的参数和错误连续失败 3 次"
	)
	repeat := func(_ app, worker *coretest.Agent) { worker.Repeat("edit", 3) }
	overspend := func(a app, worker *coretest.Agent) {
		a.set("budget.tokens", "10k")
		worker.Spend(12_000)
		worker.Step(false)
	}
	ask := func(reason agent.Reason) func(app, *coretest.Agent) {
		return func(a app, worker *coretest.Agent) { a.ask(worker, reason) }
	}
	end := func(how agent.TurnEnd) func(app, *coretest.Agent) {
		return func(_ app, worker *coretest.Agent) { worker.End(how) }
	}
	for _, c := range []struct {
		name, mode       string
		happen           func(app, *coretest.Agent)
		english, chinese string
	}{
		{"a pause", "pause", repeat, "is paused: " + streak, "已暂停：" + chineseStreak},
		{"a loop", "observe", repeat, "is in a loop, and Observe lets it go on: " + streak, "陷入循环，观察模式下仍在运行：" + chineseStreak},
		{
			"a pause for the budget", "pause", overspend,
			"is paused: the agent spent 12,000 tokens, past its budget of 10,000", "已暂停：已用 12,000 个 token，超出了 10,000 的预算",
		},
		{
			"a spent budget", "observe", overspend,
			"is over budget, and Observe lets it go on: the agent spent 12,000 tokens, past its budget of 10,000",
			"已用完预算，观察模式下仍在运行：已用 12,000 个 token，超出了 10,000 的预算",
		},
		{
			"an error", "observe", end(agent.TurnEnd{How: agent.Failed, Code: "SERVER", Status: 503, Message: "private words"}),
			"has stopped: its turn ended in an error (503 SERVER)", "已停止：这一轮因出错而结束（503 SERVER）",
		},
		{
			"an error with no code", "observe", end(agent.TurnEnd{How: agent.Failed, Message: "private words"}),
			"has stopped: its turn ended in an error", "已停止：这一轮因出错而结束",
		},
		{
			"a bad key", "observe", end(agent.TurnEnd{How: agent.Failed, Code: "AUTH", Status: 401, Cause: agent.BadKey}),
			"has stopped: its turn ended in an error (401 AUTH); the API key or sign-in seems to be wrong or expired",
			"已停止：这一轮因出错而结束（401 AUTH）；API 密钥或登录可能有误或已过期",
		},
		{
			"no balance", "observe", end(agent.TurnEnd{How: agent.Failed, Code: "QUOTA", Cause: agent.NoBalance}),
			"has stopped: its turn ended in an error (QUOTA); the balance or quota seems to be used up",
			"已停止：这一轮因出错而结束（QUOTA）；余额或配额可能已用完",
		},
		{
			"the output limit", "observe", end(agent.TurnEnd{How: agent.AtLimit}),
			"has stopped: its answer was cut off at the output limit", "已停止：回答达到输出上限，被截断了",
		},
		{
			"a blocked goal", "observe", end(agent.TurnEnd{How: agent.Completed, Goal: agent.GoalBlocked, Message: "private words"}),
			"has stopped: the model marked its goal as blocked", "已停止：模型把目标标记为受阻",
		},
		{
			"a DSH that is gone", "observe", func(a app, _ *coretest.Agent) { a.host.Close(); a.engine.Tell(fleet.NoneReturns{}) },
			"was interrupted: DSH crashed or was killed", "被中断：DSH 崩溃或被强制结束",
		},
		{"an approval", "observe", ask(agent.ForApproval), "needs you: it waits for your approval in DSH", "需要你回应：正在 DSH 中等你批准"},
		{"a question", "observe", ask(agent.ForAnswer), "needs you: it waits for your answer in DSH", "需要你回应：正在 DSH 中等你回答"},
		{
			"a hung stream", "observe", func(_ app, worker *coretest.Agent) { worker.Hang(5 * time.Minute) },
			"seems to hang: its model has gone silent", "似乎卡住了：模型迟迟没有输出",
		},
		{"a goal", "observe", func(a app, worker *coretest.Agent) { a.host.Tell(worker.ID, agent.GoalMet{}) }, "has completed its goal", "已完成目标"},
	} {
		for language, want := range map[string]string{
			"en":    "Unstuck: An agent in “shop” (run began 12:00:00) " + c.english,
			"zh-CN": "Unstuck：“shop”中的智能体（任务开始于 12:00:00）" + c.chinese,
		} {
			t.Run(c.name+" in "+language, func(t *testing.T) {
				phone := newService(t, accept)
				a := newApp(t, phone.webhook())
				a.set("mode", c.mode)
				a.set("language", language)
				c.happen(a, a.agentIn("shop"))
				assert.Equal(t, []string{want}, a.quit(phone))
			})
		}
	}
}

func TestWhatNeedsNobodyIsNotPushed(t *testing.T) {
	for name, happen := range map[string]func(app, *coretest.Agent){
		"a finished turn": func(_ app, worker *coretest.Agent) { worker.Finish() },
		"a retry":         func(_ app, worker *coretest.Agent) { worker.Fail(coretest.Busy()) },
		"a paused subagent": func(a app, parent *coretest.Agent) {
			require.True(a, a.host.Start(agent.Info{ID: "child", Parent: parent.ID}).Repeat("edit", 3).Hold)
		},
		"a redirected loop": func(a app, worker *coretest.Agent) {
			a.set("mode", "recover")
			require.False(a, worker.Repeat("edit", 3).Hold)
		},
		"a stream that Recover reconnects": func(a app, worker *coretest.Agent) {
			a.set("mode", "recover")
			worker.Step(false)
			worker.Hang(5 * time.Minute)
			worker.Hang(10 * time.Minute)
		},
	} {
		t.Run(name, func(t *testing.T) {
			phone := newService(t, accept)
			a := newApp(t, phone.webhook())
			happen(a, a.agentIn("shop"))
			assert.Empty(t, a.quit(phone))
		})
	}
}

func TestABurstIsOneMessageWithTheMostUrgentFirst(t *testing.T) {
	phone := newService(t, accept)
	a := newApp(t, phone.webhook())
	a.agentIn("blog").Tell(agent.GoalMet{})
	a.agentIn("shop").Die()
	a.awaitAlerts(2)
	a.passTimer(burstQuiet)
	a.awaitMessages(phone, 1)

	assert.Equal(t, []string{"Unstuck:\n" + stoppedIn("shop") + "\nAn agent in “blog” (run began 12:00:00) has completed its goal"}, a.quit(phone))
}

func TestABurstThatNeverRestsIsSentAllTheSameAndCutShort(t *testing.T) {
	phone := newService(t, accept)
	a := newApp(t, phone.webhook())
	for i := range int(longestBurst / time.Second) {
		a.agentIn(fmt.Sprint("p", i)).Die()
		a.awaitAlerts(i + 1)
		a.awaitTimer(min(burstQuiet, longestBurst-time.Duration(i)*time.Second))
		a.clock.Advance(time.Second)
	}

	lines := strings.Split(a.awaitMessages(phone, 1)[0], "\n")
	require.Len(t, lines, 1+maxItems+1)
	assert.Equal(t, stoppedIn("p0"), lines[1])
	assert.Equal(t, "and 4 more", lines[maxItems+1])
}

func TestWhatComesTooFastWaitsForTheNextMinute(t *testing.T) {
	phone := newService(t, accept)
	a := newApp(t, phone.webhook())
	for i := range perMinute {
		a.stopAgentIn("early")
		a.awaitMessages(phone, i+1)
		a.awaitRest()
	}
	a.stopAgentIn("late")
	wait := time.Minute - perMinute*burstQuiet
	a.awaitTimer(wait)
	assert.Len(t, phone.received(), perMinute)

	a.clock.Advance(wait)
	assert.Equal(t, "Unstuck: "+stoppedAfter(perMinute*burstQuiet, "late"), a.awaitMessages(phone, perMinute+1)[perMinute])
}

func TestARefusedMessageIsNotTriedAgain(t *testing.T) {
	phone := newService(t, refuse(http.StatusForbidden))
	a := newApp(t, phone.webhook())
	a.agentIn("shop").Die()
	assert.Len(t, a.quit(phone), 1)
	assert.EqualError(t, a.problem(), "push URL 1 (generic+http): HTTP 403 Forbidden")
}

func TestQuittingTriesOnceMoreWithoutWaiting(t *testing.T) {
	phone := newService(t, refuse(http.StatusServiceUnavailable))
	a := newApp(t, phone.webhook())
	a.agentIn("shop").Die()
	assert.Len(t, a.quit(phone), 2)
}

func TestAHungServiceHoldsUpNeitherAgentsNorOtherServicesNorQuitting(t *testing.T) {
	hung, phone := newService(t, hang), newService(t, accept)
	a := newApp(t, hung.webhook(), phone.webhook())
	a.stopAgentIn("shop")
	a.awaitMessages(hung, 1)
	a.awaitMessages(phone, 1)
	a.stopAgentIn("blog")
	assert.Equal(t, "Unstuck: "+stoppedAfter(burstQuiet, "blog"), a.awaitMessages(phone, 2)[1])

	over, cancel := context.WithCancel(t.Context())
	cancel()
	a.pusher.Close(over)
	assert.ErrorContains(t, a.problem(), "push URL 1 (generic+http): the service did not answer in time")
}

func TestARemovedURLGetsNothingMoreAndIsNoProblem(t *testing.T) {
	phone := newService(t, refuse(http.StatusBadGateway))
	a := newApp(t, phone.webhook())
	a.stopAgentIn("shop")
	a.awaitMessages(phone, 1)
	a.awaitTimer(retryWaits[0])
	require.Error(t, a.problem())

	a.set("push.urls", "none")
	assert.Len(t, a.quit(phone), 1)
	assert.NoError(t, a.problem())
}

func TestAnUnusableURLIsAProblemBeforeAnythingIsSent(t *testing.T) {
	a := newApp(t, "pigeon://"+secret, newService(t, accept).webhook(), "logger://"+secret)
	assert.EqualError(t, a.problem(), "push URL 1 (pigeon): no such service is known; push URL 3 (logger): no such service is known")
}

func TestATestMessageSetsAndClearsTheProblem(t *testing.T) {
	var status atomic.Int64
	status.Store(http.StatusNotFound)
	phone := newService(t, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(int(status.Load())) })
	a := newApp(t, phone.webhook())
	assert.Equal(t, []health.PushResult{{Number: 1, Service: "generic+http", Err: statusError(http.StatusNotFound)}}, a.pusher.Test(t.Context()))
	require.Error(t, a.problem())

	status.Store(http.StatusOK)
	a.set("language", "zh-CN")
	assert.Equal(t, []health.PushResult{{Number: 1, Service: "generic+http"}}, a.pusher.Test(t.Context()))
	require.NoError(t, a.problem())
	assert.Contains(t, phone.received()[1], "测试消息")
}

// countingClock counts how often it is read, which the Pusher does at each look at its outbox.
type countingClock struct {
	clockwork.Clock
	reads atomic.Int32
}

func (c *countingClock) Now() time.Time {
	c.reads.Add(1)
	return c.Clock.Now()
}

func TestAnEmptyOutboxIsNotLookedAtForEachChange(t *testing.T) {
	a := newApp(t)
	clock := &countingClock{Clock: a.clock}
	pusher := Start(a.engine, a.pusher.settings, clock, a.pusher.runName)
	for range 50 {
		a.engine.Refresh()
		time.Sleep(often) // or the changes would merge into one
	}
	pusher.Close(t.Context())
	assert.LessOrEqual(t, clock.reads.Load(), int32(3), "at the start, for the settings, and at the end")
}
