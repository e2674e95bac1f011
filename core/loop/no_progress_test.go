package loop

import (
	"strings"
	"testing"
)

func TestNoProgress(t *testing.T) {
	ls := bash("ls", "a b", 0)
	files := func(n int) turn { return each(n, func(i int) turn { return read(f("f%d", i)) }) }
	status := func(output string) turn { return ok("mcp__ci__status", "{}", output) }
	job := func(wait bool, state string) turn {
		return with(Traits{Kind: Job, Pending: state == "running"}, ok("job", object("id", 1, "wait", wait), state))
	}
	press := ok("mcp__ui__press_key", object("key", "Tab"), "ok")
	long := strings.Repeat("a line about running\n", 40)
	cases{
		"one call":                    {repeat(40, ls), verdict{NoProgress, 4, 6, 1}},
		"ping-pong":                   {repeat(20, bash("echo 0", "0", 0), bash("true", "", 0)), verdict{NoProgress, 7, 9, 1}},
		"one edit":                    {repeat(9, write("a", "1")), verdict{NoProgress, 3, 5, 1}},
		"an object's address":         {each(9, func(i int) turn { return bash("python a.py", f("<A object at 0x7f3a%x>", i*4096), 0) }), verdict{NoProgress, 4, 6, 1}},
		"poll inside a word":          {repeat(9, ok("mcp__gql__apollo_query", "{}", "null")), verdict{NoProgress, 4, 6, 1}},
		"pending inside a word":       {repeat(9, status("spending: 12")), verdict{NoProgress, 4, 6, 1}},
		"a cycle of five":             {repeat(9, files(5)), verdict{NoProgress, 16, 18, 1}},
		"edit and undo":               {repeat(20, write("a", "1"), write("a", "2")), verdict{NoProgress, 7, 9, 1}},
		"the same search":             {repeat(20, bash("grep a b", "", 1)), verdict{NoProgress, 4, 6, 1}},
		"only the clock":              {each(20, func(i int) turn { return status(f("ok at 10:00:%02d", i)) }), verdict{NoProgress, 4, 6, 1}},
		"a finished job":              {repeat(20, job(true, "completed, exit code: 0")), verdict{NoProgress, 4, 6, 1}},
		"notice heeded":               {then(repeat(5, ls), files(20)), verdict{NoProgress, 4, 0, 1}},
		"notice first":                {repeat(5, together(repeat(20, ls))), verdict{NoProgress, 21, 61, 1}},
		"endless polling":             {repeat(70, status("pending")), verdict{NoProgress, 30, 60, 1}},
		"endless presses":             {repeat(70, press), verdict{NoProgress, 30, 60, 1}},
		"a key that changes nothing":  {repeat(20, press, ok("mcp__ui__snapshot", "{}", "a form")), verdict{NoProgress, 7, 9, 1}},
		"a click that shows the page": {repeat(20, ok("mcp__ui__click", "{}", long)), verdict{NoProgress, 4, 6, 1}},
		"a lookup by key":             {repeat(20, ok("mcp__clickhouse__get", object("key", "express"), "ok")), verdict{NoProgress, 4, 6, 1}},
		"reading about clicks":        {repeat(20, bash("grep click a.js", "click()", 0)), verdict{NoProgress, 4, 6, 1}},
		"a long, finished status":     {repeat(20, status("status: done\n"+long)), verdict{NoProgress, 4, 6, 1}},

		"sleeping":               {repeat(35, bash("sleep 0.3; echo still there", "still there", 0)), leftAlone},
		"sleep, then check":      {repeat(35, pwsh("Start-Sleep -Seconds 5", "", 0), status("no")), leftAlone},
		"timeout /t":             {repeat(35, pwsh("timeout /t 5", "", 0)), leftAlone},
		"waiting on a job":       {repeat(35, job(true, "running")), leftAlone},
		"a waiting tool":         {repeat(35, ok("mcp__browser__wait_for", "{}", "no")), leftAlone},
		"a polling tool":         {repeat(35, ok("mcp__ci__longPoll", "{}", "no")), leftAlone},
		"trials of a flaky test": {repeat(20, ok("bash", object("command", "go test", "description", "Is it still flaky?"), "ok")), leftAlone},
		"checking a job":         {repeat(25, job(false, "running")), leftAlone},
		"polling":                {repeat(25, status("任务进行中")), leftAlone},
		"a clock while polling":  {each(25, func(i int) turn { return status(f("部署中，已用时 %ds", i)) }), leftAlone},
		"a long status":          {repeat(25, status(long+`{"status": "in_progress"}`)), leftAlone},
		"polling by exit code":   {repeat(25, bash("gh pr checks", "build\tpending", 8)), leftAlone},
		"append, test":           {repeat(9, bash("echo x >> a", "", 0), bash("make", "no", 2)), verdict{FutileEdits, 8, 12, 1}},
		"append by PowerShell":   {repeat(25, pwsh("Add-Content a x", "", 0)), leftAlone},
		"new output":             {each(99, func(i int) turn { return status(f("page %d of 99", i)) }), leftAlone},
		"new cursors":            {each(99, func(i int) turn { return status(f("next: %da91c3e55d0", i)) }), leftAlone},
		"reading all again":      {repeat(2, files(40)), leftAlone},
		"status after work":      {each(40, func(i int) turn { return then(write("a", f("%d", i)), ls, ls) }), leftAlone},
		"a program polls":        {runCode(repeat(35, status("no")), ok("run_code", "{}", "done")), leftAlone},
		"one program pages":      {each(40, func(i int) turn { return runCode(status(f("%d", i)), ok("run_code", "{}", "saved")) }), leftAlone},
		"filing tasks":           {each(40, func(i int) turn { return ok("mcp__jira__create_task", object("description", i), "ok") }), leftAlone},
	}.run(t, defaults())
}

func TestGesturesMayRepeat(t *testing.T) {
	for name, call := range map[string]turn{
		"by name":       ok("mcp__ui__scrollDown", "{}", "ok"),
		"by action":     ok("mcp__pc__computer", object("action", "key", "text", "Down"), "ok"),
		"by key":        ok("mcp__ui__do", object("key", "ArrowDown"), "ok"),
		"by answer":     ok("mcp__ui__do", "{}", "已点击"),
		"by shell":      bash("adb shell input keyevent 20", "", 0),
		"by PowerShell": pwsh("[Windows.Forms.SendKeys]::SendWait('{TAB}')", "", 0),
		"by program":    runCode(ok("mcp__ui__click", "{}", "ok"), ok("run_code", object("code", "await tools.mcp__ui__click({})"), "ok")),
	} {
		cases{name: {repeat(25, call), leftAlone}}.run(t, defaults())
	}
}
