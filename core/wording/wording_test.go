package wording

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"unstuck/core/loop"
	"unstuck/core/report"
)

func TestAFailureHasOneName(t *testing.T) {
	for try, want := range map[report.Try]string{
		{Code: "SERVER", Status: 503}:   "503 SERVER",
		{Code: "HTTP_402", Status: 402}: "402",
		{Status: 500}:                   "500",
		{Code: "TIMEOUT"}:               "TIMEOUT",
		{Code: "two\nlines"}:            `two\nlines`,
		{Code: "UNSTUCK_SILENT"}:        "no answer",
		{Code: "UNSTUCK_REPEATING"}:     "a repeating response",
		{Code: "UNSTUCK_LATER"}:         "a response that Unstuck closed",
		{}:                              "",
	} {
		assert.Equal(t, want, Plain().Failure(try.Code, try.Status))
	}
}

func TestACapitalNeverChangesANameOrAnInnerText(t *testing.T) {
	v := Voice{Name: func(name string) string { return name }, Capital: true}
	assert.Equal(t, "edit {{.Count}} gave the same error 3 times", v.Loop(loop.SameError, "edit {{.Count}}", 3))
	assert.Equal(t, "A request to relay failed once with no answer",
		v.Report(report.Report{Retry: &report.Retry{Provider: "relay", Tries: []report.Try{{Code: "UNSTUCK_SILENT"}}}}))
	assert.Equal(t, "later-reason", v.Say("stop", "later-reason"))
}

func TestEveryRuleIsWordedAndNoMessageHoldsMarkup(t *testing.T) {
	for _, rule := range loop.Rules() {
		assert.Contains(t, english(), "loop."+string(rule))
	}
	for id, text := range english() {
		assert.NotRegexp(t, "[*_`<>\\[\\]@#]|\\.$|^[A-Z][a-z ]", text, id)
	}
}

func TestAStateTellsALiveTroubleFromOneThatJustEnded(t *testing.T) {
	for _, c := range []struct {
		loop       report.Loop
		ending     report.Ending
		live, over string
	}{
		{report.Loop{Action: report.Observed}, report.Stuck, "state.looping", "ending.stuck"},
		{report.Loop{Action: report.Redirected}, report.Stuck, "state.redirecting", "ending.stuck"},
		{report.Loop{Action: report.Paused}, report.Stuck, "action.paused", "ending.stuck"},
		{report.Loop{Action: report.Redirected}, report.Mended, "ending.recovered", "ending.recovered"},
		// The first release stored no ending.
		{report.Loop{Action: report.Observed}, "", "state.looping", "action.observed"},
		{report.Loop{Action: report.Paused}, "", "action.paused", "ending.stuck"},
		{report.Loop{Action: report.Paused, ResumedAt: time.Unix(1, 0)}, "", "state.looping", "ending.resumed"},
	} {
		r := report.Report{Loop: &c.loop, Ending: c.ending}
		assert.Equal(t, []string{c.live, c.over}, []string{StateID(r, true), StateID(r, false)})
	}
}
