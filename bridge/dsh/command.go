package dsh

import (
	"fmt"
	"regexp"
	"runtime"
	"strings"
	"unicode"
	"unicode/utf8"

	"unstuck/core/report"
)

// HeadlessCommand returns the line for this system's shell that goes on with a headless run's session, with this task.
// It is empty for any other run, and where no line would be safe to paste.
func HeadlessCommand(run report.Run, task string) string {
	return headlessCommand(runtime.GOOS, run, task)
}

// plainName is what every id that DSH makes looks like. On Windows no quoting gets more than that past npm's dsh.cmd.
var plainName = regexp.MustCompile(`^\w[\w.-]*$`)

var absolutePath = regexp.MustCompile(`^(/|\\\\|[A-Za-z]:[\\/])`)

func headlessCommand(system string, run report.Run, task string) string {
	if !plainName.MatchString(run.HeadlessProfile) || !plainName.MatchString(run.SessionID) || !canPaste(run.Project) || !canPaste(run.DSHHome) {
		return ""
	}
	// DSH refuses the session from any other folder, and its PyPI build does not start without DSH_HOME.
	line, quote := "cd %s && DSH_HOME=%s dsh --profile %s --session-id %s %s", quoteForSh
	if system == "windows" {
		line, quote = "Set-Location -LiteralPath %s -ErrorAction Stop; $env:DSH_HOME = %s; dsh --profile %s --session-id %s %s", quoteForPowerShell
	}
	return fmt.Sprintf(line, quote(run.Project), quote(run.DSHHome), run.HeadlessProfile, run.SessionID, quote(task))
}

// canPaste refuses what a terminal would act on, or a page would show otherwise than it is.
func canPaste(path string) bool {
	return absolutePath.MatchString(path) && utf8.ValidString(path) && !strings.ContainsFunc(path, func(r rune) bool { return !unicode.IsGraphic(r) })
}

func quoteForSh(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

// PowerShell takes curly quotes for straight ones.
var powerShellQuotes = regexp.MustCompile(`['‘’‚‛]`)

func quoteForPowerShell(text string) string {
	return "'" + powerShellQuotes.ReplaceAllString(text, "$0$0") + "'"
}
