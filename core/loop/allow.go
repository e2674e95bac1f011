package loop

import "slices"

const (
	maxPattern   = remembered // marks of one loop
	maxAllowed   = 1024       // marks of all allowed loops
	keptPatterns = 16         // loops that can still be allowed
)

// pattern is the marks by which the calls or the text of one loop are known again.
type pattern []digest

func (p *pattern) add(mark digest) {
	if mark != 0 && len(*p) < maxPattern && !slices.Contains(*p, mark) {
		*p = append(*p, mark)
	}
}

func (p pattern) has(marks ...digest) bool {
	return slices.ContainsFunc(marks, func(mark digest) bool { return slices.Contains(p, mark) })
}

// covers reports whether the call is one of the pattern's, by any of the marks that the rules give.
func (p pattern) covers(a *attempt) bool {
	return len(p) > 0 && (p.has(a.key, a.uncounted, a.answer, a.shape, a.code, a.symptom.key, a.failureKind()) ||
		p.has(emptyCallMark) && a.doesNothing() || p.has(emptySearchMark) && a.findsNothing() ||
		p.has(bareWaitMark) && a.isBareWait())
}

type loopPattern struct {
	loop    int
	pattern pattern
}

// patternOf returns the pattern of a loop that is under way, to add to.
func (w *Watcher) patternOf(loop int) *pattern {
	i := slices.IndexFunc(w.patterns, func(p loopPattern) bool { return p.loop == loop })
	if i < 0 {
		w.patterns = append(latest(w.patterns, keptPatterns-1), loopPattern{loop: loop})
		i = len(w.patterns) - 1
	}
	return &w.patterns[i].pattern
}

// Pattern returns the digests that stand for one of the 16 latest loops, or none. They hold no text, and mean the
// same to every watcher of this version.
func (w *Watcher) Pattern(loop int) []uint64 {
	for _, p := range w.patterns {
		if p.loop == loop {
			return slices.Clone(p.pattern)
		}
	}
	return nil
}

// Allow lets the pattern of one of the 16 latest loops pass from now on, under every rule, through Reset and NewTurn.
func (w *Watcher) Allow(loop int) { w.SetAllowed(append(w.Allowed(), w.Pattern(loop)...)) }

// Allowed returns the digests of all the patterns that are let pass.
func (w *Watcher) Allowed() []uint64 { return slices.Clone(w.allowed) }

// SetAllowed replaces the patterns that are let pass with digests from Allowed and Pattern. It keeps the last 1,024.
func (w *Watcher) SetAllowed(digests []uint64) {
	w.allowed = latest(slices.Clone(digests), maxAllowed)
}

// latest drops all but the last n items.
func latest[T any](items []T, n int) []T { return slices.Delete(items, 0, max(len(items)-n, 0)) }
