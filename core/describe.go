package core

import (
	"fmt"

	"unstuck/core/report"
	"unstuck/core/words"
)

// Describe says in plain English what a report is about, and what was done.
func Describe(r report.Report) string {
	what := r.In(words.Plain())
	switch {
	case r.Loop != nil:
		return fmt.Sprintf("%s (%s)", what, r.Action)
	case r.Retry != nil:
		return fmt.Sprintf("%s (%s)", what, r.Outcome)
	case r.Budget != nil:
		return fmt.Sprintf("%s (%s)", what, r.Budget.Action)
	}
	return what
}
