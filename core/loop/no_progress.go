package loop

// noProgressRule counts calls in a row that each repeat an earlier call and its result.
type noProgressRule struct {
	run       *tally
	distinct  int  // different calls in the run: the length of the cycle
	moving    bool // a call in the run polls or appends, so things may be moving unseen
	looked    bool // a call in the run is no gesture, and would have shown what the gestures did
	failing   bool
	onlyEdits bool
	notedAt   int // the round in which the run became a finding
}

func (r *noProgressRule) see(a *attempt, limit int) *tally {
	if a.seenAt == 0 || a.effect == waits {
		finish(&r.run)
		return nil
	}
	if r.run == nil {
		*r = noProgressRule{run: newTally(NoProgress, a, 0), onlyEdits: true}
	}
	r.add(a)
	r.judge(limit)
	return r.run
}

func (r *noProgressRule) add(a *attempt) {
	r.run.add(a)
	if a.seenAt < r.run.first {
		r.distinct++
	}
	r.moving = r.moving || a.script.appends && a.outcome == succeeded || a.polls() || a.repeatsOnPurpose()
	r.looked = r.looked || !a.gestures()
	r.onlyEdits = r.onlyEdits && a.is(Editor) && a.writes()
	r.failing = r.failing || a.fails()
}

// judge decides whether the run has earned a notice, or a pause.
func (r *noProgressRule) judge(limit int) {
	t := r.run
	mayBeMeant := r.moving || !r.looked
	if mayBeMeant {
		limit *= leeway
	}
	// Going over many things once more, as after a compaction, is not yet a cycle.
	pauseAt := max(limit-1, 2)*r.distinct + limit
	if r.onlyEdits && r.distinct == 1 { // nobody has a reason to make one edit again and again
		pauseAt--
	}
	// A rule about failures would speak a call or two later, and say more.
	if r.failing {
		pauseAt = max(2*limit-1, limit*r.distinct) + responsesToHeed
	}
	t.limit = pauseAt - responsesToHeed
	if mayBeMeant {
		t.limit = max(2*limit-1, (limit-1)*r.distinct)
		pauseAt = 2*t.limit + 1
	}
	if !t.found && t.count >= t.limit && t.rounds >= 2 {
		t.found, r.notedAt = true, t.rounds
	}
	if t.found && t.count >= pauseAt && t.rounds >= r.notedAt+responsesToHeed {
		t.severe = true
	}
}
