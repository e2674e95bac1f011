//go:build unix

package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/bridge/dshtest"
	"unstuck/core"
	"unstuck/core/agent"
	"unstuck/core/health"
	"unstuck/core/report"
)

// stopInHeadlessDSH returns the session of a run that has failed in a DSH which is gone, once DSH Web lists it.
func (a *app) stopInHeadlessDSH(model *dshtest.Model) string {
	a.StartWeb(model)
	a.await("DSH to connect", connected)
	require.Error(a.t, a.Headless(dshtest.NewModel(a.t, dshtest.Fail(401, "bad key").Times(9)...)).Run())
	return a.await("it to be listed", stopped).Stopped[0].ID
}

func TestASessionThatIsListedStaysFreeForAnotherProcess(t *testing.T) {
	app := guarding(t, "retry.maxRetries=0")
	id := app.stopInHeadlessDSH(dshtest.NewModel(t))

	again := app.Headless(dshtest.NewModel(t))
	again.Args = slices.Insert(again.Args, len(again.Args)-1, "--session-id", id)
	output, err := again.CombinedOutput()
	require.NoError(t, err, "%s", output)
	app.await("it to leave the list", func(s core.Snapshot) bool { return !stopped(s) && !hasEnded(s) })
}

func TestClearingAGoalTakesASessionOffTheListThatWasNotLoaded(t *testing.T) {
	app := guarding(t)
	model := dshtest.NewModel(t, dshtest.Reply{Stall: true})
	web := app.StartWeb(model)
	app.await("DSH to connect", connected)
	id := web.SetGoal("Go.")
	model.AwaitRequests(1)
	var goal struct {
		ID       string `json:"id"`
		Revision int    `json:"revision"`
	}
	require.NoError(t, json.Unmarshal(web.Call("goals/get", dshtest.Args{"agentId": id}), &goal))
	web.End(os.Kill)
	web.Restart()
	app.await("it to be listed", stopped)

	web.Call("goals/clear", dshtest.Args{"agentId": id, "ref": goal})

	app.await("it to leave the list", func(s core.Snapshot) bool { return !stopped(s) })
}

// archivesOnSignal does to a session what the project's file `request` says, and then empties the file.
const archivesOnSignal = `import { readFileSync, writeFileSync } from 'node:fs'
	export function apply(ctx) {
		process.on('SIGUSR2', async () => {
			const registry = ctx.get('workspaceRegistry'), [verb, id] = readFileSync('request', 'utf8').split(' ')
			await registry[verb](id)
			setTimeout(() => writeFileSync('request', ''), 500) // once the plugin has heard of it
		})
	}`

func TestResumeSaysThatASessionIsArchived(t *testing.T) {
	app := guarding(t, "retry.maxRetries=0")
	app.AddPlugin("archiver", archivesOnSignal)
	model := dshtest.NewModel(t, dshtest.Fail(401, "bad key"))
	id := app.stopInHeadlessDSH(model)
	ask := func(verb string) {
		app.WriteFile("request", verb+" "+id)
		require.NoError(t, syscall.Kill(app.await("DSH Web", connected).Hosts[0].PID, syscall.SIGUSR2))
		eventually(t, func(c *assert.CollectT) {
			request, err := os.ReadFile(filepath.Join(app.Project, "request"))
			require.NoError(c, err)
			assert.Empty(c, request)
		})
	}

	for i, state := range []string{"not loaded", "loaded"} {
		ask("archiveSession")
		output, err := app.command("resume").CombinedOutput()
		require.Error(t, err, state)
		assert.Contains(t, string(output), "archived", state)
		require.Len(t, app.await("it to stay listed", stopped).Stopped, 1)

		ask("unarchiveSession")
		app.run("resume")
		model.AwaitRequests(i + 1)
		if i == 0 {
			app.await("its next failure", stopped)
		}
	}
}

func TestACrashPassesOverNoQuestionOrApproval(t *testing.T) {
	question := dshtest.Call("ask_user_question", dshtest.Args{"questions": []dshtest.Args{{"id": "drop", "question": "Drop the table?"}}})
	for name, test := range map[string]struct {
		reply      dshtest.Reply
		waitingFor agent.Reason
		appIsOff   bool
		signal     os.Signal
	}{
		"question":                   {question, agent.ForAnswer, false, os.Kill},
		"question, exception":        {question, agent.ForAnswer, false, syscall.SIGUSR2},
		"question, power cut":        {question, agent.ForAnswer, true, os.Kill},
		"approval, power cut":        {dshtest.Bash("mkdir made"), agent.ForApproval, true, os.Kill},
		"approval, unseen exception": {dshtest.Bash("mkdir made"), agent.ForApproval, true, syscall.SIGUSR2},
	} {
		t.Run(name, func(t *testing.T) {
			app := guarding(t, "mode=recover")
			app.AddPlugin("strict", `import { writeFileSync } from 'node:fs'
				export function apply(ctx) {
					process.once('SIGUSR2', () => setImmediate(() => { throw new Error('a bug') }))
					ctx.on('tools/pre-execute', (call, next) => call.name === 'bash' ? { kind: 'ask', reason: 'It may write.' } : next())
					ctx.on('session/event', (session, { type, data }) => {
						if (type !== 'approval/asked' && data.name !== 'ask_user_question') return
						setTimeout(() => ctx.get('sessions').flush(session).then(() => writeFileSync('asked', '')), 500)
					})
				}`)
			model := dshtest.NewModel(t, test.reply)
			web := app.StartWeb(model)
			app.await("DSH to connect", connected)
			web.SetGoal("Go.")
			eventually(t, func(c *assert.CollectT) { assert.FileExists(c, filepath.Join(app.Project, "asked")) })
			if test.appIsOff {
				app.killOnceRunning()
			}
			web.End(test.signal)
			web.Restart()
			if test.appIsOff {
				app.start()
			}

			assert.Equal(t, test.waitingFor, app.await("it to be listed", stopped).Stopped[0].WaitingFor)
			app.run("resume")
			model.AwaitRequests(2)
			assert.Contains(t, strings.Join(model.Requests()[1].Said, "\n"), "ask me again")
		})
	}
}

func TestAFrozenDSHIsShownUntilItAnswers(t *testing.T) {
	app := guarding(t, "recover.silence=2s")
	model := dshtest.NewModel(t, dshtest.Bash("sleep 600"))
	app.open(model).Say("Go.")
	model.AwaitRequests(1)
	pid := app.await("DSH", connected).Hosts[0].PID
	isFrozen := func(s core.Snapshot) bool { return s.Problem(health.FrozenProblem) != nil }

	require.NoError(t, syscall.Kill(pid, syscall.SIGSTOP))
	app.await("the frozen DSH", isFrozen)
	require.NoError(t, syscall.Kill(pid, syscall.SIGCONT))
	app.await("its answer", func(s core.Snapshot) bool { return !isFrozen(s) })
}

func TestDismissEndsAPausedTurnThatIsStillInACall(t *testing.T) {
	app := guarding(t)
	model := dshtest.NewModel(t, dshtest.Bash("sleep 600"))
	chat := app.open(model)
	chat.Say("Go.")
	model.AwaitRequests(1)
	app.run("pause")
	app.run("dismiss")
	assert.Equal(t, []string{"aborted"}, chat.Settle().TurnEnds)
	app.expectRuns(report.RunCancelled)
	assert.Len(t, model.Requests(), 1)
}
