package loop

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func watching(calls turn) *Watcher {
	w := NewWatcher(defaults())
	play(w, calls)
	return w
}

func TestRepeats(t *testing.T) {
	for name, c := range map[string]struct {
		calls turn
		want  []int
	}{
		"no loop":                {repeat(2, badEdit()), nil},
		"the first try stays":    {then(read("a"), repeat(3, badEdit())), []int{3, 4}},
		"so does a success":      {repeat(6, read("a")), []int{2, 3, 4, 5, 6}},
		"work between":           {each(4, func(i int) turn { return then(read(word(i)), badEdit()) }), []int{4, 6}},
		"work in the batch":      {each(4, func(i int) turn { return together(then(badEdit(), read(word(i)))) }), nil},
		"reworded errors":        {each(5, func(i int) turn { return bad("a", object("q", i), "down") }), []int{2, 3, 4, 5}},
		"edit and undo":          {repeat(5, write("a", "1"), write("a", "2")), nil},
		"work in a program":      {each(3, func(i int) turn { return runCode(read(word(i)), bad("run", "{}", "no")) }), nil},
		"after the loop":         {then(repeat(3, badEdit()), read("a"), read("a")), []int{2, 3}},
		"a test after each edit": {each(12, func(i int) turn { return then(write("a", word(i)), bash("make", "no", 2)) }), nil},
		"before the loop":        {then(read("a"), read("a"), read("b"), repeat(3, badEdit())), []int{5, 6}},
		"calls that do nothing":  {each(10, func(i int) turn { return bash("true "+word(i), "", 0) }), []int{2, 3, 4, 5, 6, 7, 8, 9, 10}},
		"a counter in vain":      {each(14, func(i int) turn { return bash(f("tail -n %d log", i), "the end", 0) }), []int{2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14}},
		"errors that differ":     {each(14, func(i int) turn { return missing(f("out-%d.log", i)) }), nil},
		"process ids":            {each(6, func(i int) turn { return ok("serve", "{}", f("Started, pid %d.", 7000+i)) }), nil},
		"one slow answer":        {each(6, func(i int) turn { return ok("ping", "{}", f("up, took %dms", []int{5, 5, 5, 900, 5, 5}[i])) }), []int{2, 3, 5}},
		"the latest state":       {each(9, func(i int) turn { return ok("use", object("name", word(i%2)), "ok") }), []int{3, 4, 5, 6, 7, 8}},
		"whole passes":           {each(10, func(i int) turn { return ok("use", object("name", word(i%2)), "ok") }), []int{3, 4, 5, 6, 7, 8, 9, 10}},
		"what may be a batch": {each(15, func(i int) turn {
			return ok("read", object("file_path", f("%d.txt", i)), "the same long text in each file")
		}), nil},
		"rewrites of a file": {each(7, func(i int) turn { return write("a", f("x # %d", i)) }), nil},
		"a first try long ago": {
			then(badEdit(), each(40, func(i int) turn { return read(word(i)) }), repeat(3, badEdit())), []int{43, 44},
		},
	} {
		assert.Equal(t, c.want, watching(c.calls).Repeats(), name)
	}
	many := watching(repeat(900, badEdit())).Repeats()
	assert.Equal(t, []int{maxRepeats, 900}, []int{len(many), many[len(many)-1]})
}

func TestAStepWithNewProseStays(t *testing.T) {
	w := NewWatcher(defaults())
	for seq, text := range []string{"", "Once more.", lines(40, func(i int) string { return word(i) + " " }), "Once more."} {
		respond(w, Answer, text, Response{Seq: seq, HasCalls: true})
		w.Call(badEdit()[0][0])
	}
	assert.Equal(t, []int{1, 3}, w.Repeats())
}

func TestWhatIsTakenOutIsStillThere(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		calls := anyTurn().Draw(t, "calls")
		repeats, kept := watching(calls).Repeats(), map[string]bool{}
		var last, lastKept string
		for i, response := range calls {
			for _, c := range response {
				if last = c.Tool + c.Output; slices.Contains(repeats, i+1) {
					require.True(t, kept[last], "step %d", i+1)
				} else {
					kept[last], lastKept = true, last
				}
			}
		}
		require.Equal(t, last, lastKept)
	})
}

func TestRecountNeedsFreshEvidenceButRemembers(t *testing.T) {
	w := watching(repeat(3, badEdit()))
	w.Recount()
	assert.Empty(t, w.Repeats())
	v, findings := play(w, repeat(3, badEdit()))
	assert.Equal(t, stops(Streak, 3), v)
	assert.Equal(t, 2, findings[0].Loop)
	assert.Equal(t, []int{1, 2, 3}, w.Repeats())
}

func TestAdvances(t *testing.T) {
	for name, c := range map[string]struct {
		calls turn
		want  int
	}{
		"a change":       {write("a", "1"), 1},
		"the same again": {repeat(3, write("a", "1")), 1},
		"only comments":  {each(3, func(i int) turn { return write("a", f("x # %d", i)) }), 1},
		"new results":    {each(7, func(i int) turn { return read(word(i)) }), 2},
		"new failures":   {each(7, func(i int) turn { return missing(word(i)) }), 0},
		"announcements":  {each(7, func(i int) turn { return bash("echo "+word(i), word(i), 0) }), 0},
	} {
		w := watching(c.calls)
		w.Reset(defaults())
		assert.Equal(t, c.want, w.Advances(), name)
	}

	w := NewWatcher(defaults())
	for i, end := range []Response{{Interrupted: true}, {HasCalls: true}, {}} {
		assert.Zero(t, w.Advances())
		respond(w, Answer, lines(40, func(k int) string { return word(40*i+k) + " " }), end)
	}
	assert.Equal(t, 1, w.Advances())
}

func TestFutileEditsAreNoProgressAfterARedirect(t *testing.T) {
	try := func(i int) turn { return then(write("a", word(i)), bash("make", "no", 2)) }
	w := watching(each(12, try))
	before := w.Advances()
	w.Recount()
	v, _ := play(w, each(12, func(i int) turn { return try(i + 12) }))
	assert.NotZero(t, v.paused)
	assert.Equal(t, before, w.Advances())
}

func TestFresh(t *testing.T) {
	w := watching(then(read("a"), repeat(3, badEdit())))
	w.Recount()
	play(w, badEdit())
	assert.Zero(t, w.Fresh(), "the same call is no new course, although it is no loop yet")
	play(w, then(read("b"), runCode(read("c"), ok("run", "{}", ""))))
	assert.Equal(t, 2, w.Fresh())
}

func TestAllowLetsOnePatternPass(t *testing.T) {
	for name, step := range map[string]func(i int) turn{
		"a streak":       func(int) turn { return badEdit() },
		"a cycle":        func(int) turn { return then(read("a"), badEdit(), read("b")) },
		"reworded calls": func(i int) turn { return bad("a", object("q", word(i)), "down") },
		"echoes":         func(i int) turn { return bash("echo "+word(i), word(i), 0) },
		"searches":       func(i int) turn { return bash("grep "+word(i), "", 1) },
		"a counter":      func(i int) turn { return missing(f("%d.log", i)) },
		"rewrites":       func(i int) turn { return write("a", f("x # %d", i)) },
		"numbered files": func(i int) turn { return bash(f("./%s > r%d", word(i%5), i), boilerplate, 0) },
		"edits":          func(i int) turn { return then(write("a", word(i)), bash("make", "no", 2)) },
	} {
		w, i := NewWatcher(defaults()), 0
		for v := (verdict{}); v.paused == 0; i++ {
			require.Less(t, i, 30, name)
			v, _ = play(w, step(i))
		}
		w.Reset(defaults())
		w.Allow(1)
		restarted := NewWatcher(defaults())
		restarted.SetAllowed(w.Allowed())
		for _, w := range []*Watcher{w, restarted} {
			w.NewTurn(true)
			v, _ := play(w, each(70, func(k int) turn { return step(i + k) }))
			assert.Equal(t, leftAlone, v, name)
			v, _ = play(w, repeat(3, missing("other")))
			assert.Equal(t, stops(Streak, 3), v, name)
		}
	}
}

func TestAllowLetsAWaitPass(t *testing.T) {
	sleeps := each(99, func(i int) turn { return bash(f("sleep 9; echo %d", i), f("%d", i), 0) })
	w := watching(sleeps[:40])
	w.Allow(1)
	v, _ := play(w, sleeps[40:])
	assert.Equal(t, leftAlone, v)
}

func TestAllowWorksForTextAndRounds(t *testing.T) {
	w := NewWatcher(defaults())
	repeats := func(text string) bool {
		finding, found := respond(w, Answer, strings.Repeat(text, 99), Response{})
		w.Allow(finding.Loop)
		return found
	}
	assert.Equal(t, []bool{true, false, true}, []bool{repeats(promise), repeats(promise), repeats("And now for something else entirely. ")})

	w = NewWatcher(defaults())
	playRounds(w, waitingRound)
	w.Allow(1)
	noted, _ := playRounds(w, waitingRound)
	assert.Zero(t, noted)
}
