package dsh

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"unstuck/core/report"
)

func TestTheHeadlessCommandQuotesFoldersForEachShell(t *testing.T) {
	run := report.Run{HeadlessProfile: "headless", SessionID: "session-1", Project: "/it's $HOME", DSHHome: "/主 目录"}
	assert.Equal(t, `cd '/it'\''s $HOME' && DSH_HOME='/主 目录' dsh --profile headless --session-id session-1 'Go on.'`,
		headlessCommand("linux", run, "Go on."))

	run.Project, run.DSHHome = `C:\it's [Ann’s] $env:X`, `\\nas\dsh`
	assert.Equal(t, `Set-Location -LiteralPath 'C:\it''s [Ann’’s] $env:X' -ErrorAction Stop; $env:DSH_HOME = '\\nas\dsh'; `+
		`dsh --profile headless --session-id session-1 'Go on.'`, headlessCommand("windows", run, "Go on."))
}

func TestThereIsNoHeadlessCommandThatIsFalseOrUnsafe(t *testing.T) {
	for name, change := range map[string]func(*report.Run){
		"not headless":      func(r *report.Run) { r.HeadlessProfile = "" },
		"an odd profile":    func(r *report.Run) { r.HeadlessProfile = "a;b" },
		"an odd id":         func(r *report.Run) { r.SessionID = `a"&b` },
		"a flag as the id":  func(r *report.Run) { r.SessionID = "--json" },
		"no folder":         func(r *report.Run) { r.Project = "" },
		"a relative folder": func(r *report.Run) { r.Project = "-" },
		"a line break":      func(r *report.Run) { r.Project = "/a\nb" },
		"an escape":         func(r *report.Run) { r.DSHHome = "/a\x1b[201~" },
		"not UTF-8":         func(r *report.Run) { r.DSHHome = "/a\xff" },
	} {
		run := report.Run{HeadlessProfile: "headless", SessionID: "session-1", Project: "/shop", DSHHome: "/dsh"}
		change(&run)
		assert.Empty(t, headlessCommand("linux", run, "Go on."), name)
	}
}
