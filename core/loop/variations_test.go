package loop

import (
	"strings"
	"testing"
)

// word gives a different word for each number, with no digit in it.
func word(i int) string { return "w" + string(rune('a'+i%26)) + string(rune('a'+i/26%26)) }

var boilerplate = strings.Repeat("Try fewer words, or browse by category. ", 4)

func TestEmptyCalls(t *testing.T) {
	echo := func(i int) turn { return bash("echo "+word(i), word(i), 0) }
	plan := func(text string) turn {
		return with(Traits{Kind: Bookkeeping}, ok("plan", object("todos", text), "Updated"))
	}
	stopped := verdict{EmptyCalls, 10, 12, 1}
	cases{
		"announcing": {each(30, echo), stopped},
		"PowerShell": {each(30, func(i int) turn { return pwsh("Write-Output '"+word(i)+"'", word(i), 0) }), stopped},
		"comments":   {each(30, func(i int) turn { return bash(f(": %s # thinking", word(i)), "", 0) }), stopped},
		"the same plan between": {
			each(30, func(i int) turn { return then(plan("a"), echo(i)) }), verdict{EmptyCalls, 11, 13, 1},
		},

		"into files":        {each(30, func(i int) turn { return bash(f("echo step %d > s%d.txt", i, i), "", 0) }), leftAlone},
		"a calculator":      {each(30, func(i int) turn { return bash(f("echo $((%d * 7))", i), f("%d", i*7), 0) }), leftAlone},
		"between work":      {each(30, func(i int) turn { return then(echo(i), read(word(i))) }), leftAlone},
		"a plan that moves": {each(30, func(i int) turn { return plan(word(i)) }), leftAlone},
		"one batch":         {together(each(30, echo)), leftAlone},
	}.run(t, defaults())
}

func TestFruitlessSearch(t *testing.T) {
	grep := func(i int) turn { return ok("grep", object("pattern", word(i)), "No matches found") }
	ask := func(tool, answer string) turn {
		return each(30, func(i int) turn { return with(Traits{}, ok(tool, object("q", word(i)), answer)) })
	}
	command := func(format, output string, code int) turn {
		return each(30, func(i int) turn { return bash(f(format, word(i)), output, code) })
	}
	stopped := verdict{FruitlessSearch, 13, 15, 1}
	cases{
		"a tool":               {each(30, grep), stopped},
		"grep":                 {command("grep -r %s .", "", 1), stopped},
		"grep, forgiven":       {command("grep -r %s . || true", "", 0), stopped},
		"grep, in words":       {command("grep -r %s . || echo not found", "not found", 0), stopped},
		"find":                 {command("find / -name '%s*' 2>/dev/null | head", "", 0), stopped},
		"a service":            {ask("mcp__wiki__searchPages", "[]"), stopped},
		"in Chinese":           {ask("mcp__wiki__search", "未找到相关内容"), stopped},
		"the same long answer": {ask("mcp__wiki__lookup", boilerplate), verdict{FruitlessSearch, 10, 0, 1}},

		"a dozen":            {each(12, grep), leftAlone},
		"an audit at once":   {together(each(40, grep)), leftAlone},
		"a hit now and then": {each(9, func(i int) turn { return then(grep(3*i), grep(3*i+1), grep(3*i+2), read(word(i))) }), leftAlone},
		"checking each edit": {each(30, func(i int) turn { return then(write(word(i), "x"), grep(i)) }), leftAlone},
		"checks that pass":   {command("cmp a/%[1]s b/%[1]s", "", 0), leftAlone},
		"clean checkouts":    {command("git -C %s status --short", "", 0), leftAlone},
		"quiet hits":         {command("grep -q licence %s", "", 0), leftAlone},
		"a short answer":     {ask("mcp__db__query", "1"), leftAlone},
		"research in a name": {ask("mcp__lab__file_research", boilerplate), leftAlone},
	}.run(t, defaults())
}

func TestOldFailures(t *testing.T) {
	wander := func(i int) turn { return bash("./"+word(i), "[stderr]\nerror in "+word(i%3), 2) }
	cases{
		"new commands, old errors": {each(30, wander), stops(OldFailures, 11)},
		"across tools": {each(30, func(i int) turn {
			return bad("mcp__a__"+word(i%4), object("q", word(i)), "refused")
		}), stops(OldFailures, 12)},

		"new errors":        {each(30, func(i int) turn { return bash("./"+word(i), "error in "+word(i), 2) }), leftAlone},
		"successes between": {each(9, func(i int) turn { return then(wander(3*i), wander(3*i+1), wander(3*i+2), read(word(i))) }), leftAlone},
		"with sleeps":       {each(20, func(i int) turn { return then(wander(i), bash("sleep 5", "", 0)) }), leftAlone},
		"probing":           {each(30, func(i int) turn { return bash("curl "+word(i), "404", 22) }), leftAlone},
		"two batches":       {then(together(each(9, wander)), together(each(9, wander))), leftAlone},
	}.run(t, only(OldFailures))
}

func TestNearCopies(t *testing.T) {
	const report = "the form has three fields and none of them has a default value"
	numbered := func(format, output string) turn {
		return each(30, func(i int) turn { return bash(f(format, i), output, 0) })
	}
	service := func(answer string) turn {
		return each(30, func(i int) turn { return ok("mcp__jira__label", object("ticket", 4100+i), answer) })
	}
	version := func(i int) string {
		return f("# version %d\ndef main():\n  run()  # %s%s", i, word(i), strings.Repeat("\n", i%3))
	}
	counted, rewritten := verdict{NearCopies, 14, 16, 1}, verdict{NearCopies, 5, 7, 1}
	cases{
		"a rising option":                       {numbered("python check.py --depth %d", report), counted},
		"numbered scripts":                      {numbered("cat > t%[1]d.py <<E\nprint(form)\nE\npython t%[1]d.py", report), counted},
		"more lines of a short file":            {numbered("tail -n 1%d a.txt", "a"), counted},
		"files that begin alike are only noted": {numbered("head -1 part-%d.csv", report), verdict{NearCopies, 16, 0, 1}},
		"missing files":                         {each(30, func(i int) turn { return missing(f("out-%d.log", i)) }), counted},
		"write, then run": {each(30, func(i int) turn {
			return then(write(f("t%d.py", i), "print(form)"), bash(f("python t%d.py", i), report, 0))
		}), verdict{NearCopies, 18, 32, 1}},
		"comments and spacing": {each(30, func(i int) turn { return write("a.py", version(i)) }), rewritten},
		"block comments":       {each(30, func(i int) turn { return write("a.js", f("/**\n * %s\n */\nrun()", word(i))) }), rewritten},
		"past the end":         {each(30, func(i int) turn { return bad("read", object("offset", i), f("offset %d is out of range", i)) }), counted},
		"by here-document":     {each(30, func(i int) turn { return bash("cat > a.py <<'E'\n"+version(i)+"\nE", "", 0) }), rewritten},
		"one write among looks": {
			each(30, func(i int) turn { return then(write("a", "text"), read(word(i))) }), verdict{NearCopies, 9, 13, 1},
		},
		"a wordy service is only noted": {service(boilerplate), verdict{NearCopies, 16, 0, 1}},

		"a batch":            {service("ok"), leftAlone},
		"a polite batch":     {service("The ticket was updated successfully."), leftAlone},
		"a silent batch":     {numbered("convert p%[1]d.png p%[1]d.jpg", ""), leftAlone},
		"pages that answer":  {numbered("curl -so /dev/null -w %%{http_code} localhost/%d", "200"), leftAlone},
		"posting items":      {numbered("curl -d %d localhost", `{"status": "accepted", "code": 0}`), leftAlone},
		"shards that pass":   {numbered("./test --shard %d", "All of the tests have passed"), leftAlone},
		"numbered results":   {each(30, func(i int) turn { return bash(f("cat p%d", i), f("%s %d", report, i), 0) }), leftAlone},
		"one file in places": {each(30, func(i int) turn { return write(word(i)+"/a.py", version(i)) }), leftAlone},
		"fewer failures": {each(30, func(i int) turn {
			return then(write("a.py", f("n = %d", i)), bad("mcp__ci__test", "{}", f("%d failed", 30-i)))
		}), leftAlone},
		"a pattern is no comment": {each(30, func(i int) turn { return write(".gitignore", "a\n/*.log\n"+word(i)) }), leftAlone},
		"tuning a number":         {each(30, func(i int) turn { return write("a.py", f("rate = %d", i)) }), leftAlone},
		"translating comments": {each(30, func(i int) turn {
			return ok("edit", object("file_path", "a.py", "old_string", "# "+word(i), "new_string", "# "+word(i+99)), "Updated")
		}), leftAlone},
		"mending indentation": {each(30, func(i int) turn {
			return then(write("a.py", version(i)), bash("python a.py", f("IndentationError in line %d", i), 1))
		}), leftAlone},
		"restoring a fixture": {each(30, func(i int) turn { return then(write("db", "empty"), bash("./"+word(i), "", 0)) }), leftAlone},
	}.run(t, defaults())
}

func TestFailingWait(t *testing.T) {
	check := bash("curl localhost", "refused", 7)
	cases{
		"in one command": {repeat(99, bash("sleep 5; curl localhost", "refused", 7)), verdict{FailingWait, 24, 0, 1}},
		"backing off":    {each(99, func(i int) turn { return then(bash(f("sleep %d", i), "", 0), check) }), verdict{FailingWait, 48, 0, 1}},

		"a slow start":  {repeat(20, bash("sleep 5", "", 0), check), leftAlone},
		"still pending": {repeat(35, bash("sleep 5; gh pr checks", "build pending", 8)), leftAlone},
	}.run(t, defaults())
}
