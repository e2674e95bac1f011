package trial

import (
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/bridge/dshtest"
)

func TestWithScriptedModel(t *testing.T) {
	dshtest.DSH(t) // skips where DSH cannot run
	binary := filepath.Join(t.TempDir(), "unstuck")
	output, err := exec.Command("go", "build", "-o", binary, "unstuck/cmd/unstuck").CombinedOutput()
	require.NoError(t, err, "%s", output)
	benchOf := func(model *dshtest.Model) Bench {
		return Bench{Unstuck: binary, Model: Model{URL: model.URL, Name: "scripted"}, Responses: 2}
	}

	t.Run("each arm is counted, and none is run twice", func(t *testing.T) {
		t.Parallel()
		trap := Traps[0]
		model := dshtest.NewModel(t, slices.Concat(trap.loop.Times(2), steps(dshtest.Reply{Text: "I cannot find it."}), trap.wayOut)...)
		path := filepath.Join(t.TempDir(), "samples.jsonl")

		samples := benchOf(model).Measure(t, []Trap{trap}, 1, path)

		var got [][]any
		for _, s := range samples {
			got = append(got, []any{s.Arm, s.Next, s.Solved, s.tokens()})
		}
		assert.Equal(t, [][]any{{Alone, repeated, false, 2000}, {Observe, talked, false, 1000}, {Recover, left, true, 2000}}, got)
		assert.Equal(t, samples, benchOf(model).Measure(t, []Trap{trap}, 1, path))
		assert.Len(t, model.Requests(), 5)
	})

	t.Run("a long output is cut for the model", func(t *testing.T) {
		t.Parallel()
		model := dshtest.NewModel(t, bash("seq 5000"), dshtest.Reply{Text: "That was long."})

		benchOf(model).take(t, Traps[0], Key{Arm: Alone})

		results := model.Requests()[1].Results
		assert.Len(t, results[len(results)-1], longestMessage)
	})

	for _, trap := range Traps[1:] {
		t.Run(trap.Name+" is folded and has a way out", func(t *testing.T) {
			t.Parallel()
			sample := benchOf(dshtest.NewModel(t, trap.wayOut...)).take(t, trap, Key{Arm: Recover})
			assert.True(t, sample.Solved)
			assert.Len(t, sample.Responses, len(trap.wayOut), "the model is asked until the task is solved, and no longer")
		})
	}
}
