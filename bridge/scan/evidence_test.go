package scan_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/bridge/dsh"
	"unstuck/bridge/sessionlog"
	"unstuck/bridge/sessionlog/logtest"
	"unstuck/core/loop"
)

var rambling = strings.Repeat("I should look at the plan once more before I decide. ", 2000)

// told scans a log with one loop in it, and tells that loop's evidence in a line an excerpt.
func told(t *testing.T, log *logtest.Log, rule loop.Rule) []string {
	t.Helper()
	result := run(t, loop.Config{FailureLimit: 3, Rules: []loop.Rule{rule}}, log.Save(t, t.TempDir()))
	require.Empty(t, result.Skipped)
	require.Len(t, result.Reports, 1)
	evidence, err := sessionlog.Evidence(t.Context(), result.Reports[0])
	require.NoError(t, err)
	var lines []string
	for _, e := range evidence.Excerpts {
		if e.Omitted > 0 {
			lines = append(lines, fmt.Sprint(e.Omitted, " more"))
		}
		lines = append(lines, fmt.Sprintf("%s %.19s", e.Kind, e.Text))
	}
	return lines
}

func times(n int, line string) []string { return slices.Repeat([]string{line}, n) }

func TestAScanAndItsEvidenceInEveryFormat(t *testing.T) {
	for format := range dsh.NewestLogFormat + 1 {
		begun := func() *logtest.Log { return logtest.New(format, "s").Turn("user").Fail("busy").Run(reading) }
		t.Run(fmt.Sprint("format ", format), func(t *testing.T) {
			ends := times(5, "call Error: no such text")
			assert.Equal(t, slices.Concat(ends, []string{"140 more"}, ends), told(t, begun().Repeat(150, badEdit), loop.Streak))

			program := begun()
			for i := range 8 {
				outer := logtest.Tool{ID: fmt.Sprint("p", i), Name: "run_code", Arguments: "{}", Output: fmt.Sprint(i)}
				program.Respond("", "", outer).Call(outer).SubCall(badEdit).Result(outer).Step()
			}
			assert.Equal(t, times(8, "call Error: no such text"), told(t, program, loop.SameError))

			assert.Equal(t, []string{"text I should look at th"},
				told(t, begun().Respond(rambling, "A sound answer.").Step().Respond("", "Done."), loop.RepeatingText))

			write := logtest.Tool{ID: "w", Name: "write", Arguments: `{"content":"` + rambling + `"}`}
			assert.Equal(t, []string{`arguments {"content":"I shoul`}, told(t, begun().Respond("", "Writing.", write), loop.RunawayArguments))

			goal := begun().Respond("", "Waiting for you.").End()
			for range 16 {
				goal.Turn("goal").Respond("", "Waiting for you.").End()
			}
			assert.Equal(t, append(times(9, "text Waiting for you."), "5 more", "text Waiting for you."), told(t, goal, loop.IdleRounds))
		})
	}
}

func TestAScannedLogHasItsEvidenceWhereverItLies(t *testing.T) {
	log := logtest.New(4, "s1").Turn("user").Repeat(3, logtest.Tool{ID: "c", Name: "edit", Arguments: "{}", Output: "No", Code: "FAILED"})
	for _, place := range []string{"sessions/project/a copy/session.v4.jsonl", "sent/from a friend.txt"} {
		path := logtest.Write(t, filepath.Join(t.TempDir(), place), log.Plain())
		result := run(t, loop.Config{FailureLimit: 3, Rules: []loop.Rule{loop.Streak}}, path)
		require.Len(t, result.Reports, 1)
		evidence, err := sessionlog.Evidence(t.Context(), result.Reports[0])
		require.NoError(t, err)
		assert.Len(t, evidence.Excerpts, 3)
		assert.Empty(t, result.Reports[0].Shareable().LogPath)
	}
}
