package words

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"unstuck/core/loop"
)

func TestAFailureHasOneName(t *testing.T) {
	type try struct {
		Code   string
		Status int
	}
	for try, want := range map[try]string{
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

func TestACapitalNeverChangesAName(t *testing.T) {
	v := Voice{Name: func(name string) string { return name }, Capital: true}
	assert.Equal(t, "edit {{.Count}} gave the same error 3 times", v.Loop(loop.SameError, "edit {{.Count}}", 3))
	assert.Equal(t, "later-reason", v.Say("stop", "later-reason"))
}

func TestEveryRuleIsWordedAndNoMessageHoldsMarkup(t *testing.T) {
	for _, rule := range loop.Rules() {
		assert.Contains(t, english(), "loop."+string(rule))
	}
	for id, text := range read(t, "messages/describe.en.yaml") {
		assert.NotRegexp(t, "[*_`<>\\[\\]@#]|\\.$|^[A-Z][a-z ]", text.Other, id)
	}
}
