package dsh_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"unstuck/bridge/dsh"
	"unstuck/core/loop"
)

var f = fmt.Sprintf

func TestExitMarks(t *testing.T) {
	for output, want := range map[string]loop.Exit{
		"fine":                         {},
		"[exit code: 1]\nwas the text": {},
		"(no output)\n[exit code: 1]":  {Failed: true, Code: 1, Silent: true},
		"[stderr]\nno\n[exit code: 2]": {Failed: true, Code: 2, Stderr: true},
		"x\n[timed out after 5ms]\n[killed by signal: SIGTERM]":                       {Failed: true, TimedOut: true},
		"[stopped: user]\n[killed by signal: SIGTERM]":                                {Failed: true, Stopped: true, Silent: true},
		"no rule\n[Command finished with exit code 2]":                                {Failed: true, Code: 2},
		"[Command finished with exit code 0]":                                         {Silent: true},
		"cc a.c\n[Command timed out or OOM]":                                          {Failed: true, TimedOut: true},
		"Your command timed out after 9 seconds\nThe persistent bash shell was reset": {Failed: true, TimedOut: true},
		"x\n[still running after 9ms; moved to background job bash-1]":                {Failed: true, TimedOut: true, Detached: true},
	} {
		for _, shell := range []string{"bash", "pwsh"} {
			assert.Equal(t, want, dsh.WithTraits(loop.Call{Tool: shell, Output: output}).Traits.Exit, output)
		}
	}
}

// pausedAt plays 30 rounds, and returns the round in which the rules would pause the agent, or 0.
func pausedAt(round func(i int) []loop.Call) int {
	w := loop.NewWatcher(loop.Config{FailureLimit: 3, Rules: []loop.Rule{loop.SameError, loop.FailingCommand, loop.NoProgress}})
	for i := 1; i <= 30; i++ {
		for _, call := range round(i) {
			w.BeginResponse()
			if finding, _ := w.Call(dsh.WithTraits(call)); finding.Severe {
				return i
			}
		}
	}
	return 0
}

func TestTheRulesKnowDSHsTools(t *testing.T) {
	type calls = []loop.Call
	bash := func(command, output string) loop.Call {
		return loop.Call{Tool: "bash", Arguments: f(`{"command":%q}`, command), Output: output}
	}
	const background = "[still running after 60000ms; moved to background job bash-%s]"
	const started = "started background job bash-%016x"
	for name, c := range map[string]struct {
		round func(i int) calls
		want  int
	}{
		"a command that hangs": {func(i int) calls { return calls{bash("npm test", "watching\n"+f(background, f("%016x", i*7919)))} }, 4},
		"and DSH explains": {func(i int) calls {
			return calls{bash("npm test", f(background, f("%d", i))+"\nThe command keeps running in the background. You will be notified.")}
		}, 4},
		"a long sleep is still a wait": {func(i int) calls { return calls{bash("sleep 90", f(background, f("%d", i)))} }, 0},
		"stopped by the user":          {func(int) calls { return calls{bash("./serve", "[stopped: user]\n[killed by signal: SIGTERM]")} }, 0},
		"spilled output": {func(i int) calls {
			return calls{bash("make", f("x\n[exit code: 2]\n\n(9 bytes omitted. Full formatted result stored at: /s/%d-bash.txt. Use read.)", i))}
		}, 4},
		"moving stack frames": {func(i int) calls {
			return calls{{Tool: "run_code", IsError: true, Output: f("Error: code run failed: no\n    at eval (<anonymous>:%d:7)", i)}}
		}, 4},
		"a program tests a login": {func(i int) calls {
			return calls{
				{Tool: "write", Nested: true, Arguments: f(`{"content":"%d"}`, i)},
				{Tool: "run_code", IsError: true, Output: "Error: code run failed (exception): Unauthorized"},
			}
		}, 0},
		"patch, then test": {func(i int) calls {
			return calls{{Tool: "apply_patch", Arguments: f(`{"patch":"+x = %d"}`, i), Output: "Done"}, bash("make", "no\n[exit code: 2]")}
		}, 0},
		"a server that is started again and again": {func(i int) calls { return calls{bash("sleep 20", f(started, i))} }, 6},
		"other jobs each time":                     {func(i int) calls { return calls{bash(f("./build %d", i), f(started, i))} }, 0},
		"a job that is read before the next starts": {func(i int) calls {
			read := loop.Call{Tool: "job_output", Arguments: f(`{"job_id":"bash-%016x"}`, i), Output: "pending\n[status: completed]"}
			return calls{bash("sleep 60; ./check", f(started, i)), read}
		}, 0},
		"one job for subagent after subagent": {func(i int) calls {
			return calls{{Tool: "subagent", Arguments: f(`{"prompt":"Fix it.","description":"Try %d"}`, i), Output: f("started subagent %x", i)}}
		}, 6},
		"a job for each subagent": {func(i int) calls {
			return calls{{Tool: "subagent", Arguments: f(`{"prompt":"Port part %d."}`, i), Output: f("started subagent %x", i)}}
		}, 0},
		"one workflow in the background": {func(i int) calls {
			return calls{{Tool: "workflow", Output: f(`workflow "a" started in the background as job workflow-%016x. Check on it.`, i)}}
		}, 6},
		"one reminder over and over":        {func(i int) calls { return calls{{Tool: "schedule_create", Output: f(`{"id":"%d"}`, i)}} }, 6},
		"a program that returns a job's id": {func(i int) calls { return calls{{Tool: "run_code", Output: f(`{"jobId":"bash-%016x"}`, i)}} }, 6},
		"truncated output": {func(i int) calls {
			return calls{bash("make", f("x\n[output truncated; full output: /s/%d.log]\n[stderr]\nno\n[exit code: 2]", i))}
		}, 4},
		"a failing command, with looks at its agents between": {func(i int) calls {
			return calls{bash("make", "no\n[exit code: 2]"), {Tool: "list_agents", Output: f("a%d [idle]", i)}}
		}, 4},
		"many subagents that still run": {func(int) calls {
			return calls{{Tool: "list_agents", Output: strings.Repeat("a1 [running] — Port a module\n", 20)}}
		}, 0},
		"a terminal with nothing new": {func(int) calls { return calls{{Tool: "terminal_read", Output: "cc a.c\n[lines: 0-1 of 1]"}} }, 0},
		"waiting on a job": {func(int) calls {
			return calls{{Tool: "job_output", Arguments: `{"wait":true}`, Output: "(no new output)\n[status: running]"}}
		}, 0},
	} {
		assert.Equal(t, c.want, pausedAt(c.round), name)
	}
}

func TestGistsLeaveOutWhatMeansNothing(t *testing.T) {
	gist := func(tool, output string) string {
		return dsh.WithTraits(loop.Call{Tool: tool, Output: output}).Traits.Gist
	}
	assert.Equal(t, gist("grep", "a\nb"), gist("grep", "b\na"))
	assert.Equal(t, gist("write", "Created file"), gist("write", "Updated file"))
	detached := func(printed, id string) string {
		return gist("bash", printed+"\n[output truncated; full output: /tmp/"+id+"]\n[still running after 10ms; moved to background job "+id+"]")
	}
	assert.Equal(t, detached("a", "bash-1"), detached("a", "bash-2"))
	assert.NotEqual(t, detached("a", "bash-1"), detached("b", "bash-1"))
	assert.NotEqual(t, gist("read", "a\nb"), gist("read", "b\na"))
}
