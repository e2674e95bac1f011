package loop

// idleRoundsRule counts rounds in a row that change nothing, learn nothing, say nothing new and do not wait. A round is
// a turn that a goal begins, or one that a subagent wakes and that sets a subagent going again.
type idleRoundsRule struct {
	turn    autoTurn
	finding Finding
	certain int // of the counted rounds, those that cannot be small steps of real work
	foundAt int // how many responses there had been when they became a finding
	ofGoal  bool
}

// waker is what has begun a turn.
type waker uint8

const (
	byOthers waker = iota // a person, a schedule or a finished job
	byGoal
	bySubagent
)

// autoTurn is the latest turn, with what its subagents have done and said since it began.
type autoTurn struct {
	waker     waker
	delegated string // the tool with which it last set a subagent going
	answered  bool
	moved     bool
	doubtful  bool
	lastSeq   int
}

func (t *autoTurn) seeCall(a *attempt, exempt bool, talk *familyTalk) {
	if a.Traits.Delegates && !a.fails() {
		t.delegated = clip(a.Tool)
	}
	isNew := a.seenAt == 0 && !a.isVainCopy()
	switch {
	case exempt, a.effect == waits, a.effect == steps, isNew && a.writes() && a.changed:
		t.moved = true
	case a.Traits.Message != "" && !a.fails():
		t.seeWords(talk.weighSent(a))
	case a.informs():
		t.moved = true
	case !isNew, a.fails(), a.polls(), a.is(Bookkeeping), a.doesNothing():
	case a.effect == acts: // a new order with the usual answer: one more item of a batch
		t.moved = true
	default: // a new question with the usual answer
		t.doubtful = true
	}
}

func (t *autoTurn) seeResponse(end Response, said novelty) {
	t.answered, t.lastSeq = true, end.Seq
	t.seeWords(said)
}

func (t *autoTurn) seeWords(said novelty) {
	t.moved = t.moved || said >= short
	t.doubtful = t.doubtful || said == doubtful
}

// endTurn counts the turn that is over, and reports whether the rounds up to it are a loop.
func (r *idleRoundsRule) endTurn(limit int) bool {
	switch t := r.turn; {
	case t.waker == byOthers || t.moved:
		*r = idleRoundsRule{}
	case !t.answered: // a round whose request failed says nothing about the model
	case t.waker == bySubagent && t.delegated == "": // to listen keeps nothing going
	default:
		r.finding.Count++
		r.finding.Seqs = withSeq(r.finding.Seqs, t.lastSeq)
		if !t.doubtful {
			r.certain++
		}
		if r.ofGoal = r.ofGoal || t.waker == byGoal; r.finding.Loop == 0 {
			r.finding.Tool = t.delegated
		}
	}
	r.finding.Severe = r.certain > limit
	return r.finding.Severe || r.finding.Count >= leeway*limit
}

// NewRound marks the start of a turn that a goal began, in place of NewTurn. For as long as the rounds before it
// have gone nowhere, it returns their loop. That has a Tool only if none of them was a goal's.
func (w *Watcher) NewRound() (Finding, bool) { return w.nextRound(byGoal) }

// NewWokenTurn is NewRound for a turn that a subagent began. What it said has been passed to Hear.
func (w *Watcher) NewWokenTurn() (Finding, bool) {
	w.endWaits()
	return w.nextRound(bySubagent)
}

func (w *Watcher) nextRound(by waker) (Finding, bool) {
	w.passTime()
	r := &w.idleRounds
	isLoop := r.endTurn(w.config.FailureLimit)
	if r.turn = (autoTurn{waker: by}); r.ofGoal && r.finding.Loop == 0 {
		r.finding.Tool = ""
	}
	mark := hash(string(IdleRounds) + r.finding.Tool)
	if !isLoop || !w.enabled(IdleRounds) || w.allowed.has(mark) {
		return Finding{}, false
	}
	if r.finding.Loop == 0 {
		r.finding.Loop, r.finding.Rule, r.foundAt = w.nextLoop(), IdleRounds, w.responses
	}
	r.finding.Severe = r.finding.Severe || w.responses-r.foundAt >= maxNoted
	w.patternOf(r.finding.Loop).add(mark)
	w.fresh = 0
	return r.finding, true
}

// TurnMoved reports whether the latest turn has done what keeps it from being an idle round.
func (w *Watcher) TurnMoved() bool { return w.idleRounds.turn.moved }
