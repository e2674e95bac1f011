//go:build unix

package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/bridge/dshtest"
	"unstuck/core"
	"unstuck/core/agent"
	"unstuck/core/report"
)

// inParts scripts a workflow that runs so many subagents, one after another. Each makes one request.
func inParts(t *testing.T, n int) *dshtest.Model {
	script := fmt.Sprintf(`const all = []
		for (let i = 0; i < %d; i++) all.push(await agent("Part " + i))
		return all.join()`, n)
	meta := dshtest.Args{"name": "parts", "description": "Do the parts"}
	model := dshtest.NewModel(t, dshtest.Call("workflow", dshtest.Args{"meta": meta, "script": script}))
	model.Subagent("Part ", dshtest.Reply{Text: "ready"}.Times(n)...)
	return model
}

func (a *app) sayInWeb(model *dshtest.Model) (web *dshtest.Web, sessionID string) {
	a.t.Helper()
	web = a.StartWeb(model)
	a.await("DSH to connect", connected)
	sessionID = web.NewSession()
	web.Say(sessionID, "Get help.")
	return web, sessionID
}

// subagentsWait is met once so many wait in DSH, for a pause of their own or of an agent above them.
func subagentsWait(n int) func(core.Snapshot) bool {
	return func(s core.Snapshot) bool {
		return n == len(slices.DeleteFunc(slices.Clone(s.Agents), func(a agent.Status) bool { return a.Parent == "" || !a.Paused || a.Running }))
	}
}

func lastHeard(model *dshtest.Model) string {
	requests := model.Requests()
	last := requests[len(requests)-1]
	return strings.Join(slices.Concat(last.Results, last.Said), "\n")
}

func TestTheBudgetHoldsAWorkflowWhichThenFinishesWhole(t *testing.T) {
	for _, way := range []string{"Resume", "Resume after a restart", "a message"} {
		t.Run(way, func(t *testing.T) {
			app := guarding(t, "mode=recover", "budget.tokens=5k")
			model := inParts(t, 6)
			web, id := app.sayInWeb(model)
			app.await("the fifth part to wait", subagentsWait(1))
			if way == "Resume after a restart" {
				app.kill()
				app.start()
				app.await("it to wait still", subagentsWait(1))
			}
			assert.Len(t, model.Requests(), 5)

			outcomes := []report.RunOutcome{report.RunFinished}
			if way == "a message" {
				web.Say(id, "Go on.")
				outcomes = append(outcomes, report.RunFinished)
			} else {
				app.run("resume")
			}
			app.expectRuns(outcomes...)
			assert.Contains(t, lastHeard(model), "ready,ready,ready,ready,ready,ready")
		})
	}
}

func TestAHeadlessDSHExitsWhenNobodyResumesItsWorkflow(t *testing.T) {
	app := guarding(t, "mode=pause", "budget.tokens=3k")
	model := inParts(t, 6)

	assert.Equal(t, []string{"blocked"}, app.Run(model).TurnEnds)
	assert.Len(t, model.Requests(), 3)
}

func TestThePersonsPauseHoldsASubagentsRetry(t *testing.T) {
	app := guarding(t, "retry.ladder=100ms")
	model := dshtest.NewModel(t, dshtest.Workflow(subtask))
	model.Subagent(subtask, dshtest.Fail(503, "busy").After(func() { app.run("pause") }), dshtest.Reply{Text: "The part is ready."})
	chat := app.open(model)
	chat.Say("Get help.")

	app.await("the retry to wait", subagentsWait(1))
	assert.Len(t, model.Requests(), 2)
	app.run("resume")
	assert.Equal(t, []string{"completed"}, chat.Settle().TurnEnds)
	assert.Contains(t, lastHeard(model), "The part is ready.")
}

func TestALoopingSubagentWaitsForThePersonInDSHWeb(t *testing.T) {
	babble := dshtest.Reply{Text: strings.Repeat("I will now look at the file once more. ", 900), Stall: true}
	for name, c := range map[string]struct {
		delegate dshtest.Reply
		loop     []dshtest.Reply
		command  []string
		told     string
	}{
		"resumed with an instruction": {dshtest.Delegate(subtask), idleEdit.Times(3), []string{"resume", "-m", "Write a new file."}, "Write a new file."},
		"a fork that is allowed":      {dshtest.Fork(subtask), idleEdit.Times(3), []string{"allow"}, "is allowed here"},
		"in a workflow":               {dshtest.Workflow(subtask), idleEdit.Times(3), []string{"resume"}, "take another approach"},
		"cut in the background":       {dshtest.Delegate(subtask), []dshtest.Reply{babble}, []string{"resume"}, "take another approach"},
		"cut in a workflow":           {dshtest.Workflow(subtask), []dshtest.Reply{babble}, []string{"resume"}, "take another approach"},
	} {
		t.Run(name, func(t *testing.T) {
			app := guarding(t, "mode=pause")
			model := dshtest.NewModel(t, c.delegate)
			model.Subagent(subtask, append(c.loop, dshtest.Reply{From: func(r dshtest.Request) dshtest.Reply {
				assert.Contains(t, strings.Join(r.Said, "\n"), c.told)
				return dshtest.Reply{Text: "The part is ready."}
			}})...)
			app.sayInWeb(model)

			status := app.await("the subagent to wait", subagentsWait(1))
			require.Len(t, status.Paused, 1)
			app.expectRuns(report.RunRunning)
			app.run(c.command...)
			app.expectRuns(report.RunFinished)
			assert.Contains(t, lastHeard(model), "The part is ready.")
			assert.NotContains(t, lastHeard(model), "Unstuck stopped a subagent")
		})
	}
}

func TestOneLoopInManySubagentsIsOneReportAndOnePause(t *testing.T) {
	app := guarding(t, "mode=pause")
	jobs := []string{"Job a", "Job b", "Job c"}
	model := dshtest.NewModel(t, dshtest.Delegate(jobs...))
	for _, job := range jobs {
		model.Subagent(job, append(idleEdit.Times(3), dshtest.Reply{Text: job + " is ready."})...)
	}
	app.sayInWeb(model)

	status := app.await("all to wait", subagentsWait(3))
	require.Len(t, status.Paused, 1)
	eventually(t, func(c *assert.CollectT) {
		reports := app.reportsFrom("reports")
		require.Len(c, reports, 1)
		assert.Equal(c, 3, reports[0].Subagents)
	})
	app.run("resume", status.Paused[0].ID)
	app.expectRuns(report.RunFinished)
	for _, job := range jobs {
		assert.Contains(t, lastHeard(model), job+" is ready.")
	}
}

func TestDismissEndsAHeldFamilyAndWakesNobody(t *testing.T) {
	inEachDelegation(t, func(t *testing.T, way delegation) {
		app := guarding(t, "mode=pause", "budget.tokens=4k")
		var script []dshtest.Reply
		for n := range 9 {
			script = append(script, dshtest.Bash(fmt.Sprint("mkdir d", n)))
		}
		model := way.model(app, script...)
		chat := app.open(model)
		chat.Say("Get help.")
		app.await("the subagent to wait", subagentsWait(1))

		app.run("dismiss")
		chat.Settle()
		app.await("nobody to be listed", func(s core.Snapshot) bool { return len(s.Agents) == 0 })
		app.expectRuns(report.RunCancelled)
		assert.Len(t, model.Requests(), 4)

		chat.Say("Something else.")
		chat.Settle()
		app.expectRuns(report.RunCancelled, report.RunFinished)
	})
}

func TestADismissedSubagentEndsAndItsParentGoesOn(t *testing.T) {
	app := guarding(t, "mode=pause")
	model := dshtest.NewModel(t, dshtest.Delegate(subtask))
	model.Subagent(subtask, idleEdit.Times(5)...)
	app.sayInWeb(model)
	app.await("the subagent to wait", subagentsWait(1))

	app.run("dismiss")
	app.expectRuns(report.RunFinished)
	assert.Contains(t, lastHeard(model), "Unstuck stopped a subagent")
	app.await("a line under its parent", func(s core.Snapshot) bool { return len(s.Agents) == 1 && len(s.Agents[0].EndedSubagents) == 1 })
}

func TestASubagentIsNamedByItsJobInMemoryOnly(t *testing.T) {
	app := guarding(t)
	meta := dshtest.Args{"name": "parts", "description": "Do the parts"}
	model := dshtest.NewModel(t, dshtest.Delegate(subtask), dshtest.Fork(subtask),
		dshtest.Call("workflow", dshtest.Args{"meta": meta, "script": `await agent("` + subtask + `", {label: "Count the ` + marker + `"})`}))
	model.Subagent(subtask, dshtest.Reply{Text: "Working", Stall: true}.Times(3)...)
	app.open(model).Say("Get help.")

	page := signIn(t, app)
	eventually(t, func(c *assert.CollectT) {
		now := page("/")
		for _, job := range []string{"Delegated work", "Forked work", "Count the " + marker} {
			assert.Contains(c, now, job)
		}
	})
	assert.NotContains(t, app.run("status")+app.run("status", "--json"), marker)
	assertNoFileHolds(t, app.UnstuckHome, marker)
}

func TestAWorkflowStaysHeldThroughAnUpgrade(t *testing.T) {
	app := newApp(t)
	app.guardAs(previousVersion(t))
	app.run("set", "budget.tokens", "5k")
	model := inParts(t, 6)
	app.sayInWeb(model)
	app.await("a part to wait", subagentsWait(1))
	asked := len(model.Requests())

	app.quit()
	app.upgrade()
	app.await("it to wait still", subagentsWait(1))
	assert.Len(t, model.Requests(), asked)
	app.run("resume")
	app.expectRuns(report.RunFinished)
	assert.Contains(t, lastHeard(model), "ready,ready,ready,ready,ready,ready")
}

func TestAWorkflowInTheBackgroundKeepsItsRunOpenUntilDismissEndsIt(t *testing.T) {
	app := guarding(t, "mode=pause")
	meta := dshtest.Args{"name": "parts", "description": "Do the parts"}
	workflow := dshtest.Args{"meta": meta, "run_in_background": true, "script": `for (let i = 0; i < 5; i++) await agent("Part " + i)`}
	model := dshtest.NewModel(t, dshtest.Call("workflow", workflow), dshtest.Reply{Text: "Waiting."})
	model.Subagent("Part ", hangs)
	chat := app.open(model)
	chat.Say("Get help.")
	model.AwaitRequests(3)
	app.await("the parent to wait", func(s core.Snapshot) bool { return len(s.Agents) > 0 && s.Agents[0].AwaitsSubagents })
	assert.Contains(t, app.run("runs"), "running")

	app.run("pause")
	app.run("dismiss")
	eventually(t, func(c *assert.CollectT) { assert.Len(c, chat.Settle().TurnEnds, 2, "the job's end wakes it") })
	assert.Len(t, model.Requests(), 3)
	app.expectRuns(report.RunCancelled)
}
