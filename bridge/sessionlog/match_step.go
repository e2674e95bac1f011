package sessionlog

import "unstuck/core/report"

// stepMatcher finds the events of one kind in some steps.
type stepMatcher struct {
	kind  Kind
	steps map[stepNumber]bool
	found bothEnds
}

// stepNumber survives an upgrade of the log.
type stepNumber struct{ turn, step int }

// stepsOf returns the step in which a trouble began, and those of its later tries.
func stepsOf(r report.Report) map[stepNumber]bool {
	steps := map[stepNumber]bool{{r.Turn, r.Step}: true}
	if r.Retry == nil {
		return steps
	}
	for _, try := range r.Tries {
		if try.Turn != 0 {
			steps[stepNumber{try.Turn, try.Step}] = true
		}
	}
	return steps
}

func (m *stepMatcher) see(e Event) {
	if !m.steps[stepNumber{e.Turn, e.Step}] {
		return
	}
	// A failed turn repeats its last request's error.
	onlyTrace := m.kind == RequestFailure && e.Kind == TurnEnd && e.Text != "" && len(m.found.kept) == 0
	if e.Kind == m.kind || onlyTrace {
		for _, excerpt := range excerptsOf(e) {
			m.found.add(excerpt)
		}
	}
}

func (m *stepMatcher) excerpts() []report.Excerpt { return m.found.excerpts() }
