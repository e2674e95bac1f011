package loop

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestACounterInTheNameOfAWrittenFile(t *testing.T) {
	const report = "the form has three fields and none of them has a default value"
	// In a format, %[1]s is one of seven things in turn, and %[2]d counts.
	cycle := func(format, output string) turn {
		return each(200, func(i int) turn { return bash(f(format, word(i%7), i), output, 0) })
	}
	unseen, seen := verdict{NearCopies, 44, 144, 1}, verdict{NearCopies, 27, 29, 1}
	cases{
		"a redirect":      {cycle("cat %[1]s > copy-%[2]d.txt", ""), unseen},
		"a copy":          {cycle("cp -r %[1]s /tmp/copy%[2]d", ""), unseen},
		"PowerShell":      {cycle(`gc %[1]s | Out-File C:\out\副本%[2]d.txt`, ""), unseen},
		"a download":      {cycle(`curl -sL example.org/%[1]s -o "page_%[2]d.html" && head page_%[2]d.html`, report), seen},
		"a here-document": {cycle("cat > t%[2]d.py <<E\nprint(%[1]s)\nE\npython t%[2]d.py", report), seen},
		"an answer that names the file": {each(200, func(i int) turn {
			return bash(f("./%s --output=r%d.json", word(i%7), i), f("r%d.json: %s", i, report), 0)
		}), seen},
		"write, then run": {each(99, func(i int) turn {
			return then(write(f("/tmp/t%d.py", i), word(i%7)), bash(f("cd /tmp; python t%d.py", i), report+word(i%7), 0))
		}), verdict{NearCopies, 42, 58, 1}},
		"what may be samples": {each(60, func(i int) turn {
			return bash(f("./next > /data/exports/batch-%[1]d.csv; wc -l /data/exports/batch-%[1]d.csv", i), f("100 /data/exports/batch-%d.csv", i), 0)
		}), verdict{NearCopies, 32, 0, 1}},

		"content that differs":    {cycle("echo %[1]s %[2]d > s%[2]d.txt", ""), leftAlone},
		"numbered sources":        {cycle("./%[1]s in/%[2]d.txt > out/%[2]d.txt", report), leftAlone},
		"numbered pages":          {cycle("curl example.org/%[1]s?page=%[2]d -o p%[2]d.html", report), leftAlone},
		"changing files in place": {cycle("./%[1]s f%[2]d.txt > tmp && cp tmp f%[2]d.txt", report), leftAlone},
		"numbered downloads":      {cycle("curl -O https://example.org/%[1]s/v%[2]d.zip", report), leftAlone},
		"numbers in markup":       {cycle("./post %[1]s '<id>user%[2]d</id>'", report), leftAlone},
		"removing files":          {cycle("rm %[1]s-%[2]d.txt", ""), leftAlone},
		"written files":           {each(200, func(i int) turn { return write(f("p%d.md", i), word(i)) }), leftAlone},
		"numbered folders":        {each(200, func(i int) turn { return write(f("p%d/LICENSE", i), "MIT") }), leftAlone},
		"a second version":        {each(120, func(i int) turn { return bash(f("./%s > %[1]s-v%d", word(i%60), i/60), report, 0) }), leftAlone},
		"results that differ": {each(99, func(i int) turn {
			return then(bash(f("./train > run%d.log", i), "", 0), bash(f("tail run%d.log", i), word(i), 0))
		}), leftAlone},
		"a new setting each time": {each(99, func(i int) turn {
			return then(bash("./set "+word(i), "", 0), bash(f("./dump > d%d.txt", i), "", 0))
		}), leftAlone},
		"backing up what was written": {then(
			each(60, func(i int) turn { return write(f("p%d.md", i), word(i)) }),
			each(60, func(i int) turn { return bash(f("cp p%[1]d.md old%[1]d.md", i), "", 0) }),
		), leftAlone},
	}.run(t, defaults())
}

func TestAWaitThatLearnsNothing(t *testing.T) {
	sleep, status := bash("sleep 5", "", 0), ok("mcp__ci__status", "{}", "no")
	noted := verdict{FailingWait, 36, 0, 1}
	all := cases{
		"bare sleeps":      {repeat(300, sleep), noted},
		"PowerShell":       {repeat(300, pwsh("Start-Sleep -Seconds 5", "", 0)), noted},
		"timeout /t":       {repeat(300, pwsh("timeout /t 5", "", 0)), noted},
		"counting aloud":   {each(300, func(i int) turn { return bash(f("sleep 9; echo try %d", i), f("try %d", i), 0) }), noted},
		"backing off":      {each(300, func(i int) turn { return bash(f("sleep %d; gh run view", i), "queued", 0) }), noted},
		"by exit code":     {repeat(300, bash("sleep 5; gh pr checks", "build pending", 8)), noted},
		"a waiting tool":   {repeat(300, ok("mcp__browser__wait_for", "{}", "no")), noted},
		"a polling tool":   {repeat(300, ok("mcp__ci__longPoll", "{}", "no")), noted},
		"a job":            {repeat(300, with(Traits{Kind: Job, Pending: true}, ok("job", object("wait", true), "running"))), noted},
		"sleep, then look": {repeat(300, sleep, status), verdict{FailingWait, 73, 0, 1}},
		"failing":          {repeat(300, bash("sleep 5; curl localhost", "refused", 7)), verdict{FailingWait, 24, 0, 1}},

		"a slow build":     {repeat(30, sleep, status), leftAlone},
		"progress":         {each(300, func(i int) turn { return bash("sleep 5; tail log", f("item %d", i), 0) }), leftAlone},
		"work between":     {each(300, func(i int) turn { return then(sleep, write(word(i), "x")) }), leftAlone},
		"a paced batch":    {each(300, func(i int) turn { return bash(f("sleep 1; curl localhost/%d", i), "ok", 0) }), leftAlone},
		"taking samples":   {repeat(300, bash("sleep 60; free >> log", "", 0)), leftAlone},
		"asking a person":  {repeat(300, with(Traits{Kind: Question}, ok("ask", "{}", "go on"))), leftAlone},
		"a program's work": {each(300, func(i int) turn { return runCode(read(word(i)), ok("run", object("code", "sleep(5)"), "")) }), leftAlone},
	}
	all.run(t, defaults())
	for name, c := range all {
		_, findings := play(NewWatcher(defaults()), c.calls)
		for _, finding := range findings {
			require.True(t, finding.OnlyWaits, name)
		}
	}
	_, findings := play(NewWatcher(defaults()), repeat(50, sleep))
	assert.Len(t, findings, 15, "each further wait returns the finding")
}

func TestAWaitGoesOnThroughRoundsButNotThroughASchedule(t *testing.T) {
	rounds, scheduled := NewWatcher(defaults()), NewWatcher(defaults())
	var inRounds, onSchedule verdict
	for range 40 {
		rounds.NewRound()
		scheduled.NewTurn(false)
		inRounds, _ = play(rounds, bash("sleep 5", "", 0))
		onSchedule, _ = play(scheduled, bash("sleep 5", "", 0))
	}
	assert.Equal(t, []Rule{FailingWait, ""}, []Rule{inRounds.rule, onSchedule.rule})
}

func TestALoopThatOnlyEarnsANoticeHasAnEnd(t *testing.T) {
	cases{
		"the same long answer": {
			each(200, func(i int) turn { return ok("mcp__wiki__search", object("q", word(i)), boilerplate) }), verdict{FruitlessSearch, 10, 110, 1},
		},
		"a wordy service": {each(200, func(i int) turn { return ok("mcp__a__b", object("n", i), boilerplate) }), verdict{NearCopies, 16, 116, 1}},
		"a wide change": {
			each(200, func(i int) turn { return then(write(word(i), "x"), bash("make", "no", 2)) }), verdict{FutileEdits, 24, 124, 1},
		},
		"the waits before it do not count": {
			then(repeat(200, bash("sleep 5", "", 0), read("a")), repeat(2, read("a")), bash("sleep 5", "", 0)), verdict{FailingWait, 73, 0, 1},
		},
	}.run(t, defaults())

	w := NewWatcher(defaults())
	for i := 1; i <= 101; i++ {
		finding, _ := respond(w, Answer, dsml, Response{})
		require.Equal(t, i == 101, finding.Severe, "markup %d", i)
	}

	w = NewWatcher(defaults())
	for i := range 117 {
		finding, _ := w.NewRound()
		require.Equal(t, i == 116, finding.Severe, "round %d", i)
		respond(w, Answer, f("%d squared is %d.", i+50, (i+50)*(i+50)), Response{})
	}
}

func TestFailedRequestsBringNoLoopNearerToItsEnd(t *testing.T) {
	search := func(i int) turn { return ok("mcp__wiki__search", object("q", word(i)), boilerplate) }
	w := watching(each(12, search))
	for range 200 {
		w.BeginResponse()
	}
	v, _ := play(w, search(12))
	assert.Equal(t, verdict{FruitlessSearch, 1, 0, 1}, v)
}

func TestAnAnswerThatStartsOverIsNoAdvance(t *testing.T) {
	english := func(part int) string {
		return lines(40, func(i int) string {
			return f("Step %d hands the %s on to the next queue after a check. ", 40*part+i, word(i))
		})
	}
	chinese := func(part int) string {
		return lines(600, func(i int) string { return string(rune(0x4e00 + mix(digest(part), digest(i))%300)) })
	}
	for _, text := range []func(part int) string{english, chinese} {
		again, onward := NewWatcher(defaults()), NewWatcher(defaults())
		for i := range 5 {
			respond(again, Answer, f("Sorry, %s. %s", word(99+i), text(0)), Response{})
			respond(onward, Answer, text(i), Response{})
		}
		assert.Equal(t, []int{1, 5}, []int{again.Advances(), onward.Advances()})
	}
}
