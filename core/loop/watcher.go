package loop

import "slices"

// maxLimit keeps the thresholds that multiply the failure limit from overflowing.
const maxLimit = 1 << 20

// Watcher holds the evidence about one agent. It is not safe for concurrent use.
type Watcher struct {
	config Config
	standing
	memory
	counts
}

// standing is what outlives Reset.
type standing struct {
	loops    int // how many loop numbers have been given out
	advances int
	fresh    int
	patterns []loopPattern
	allowed  pattern
}

// memory is what the agent has done and said. It outlives Recount.
type memory struct {
	step         int
	responses    int // that have ended; unlike step, it leaves out requests that failed
	history      history
	spare        spareSteps
	afterSubcall bool
	wording      wording
	talk         familyTalk
	newResults   int
	lastLoop     pattern // of calls
	futile       pattern // the failure that edits did not move
	futileAt     int     // the index at which it last came
	response     response
}

// NewWatcher returns a watcher that has seen nothing.
func NewWatcher(config Config) *Watcher {
	w := new(Watcher)
	w.Reset(config)
	return w
}

// Reset forgets all evidence and takes a new configuration. Loop numbers go on rising, and what is allowed stays so.
func (w *Watcher) Reset(config Config) {
	config.FailureLimit = min(max(config.FailureLimit, 2), maxLimit)
	*w = Watcher{config: config, standing: w.standing}
}

// Recount starts every count afresh, so that a loop needs new evidence and gets a new number. What the agent has
// seen is remembered: its next repeat is known as one.
func (w *Watcher) Recount() {
	waker := w.idleRounds.turn.waker
	w.counts, w.response, w.newResults = counts{}, response{}, 0
	w.idleRounds.turn.waker = waker
}

// NewTurn marks the start of a turn. A person's turn clears everything. An automatic one, begun by a schedule or
// a finished job, counts as a wait: only errors that no wait mends are remembered through it.
func (w *Watcher) NewTurn(byPerson bool) {
	if byPerson {
		w.Reset(w.config)
		return
	}
	w.passTime()
	w.endWaits()
	w.idleRounds = idleRoundsRule{}
}

func (w *Watcher) endWaits() {
	w.futileEdits, w.failingWait, w.longWait = futileEditsRule{}, failingWaitRule{}, longWaitRule{}
}

// Call takes a finished call, and returns the loop that it starts or changes.
func (w *Watcher) Call(c Call) (Finding, bool) { return w.See(Parse(c)) }

// See is Call for a call that has been parsed.
func (w *Watcher) See(c ParsedCall) (Finding, bool) {
	a := c.attempt
	if w.afterSubcall && a.is(Program) && a.effect == acts { // its nested calls have spoken for it
		a.effect = looks
	}
	a.step, w.afterSubcall = w.step, a.Nested
	w.history.record(&a)
	w.spare.see(&a, w.history.isSpare(&a))
	if a.changed {
		w.worldChanged(&a)
	}
	allowed := w.allowed.covers(&a)
	exempt := allowed || slices.Contains(w.config.ExcludeTools, a.Tool)
	w.idleRounds.turn.seeCall(&a, exempt, &w.talk)
	w.seeDelegation(&a)
	found := w.count(&a, exempt)
	w.followFutileEdits(&a, found)
	switch {
	case len(found) > 0:
		w.fresh = 0
		return w.report(found)
	case !allowed && w.lastLoop.covers(&a):
		w.fresh = 0
	default:
		w.credit(&a)
		if !a.Nested {
			w.fresh++
		}
	}
	return Finding{}, false
}

// report adds the counts that are findings to the loop that is under way, or begins one.
func (w *Watcher) report(found []*tally) (Finding, bool) {
	inLongWait := w.longWait.run != nil && w.longWait.run == w.episode.owner // repeats between its waits belong to it
	if !inLongWait && !w.episode.overlaps(found) {
		w.episode = episode{number: w.nextLoop()}
	}
	changed := w.episode.absorb(found, w.responses)
	owner, p := w.episode.owner, w.patternOf(w.episode.number)
	p.add(owner.mark)
	w.history.repeatsSince(max(owner.first, w.episode.marked+1), p)
	w.episode.marked, w.lastLoop = w.history.calls, *p
	if !changed {
		return Finding{}, false
	}
	return w.episode.finding(), true
}

func (w *Watcher) enabled(rule Rule) bool { return slices.Contains(w.config.Rules, rule) }

func (w *Watcher) nextLoop() int {
	w.loops++
	return w.loops
}
