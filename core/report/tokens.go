package report

// Spending is what requests have cost.
type Spending struct {
	Tokens    Tokens // as DSH's log has them
	Estimated Tokens // of tries that the provider took up, and gave no usage for
}

// Minus returns what s has more than other, and nothing where it has less.
func (s Spending) Minus(other Spending) Spending {
	return Spending{s.Tokens.Minus(other.Tokens), s.Estimated.Minus(other.Estimated)}
}

// Plus returns the sum of both.
func (s Spending) Plus(other Spending) Spending {
	return Spending{s.Tokens.Plus(other.Tokens), s.Estimated.Plus(other.Estimated)}
}

// Minus returns what t has more than other, and nothing where it has less.
func (t Tokens) Minus(other Tokens) Tokens {
	return Tokens{}.Plus(Tokens{
		Input: max(t.Input-other.Input, 0), Output: max(t.Output-other.Output, 0), CacheRead: max(t.CacheRead-other.CacheRead, 0),
	})
}
