package loop

// idleRoundsRule counts a goal's rounds in a row that change nothing, learn nothing, say nothing new and do not wait.
type idleRoundsRule struct {
	round   round
	finding Finding
	certain int // of the counted rounds, those that cannot be small steps of real work
	foundAt int // how many responses there had been when they became a finding
}

// round is the turn that is under way.
type round struct {
	isRound  bool
	answered bool
	moved    bool
	doubtful bool
	lastSeq  int
}

func (r *round) seeCall(a *attempt, exempt bool) {
	isNew := a.seenAt == 0 && !a.isVainCopy()
	switch {
	case exempt, a.effect == waits, a.effect == steps, a.informs(), isNew && a.writes() && a.changed:
		r.moved = true
	case !isNew, a.fails(), a.polls(), a.is(Bookkeeping), a.doesNothing():
	case a.effect == acts: // a new order with the usual answer: one more item of a batch
		r.moved = true
	default: // a new question with the usual answer
		r.doubtful = true
	}
}

func (r *round) seeResponse(end Response, said novelty) {
	r.answered, r.lastSeq = true, end.Seq
	r.moved = r.moved || said >= short
	r.doubtful = r.doubtful || said == doubtful
}

// endRound counts the turn that is over, and reports whether the rounds up to it are a loop.
func (r *idleRoundsRule) endRound(limit int) bool {
	switch {
	case !r.round.isRound || r.round.moved:
		*r = idleRoundsRule{}
	case r.round.answered: // a round whose request failed says nothing about the model
		r.finding.Count++
		r.finding.Seqs = withSeq(r.finding.Seqs, r.round.lastSeq)
		if !r.round.doubtful {
			r.certain++
		}
	}
	r.round = round{isRound: true}
	r.finding.Severe = r.certain > limit
	return r.finding.Severe || r.finding.Count >= leeway*limit
}

// NewRound marks the start of a turn that a goal began, in place of NewTurn. For as long as the rounds before it
// have gone nowhere, it returns their loop.
func (w *Watcher) NewRound() (Finding, bool) {
	w.passTime()
	r, mark := &w.idleRounds, hash(string(IdleRounds))
	if !r.endRound(w.config.FailureLimit) || !w.enabled(IdleRounds) || w.allowed.has(mark) {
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
