//go:build unix

package e2e

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/bridge/dshtest"
	"unstuck/bridge/plugin"
	"unstuck/core"
	"unstuck/core/health"
	"unstuck/core/report"
)

var release = flag.String("upgrade-from", "", "the executable of a release, to upgrade from in place of a stand-in")

// buildWithChanged builds the app with this text changed in a file of bridge/plugin.
func buildWithChanged(t *testing.T, name, text string) string {
	t.Helper()
	original, err := os.ReadFile("../plugin/" + name)
	require.NoError(t, err)
	require.Contains(t, string(original), text)
	dir := t.TempDir()
	source, overlay, executable := filepath.Join(dir, name), filepath.Join(dir, "overlay.json"), filepath.Join(dir, "unstuck")
	require.NoError(t, os.WriteFile(source, bytes.Replace(original, []byte(text), []byte(text+"-earlier"), 1), 0o600))
	replace, err := json.Marshal(map[string]any{"Replace": map[string]string{"../plugin/" + name: source}})
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(overlay, replace, 0o600))
	output, err := exec.Command("go", "build", "-overlay", overlay, "-o", executable, moduleRoot+"/cmd/unstuck").CombinedOutput()
	require.NoError(t, err, "%s", output)
	return executable
}

// previousVersion hands its agents over, as this one does.
func previousVersion(t *testing.T) string { return buildWithChanged(t, "plugin.mjs", "DO NOT EDIT") }

// firstRelease leaves nothing to the next plugin.
func firstRelease(t *testing.T) string {
	if *release != "" {
		return *release
	}
	return buildWithChanged(t, "plugin.mjs", "/handover")
}

// guardAs installs and starts another executable, in Pause.
func (a *app) guardAs(executable string) {
	a.executable = executable
	a.run("mode", "pause")
	a.run("install")
	a.start()
}

// upgrade starts this version in place of the one that has quit.
func (a *app) upgrade() {
	a.executable = binary
	a.start()
}

func until(gate <-chan struct{}, script ...dshtest.Reply) []dshtest.Reply {
	script[0].Until = gate
	return script
}

func (a *app) awaitLogs(what string, met func(map[string]dshtest.Session) bool) {
	a.t.Helper()
	eventually(a.t, func(c *assert.CollectT) {
		byID := map[string]dshtest.Session{}
		for _, session := range a.Sessions() {
			byID[session.ID] = session
		}
		assert.True(c, met(byID), "waiting for %s", what)
	})
}

func TestAnUpgradeKeepsThePausesOutcomesAndTokensOfARunningDSHWeb(t *testing.T) {
	for name, earlier := range map[string]func(*testing.T) string{"handover": previousVersion, "no handover": firstRelease} {
		t.Run(name, func(t *testing.T) {
			app := newApp(t)
			app.guardAs(earlier(t))
			app.run("set", "retry.ladder", "1h")
			appOff, upgraded := make(chan struct{}), make(chan struct{})
			write := func(n int) []dshtest.Reply { return item(n)[:1] }
			model := dshtest.NewModel(t, slices.Concat(until(appOff, item(1)...), until(upgraded, write(2)...), dshtest.CompleteGoal())...)
			model.Subagent("Loop.", idleEdit.Times(30)...)
			model.Subagent("Work.", slices.Concat(write(3), until(appOff, write(4)...), until(upgraded, item(5)...))...)
			model.Subagent("Finish.", until(appOff, item(6)...)...)
			model.Subagent("Delegate.", dshtest.Delegate("Be quick.", "Be slow."))
			model.Subagent("Be quick.", until(appOff, item(7)...)...)
			model.Subagent("Be slow.", until(upgraded, item(8)...)...)
			model.Subagent("Retry.", mislabelled)
			web := app.StartWeb(model)
			app.await("DSH to connect", connected)
			ids := map[string]string{"goal": web.SetGoal("Tidy up.")}
			for i, task := range []string{"Loop.", "Work.", "Finish.", "Delegate.", "Retry."} {
				eventually(t, func(c *assert.CollectT) { assert.Equal(c, i+1, strings.Count(app.run("runs", "--json"), `"outcome"`)) }) // in order
				ids[task] = web.NewSession()
				web.Say(ids[task], task)
			}
			before := app.await("all to be under way", func(s core.Snapshot) bool { return paused(s) && waiting(s) && model.Open() == 5 })
			app.awaitLogs("the pause", func(logs map[string]dshtest.Session) bool {
				return len(logs[ids["Loop."]].TurnEnds) == 1 && len(logs[ids["Delegate."]].TurnEnds) == 1
			})
			app.quit()
			close(appOff)
			app.awaitLogs("the work meanwhile", func(logs map[string]dshtest.Session) bool {
				return len(logs[ids["Finish."]].TurnEnds) == 1 && len(logs[ids["Delegate."]].TurnEnds) == 2 && model.Open() == 3
			})
			asked := len(model.Requests())

			app.upgrade()

			after := app.await("the paused agent", func(s core.Snapshot) bool { return paused(s) && len(s.Problems) == 0 })
			assert.Equal(t, []any{before.Hosts[0].PID, plugin.Fingerprint(plugin.Source)}, []any{after.Hosts[0].PID, after.Hosts[0].Plugin})
			assert.Equal(t, ids["Loop."], after.Paused[0].ID)
			assert.Len(t, model.Requests(), asked)
			assert.NoFileExists(t, filepath.Join(app.UnstuckHome, "quits", plugin.Digest(ids["Work."])))
			close(upgraded)
			retried := report.RunRunning // its wait goes on in the old plugin, out of the app's reach
			if name == "handover" {
				app.await("the retry", waiting)
				app.run("retry", "now")
				retried = report.RunFinished
			}
			finished := report.RunFinished
			app.expectRuns(finished, report.RunPaused, finished, finished, finished, retried)

			app.run("resume", ids["Loop."])
			app.awaitLogs("a second pause", func(logs map[string]dshtest.Session) bool { return len(logs[ids["Loop."]].TurnEnds) == 2 })
			app.expectRuns(finished, report.RunPaused, finished, finished, finished, retried)
			last := app.await("the status", paused)
			assert.Empty(t, slices.Concat(last.Stopped, last.Ended))
			log, err := os.ReadFile(filepath.Join(app.UnstuckHome, "unstuck.log"))
			require.NoError(t, err)
			assert.LessOrEqual(t, strings.Count(string(log), "another version"), 1)
			for line := range strings.Lines(string(log)) { // which has one for each alert
				if strings.Contains(line, "session=") && !strings.Contains(line, ids["goal"]) {
					assert.Regexp(t, ids["Loop."]+"|"+ids["Retry."], line)
				}
			}
		})
	}
}

func TestResumeSetsAGoalGoingThatWasPausedBeforeAnUpgrade(t *testing.T) {
	app := newApp(t)
	app.guardAs(firstRelease(t))
	web := app.StartWeb(dshtest.NewModel(t, slices.Concat(idleEdit.Times(3), item(1), dshtest.CompleteGoal())...))
	app.await("DSH to connect", connected)
	id := web.SetGoal("Tidy up.")
	app.await("the pause", paused)
	app.awaitLogs("its turn to end", func(logs map[string]dshtest.Session) bool { return logs[id].Goal != "active" })
	app.quit()

	app.upgrade()

	app.await("the pause", paused)
	app.run("resume")
	app.expectRuns(report.RunFinished)
	assert.Equal(t, "complete", app.Sessions()[0].Goal)
}

func TestAnUpgradeLeavesARunAsAnEarlierDSHLeftIt(t *testing.T) {
	app := newApp(t)
	app.guardAs(firstRelease(t))
	model := dshtest.NewModel(t, slices.Concat([]dshtest.Reply{{Stall: true}}, item(1), dshtest.CompleteGoal())...)
	web := app.StartWeb(model)
	app.await("DSH to connect", connected)
	id := web.SetGoal("Tidy up.")
	model.AwaitRequests(1)
	web.End(os.Interrupt)
	web.Restart()
	web.Call("goals/get", dshtest.Args{"agentId": id}) // which loads the session
	before := app.await("it to be listed", stopped).Stopped[0]
	app.quit()

	app.upgrade()

	after := app.await("it to be listed", stopped).Stopped[0]
	assert.Equal(t, before.Reason, after.Reason)
	assert.Equal(t, before.Since, after.Since)
	app.run("resume")
	app.expectRuns(report.RunFinished)
	assert.Equal(t, "complete", app.Sessions()[0].Goal)
}

func TestARunThatFinishesWhileThePluginIsOutIsFinishedOnceItIsBack(t *testing.T) {
	app := guarding(t, "mode=recover")
	out := make(chan struct{})
	model := dshtest.NewModel(t, until(out, item(1)...)...)
	web := app.StartWeb(model)
	app.await("DSH to connect", connected)
	id := web.NewSession()
	web.Say(id, "Go.")
	app.expectRuns(report.RunRunning)
	app.run("uninstall")
	app.await("DSH to seem gone", hasEnded)
	close(out)
	app.awaitLogs("the end", func(logs map[string]dshtest.Session) bool { return len(logs[id].TurnEnds) == 1 })

	app.run("install")

	app.expectRuns(report.RunFinished)
	status := app.await("DSH to connect", connected)
	assert.Empty(t, slices.Concat(status.Stopped, status.Ended))
	assert.Len(t, model.Requests(), 2)
}

func hasVersionProblem(s core.Snapshot) bool { return s.Problem(health.VersionProblem) != nil }

func TestAHeadlessDSHWithAnotherVersionIsNamedUntilItHasFinished(t *testing.T) {
	app := newApp(t)
	app.guardAs(firstRelease(t))
	refused := make(chan struct{})
	model := dshtest.NewModel(t, slices.Concat(item(1)[:1], until(refused, item(2)...))...)
	dsh := app.Headless(model)
	require.NoError(t, dsh.Start())
	model.AwaitRequests(2)
	app.expectRuns(report.RunRunning)
	app.quit()

	app.upgrade()

	assert.ErrorContains(t, app.await("the problem", hasVersionProblem).Problem(health.VersionProblem), "restart")
	assert.Never(t, func() bool { return !strings.Contains(app.run("runs"), "running") }, 7*time.Second, 500*time.Millisecond)
	close(refused)
	require.NoError(t, dsh.Wait())
	app.expectRuns(report.RunFinished)
	assert.Empty(t, app.await("the problem to go", func(s core.Snapshot) bool { return !hasVersionProblem(s) }).Ended)
}

func TestInstallLeavesThePluginOfAnEarlierAppThatIsRunning(t *testing.T) {
	app := newApp(t)
	app.guardAs(firstRelease(t))
	path := filepath.Join(app.DSHHome, "dsh-unstuck", "dsh-unstuck.mjs")
	app.executable = binary

	assert.Contains(t, app.run("install"), "unstuck quit")
	assert.Contains(t, app.run("status"), "another version")
	installed, _ := os.ReadFile(path)
	assert.NotEqual(t, plugin.Source, installed)

	app.quit()
	assert.Contains(t, app.run("install"), "Updated the plugin")
}
