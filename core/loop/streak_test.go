package loop

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"
)

func TestStreak(t *testing.T) {
	down := func(args string) turn { return bad("lookup", args, "down") }
	huge := strings.Repeat("x", 4<<20)
	cases{
		"three in a row":      {repeat(6, badEdit()), stops(Streak, 3)},
		"in one response":     {together(repeat(4, badEdit())), stops(Streak, 3)},
		"empty tool name":     {repeat(3, bad("", "", `unknown tool ""`)), stops(Streak, 3)},
		"malformed arguments": {repeat(3, down(`{"a":`)), stops(Streak, 3)},
		"key order":           {repeat(2, down(`{"a":{"x":1,"y":2},"b":1}`), down(`{"b":1,"a":{"y":2,"x":1}}`)), stops(Streak, 3)},
		"array order":         {repeat(5, down(`{"a":[1,2]}`), down(`{"a":[2,1]}`)), leftAlone},
		"description":         {each(5, func(i int) turn { return down(object("description", i)) }), leftAlone},
		"failure detail":      {each(5, func(i int) turn { return bad("lookup", "{}", f("after %dms", i)) }), leftAlone},
		"another tool":        {repeat(5, bad("a", "{}", "down"), bad("b", "{}", "down")), leftAlone},
		"a success":           {repeat(3, badEdit(), badEdit(), read("a")), leftAlone},
		"exit codes":          {repeat(6, bash("exit 1", "", 1)), leftAlone},
		"two streaks":         {then(repeat(5, badEdit()), read("a"), repeat(4, badEdit())), verdict{Streak, 3, 3, 2}},
		"sub-calls":           {runCode(repeat(5, badEdit()), ok("run_code", "{}", "done")), leftAlone},
		"around sub-calls":    {repeat(3, runCode(read("a"), bad("run_code", "{}", "boom"))), stops(Streak, 6)},
		"deep inside 8 MB":    {each(3, func(i int) turn { return down(f(`{"a":"%s%d%s"}`, huge, i, huge)) }), leftAlone},
	}.run(t, only(Streak))
}

func TestStreakAgreesWithItsDefinition(t *testing.T) {
	type event struct {
		tool, args, output string
		isError            bool
	}
	mostly := func(usual string, other ...string) *rapid.Generator[string] {
		return rapid.SampledFrom(append([]string{usual, usual, usual, usual, usual, usual}, other...))
	}
	rapid.Check(t, func(t *rapid.T) {
		limit := rapid.IntRange(2, 4).Draw(t, "limit")
		w := NewWatcher(Config{FailureLimit: limit, Rules: []Rule{Streak}, ExcludeTools: []string{"excluded"}})
		var last event
		count, loops := 0, 0
		for range 60 {
			e := event{
				tool: mostly("a", "b", "excluded").Draw(t, "tool"), args: mostly("{}", "[]").Draw(t, "args"),
				output: mostly("in 1ms", "in 2ms").Draw(t, "output"), isError: mostly("y", "n").Draw(t, "fails") == "y",
			}
			if mostly("n", "y").Draw(t, "new turn") == "y" {
				w.NewTurn(rapid.Bool().Draw(t, "by person"))
				count = 0
			}
			if e != last {
				count = 0
			}
			if last = e; e.isError && e.tool != "excluded" {
				count++
			}
			if count == limit {
				loops++
			}
			got, found := w.Call(call(e.tool, e.args, e.output, e.isError))
			assert.Equal(t, count >= limit, found)
			if found {
				assert.Equal(t, []int{loops, count}, []int{got.Loop, got.Count})
			}
		}
	})
}

func TestArgumentsInAToolNameAreNotKept(t *testing.T) {
	for name, want := range map[string]string{
		`bash{"command":"login secret"}`: "bash…",
		`read("secret")`:                 "read…",
		"bash\ncommand: secret":          "bash…",
		"bash<arg_key>secret":            "bash…",
		`mcp__a-b.c__<b>查询</b>`:          `mcp__a-b.c__<b>查询</b>`,
	} {
		_, findings := play(NewWatcher(defaults()), repeat(3, bad(name, "{}", "unknown tool")))
		assert.Equal(t, want, findings[0].Tool)
	}
}
