package loop

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func delegate(job string) turn {
	return with(Traits{Delegates: true, Receipt: true}, ok("subagent", object("prompt", job), "started subagent"))
}

func tell(subagent, message string) turn {
	call := ok("send_message", object("agent_id", subagent, "message", message), "message delivered to agent "+subagent)
	return with(Traits{Delegates: true, Message: message}, call)
}

// exchange is what a subagent does and says, and what its parent does about that.
type exchange struct {
	from  string
	work  turn
	heard string
	calls turn
}

func works(w *Watcher, subagent string, calls turn) {
	for _, call := range slices.Concat(calls...) {
		parsed := Parse(call)
		if work, counts := parsed.Work(w.config); counts {
			w.SeeWork(subagent, work)
		}
	}
}

func wake(w *Watcher, e exchange) (Finding, bool) {
	works(w, e.from, e.work)
	w.Hear(e.from, e.heard)
	finding, found := w.NewWokenTurn()
	play(w, e.calls)
	respond(w, Answer, "Waiting.", Response{})
	return finding, found
}

// playExchanges returns how many of 40 turns ran before the first finding and before the pause; 0 means never.
func playExchanges(w *Watcher, next func(i int) exchange) (noted, paused int) {
	for i := range 40 {
		finding, found := wake(w, next(i))
		if found && noted == 0 {
			noted = i
		}
		if finding.Severe {
			return noted, i
		}
	}
	return noted, 0
}

func TestTurnsThatSubagentsWake(t *testing.T) {
	sameJob := func(work func(int) turn, heard func(int) string) func(int) exchange {
		return func(i int) exchange { return exchange{word(i), work(i), heard(i), delegate("Job A.")} }
	}
	thanks := func(texts ...string) func(int) exchange {
		return func(i int) exchange {
			return exchange{"a", tell("parent", texts[i%len(texts)]), texts[i%len(texts)], tell("a", texts[(i+1)%len(texts)])}
		}
	}
	idle := func(int) turn { return nil }
	says := func(text string) func(int) string { return func(int) string { return text } }
	for name, c := range map[string]struct {
		next          func(i int) exchange
		noted, paused int
	}{
		"the same job":              {sameJob(idle, says("It is fine.")), 5, 5},
		"with the same looks":       {sameJob(func(int) turn { return then(read("a"), bash("make", "fine", 0)) }, says("Fine.")), 5, 5},
		"with the same file":        {sameJob(func(int) turn { return write("a", "x") }, says("Written.")), 5, 5},
		"with excuses in new words": {sameJob(idle, func(i int) string { return f("Try %d: nothing to %s.", i, word(i)) }), 5, 5},
		"thanks":                    {thanks("Thanks, noted.", "Understood, standing by.", "Got it, thank you."), 6, 6},
		"thanks in Chinese":         {thanks("收到，谢谢。", "好的，待命。", "不客气。"), 6, 6},
		"thanks with a new word": {func(i int) exchange {
			return exchange{"a", nil, "You are welcome, " + word(i), tell("a", "Thanks again, "+word(i))}
		}, 16, 0},
		"every other turn only listens": {func(i int) exchange {
			return exchange{word(i / 2), nil, "It is fine.", repeat(i%2, delegate("Job A."))}
		}, 10, 10},

		"many jobs":             {func(i int) exchange { return exchange{word(i), nil, "Done.", delegate(f("Port part %d.", i))} }, 0, 0},
		"many jobs for one":     {func(i int) exchange { return exchange{"a", nil, "Done.", tell("a", f("Port part %d.", i))} }, 0, 0},
		"the next of a queue":   {sameJob(func(i int) turn { return write(word(i), "x") }, says("Done.")), 0, 0},
		"the next to read":      {sameJob(func(i int) turn { return read(word(i)) }, says("Nothing wrong.")), 0, 0},
		"a new result":          {sameJob(idle, func(i int) string { return f("Rolled %d.", i) }), 0, 0},
		"a subagent that waits": {sameJob(func(int) turn { return bash("sleep 60; ./check", "queued", 0) }, says("Not yet.")), 0, 0},
		"results, one by one":   {func(i int) exchange { return exchange{word(i), nil, "Done.", nil} }, 0, 0},
		"thanks to each":        {func(i int) exchange { return exchange{word(i), nil, "Done.", tell(word(i), "Thanks.")} }, 0, 0},
		"reports of real work": {func(i int) exchange {
			return exchange{"a", write(word(i), "x"), "Still at it.", tell("a", "Thanks, go on.")}
		}, 0, 0},
	} {
		noted, paused := playExchanges(NewWatcher(defaults()), c.next)
		assert.Equal(t, []int{c.noted, c.paused}, []int{noted, paused}, name)
	}
}

func TestWorkCountsAgainWhenItsSubagentIsHeard(t *testing.T) {
	w := NewWatcher(defaults())
	for i := range 40 {
		works(w, word(i), write(word(i), "x"))
	}
	noted, _ := playExchanges(w, func(i int) exchange { return exchange{word(i), nil, "Done.", delegate("Take the next.")} })
	assert.Zero(t, noted)
}

func TestASubagentsExcludedToolIsWork(t *testing.T) {
	config := defaults()
	config.ExcludeTools = []string{"read"}
	noted, _ := playExchanges(NewWatcher(config), func(i int) exchange { return exchange{word(i), read("inbox"), "Empty.", delegate("Look.")} })
	assert.Zero(t, noted)
}

func TestIdleRoundsNameAToolOnlyOutsideAGoal(t *testing.T) {
	again := exchange{"a", nil, "Fine.", delegate("Job A.")}
	outside, inGoal := NewWatcher(defaults()), NewWatcher(defaults())
	var delegation, rounds Finding
	for range 6 {
		delegation, _ = wake(outside, again)
		rounds, _ = inGoal.NewRound()
		play(inGoal, again.calls)
		wake(inGoal, exchange{from: "a", heard: "Fine."})
	}
	require.True(t, delegation.Severe && rounds.Severe)
	assert.Equal(t, []string{"subagent", ""}, []string{delegation.Tool, rounds.Tool})

	outside.Allow(delegation.Loop)
	_, found := wake(outside, again)
	assert.False(t, found)
}

func TestTheSameJobWithinOneTurnIsNoLoopWhileSubagentsGetOn(t *testing.T) {
	for name, c := range map[string]struct {
		work   func(i int) turn
		parent turn
		isLoop bool
	}{
		"new work":            {func(i int) turn { return write(word(i), "x") }, then(delegate("Take the next."), read("plan")), false},
		"the same work":       {func(int) turn { return write("a", "x") }, delegate("Take the next."), true},
		"a loop of its own":   {func(i int) turn { return write(word(i), "x") }, read("plan"), true},
		"a delegation failed": {func(i int) turn { return write(word(i), "x") }, with(Traits{Delegates: true}, turn{{{Tool: "subagent", IsError: true}}}), true},
	} {
		w, isLoop := NewWatcher(defaults()), false
		for i := range 20 {
			works(w, word(i), c.work(i))
			_, findings := play(w, c.parent)
			isLoop = isLoop || len(findings) > 0
		}
		assert.Equal(t, c.isLoop, isLoop, name)
	}
}
