//go:build unix

package e2e

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/bridge/dshtest"
	"unstuck/core"
	"unstuck/core/agent"
	"unstuck/core/report"
)

// cancelsAtFirstWord is a plugin that cancels an agent once, with this reason, when its model begins to answer.
func cancelsAtFirstWord(reason string) string {
	return fmt.Sprintf(`export function apply(ctx) {
		const forget = ctx.on('agent/assistant-stream', ({ agent, frame }) => {
			if (frame.chunk?.type !== 'text-delta') return
			forget()
			agent.cancel(Object.freeze({ kind: 'hook', reason: %q }), { keepInbox: true })
		})
	}`, reason)
}

var beginsAndHangs = dshtest.Reply{Text: "First I will", Stall: true}

func TestACancelByAnotherPluginStopsTheRunAndContinueSetsItsGoalGoing(t *testing.T) {
	for cause, reason := range map[string]agent.Reason{"deepseek-account/signed-out": agent.SignedOut, "against house rule 7": agent.ByPlugin} {
		t.Run(string(reason), func(t *testing.T) {
			app := guarding(t, "mode=recover")
			app.AddPlugin("canceller", cancelsAtFirstWord(cause))
			chat := app.open(dshtest.NewModel(t, slices.Concat(beginsAndHangs.Times(1), dshtest.CompleteGoal())...))
			chat.Command("/goal Tidy the plan.")
			status := app.await("the halted goal", func(s core.Snapshot) bool { return stopped(s) && s.Stopped[0].Goal })
			assert.Equal(t, reason, status.Stopped[0].Reason)
			app.expectRuns(report.RunFailed)
			assertNoFileHolds(t, app.UnstuckHome, cause)

			app.run("resume")
			awaitGoal(t, chat, "Status: complete")
			app.expectRuns(report.RunFinished)
		})
	}
}

func TestASignOutWhileTheAppIsAwayIsReadFromTheLog(t *testing.T) {
	app := guarding(t)
	app.AddPlugin("canceller", cancelsAtFirstWord("deepseek-account/signed-out"))
	app.Run(dshtest.NewModel(t, beginsAndHangs.After(app.killOnceRunning)))
	app.start()
	app.expectRuns(report.RunFailed)
	assert.Equal(t, agent.SignedOut, app.await("its end", hasEnded).Ended[0].Reason)
}

func hasEnded(s core.Snapshot) bool { return len(s.Ended) > 0 }

// killOnceRunning kills the app when it has stored a run.
func (a *app) killOnceRunning() {
	eventually(a.t, func(c *assert.CollectT) { assert.Contains(c, a.run("runs"), "running") })
	a.kill()
}

func TestAnErrorThatNobodyHandlesIsACrash(t *testing.T) {
	for name, fault := range map[string]string{"exception": "throw new Error('a bug')", "rejection": "Promise.reject(new Error('a bug'))"} {
		t.Run(name, func(t *testing.T) {
			app := guarding(t, "mode=recover")
			app.AddPlugin("buggy", `export function apply() { process.once('SIGUSR2', () => setImmediate(() => { `+fault+` })) }`)
			model := dshtest.NewModel(t, hangs)
			web := app.StartWeb(model)
			app.await("DSH to connect", connected)
			web.Say(web.NewSession(), "Go.")
			model.AwaitRequests(1)
			web.End(syscall.SIGUSR2)
			assert.Equal(t, agent.Crashed, app.await("its end", hasEnded).Ended[0].Reason)

			web.Restart()
			assert.Equal(t, 1, app.expectRuns(report.RunFinished)[0].Revivals)
		})
	}
}

func TestAnEndOfDSHThatTheAppDidNotSeeIsTakenUpUnlessItWasAQuit(t *testing.T) {
	for name, test := range map[string]struct {
		script []dshtest.Reply
		signal os.Signal
	}{
		"power cut":                   {hangs.Times(1), os.Kill},
		"quit":                        {hangs.Times(1), syscall.SIGTERM},
		"power cut under a subagent":  {[]dshtest.Reply{dshtest.Delegate("Help."), {Text: "Waiting."}}, os.Kill},
		"quit while a subagent works": {[]dshtest.Reply{dshtest.Delegate("Help."), {Text: "Waiting."}}, syscall.SIGTERM},
	} {
		t.Run(name, func(t *testing.T) {
			app := guarding(t, "mode=recover")
			model := dshtest.NewModel(t, test.script...)
			model.Subagent("Help.", hangs)
			web := app.StartWeb(model)
			app.await("DSH to connect", connected)
			web.Say(web.NewSession(), "Go.")
			delegates := strings.Contains(name, "subagent")
			eventually(t, func(c *assert.CollectT) {
				require.Equal(c, 1, model.Open())
				assert.True(c, !delegates || len(app.Sessions()[0].TurnEnds) == 1)
			})
			app.killOnceRunning()
			web.End(test.signal)

			web.Restart()
			app.start()
			if test.signal != os.Kill {
				app.await("it to be listed", stopped)
				app.run("resume")
			}
			revivals := app.expectRuns(report.RunFinished)[0].Revivals
			assert.Equal(t, test.signal == os.Kill, revivals == 1, "revived %d times", revivals)
		})
	}
}

func TestARunThatThePersonHasGoneOnFromUnseenIsNotRevived(t *testing.T) {
	for name, begin := range map[string]func(*dshtest.Web) string{
		"message": func(web *dshtest.Web) string { id := web.NewSession(); web.Say(id, "Go."); return id },
		"goal":    func(web *dshtest.Web) string { return web.SetGoal("Go.") },
	} {
		t.Run(name, func(t *testing.T) {
			app := guarding(t, "mode=recover")
			model := dshtest.NewModel(t, hangs)
			web := app.StartWeb(model)
			app.await("DSH to connect", connected)
			id := begin(web)
			model.AwaitRequests(1)
			app.killOnceRunning()
			web.Restart()
			web.Say(id, "Never mind.")
			eventually(t, func(c *assert.CollectT) { assert.Contains(c, app.Sessions()[0].TurnEnds, "completed") })
			web.End(syscall.SIGTERM)

			web.Restart()
			app.start()
			app.await("it to be opened", func(s core.Snapshot) bool { return stopped(s) || len(model.Requests()) > 2 })
			app.run("resume")
			model.AwaitRequests(3)
			assert.Contains(t, model.Requests()[2].Said, "Continue where you left off.")
		})
	}
}
