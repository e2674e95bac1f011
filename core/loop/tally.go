package loop

import "slices"

const (
	sampleEnds = 5  // a finding names this many of its first calls, and as many of its latest
	maxSeqs    = 4  // event numbers kept for a call
	staleAfter = 16 // calls without a repeat, after which the agent has moved on
)

// tally counts the calls that one rule takes for repeats of one thing.
type tally struct {
	rule            Rule
	tools           toolNames
	subject, result digest
	mark            digest // by which its calls are known again
	lastingLimit    int    // the limit after a change, for a failure that no change is likely to mend; otherwise 0

	count           int
	limit           int // the count at which it is a finding
	rounds          int // the responses that made those calls; within one, the model has not yet seen the result
	firstStep, step int
	first, last     int // call indexes
	sample          []callRef

	suspect int // of the rounds, those that healthy work would hardly have made

	found, severe bool
	ended         bool
}

type callRef struct {
	id   string
	seqs []int
}

func newTally(rule Rule, a *attempt, limit int) *tally {
	return &tally{rule: rule, result: a.result, mark: a.key, firstStep: a.step, limit: limit, first: a.index, step: -1}
}

func (t *tally) add(a *attempt) {
	t.count++
	t.tools.add(a.Tool)
	t.last = a.index
	if t.step != a.step {
		t.step = a.step
		t.rounds++
	}
	if len(t.sample) == 2*sampleEnds {
		t.sample = slices.Delete(t.sample, sampleEnds, sampleEnds+1)
	}
	t.sample = append(t.sample, callRef{clip(a.ID), slices.Clone(a.Seqs[:min(len(a.Seqs), maxSeqs)])})
}

// addFailure counts a failure, which is a severe finding once the limit is reached over enough responses.
func (t *tally) addFailure(a *attempt, rounds int) *tally {
	t.add(a)
	t.found = t.found || t.count >= t.limit && t.rounds >= rounds
	t.severe = t.found
	return t
}

// responsesToHeed is how many responses a model gets between a notice and the pause.
const responsesToHeed = 2

// maxNoted is for how many more responses a loop that has only earned a notice may go on.
const maxNoted = 100

// addDoubt counts a call that healthy work may make as well, so that it earns a notice, and no pause short of maxNoted.
func (t *tally) addDoubt(a *attempt, limit int) *tally {
	t.add(a)
	t.found = t.found || t.rounds >= limit
	return t
}

// addSuspect counts a call toward a pause after limit responses, with a notice shortly before.
func (t *tally) addSuspect(a *attempt, limit int) *tally {
	if t.step != a.step {
		t.suspect++
	}
	t.addDoubt(a, limit-responsesToHeed)
	t.severe = t.severe || t.suspect >= limit
	return t
}

// ongoing returns the tally in a slot, which it opens if need be, with the mark of its latest call.
func ongoing(slot **tally, rule Rule, a *attempt, mark digest) *tally {
	if *slot == nil {
		*slot = newTally(rule, a, 0)
	}
	(*slot).mark = mark
	return *slot
}

// finish marks the tally in a slot, if there is one, as over, and empties the slot.
func finish(slot **tally) {
	if *slot != nil {
		(*slot).ended, *slot = true, nil
	}
}

// tallies is a rule's open counts. Stale ones are dropped, which bounds it.
type tallies []*tally

func (ts *tallies) drop(over func(*tally) bool) {
	*ts = slices.DeleteFunc(*ts, func(t *tally) bool {
		t.ended = over(t)
		return t.ended
	})
}

// of returns the tally of the attempt's result for a subject, which it opens if need be.
func (ts *tallies) of(rule Rule, subject digest, a *attempt, limit int) *tally {
	for _, t := range *ts {
		if t.subject == subject && t.result == a.result {
			return t
		}
	}
	t := newTally(rule, a, limit)
	t.subject = subject
	*ts = append(*ts, t)
	return t
}
