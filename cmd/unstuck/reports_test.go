package main

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"unstuck/core/price"
	"unstuck/core/report"
)

func TestAReportsLineHasTokensAndEndingWhereThereAreSome(t *testing.T) {
	r := report.Report{Kind: report.KindRetry, Retry: &report.Retry{Provider: "relay", Outcome: report.Recovered}}
	prices := price.List{Currency: report.CNY, Own: []price.Entry{{Model: "relay/m", Price: price.Price{Input: 1000, Cached: 100}}}}
	old := summary(r, prices, false)
	assert.Equal(t, r.Describe(), old)
	r.Tokens, r.Ending = &report.Tokens{Input: 1000, Output: 200, CacheRead: 5000, Total: 1200}, report.GotPast
	assert.Equal(t, old+"; 1200 tokens", summary(r, prices, false), "the outcome has said that it recovered")
	r.Outcome, r.Ending = report.GaveUp, report.Resumed
	assert.Equal(t, r.Describe()+"; 1200 tokens; ending: resumed", summary(r, prices, false))
	r.Models = report.Models{"relay/m": {Tokens: *r.Tokens}}
	assert.Equal(t, r.Describe()+"; about ¥1.50, 1200 tokens; ending: resumed", summary(r, prices, false))
	r.Tokens, r.Models = nil, report.Models{"relay/m": {Estimated: *r.Tokens}}
	assert.Equal(t, r.Describe()+"; about ¥1.50; ending: resumed", summary(r, prices, false), "tries that were only estimated")
}

func TestAPauseThatGoesOnHasNoEndingYet(t *testing.T) {
	r := report.Report{Kind: report.KindLoop, Ending: report.Stuck, Loop: &report.Loop{Action: report.Paused}}
	assert.Equal(t, r.Describe()+"; now: paused", summary(r, price.List{}, true))
	assert.Equal(t, r.Describe()+"; ending: stuck", summary(r, price.List{}, false))
}
