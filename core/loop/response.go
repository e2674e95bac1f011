package loop

// response is the model response being streamed.
type response struct {
	answer, reasoning stream
	arguments         argumentStream
	prose             prose
	repeats           Rule // by which it is a loop, if it is
}

// BeginResponse marks the start of a model request, also of a retried one. It drops partial text, and frees all
// the memory that was held for it.
func (w *Watcher) BeginResponse() {
	w.step++
	w.response = response{}
}

// Text takes the next piece of the response. It returns a finding when the text first proves to repeat, and
// again each time that the repetition has doubled.
func (w *Watcher) Text(channel Channel, delta string) (Finding, bool) {
	r := &w.response
	switch channel {
	case Arguments:
		return w.repetitionIn(RunawayArguments, r.arguments.read(delta), &r.arguments.repetition)
	case Reasoning:
		return w.repetitionIn(RepeatingText, r.reasoning.read(delta), &r.reasoning.repetition)
	default:
		r.prose.read(delta, &w.wording)
		return w.repetitionIn(RepeatingText, r.answer.read(delta), &r.answer.repetition)
	}
}

func (w *Watcher) repetitionIn(rule Rule, changed bool, text *repetition) (Finding, bool) {
	if !changed || !w.enabled(rule) || w.allowed.has(text.mark) {
		return Finding{}, false
	}
	if w.repeated.Loop == 0 || w.response.repeats == "" && w.repeated.Rule != rule {
		w.repeated = Finding{Loop: w.nextLoop(), Rule: rule, Severe: true}
	}
	w.response.repeats, w.fresh = w.repeated.Rule, 0
	w.patternOf(w.repeated.Loop).add(text.mark)
	w.repeated.Count = max(w.repeated.Count, text.times)
	return w.repeated, true
}

// EndResponse marks the end of the response, and returns the finding about its text, now with its event number.
func (w *Watcher) EndResponse(end Response) (Finding, bool) {
	r := w.response
	w.response = response{}
	w.responses++
	if end.HasCalls {
		w.markup = Finding{}
	}
	if r.repeats != "" {
		w.repeated.Count = max(w.repeated.Count, r.answer.repetition.times, r.reasoning.repetition.times, r.arguments.repetition.times)
		w.repeated.Seqs = withSeq(w.repeated.Seqs, end.Seq)
		return w.repeated, true
	}
	w.repeated = Finding{}

	said := r.prose.end(&w.wording)
	w.idleRounds.turn.seeResponse(end, said)
	// Reasoning may toy with markup. It stands for a call only when no answer follows.
	if !end.HasCalls && !end.Interrupted && (r.answer.isCall() || r.answer.isBlank() && r.reasoning.isCall()) {
		return w.strayMarkup(end)
	}
	w.spare.begin(w.step, end.Seq, said != substantial)
	// Talk between calls is no progress unless they are.
	if said == substantial && !end.Interrupted && !end.HasCalls && !r.prose.startsOver() {
		w.advances++
		finish(&w.longWait.run)
	}
	return Finding{}, false
}

func (w *Watcher) strayMarkup(end Response) (Finding, bool) {
	mark := hash(string(ToolMarkup))
	if !w.enabled(ToolMarkup) || w.allowed.has(mark) {
		return Finding{}, false
	}
	if w.markup.Loop == 0 {
		w.markup = Finding{Loop: w.nextLoop(), Rule: ToolMarkup}
	}
	w.patternOf(w.markup.Loop).add(mark)
	w.markup.Count++
	w.markup.Severe = w.markup.Count > maxNoted
	w.markup.Seqs, w.fresh = withSeq(w.markup.Seqs, end.Seq), 0
	return w.markup, true
}

// withSeq returns a new sample of the first event numbers and the latest.
func withSeq(seqs []int, seq int) []int {
	kept := min(len(seqs), 2*sampleEnds-1)
	return append(seqs[:kept:kept], seq)
}
