package scan_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/bridge/sessionlog/logtest"
	"unstuck/core/loop"
)

// story scans one log and tells its reports, oldest first.
func story(t *testing.T, config loop.Config, log *logtest.Log) []string {
	result := run(t, config, log.Save(t, t.TempDir()))
	require.Empty(t, result.Skipped)
	var lines []string
	for _, r := range slices.Backward(result.Reports) {
		lines = append(lines, fmt.Sprintf("%d.%d %s %s x%d, then %d calls and %d responses",
			r.Turn, r.Step, r.Action, r.ToolName, r.Count, r.After.Calls, r.After.Tokens/logtest.TokensPerResponse))
	}
	return lines
}

func started() *logtest.Log {
	return logtest.New(4, "s").Turn("user")
}

func TestWhatPauseWouldHaveDone(t *testing.T) {
	stopped := badEdit
	stopped.Code = "ABORTED"
	for name, c := range map[string]struct {
		log  *logtest.Log
		want []string
	}{
		"a new turn breaks a streak":     {started().Repeat(2, badEdit).End().Turn("goal").Repeat(2, badEdit), nil},
		"the user's stop is no evidence": {started().Run(stopped, stopped, stopped), nil},
		"parallel calls would have finished": {
			started().Run(badEdit, badEdit, badEdit, badEdit, reading).Run(reading, reading),
			[]string{"1.1 paused edit x4, then 2 calls and 1 responses"},
		},
		"later turns are not counted": {
			started().Repeat(3, badEdit).Run(reading).End().Turn("goal").Run(reading),
			[]string{"1.3 paused edit x3, then 1 calls and 1 responses"},
		},
		"the first pause would have saved it all": {
			started().Repeat(3, badEdit).Repeat(5, badGrep),
			[]string{"1.3 paused edit x3, then 5 calls and 5 responses", "1.6 paused grep x5, then 0 calls and 0 responses"},
		},
		"a person's message lifts the pause, and the loop needs fresh evidence": {
			started().Repeat(3, badEdit).Message("user").Repeat(4, badEdit),
			[]string{"1.3 paused edit x3, then 3 calls and 3 responses", "1.6 paused edit x4, then 1 calls and 1 responses"},
		},
		"an automatic message does not": {
			started().Repeat(3, badEdit).Message("tool-jobs").Repeat(4, badEdit),
			[]string{"1.3 paused edit x7, then 4 calls and 4 responses"},
		},
		"a person's message before any pause changes nothing": {
			started().Repeat(2, badEdit).Message("user").Run(badEdit),
			[]string{"1.3 paused edit x3, then 0 calls and 0 responses"},
		},
	} {
		assert.Equal(t, c.want, story(t, streakOnly, c.log), name)
	}
}

func TestAForkIsJudgedOnItsOwnWork(t *testing.T) {
	inherited := logtest.Object{"inherited": true}
	history := func(log *logtest.Log) *logtest.Log { return log.Turn("user").Repeat(3, badEdit).End() }
	seedLength := history(logtest.New(0, "s")).Next()
	for _, log := range []*logtest.Log{
		history(logtest.New(0, "s", logtest.Object{"seedLength": seedLength})).Row("session/end-seed", nil),
		history(logtest.New(2, "s", logtest.Object{"isSeeded": true}).Row("session/end-seed", inherited)).Row("session/end-seed", inherited),
	} {
		log.Turn("user").Repeat(3, badGrep).End().Row("session/end-seed", nil) // reopened later
		assert.Equal(t, []string{"2.3 paused grep x3, then 0 calls and 0 responses"}, story(t, streakOnly, log))
		assert.Equal(t, 3, run(t, streakOnly, log.Save(t, t.TempDir())).Calls)
	}
}

func TestArgumentsThatDifferOnlyAfter8MBAreNoStreak(t *testing.T) {
	big := func(end string) logtest.Tool {
		call := badEdit
		call.Arguments = `{"text":"` + strings.Repeat("x", 8<<20) + end + `"}`
		return call
	}
	log := started()
	for _, end := range []string{"a", "b", "b"} {
		log.Call(big(end)).Result(badEdit).Step()
	}
	config := streakOnly
	config.FailureLimit = 2
	assert.Equal(t, []string{"1.3 paused edit x2, then 0 calls and 0 responses"}, story(t, config, log))
}
