// Package ledger counts an agent's responses and tokens, and shares the tokens out among its troubles: none twice.
package ledger

import (
	"slices"

	"unstuck/core/report"
)

// keptResponses is how far back a trouble's cost is traced when it is first found.
const keptResponses = 128

// Ledger is ready to use as its zero value.
type Ledger struct {
	total, charged report.Tokens
	responses      int
	recent         []entry
}

type entry struct {
	seq    int
	before report.Tokens // the total, before this response
}

// Total returns all that was spent.
func (l *Ledger) Total() report.Tokens { return l.total }

// Responses returns how many there have been.
func (l *Ledger) Responses() int { return l.responses }

// AddResponse counts the response that the logged event with this number holds.
func (l *Ledger) AddResponse(seq int, cost report.Tokens) {
	l.responses++
	if len(l.recent) == keptResponses {
		l.recent = slices.Delete(l.recent, 0, keptResponses/4)
	}
	l.recent = append(l.recent, entry{seq, l.total})
	l.total = l.total.Plus(cost)
}

// AddFailure counts a failed try, which is no part of what a charge returns.
func (l *Ledger) AddFailure(cost report.Tokens) {
	l.total, l.charged = l.total.Plus(cost), l.charged.Plus(cost)
}

// Charge returns what was spent since the last charge.
func (l *Ledger) Charge() report.Tokens {
	due := l.total.Minus(l.charged)
	l.charged = l.total
	return due
}

// ChargeFrom is Charge, but from no earlier than the response that holds the first of these events. Without events it
// begins with the response that is streaming.
func (l *Ledger) ChargeFrom(seqs []int) report.Tokens {
	if start := l.totalBefore(seqs); start.Total > l.charged.Total {
		l.charged = start
	}
	return l.Charge()
}

func (l *Ledger) totalBefore(seqs []int) report.Tokens {
	if len(seqs) == 0 || len(l.recent) == 0 {
		return l.total
	}
	i, exact := slices.BinarySearchFunc(l.recent, slices.Min(seqs), func(e entry, seq int) int { return e.seq - seq })
	if !exact {
		i = max(i-1, 0)
	}
	return l.recent[i].before
}
