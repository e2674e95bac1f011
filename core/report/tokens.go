package report

// Minus returns what t has more than other, and nothing where it has less.
func (t Tokens) Minus(other Tokens) Tokens {
	return Tokens{}.Plus(Tokens{
		Input: max(t.Input-other.Input, 0), Output: max(t.Output-other.Output, 0), CacheRead: max(t.CacheRead-other.CacheRead, 0),
	})
}
