package agent

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"unstuck/core/report"
	"unstuck/core/settings"
)

var anyMove = []string{
	"message", "message goal=g1", "steer", "turn", "step", "step late", "round", "round late", "round by-person",
	"loop file=a times=3", "loop file=b times=4 late", "write", "look", "babble", "dropped", "hang for=5m",
	`say: "Nothing to do."`, `say: "Now let me fix it:"`, "stopping", "stopping at-limit", "stopping late", "goal-met",
	"end how=completed", "end how=completed goal=running", "end how=completed goal=blocked", "end how=failed goal=halted",
	"end how=broken", "end how=at-limit", "end how=shut-down",
	"fail", "fail spare", "fail cause=balance cost=300", "fail overflow", "fail malformed", "fail summary", "fail declined", "waited",
	"write spare", "subagents", "subagents at-work", "subagent-paused", "resume", "resume allow", "pause", "give-up", "dismiss",
	"set mode=observe", "set mode=pause", "set mode=recover", "pass for=20m", "restart-app", "restart-app store-lost",
	"missed spent=900 moved-on", "running", "dsh-ends how=crashed\nnew-dsh", "revived",
}

func TestNoSequenceOfEventsBreaksThePromises(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := newStage(t, args{"mode": "recover", "budget.tokens": "2000", "retry.maxRetries": "1", "recover.fallback": "spare/model"})
		for _, move := range rapid.SliceOfN(rapid.SampledFrom(anyMove), 1, 60).Draw(t, "moves") {
			before := s.storedAs
			for line := range strings.Lines(move) {
				s.play(line)
			}
			effects, a := s.takeOutput(), s.agent

			assert.False(t, strings.Contains(effects, "wake") && !strings.HasPrefix(move, "resume"), "only a person speaks as one")
			actedAlone := slices.ContainsFunc([]string{"redirect", "go on", "drop", "gap", "revive", "offer", "compact", "spare/"},
				func(act string) bool {
					return strings.Contains(effects, " "+act) || strings.Contains("\n"+effects, "\n"+act)
				})
			assert.False(t, actedAlone && s.env.Mode != settings.Recover, "only Recover acts by itself: %s", effects)
			assert.False(t, s.env.Mode == settings.Observe && a.isPaused() && a.reason() != ByHand, "Observe holds nobody")
			assert.False(t, a.isPaused() && s.storedAs.Outcome == report.RunRunning, "a paused run is not running")
			assert.Equal(t, s.storedAs.Outcome == report.RunRunning || s.storedAs.ID == "", s.storedAs.EndedAt.IsZero())
			if before.ID == s.storedAs.ID && !strings.Contains(move, "store-lost") && !strings.HasPrefix(move, "restart") {
				assert.GreaterOrEqual(t, s.storedAs.Tokens.Total, before.Tokens.Total, "no cost is lost")
			}
			if s.memo != "" {
				require.True(t, json.Valid([]byte(s.memo)))
				assert.NotContains(t, s.memo, "Error: no")
			}
		}
	})
}
