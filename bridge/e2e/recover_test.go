//go:build unix

package e2e

import (
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/bridge/dshtest"
	"unstuck/core/report"
)

var (
	babble = dshtest.Reply{Text: strings.Repeat("Next I am going to look at the plan once more. ", 300), Stall: true}
	idling = dshtest.Reply{Text: "Waiting for the review; nothing to do."}
)

func recovering(t *testing.T, settings ...string) *app {
	t.Helper()
	return guarding(t, append([]string{"mode=recover", "retry.ladder=50ms", "retry.maxRetries=1", "recover.interval=1s"}, settings...)...)
}

func TestAFoldedSessionKeepsItsTranscriptAndGoesOnAfterARestartAndACompaction(t *testing.T) {
	app := recovering(t)
	model := dshtest.NewModel(t, slices.Concat(idleEdit.Times(3), []dshtest.Reply{babble}, item(1))...)
	chat := app.open(model)
	chat.Say("Tidy the plan.")
	session := chat.Settle()

	assert.Equal(t, []string{"completed"}, session.TurnEnds)
	assert.Len(t, session.Results, 4, "the transcript is whole")
	assert.Len(t, model.Requests()[3].Results, 1, "the model is sent the first try alone")
	assert.NotContains(t, strings.Join(model.Requests()[4].Answers, ""), "once more")
	assert.Equal(t, []string{"Tidy the plan."}, session.Messages)
	assert.Contains(t, session.Types, "session/title", "a request that can be dropped still gets its session a title")
	reports := app.reportsFrom("reports")
	require.Len(t, reports, 2)
	assert.Equal(t, []report.Recovery{{DroppedResponses: 1}, {Redirects: 1, FoldedCalls: 2}}, []report.Recovery{*reports[0].Recovery, *reports[1].Recovery})
	chat.Quit()

	chat = app.Reopen(model, chat.ID)
	chat.Say(strings.Repeat("And now the rest of the plan, which is long. ", 200))
	chat.Settle()
	assert.Len(t, model.Requests()[6].Results, 2)
	chat.Say("Thanks.")
	chat.Settle()
	assert.Regexp(t, `^success: `, chat.Command("/compact"))
	chat.Say("Once more.")
	assert.Equal(t, slices.Repeat([]string{"completed"}, 4), chat.Settle().TurnEnds)
}

func TestAGoalIsMetThroughEveryTrouble(t *testing.T) {
	app := recovering(t, "recover.silence=3s")
	model := dshtest.NewModel(t, slices.Concat(
		item(1), overloaded.Times(4), item(2), []dshtest.Reply{cutOff}, item(3), idleEdit.Times(3), item(4), []dshtest.Reply{babble},
		item(5), []dshtest.Reply{{Stall: true}}, item(6), []dshtest.Reply{{Text: "Now let me write the last item:"}}, item(7),
		idling.Times(6), dshtest.CompleteGoal(),
	)...)
	chat := app.open(model)
	chat.Command("/goal Write seven items.")

	assert.Empty(t, awaitGoal(t, chat, "Status: complete").Messages, "nothing was said in the person's name")
	assert.Zero(t, model.Open())
	eventually(t, func(c *assert.CollectT) {
		reports := app.reportsFrom("reports")
		assert.GreaterOrEqual(c, len(reports), 7, "a slow machine may add a silence")
		for _, r := range reports {
			assert.Equal(c, report.GotPast, r.Ending, r.Describe())
		}
	})
}

// At each point the app fails while Recover is in the middle of something. DSH then ends its turn as it would alone,
// exits by itself with no timer or connection left, and opens the session again.
func TestDSHGoesOnAloneWhenTheAppFailsInTheMiddleOfARecovery(t *testing.T) {
	type scene struct {
		*app
		model *dshtest.Model
		chat  *dshtest.Chat
		fail  func()
	}
	// Until the app fails, its answers must count on any machine. A frozen app then costs one such deadline.
	const deadline = 5 * time.Second
	points := map[string]func(scene){
		"a fold": func(s scene) {
			s.model.Add(slices.Concat(idleEdit.Times(3), []dshtest.Reply{idleEdit.After(s.fail)}, idleEdit.Times(5))...)
			s.chat.Say("Go.")
			assert.Len(s.t, s.chat.Settle().Results, 9)
			assert.Len(s.t, s.model.Requests()[9].Results, 7)
		},
		"a dropped stream": func(s scene) {
			s.model.Add(babble, dshtest.Reply{Text: babble.Text}.After(s.fail))
			s.chat.Say("Go.")
			assert.Equal(s.t, 1, s.chat.Settle().RetryRows)
		},
		"a hung stream": func(s scene) {
			answer := make(chan struct{})
			s.model.Add(dshtest.Reply{Text: "Slow.", Until: answer}.After(func() {
				s.fail()
				time.AfterFunc(4*time.Second, func() { close(answer) })
			}))
			s.chat.Say("Go.")
			assert.Zero(s.t, s.chat.Settle().RetryRows)
		},
		"a long wait": func(s scene) {
			throttled := dshtest.Fail(429, "slow down")
			throttled.Header = map[string][]string{"Retry-After": {"6"}}
			s.model.Add(throttled, overloaded)
			s.chat.Say("Go.")
			s.await("the wait", waiting)
			s.fail()
			s.chat.Settle()
			assert.GreaterOrEqual(s.t, s.model.Gaps()[0], 5*time.Second)
		},
		"a paced round": func(s scene) {
			s.model.Add(slices.Concat(idling.Times(12), dshtest.CompleteGoal())...)
			s.chat.Command("/goal Wait for the review.")
			s.await("a gap", waiting)
			s.fail()
			awaitGoal(s.t, s.chat, "Status: complete")
		},
	}
	for point, play := range points {
		for how, signal := range map[string]syscall.Signal{"killed": syscall.SIGKILL, "frozen": syscall.SIGSTOP} {
			t.Run(how+" in "+point, func(t *testing.T) {
				app := recovering(t, "recover.silence=3s", "recover.interval=4s", "retry.maxWait=1s")
				app.setDeadline(deadline)
				model := dshtest.NewModel(t)
				chat := app.open(model)
				play(scene{app, model, chat, func() { app.signal(signal) }})

				for _, end := range chat.Settle().TurnEnds {
					assert.Equal(t, "completed", end)
				}
				eventually(t, func(c *assert.CollectT) { assert.Zero(c, model.Open()) })
				chat.Quit()
				chat = app.Reopen(model, chat.ID)
				chat.Say("Are you there?")
				assert.Contains(t, chat.Settle().Messages, "Are you there?")
			})
		}
	}
}
