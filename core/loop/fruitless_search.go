package loop

// fruitlessSearchRule counts searches that find nothing, or only what another search found, with nothing new between.
type fruitlessSearchRule struct {
	empty, alike *tally
}

// An answer shorter than this, such as "ok" or a count, is the same for many good questions.
const longAnswer = 100

var (
	emptySearchMark = hash(string(FruitlessSearch))
	askingWords     = words{"query", "lookup", "search", "grep", "glob", "find"}
	nothingFound    = append(words{"no files", "nothing found", "0 results", "0 matches", "没有找到", "无结果", "没有结果", "无匹配"}, absence...)
)

func (r *fruitlessSearchRule) see(a *attempt, limit int) *tally {
	switch {
	case a.findsNothing():
		return ongoing(&r.empty, FruitlessSearch, a, emptySearchMark).addSuspect(a, leeway*limit)
	case a.searches() && a.answeredAt > 0 && a.seenAt == 0 && len(a.Output) >= longAnswer:
		return ongoing(&r.alike, FruitlessSearch, a, a.answer).addDoubt(a, 3*limit) // the answer may be a good one
	case a.changed && !a.searches(), a.informs(), a.searches() && a.seenAt == 0:
		finish(&r.empty)
		finish(&r.alike)
	}
	return nil
}

// searches reports whether the call asked a question, and was answered.
func (a *attempt) searches() bool {
	switch {
	case a.fails() || a.pending || a.effect == waits:
		return false
	case a.is(Shell):
		return a.effect == looks && a.script.readers > 0
	}
	return a.is(Searcher) || a.is(Service) && askingWords.in(a.action())
}

func (a *attempt) findsNothing() bool {
	switch {
	case !a.searches():
		return false
	case a.outcome == saidNo:
		return a.Traits.Exit.Silent
	case a.Traits.Exit.Silent:
		return !a.script.checks
	}
	return a.Output == "" || a.Output == "[]" || len(a.Output) < longAnswer && nothingFound.in(a.Output)
}
