package agent

import (
	"slices"

	"unstuck/core/internal/prose"
)

// noteAsked remembers whether the person only asked a question or for a plan. What Unstuck says in their name asks for
// nothing new, and neither does a step with no word of theirs.
func (a *handler) noteAsked(text string) {
	if slices.Contains([]string{"", resumeText, continueText, askAgainText, allowText}, text) {
		return
	}
	if onlyAsks := prose.OnlyAsks(text); onlyAsks != a.onlyAsked {
		a.onlyAsked, a.memoChanged = onlyAsks, true
	}
}
