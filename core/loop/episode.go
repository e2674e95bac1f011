package loop

import "slices"

// episode is one loop of calls, however many rules see it. Counts that overlap in time belong to one episode.
type episode struct {
	number int
	last   int    // the index of its latest call
	owner  *tally // the count that the finding shows
	rank   int    // of the most exact rule that has owned it
	severe bool
	marked int // the index up to which its calls are in its pattern

	firstStep, lastStep int

	lastResponse int
	noted        int // the responses for which it has been a finding, and more than a wait
}

func rank(rule Rule) int { return slices.Index(Rules(), rule) }

func (e *episode) overlaps(found []*tally) bool {
	return e.owner != nil && slices.ContainsFunc(found, func(t *tally) bool { return t.first <= e.last })
}

// absorb takes the counts that the latest call made or kept findings, the most exact first, and reports whether
// the finding changed. The owner stays while it lasts, so that a report does not flit between rules.
func (e *episode) absorb(found []*tally, response int) bool {
	best := found[0]
	if e.owner != nil && !e.onlyWaits() && best.rule != FailingWait {
		e.noted += response - e.lastResponse
	}
	if e.owner == nil {
		e.firstStep = slices.MinFunc(found, func(a, b *tally) int { return a.firstStep - b.firstStep }).firstStep
	}
	switch {
	case e.owner == nil || rank(best.rule) < e.rank:
		e.owner, e.rank = best, rank(best.rule)
	case e.owner.ended || best.last-e.owner.last > staleAfter:
		e.owner = slices.MaxFunc(found, func(a, b *tally) int { return a.count - b.count })
	}
	e.last, e.lastStep, e.lastResponse = best.last, best.step, response
	severe := slices.IndexFunc(found, func(t *tally) bool { return t.severe })
	escalates := !e.severe && (severe >= 0 || e.noted >= maxNoted)
	if escalates && severe >= 0 && !e.owner.severe { // a pause is explained by the count that caused it
		e.owner = found[severe]
	}
	e.severe = e.severe || escalates
	return escalates || e.owner.last == e.last
}

func (e *episode) onlyWaits() bool { return e.owner.rule == FailingWait && !e.severe }

func (e *episode) finding() Finding {
	t := e.owner
	f := Finding{Loop: e.number, Rule: t.rule, Tool: t.tools.String(), Count: t.count, Severe: e.severe, OnlyWaits: e.onlyWaits()}
	f.CallIDs, f.Seqs = make([]string, len(t.sample)), make([]int, 0, 2*len(t.sample))
	for i, call := range t.sample {
		f.CallIDs[i] = call.id
		f.Seqs = append(f.Seqs, call.seqs...)
	}
	return f
}
