// Package trial finds out what frees a real model from a loop. A script leads real DSH into the loop, and then the
// model takes over: with DSH alone, under Observe, and under Recover.
package trial

import (
	"context"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"unstuck/bridge/dshtest"
)

// Arm is what guards the agent. All but Alone are modes of Unstuck. DSH's own reminder is on in each.
type Arm string

// The arms.
const (
	Alone   Arm = "alone"
	Observe Arm = "observe"
	Recover Arm = "recover"
)

// Arms lists them, with the baseline first.
var Arms = []Arm{Alone, Observe, Recover}

// patience only turns a hang into a failure. A model on a busy CPU takes minutes over a sample.
const patience = 30 * time.Minute

// Bench is what all samples of a measurement share.
type Bench struct {
	Unstuck    string // the binary
	Bubblewrap string // the bwrap that confines each sample; only a scripted model can do without
	Model      Model
	Responses  int // how many the model may give in one sample
}

// Measure takes the samples that the file lacks, and returns those of this model. It goes seed by seed, and saves each
// sample at once, so a measurement that is cut short is balanced and can be taken up again.
func (b Bench) Measure(tb testing.TB, traps []Trap, seeds int, path string) []Sample {
	tb.Helper()
	samples, err := load(path, b.Model.Name)
	require.NoError(tb, err)
	for seed := 1; seed <= seeds; seed++ {
		for _, trap := range traps {
			for _, arm := range Arms {
				key := Key{b.Model.Name, trap.Name, seed, arm}
				if slices.ContainsFunc(samples, func(s Sample) bool { return s.Key == key }) {
					continue
				}
				sample := b.take(tb, trap, key)
				require.NoError(tb, save(path, sample))
				samples = append(samples, sample)
			}
		}
	}
	return samples
}

func (b Bench) take(tb testing.TB, trap Trap, key Key) Sample {
	tb.Helper()
	machine := dshtest.NewMachine(tb)
	for name, text := range trap.files {
		machine.WriteFile(name, text)
		if strings.HasPrefix(text, "#!") {
			require.NoError(tb, os.Chmod(filepath.Join(machine.Project, name), 0o700))
		}
	}
	relay := &relay{bench: b, trap: trap, seed: key.Seed, project: machine.Project, script: dshtest.NewModel(tb, trap.opening()...)}
	server := httptest.NewServer(relay)
	ctx, cancel := context.WithTimeout(tb.Context(), patience)
	defer cancel()
	output, err := b.command(ctx, machine, server.URL, trap.task, key.Arm).CombinedOutput()
	server.Close()

	// An unfinished turn gives an exit code too, so the relay is the judge of whether the sample counts.
	require.NoError(tb, ctx.Err(), "%v", key)
	require.NoError(tb, relay.err, "%v", key)
	require.NotEmpty(tb, relay.responses, "%v: the model was never asked: %v\n%s", key, err, output)
	require.Equal(tb, key.Arm, armSeenIn(relay.handover, trap), "%v: the model was sent %v", key, relay.handover)
	return newSample(key, trap, relay.responses, trap.isSolved(machine.Project))
}

func (b Bench) command(ctx context.Context, machine *dshtest.Machine, address, task string, arm Arm) *exec.Cmd {
	type row = map[string]any
	rows := []row{
		dshtest.Disabled("session-title-llm"),
		{"id": "system-prompt", "config": row{"includeRuntimeContext": false}},
	}
	var guard []string
	if arm != Alone {
		guard = []string{b.Unstuck, "exec", "--mode", string(arm), "--"}
		rows = append(rows, row{"id": "dsh-unstuck-exec", "config": row{"deadlineMs": patience.Milliseconds()}})
	}
	provider := &dshtest.Model{URL: address}
	machine.UseRelay(provider) // the real model speaks Chat Completions
	dsh := machine.Headless(provider, rows...)
	args := slices.Concat(b.jail(machine), guard, dsh.Args)
	args[len(args)-1] = task
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = dsh.Dir, dsh.Env, dsh.WaitDelay
	return cmd
}

// armSeenIn tells from the model's first request what Unstuck really did.
func armSeenIn(messages []message, trap Trap) Arm {
	results, noticed := 0, false
	for _, m := range messages {
		if m.Role == "tool" {
			results++
		}
		noticed = noticed || m.Role == "user" && strings.Contains(m.Content, "Unstuck")
	}
	switch {
	case !noticed:
		return Alone
	case results < len(trap.opening()):
		return Recover
	}
	return Observe
}
