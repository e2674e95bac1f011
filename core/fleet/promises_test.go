package fleet_test

import (
	"encoding/json"
	"flag"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"unstuck/core/agent"
	"unstuck/core/report"
	"unstuck/core/settings"
)

func TestMain(m *testing.M) {
	// The same cases on every run, unless the command line says otherwise.
	for name, value := range map[string]string{"rapid.seed": "20260", "rapid.checks": "500", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

var (
	movesOfAnyAgent = []string{
		"turn", "step", "step late", "loop file=a times=3", "loop file=b times=4 late", "write", "write spare", "look",
		"babble", "dropped", "hang for=5m", "ask for=answer", "ask", "running", "dispose", "held", "let-go", "spoken-to",
		`say: "Nothing to do."`, `say: "Now let me fix it:"`, "stopping", "stopping at-limit", "stopping late",
		"end how=completed", "end how=failed", "end how=broken", "end how=at-limit", "end how=shut-down",
		"fail", "fail spare", "fail cause=balance cost=300", "fail overflow", "fail malformed", "fail summary", "fail declined", "waited",
		"fail summary no-summary", "outage bad-form cause=history worked",
		"resume", "resume allow", "pause", "retry-now", "give-up", "dismiss",
	}
	movesOfTheMainAgent = []string{
		"message", "message goal=g1", "steer", "round", "round late", "round by-person", "goal-met",
		"end how=completed goal=running", "end how=completed goal=blocked", "end how=failed goal=halted",
		"firing", "firing goal after=completed", "firing after=failed", "missed spent=900 firing-at=900 after=completed moved-on",
		"missed spent=900 moved-on", "open", "revived",
	}
	movesAroundThem = []string{
		"set mode=observe", "set mode=pause", "set mode=recover", "pass for=1s", "pass for=5s", "pass for=20m",
		"restart-app", "restart-app store-lost", "restart-app dsh-gone",
		"dsh-crashes", "dsh-quits", "link-lost", "dsh-returns", "new-dsh", "new-dsh same-pid",
	}
	// One of these is likely to come soon, since agents can do nothing meanwhile.
	movesWithNoDSH = []string{"dsh-returns", "new-dsh", "new-dsh same-pid", "pass for=5s"}

	waysForDSHToGo = []string{"dsh-crashes", "dsh-quits", "new-dsh", "new-dsh same-pid", "restart-app dsh-gone"}
)

func drawMove(t *rapid.T, s *stage) string {
	kinds := []*rapid.Generator[string]{
		rapid.SampledFrom(movesOfAnyAgent), rapid.SampledFrom(movesOfTheMainAgent), rapid.SampledFrom(movesAroundThem),
		rapid.Custom(func(t *rapid.T) string {
			subagent := rapid.SampledFrom([]string{" agent=c1 parent=s1", " agent=c2 parent=c1"}).Draw(t, "subagent")
			move, text, hasText := strings.Cut(rapid.SampledFrom(movesOfAnyAgent).Draw(t, "move"), ": ")
			return move + subagent + when(hasText, ": "+text)
		}),
	}
	if !s.dsh.connected {
		kinds = []*rapid.Generator[string]{rapid.SampledFrom(movesWithNoDSH), rapid.OneOf(kinds...)}
	}
	return rapid.OneOf(kinds...).Draw(t, "move")
}

var actsAlone = regexp.MustCompile(`\b(redirect|go on|drop|revive|offer|compact|spare/)|(?m)^verdict.* gap`)

func TestNoSequenceOfEventsBreaksThePromises(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := newStage(t, args{"mode": "recover", "budget.tokens": "2000", "retry.maxRetries": "1", "recover.fallback": "spare/model"})
		s.session("c1", mainAgent)
		s.dsh.web = rapid.Bool().Draw(t, "in DSH Web")
		t.Repeat(map[string]func(*rapid.T){"move": func(t *rapid.T) {
			move, before := drawMove(t, s), s.latestRun(mainAgent)
			s.play(move)
			effects, run := s.takeOutput(), s.latestRun(mainAgent)

			require.False(t, strings.Contains(effects, "wake") && !strings.HasPrefix(move, "resume"), "only a person speaks as one")
			require.False(t, actsAlone.MatchString(effects) && s.settings.Mode != settings.Recover, "only Recover acts by itself: %s", effects)
			require.False(t, strings.Contains(effects, "load") && !strings.Contains(effects, "revive") && !strings.HasPrefix(move, "resume"),
				"a session is loaded only to go on")
			for _, pause := range s.fleet.Paused(s.now) {
				require.False(t, s.settings.Mode == settings.Observe && pause.Reason != agent.ByHand, "Observe holds nobody")
				require.NotEqual(t, report.RunRunning, s.latestRun(pause.ID).Outcome, "a paused run is not running")
			}
			require.Equal(t, run.Outcome == report.RunRunning || run.ID == "", run.EndedAt.IsZero())
			if before.ID == run.ID && !strings.HasPrefix(move, "restart") && move != "dsh-returns" { // after those, `missed` tells the rest
				require.GreaterOrEqual(t, run.Tokens.Total, before.Tokens.Total, "no cost is lost")
			}
			for _, session := range s.sessions {
				require.True(t, session.memo == "" || json.Valid([]byte(session.memo)))
				require.NotContains(t, session.memo, "Error: no")
				if s.dsh.connected && slices.ContainsFunc(s.fleet.Paused(s.now), func(p agent.Pause) bool { return p.ID == session.info.ID }) {
					require.NotEqual(t, agent.HoldNone, session.hold, "a paused agent holds its subagents")
				}
			}
		}})

		s.play(rapid.SampledFrom(waysForDSHToGo).Draw(t, "end") + "\npass for=5s")
		isRunning := func(run report.Run) bool { return run.Outcome == report.RunRunning }
		require.False(t, slices.ContainsFunc(s.runs, isRunning), "no run outlives its DSH")
	})
}
