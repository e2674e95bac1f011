package loop

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"
)

// tries rewrites one file before each check.
func tries(n int, check func(i int) turn) turn {
	return each(n, func(i int) turn { return then(write("a.py", word(i)), check(i)) })
}

func always(calls ...turn) func(int) turn { return func(int) turn { return then(calls...) } }

// failing gives a check whose output has a number that goes from 100 by steps.
func failing(format string, step int) func(int) turn {
	return func(i int) turn { return bash("make test", f(format, 100+step*i), 1) }
}

// frame is an error with the source around its line.
func frame(line int, above, pointed string) turn {
	return bash("npm test", f("TypeError: no total\n  %d | %s\n> %d | %s\n     |   ^\n  %d |\n", line-1, above, line, pointed, line+1), 1)
}

var (
	wrongTotal = bash("pytest", "assert 3 == 4", 1)
	sixthTry   = verdict{FutileEdits, 8, 12, 1}
)

func TestFutileEdits(t *testing.T) {
	cases{
		"edit, test":     {tries(30, always(wrongTotal)), sixthTry},
		"through a pipe": {tries(30, always(bash("pytest | tail", "FAILED test_total", 0))), sixthTry},
		"a test tool":    {tries(30, always(bad("mcp__ci__test", "{}", "1 failed"))), sixthTry},
		"no compiler":    {tries(30, always(bash("javac A.java", "javac: command not found", 127))), sixthTry},
		"a hang":         {tries(30, always(with(Traits{Kind: Shell, Exit: Exit{Failed: true, TimedOut: true, Silent: true}}, wrongTotal))), sixthTry},
		"in one command": {each(30, func(i int) turn {
			return bash(f("sed -i s/a/%s/ a.py; pytest", word(i)), f("a.py:%d: 1 failed", 9+i), 1)
		}), verdict{FutileEdits, 4, 6, 1}},
		"edits by a server": {each(30, func(i int) turn {
			return then(with(Traits{}, ok("mcp__fs__edit_file", object("path", "a", "to", word(i)), "ok")), wrongTotal)
		}), sixthTry},
		"two files in turn": {each(30, func(i int) turn { return then(write(word(i%2), word(i)), wrongTotal) }), verdict{FutileEdits, 10, 14, 1}},
		"a traceback with exit code 0 may be only logged": {
			tries(30, always(bash("cd app && ./check", "Traceback (most recent call last)\nOK", 0))), verdict{FutileEdits, 20, 24, 1},
		},
	}.run(t, defaults())
	cases{"the lowest limit": {tries(30, always(wrongTotal)), verdict{FutileEdits, 6, 10, 1}}}.run(t, Config{FailureLimit: 2, Rules: Rules()})
}

func TestFutileEditsSeeThroughLinesThatShift(t *testing.T) {
	cases{
		"Python":     {tries(9, failing("  File \"a.py\", line %d, in total\nKeyError: 'tax'", 3)), sixthTry},
		"Go":         {tries(9, failing("./a.go:%d:2: undefined: tax", 1)), sixthTry},
		"Node":       {tries(9, failing("TypeError: no tax\n    at total (/src/a.js:%d:11)", -10)), sixthTry},
		"TypeScript": {tries(9, failing("a.ts(%d,5): error TS2304", 2)), sixthTry},
		"Maven":      {tries(9, failing("[ERROR] A.java:[%d,9] cannot find symbol", 2)), sixthTry},
		"PowerShell": {tries(9, failing("At line:%d char:1", 2)), sixthTry},
		"Chinese":    {tries(9, failing("第 %d 行：缺少税率", 2)), sixthTry},
		"a margin":   {tries(9, failing("error: no tax\n --> a.rs:%[1]d:5\n%[1]d |     tax()\n    |     ^^^", 2)), sixthTry},
		"a frame":    {tries(9, func(i int) turn { return frame(8+i, word(i), "cart.total()") }), sixthTry},
		"as far as the edits are long": {each(9, func(i int) turn {
			return then(write("a.py", strings.Repeat("x = 1\n", 40*i+1)), failing("a.py:%d: no tax", 40)(i))
		}), sixthTry},
	}.run(t, defaults())
}

func TestFutileEditsSeeThroughReadsAndProbes(t *testing.T) {
	between := func(calls func(i int) turn) turn {
		return tries(9, func(i int) turn { return then(calls(i), wrongTotal) })
	}
	cases{
		"reads":       {between(func(i int) turn { return then(read(word(i)), bash("grep -r "+word(i), "", 1)) }), verdict{FutileEdits, 16, 24, 1}},
		"a one-liner": {between(func(i int) turn { return bash(f("python -c 'print(%s)'", word(i)), word(i), i%2) }), verdict{FutileEdits, 12, 18, 1}},
		"a new script": {between(func(i int) turn {
			return then(write(f("/tmp/%s.py", word(i)), word(i)), bash(f("cd /tmp && python %s.py", word(i)), word(i), 0))
		}), verdict{FutileEdits, 16, 24, 1}},
		"one script, mended": {between(func(i int) turn {
			return then(write("/tmp/probe.py", word(i)), bash("python /tmp/probe.py", word(i), 1-i%2))
		}), verdict{FutileEdits, 16, 24, 1}},
		"a here-document": {between(func(i int) turn {
			return bash(f("cat > %[1]s.py <<E\nprint(%[1]s)\nE\npython %[1]s.py", word(i)), word(i), 0)
		}), verdict{FutileEdits, 12, 18, 1}},
	}.run(t, defaults())
}

func TestEditsThatMayBeAboutSomethingElseAreOnlyNoted(t *testing.T) {
	noted := verdict{FutileEdits, 24, 0, 1}
	cases{
		"a wide change":            {each(30, func(i int) turn { return then(write(word(i), "x"), wrongTotal) }), noted},
		"by shell":                 {each(30, func(i int) turn { return then(bash("sed -i s/a/b/ "+word(i), "", 0), wrongTotal) }), noted},
		"three edits to each file": {each(60, func(i int) turn { return then(write(word(i/3), word(i)), wrongTotal) }), noted},
		"with a list kept of it": {
			tries(30, func(i int) turn { return then(write(word(i), "x"), wrongTotal) }), verdict{FutileEdits, 36, 0, 1},
		},
		"notes during a wait":      {tries(20, always(bash("sleep 9", "", 0), wrongTotal)), verdict{FutileEdits, 36, 0, 1}},
		"a failure without a word": {tries(30, always(bash("./check", "", 1))), noted},
	}.run(t, defaults())
}

func TestHonestEditsAreLeftAlone(t *testing.T) {
	cases{
		"three tries":          {tries(3, always(wrongTotal)), leftAlone},
		"one response":         {together(tries(9, always(wrongTotal))), leftAlone},
		"tests that pass":      {tries(40, always(bash("pytest", "9 passed, 0 failed", 0))), leftAlone},
		"grep finds none":      {tries(40, always(bash("grep TODO a.py", "", 1))), leftAlone},
		"a falling count":      {tries(30, failing("a.py:7: %d failed", -1)), leftAlone},
		"a nearing value":      {tries(30, failing("line 7: got %d, want 130", 1)), leftAlone},
		"an item's number":     {tries(30, failing("cart.add(%d) failed", 1)), leftAlone},
		"an index":             {tries(30, failing("cart.items[%d] is wrong", 1)), leftAlone},
		"a deadline":           {tries(30, failing("deadline %d missed", 1)), leftAlone},
		"a failure that moves": {tries(60, func(i int) turn { return bash("pytest", word(i/3), 1) }), leftAlone},
		"red, then green":      {tries(60, func(i int) turn { return bash("pytest", "1 test", i%2) }), leftAlone},
		"tests turn green one by one, beside a check that was broken before": {tries(10, func(i int) turn {
			return then(bash("pytest -k "+word(i/2), "1 test", 1-i%2), bash("mypy", "old.py:7: no type", 1))
		}), leftAlone},
		"red and green, each in one command": {each(60, func(i int) turn {
			return bash(f("echo %s >> a.py && pytest", word(i)), "1 test", i%2)
		}), leftAlone},
		"one syntax error after another": {tries(30, failing("a.js:%d: SyntaxError: missing )", 1)), leftAlone},
		"one bad row after another":      {tries(30, failing("prices.csv, line %d: not a date", 25)), leftAlone},
		"one assertion after another":    {tries(30, func(i int) turn { return frame(8+i, "", f("expect(%s)", word(i))) }), leftAlone},
		"debug prints": {tries(30, func(i int) turn {
			return bash("pytest", f("1: %s\na.py:%d: assert 3 == 4", word(i), 9+i), 1)
		}), leftAlone},
	}.run(t, defaults())
}

func TestAllowedEditsStayAllowedWhenLinesShift(t *testing.T) {
	calls := tries(30, failing("a.py:%d: no tax", 1))
	w := watching(calls[:12])
	w.Allow(1)
	w.Recount()
	v, _ := play(w, calls[12:])
	assert.Equal(t, leftAlone, v)
}

func TestOnlyTheFailureDecidesWhetherEditsAreFutile(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		place := rapid.SampledFrom([]string{`File "a.py", line %d`, "at total (a.js:%d:4)", "a.cs(%d,1)"}).Draw(t, "place")
		var calls turn
		line, failures, same, want := 500, 99, 0, 0
		for i := range rapid.IntRange(1, 20).Draw(t, "tries") {
			calls = append(calls, write("a.py", word(i))...)
			for k := range rapid.IntRange(0, 3).Draw(t, "looks") {
				name := word(100 + 4*i + k)
				calls = append(calls, rapid.SampledFrom([]turn{
					read(name), bash("./show "+name, name, 0), then(write(name+".js", name), bash("node "+name+".js", name, 1)),
				}).Draw(t, "look")...)
			}
			if rapid.IntRange(0, 5).Draw(t, "luck") == 5 {
				failures, same = failures-1, 0
			}
			line += rapid.IntRange(-20, shiftSlack).Draw(t, "shift")
			calls = append(calls, bash("make test", f(place+"\n%d failed in 0.%ds", line, failures, i), 1)...)
			if same++; same == 6 && want == 0 {
				want = len(calls)
			}
		}
		v, _ := play(NewWatcher(defaults()), calls)
		assert.Equal(t, want, v.paused)
	})
}
