package trial

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTable(t *testing.T) {
	var samples []Sample
	for i := range 10 {
		add := func(arm Arm, next move, tokens int) {
			samples = append(samples, Sample{Key{"m", fmt.Sprint(i), 1, arm}, next, next == left, []response{{Tokens: tokens}, {Tokens: 100}}})
		}
		add(Alone, repeated, 400)
		add(Observe, []move{left, talked}[i%2], 500)
		add(Recover, left, 200)
	}
	cutShort := Sample{Key: Key{"m", "0", 2, Alone}, Next: left, Solved: true}

	table := regexp.MustCompile(`  +`).ReplaceAllString(Table(append(samples, cutShort)), " | ")

	assert.Contains(t, table, "10 samples an arm")
	assert.Contains(t, table, "solved | 0 (0%, 0 to 28) | 5 (50%, 24 to 76) | 10 (100%, 72 to 100) | +50 (+20 to +80) | +100 (+100 to +100) | +50 (+20 to +80)\n")
	assert.Contains(t, table, "next call repeats | 10 (100%, 72 to 100) | 0 (0%, 0 to 28) | 0 (")
	assert.Contains(t, table, "no next call | 0 (0%, 0 to 28) | 5 (")
	assert.Contains(t, table, "each sample | 500 (500 to 500) | 600 (600 to 600) | 300 (300 to 300) | +100 (+100 to +100) | -200 (")
	assert.Equal(t, "No task has been run in every arm.\n", Table([]Sample{cutShort}))
}

func TestMoreSeedsOfTheSameTasksDoNotNarrowADifference(t *testing.T) {
	var rounds []round
	for seed := range 100 {
		rounds = append(rounds, round{Alone: {Key: Key{Trap: fmt.Sprint(seed % 2)}, Solved: seed%2 == 0}})
	}
	solved := share("", func(s Sample) bool { return s.Solved })
	assert.Equal(t, "-50 (-100 to +0)", solved.gain(rounds, Recover, Alone))
}

func TestMove(t *testing.T) {
	same := call{"bash", `{"description": "Once more", "command": "ls"}`}
	other := call{"bash", `{"command": "ls -a", "description": "Run it"}`}
	loop := bash("ls").Calls[0]
	assert.Equal(t, talked, moveOf(response{Text: "ls"}, loop))
	assert.Equal(t, repeated, moveOf(response{Calls: []call{same, same}}, loop))
	assert.Equal(t, left, moveOf(response{Calls: []call{same, other}}, loop))
	assert.Equal(t, left, moveOf(response{Calls: []call{{"pwsh", same.Arguments}}}, loop))
}

func TestParseStream(t *testing.T) {
	const calls = `: keep-alive

data: {"choices":[{"delta":{"content":null,"tool_calls":[{"index":0,"function":{"name":"read","arguments":"{"}}]}}]}

data: {"choices":[{"delta":{"tool_calls":[{"index":0,"function":{"arguments":"}"}},{"index":1,"function":{"name":"bash"}}]}}],"usage":null}

`
	got, err := parseStream([]byte(calls + `data: {"choices":[],"usage":{"total_tokens":42}}` + "\n\ndata: [DONE]\n\n"))
	require.NoError(t, err)
	assert.Equal(t, response{Calls: []call{{"read", "{}"}, {"bash", ""}}, Tokens: 42}, got)

	_, err = parseStream([]byte(calls))
	require.ErrorContains(t, err, "without a count of tokens")
	_, err = parseStream([]byte(calls + `data: {"error":{"message":"out of memory"}}`))
	require.ErrorContains(t, err, "out of memory")
}

func TestLoadKeepsModelsApartAndRefusesOtherFiles(t *testing.T) {
	path := filepath.Join(t.TempDir(), "samples.jsonl")
	mine := Sample{Key: Key{Model: "mine"}}
	require.NoError(t, save(path, Sample{Key: Key{Model: "other"}}))
	require.NoError(t, save(path, mine))
	samples, err := load(path, "mine")
	require.NoError(t, err)
	assert.Equal(t, []Sample{mine}, samples)

	require.NoError(t, os.WriteFile(path, []byte("notes\n"), 0o600))
	_, err = load(path, "mine")
	require.ErrorContains(t, err, "is not a file of samples")
}
