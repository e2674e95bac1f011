package loop

import "testing"

func TestFailingCommand(t *testing.T) {
	test := bash("npm test", "1 failed", 1)
	timeOut := func(command string, ms int) turn {
		return with(Traits{Kind: Shell, Exit: Exit{Failed: true, TimedOut: true, Silent: true}},
			ok("bash", object("command", command, "timeoutMs", ms), f("(no output)\n[timed out after %dms]\n[killed by signal: SIGTERM]", ms)))
	}
	probe := func(i int) turn {
		return bash(f("curl -f localhost/%d", i), "[stderr]\ncurl: (22) The requested URL returned error: 404", 22)
	}
	fourth, eighth := stops(FailingCommand, 4), stops(FailingCommand, 8)
	cases{
		"again and again": {repeat(30, bash("cat a.conf", "[stderr]\ncat: a.conf: No such file", 1)), fourth},
		"PowerShell":      {repeat(30, pwsh("Get-Content a.conf", "[stderr]\n找不到路径", 1)), fourth},
		"reworded and timed": {each(30, func(i int) turn {
			return with(Traits{Kind: Shell, Exit: Exit{Failed: true, Code: 1}}, ok("bash", object("command", "./serve", "description", f("Try %d", i), "justification", i, "timeoutMs", i),
				f("2026-01-01T10:00:%02d.123 pid %d listen EPERM after %dms\n[exit code: 1]", i, 90+i, i*37)))
		}), fourth},
		"comments and timeout": {each(9, func(i int) turn { return bash(f("# try %d\ntimeout %d  make", i, i+5), "no rule", 2) }), fourth},
		"timing out":           {each(9, func(i int) turn { return timeOut("sleep 50", 100+i) }), fourth},
		"looking in between": {each(9, func(i int) turn {
			return then(test, bash(f("git diff | sed -n '%dp' 2>/dev/null", i), f("%d", i), 0))
		}), stops(FailingCommand, 7)},
		"the same write":      {then(ok("write", object("file_path", "a", "content", "same"), "Created file"), repeat(9, test, write("a", "same"))), eighth},
		"start, sleep, check": {repeat(9, bash("./serve & sleep 2; curl localhost", "refused", 7)), fourth},
		"grep on no file":     {repeat(9, bash("grep a b", "[stderr]\ngrep: b: No such file", 2)), fourth},
		"a pending test":      {repeat(9, bash("npm test", "1 pending, 1 failing", 1)), fourth},
		"404 without end":     {each(30, probe), stops(FailingCommand, 15)},
		"broken shell":        {each(30, func(i int) turn { return bash(f("tool%d > out", i), "", 127) }), eighth},
		"broken Windows":      {each(30, func(i int) turn { return pwsh(f("Get-Item %d", i), "", -1073741502) }), eighth},
		"broken sandbox":      {each(30, func(i int) turn { return bash(f("grep a %d", i), "[stderr]\nbwrap: no permission", 1) }), eighth},
		"no PATH":             {each(30, func(i int) turn { return bash(f("t%d", i), f("[stderr]\nt%d: not found", i), 127) }), stops(FailingCommand, 10)},
		"mute shell":          {each(30, func(i int) turn { return pwsh(f("Get-Item %d", i), "", 1) }), stops(FailingCommand, 15)},
		"hung shell":          {each(30, func(i int) turn { return timeOut(f("ls %d", i), 500) }), eighth},

		"passes at last":     {then(repeat(3, test), bash("npm test", "ok", 0)), leftAlone},
		"edit, test":         {each(20, func(i int) turn { return then(write("a", f("%d", i)), test) }), leftAlone},
		"write, run":         {each(20, func(i int) turn { return then(write(f("%d.py", i), ""), bash(f("python %d.py", i), "no", 1)) }), leftAlone},
		"other folders":      {each(20, func(i int) turn { return then(bash(f("cd ../p%d", i), "", 0), test) }), leftAlone},
		"edit and crash":     {each(20, func(i int) turn { return pwsh(f("Set-Content a.c %d; ./build", i), "crash", -1073741819) }), leftAlone},
		"edit by MCP":        {each(20, func(i int) turn { return then(ok("mcp__ide__apply", object("n", i), "ok"), test) }), leftAlone},
		"failures shrink":    {each(20, func(i int) turn { return bash("npm test", f("%d failed in 3s", 20-i), 1) }), leftAlone},
		"waiting for a port": {repeat(20, bash("sleep 2; curl -s localhost", "", 7)), leftAlone},
		"sleep in between":   {repeat(20, pwsh("Start-Sleep 2", "", 0), pwsh("curl.exe localhost", "refused", 7)), leftAlone},
		"probing for pages":  {each(14, probe), leftAlone},
		"probing for tools":  {each(9, func(i int) turn { return bash(f("t%d -v", i), f("[stderr]\nt%d: not found", i), 127) }), leftAlone},
	}.run(t, only(Streak, SameError, FailingCommand, NoProgress))
}

func TestEditsMadeByShellAreChanges(t *testing.T) {
	for _, edit := range []string{
		"sed -i 's/a/%d/' a.py", "echo %d > a.py", "echo %d>>a.py", "cat <<'EOF' > a.py\nit's %d\nEOF", "printf %d | tee a.py",
		"python3 - <<EOF\nopen('a','w').write('%d')\nEOF", `node -e "fs.writeFileSync('a', '%d')"`, "git apply %d.patch",
		"perl -pi -e 's/a/%d/' a", "./fix.sh %d", "pip install a==%d", "cp v%d a.py", "find . -name a | xargs sed -i s/a/%d/",
		"(Get-Content a) -replace 'a','%d' | Set-Content a", "[IO.File]::WriteAllText('a', '%d')", "'%d' | Out-File 配置.txt",
	} {
		cases{
			edit + ", then test": {each(20, func(i int) turn { return then(bash(f(edit, i), "", 0), bash("pytest", "1 failed", 1)) }), leftAlone},
			edit + " and test":   {each(20, func(i int) turn { return bash(f(edit, i)+"\npytest", "1 failed", 1) }), leftAlone},
		}.run(t, only(Streak, SameError, FailingCommand, NoProgress))
	}
}

func TestSearchesThatFindNothing(t *testing.T) {
	for _, search := range []string{
		"grep -r a%d .", "cd src && rg a%d", "git -C src grep a%d", "ls | grep a%d", "test -f %d", "[ -d %d ] && echo yes", "which t%d",
		"command -v t%d", "cat %d 2>/dev/null", `python -c "import m%d" 2>/dev/null`, "findstr.exe /s a%d *", "curl -sf localhost/%d",
	} {
		cases{search: {each(20, func(i int) turn { return bash(f(search, i), "", 1) }), leftAlone}}.run(t, only(Streak, SameError, FailingCommand, NoProgress))
	}
}
