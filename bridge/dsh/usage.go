package dsh

import "unstuck/core/report"

// maxTokens keeps an absurd figure from overflowing a sum.
const maxTokens = 1e12

// Usage is what DSH says that a request cost. The counts do not overlap. The output includes the reasoning.
type Usage struct {
	Input      float64 `json:"inputTokens,omitzero"`
	Output     float64 `json:"outputTokens,omitzero"`
	CacheRead  float64 `json:"cacheReadTokens,omitzero"`
	CacheWrite float64 `json:"cacheWriteTokens,omitzero"`
}

// Tokens counts a write to the cache as input, which is how it is billed.
func (u Usage) Tokens() report.Tokens {
	count := func(n float64) int { return int(min(max(n, 0), maxTokens)) }
	return report.Tokens{}.Plus(report.Tokens{Input: count(u.Input + u.CacheWrite), Output: count(u.Output), CacheRead: count(u.CacheRead)})
}
