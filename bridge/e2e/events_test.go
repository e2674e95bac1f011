//go:build unix

package e2e

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/bridge/dshtest"
)

// follow starts `unstuck events`, and returns once it follows. end waits for it to exit.
func (a *app) follow(flags ...string) (end func() ending) {
	a.t.Helper()
	cmd := a.command(append([]string{"events"}, flags...)...)
	var stdout strings.Builder
	cmd.Stdout = &stdout
	pipe, err := cmd.StderrPipe()
	require.NoError(a.t, err)
	require.NoError(a.t, cmd.Start())
	stderr := bufio.NewReader(pipe)
	greeting, err := stderr.ReadString('\n')
	require.NoError(a.t, err)
	require.Contains(a.t, greeting, "Following")
	return func() ending {
		lastWords, _ := io.ReadAll(stderr)
		_ = cmd.Wait() // ProcessState has the outcome
		return ending{cmd.ProcessState.ExitCode(), stdout.String(), string(lastWords)}
	}
}

// publishedEvent spells out the names that scripts rely on, which core.Event would change along with the app.
type publishedEvent struct {
	SchemaVersion, Number           int
	Time, Type, From, Phase, Reason string
	Agent                           map[string]string
	Report                          struct{ ID, Kind, Outcome, Action string }
	Alert                           struct{ Kind string }
}

func (e publishedEvent) String() string {
	return strings.Join(strings.Fields(fmt.Sprintln(e.Type, e.From, e.Phase, e.Reason, e.Report.Kind, e.Report.Outcome, e.Report.Action, e.Alert.Kind)), " ")
}

func TestEventsTellWhatHappensWithoutRawTextUntilTheAppQuits(t *testing.T) {
	app := guarding(t, "mode=pause", "retry.ladder=100ms")
	endOfJSON, endOfText := app.follow("--json"), app.follow()
	failure := dshtest.Fail(http.StatusBadGateway, "no route for "+marker)
	model := dshtest.NewModel(t, failure)
	model.Add(dshtest.Call("read", dshtest.Args{"file_path": marker + ".txt"}).Times(3)...)
	model.Add(failure.Times(5)...)
	model.SetTitle("Find the " + marker)
	chat := app.open(model)
	chat.Say("Find the " + marker)
	chat.Settle()
	app.run("resume", "-m", "Forget the "+marker)
	app.await("the stop", stopped)
	app.quit()

	asJSON, asText := endOfJSON(), endOfText()
	for _, end := range []ending{asJSON, asText} {
		assert.Zero(t, end.code)
		assert.Equal(t, "Unstuck has quit.\n", end.stderr)
		assert.NotContains(t, end.stdout, marker)
	}
	var story []string
	var before publishedEvent
	for line := range strings.Lines(asJSON.stdout) {
		var event publishedEvent
		require.NoError(t, json.Unmarshal([]byte(line), &event), line)
		assert.Regexp(t, `^\{"schemaVersion":1,"number":\d+,"time":"[^"]+","type":`, line)
		assert.Greater(t, event.Number, before.Number)
		assert.Equal(t, map[string]string{"sessionId": chat.ID, "project": app.Project}, event.Agent)
		story, before = append(story, event.String()), event
	}
	assert.Subset(t, story, []string{
		"phase idle working", "phase working waiting retry", "report retry recovered",
		"report loop paused", "phase working paused loop", "alert paused",
		"report retry gave-up", "phase working stopped error", "alert stopped",
	})
	assert.NotContains(t, asJSON.stdout, `"gone"`, "it is the app that went")
	assert.Equal(t, len(story), strings.Count(asText.stdout, "\n"))
	assert.Contains(t, asText.stdout, "  project  "+chat.ID+"  working -> paused (loop)\n")
	assert.Contains(t, asText.stdout, "alert: the agent has stopped: its turn ended in an error (502 SERVER)\n")
}

func TestEventsFailWhenTheAppIsKilledOrAbsent(t *testing.T) {
	app := newApp(t)
	app.start()
	endOfEvents := app.follow("--json")
	app.kill()

	assert.Equal(t, ending{1, "", "unstuck: the connection to the app was lost; it may have crashed or been killed\n"}, endOfEvents())
	absent := app.finish(app.command("events"))
	assert.Equal(t, 1, absent.code)
	assert.Contains(t, absent.stderr, "not running")
}
