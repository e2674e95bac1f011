package loop

import (
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestOneLoopHoweverManyRulesSeeIt(t *testing.T) {
	v, findings := play(NewWatcher(defaults()), repeat(30, badEdit()))
	assert.Equal(t, stops(Streak, 3), v)
	require.Len(t, findings, 28)
	assert.Equal(t, Finding{
		Loop: 1, Rule: Streak, Tool: "edit", Count: 30, Severe: true,
		CallIDs: []string{"c1", "c2", "c3", "c4", "c5", "c26", "c27", "c28", "c29", "c30"},
		Seqs:    []int{2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61},
	}, findings[27])
	assert.Equal(t, []string{"c1", "c2", "c3"}, findings[0].CallIDs, "a finding is not changed later")

	v, findings = play(NewWatcher(defaults()), repeat(9, badEdit(), badEdit(), badEdit(), read("a")))
	assert.Equal(t, stops(Streak, 3), v)
	assert.Equal(t, SameError, findings[len(findings)-1].Rule)
	assert.Equal(t, 27, findings[len(findings)-1].Count)

	v, _ = play(NewWatcher(defaults()), then(repeat(20, badEdit()), repeat(20, missing("a"))))
	assert.Equal(t, 2, v.loops)
}

func TestFailureLimitRaisesEveryToolRule(t *testing.T) {
	cases{
		"streak":          {repeat(30, badEdit()), stops(Streak, 5)},
		"same-error":      {each(30, func(i int) turn { return bad("a", object("q", i), "down") }), stops(SameError, 7)},
		"failing-command": {repeat(30, bash("make", "no", 2)), stops(FailingCommand, 6)},
		"broken shell":    {each(30, func(i int) turn { return bash(f("ls %d", i), "", 127) }), stops(FailingCommand, 12)},
		"no-progress":     {repeat(30, read("a")), verdict{NoProgress, 8, 10, 1}},
		"futile-edits":    {tries(30, always(bash("make", "no", 2))), verdict{FutileEdits, 16, 20, 1}},
	}.run(t, Config{FailureLimit: 5, Rules: Rules()})
	cases{"no overflow": {repeat(30, badEdit(), read("a")), leftAlone}}.run(t, Config{FailureLimit: math.MaxInt, Rules: Rules()})
}

func TestExcludedTools(t *testing.T) {
	config := defaults()
	config.ExcludeTools = []string{"edit", "write", "rea*"}
	cases{
		"count toward nothing": {repeat(30, badEdit()), leftAlone},
		"names are exact":      {repeat(3, missing("a")), stops(Streak, 3)},
		"break a streak":       {then(missing("a"), missing("a"), badEdit(), missing("a")), leftAlone},
		"still make changes":   {each(9, func(i int) turn { return then(write("a", f("%d", i)), bash("make", "no", 2)) }), verdict{FutileEdits, 8, 12, 1}},
	}.run(t, config)
}

func TestEachRuleHasItsOwnSwitch(t *testing.T) {
	failure := bash("make", "no", 2)
	calls := then(
		repeat(20, badEdit()), repeat(20, failure), repeat(20, bash("true", "", 0)), repeat(20, bash("grep a b", "", 1)),
		each(20, func(i int) turn { return missing(f("%d", i)) }), repeat(30, bash("sleep 1", "", 0), failure),
		each(20, func(i int) turn { return then(write("a", f("%d", i)), failure) }),
	)
	for _, rule := range Rules() {
		w := NewWatcher(only(rule))
		_, findings := play(w, calls)
		keep := func(finding Finding, found bool) {
			if found {
				findings = append(findings, finding)
			}
		}
		keep(respond(w, Answer, strings.Repeat(promise, 99), Response{}))
		keep(respond(w, Answer, dsml, Response{}))
		keep(respond(w, Arguments, object("command", strings.Repeat("ls; ", 9000)), Response{}))
		for range 9 {
			keep(w.NewRound())
			respond(w, Answer, "Waiting.", Response{})
		}
		require.NotEmpty(t, findings, rule)
		for _, finding := range findings {
			assert.Equal(t, rule, finding.Rule)
		}
	}
}

func TestResetNeedsFreshEvidenceAndKeepsNumbering(t *testing.T) {
	w := NewWatcher(defaults())
	for i, forget := range []func(){func() {}, func() { w.Reset(defaults()) }, func() { w.NewTurn(true) }} {
		forget()
		v, findings := play(w, repeat(20, read("a")))
		assert.Equal(t, verdict{NoProgress, 4, 6, 1}, v)
		assert.Equal(t, i+1, findings[0].Loop)
	}
}

func TestAutomaticTurnsCountAsWaiting(t *testing.T) {
	firstFound := func(calls ...turn) int {
		w := NewWatcher(defaults())
		for i := range 50 {
			w.NewTurn(false)
			if v, _ := play(w, calls[i%len(calls)]); v.loops > 0 {
				return i + 1
			}
		}
		return 0
	}
	assert.Zero(t, firstFound(then(read("inbox"), missing("done"), bash("curl localhost", "refused", 7))))
	down := bash("curl localhost", "refused", 7)
	assert.Zero(t, firstFound(then(down, write("status", "a")), then(down, write("status", "b"))))
	assert.Equal(t, 6, firstFound(bad("lookup", "{}", "401 token expired")))
}

func TestBuilding(t *testing.T) {
	for want, calls := range map[Progress]turn{
		{}:                             badEdit(),
		{Streak, "edit", 2, 3}:         repeat(2, badEdit()),
		{SameError, "edit", 3, 4}:      repeat(3, badEdit(), read("a")),
		{FailingCommand, "bash", 2, 4}: repeat(2, bash("make", "no", 2)),
	} {
		w := NewWatcher(defaults())
		play(w, calls)
		assert.Equal(t, want, w.Building())
		play(w, repeat(3, badEdit()))
		assert.Zero(t, w.Building(), "a finding is no longer building")
	}
}

func TestNamesFromTheModelAreCapped(t *testing.T) {
	w, long := NewWatcher(defaults()), strings.Repeat("工", 9000)
	var finding Finding
	for range 3 {
		finding, _ = w.Call(Call{ID: long, Tool: long, IsError: true})
	}
	assert.Equal(t, strings.Repeat("工", 42), finding.Tool)
	assert.Equal(t, finding.Tool, finding.CallIDs[0])
}

func TestStateIsBounded(t *testing.T) {
	w := NewWatcher(defaults())
	play(w, each(2000, func(i int) turn { return then(missing(f("%d", i)), bash(f("ls %d", i), f("no %d", i), 2)) }))
	w.Text(Answer, essay(9000))
	assert.LessOrEqual(t, len(w.sameError.open)+len(w.failingCommand.open), 2*(staleAfter+1))
	assert.LessOrEqual(t, len(w.response.answer.repetition.seen)+len(w.response.answer.repetition.older), 2*maxSentences)
}

func TestMemoryStaysFlat(t *testing.T) {
	w := NewWatcher(defaults())
	heapAfter := func(from, to int) uint64 {
		for i := from; i < to; i++ {
			name := f("%s%d", word(i), i)
			respond(w, Answer, name, Response{Seq: i, HasCalls: true})
			play(w, then(write(name, name), bash("./"+name, name, 1), repeat(3, missing(name))))
			w.Allow(w.loops)
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return stats.HeapAlloc
	}
	early := heapAfter(0, 2000)
	assert.Less(t, heapAfter(2000, 20_000), early+64<<10)
	runtime.KeepAlive(w)
}

func TestBeginResponseFreesTheSentenceTables(t *testing.T) {
	w := NewWatcher(defaults())
	for _, channel := range []Channel{Answer, Reasoning, Arguments} {
		w.Text(channel, essay(3000))
	}
	require.NotEmpty(t, w.response.arguments.repetition.seen)
	w.BeginResponse()
	assert.Zero(t, w.response)
}

func anyTurn() *rapid.Generator[turn] {
	calls := rapid.SampledFrom([]turn{
		badEdit(), missing("a"), read("a"), read("b"), write("a", "1"), write("a", "2"), bash("make", "no", 2), bash("ls", "", 127),
		bash("sleep 1", "", 0), bad("lookup", "{}", "token expired"), runCode(badEdit(), ok("run_code", "{}", "")),
	})
	return rapid.Custom(func(t *rapid.T) turn {
		return each(rapid.IntRange(1, 8).Draw(t, "phases"), func(int) turn {
			return repeat(rapid.IntRange(1, 9).Draw(t, "times"), rapid.SliceOfN(calls, 1, 3).Draw(t, "cycle")...)
		})
	})
}

func TestFindingsKeepTheirPromises(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		_, findings := play(NewWatcher(defaults()), anyTurn().Draw(t, "calls"))
		var last Finding
		for _, finding := range findings {
			assert.Contains(t, []int{last.Loop, last.Loop + 1}, finding.Loop)
			assert.False(t, finding.Loop == last.Loop && last.Severe && !finding.Severe, "severe stays")
			assert.NotEqual(t, last, finding)
			assert.Len(t, finding.CallIDs, min(finding.Count, 2*sampleEnds))
			assert.True(t, slices.IsSorted(finding.Seqs))
			last = finding
		}
	})
}

func TestAHigherLimitNeverStopsSooner(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		calls, limit := anyTurn().Draw(t, "calls"), rapid.IntRange(2, 5).Draw(t, "limit")
		low, _ := play(NewWatcher(Config{FailureLimit: limit, Rules: Rules()}), calls)
		high, _ := play(NewWatcher(Config{FailureLimit: limit + 1, Rules: Rules()}), calls)
		assert.True(t, high.paused == 0 || low.paused > 0 && low.paused <= high.paused, "%v, then %v", low, high)
	})
}

func FuzzWatcher(fuzz *testing.F) {
	fuzz.Add("bash", `a 2>&1 <<E "b\`, "2026-01-02T10:00:00.1 pid 3 请求ID：4 1m 2s /tmp/dsh-spill-1\n[exit code: 1]", false)
	fuzz.Add("mcp__a__b", `{"command":1,"wait":[{}]}`, dsml, true)
	fuzz.Add("job_output", `{"wait":true}`, "[status: running]", false)
	fuzz.Fuzz(func(t *testing.T, tool, args, output string, isError bool) {
		w := NewWatcher(defaults())
		respond(w, Answer, output, Response{})
		respond(w, Arguments, args+output, Response{})
		w.Call(call("bash", object("command", args), output, false))
		w.Call(bash(args, output, 1)[0][0])
		for i := range 3 {
			finding, found := w.Call(call(tool, args, output, isError))
			require.Equal(t, isError && i == 2, found)
			require.True(t, utf8.ValidString(finding.Tool))
		}
	})
}

func TestAPauseIsExplainedByTheCountThatCausedIt(t *testing.T) {
	noted := &tally{rule: FruitlessSearch, found: true, last: 9}
	severe := &tally{rule: NearCopies, found: true, severe: true, last: 9}
	var e episode
	e.absorb([]*tally{noted}, 1)
	require.True(t, e.absorb([]*tally{noted, severe}, 1))
	assert.Equal(t, NearCopies, e.finding().Rule)
	e.absorb([]*tally{noted, severe}, 1)
	assert.Equal(t, NearCopies, e.finding().Rule)
}
