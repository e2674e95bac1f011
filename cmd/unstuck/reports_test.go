package main

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"unstuck/core/report"
)

func TestAReportsLineHasTokensAndEndingWhereThereAreSome(t *testing.T) {
	r := report.Report{Kind: report.KindRetry, Retry: &report.Retry{Provider: "relay", Outcome: report.Recovered}}
	old := summary(r)
	assert.Equal(t, r.Describe(), old)
	r.Tokens, r.Ending = &report.Tokens{Input: 1000, Output: 200, CacheRead: 5000, Total: 1200}, report.GotPast
	assert.Equal(t, old+"; 1200 tokens", summary(r), "the outcome has said that it recovered")
	r.Outcome, r.Ending = report.GaveUp, report.Resumed
	assert.Equal(t, r.Describe()+"; 1200 tokens; ending: resumed", summary(r))
}
