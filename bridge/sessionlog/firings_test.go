package sessionlog

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/bridge/sessionlog/logtest"
	"unstuck/core/agent"
)

func (l talk) fire(id, prompt string) talk {
	text := fmt.Sprintf("[SCHEDULE REMINDER]\nschedule_id_json: %q\nreminder_prompt_json: %q", id, prompt)
	l.Turn("time-context").Say(logtest.Object{"kind": "schedule"}, text)
	return l
}

func TestAFiringIsNamedAfterItsTask(t *testing.T) {
	home, l := t.TempDir(), talk{logtest.New(4, "s1")}
	titled := func(title string) logtest.Tool {
		return logtest.Tool{Name: "schedule_create", Output: fmt.Sprintf(`{"id":"schedule-a","title":%q}`, title)}
	}
	l.ask("Watch the queue").Row("session/title", logtest.Object{"title": "Queue watch"}).Run(titled("Check the queue")).End()
	l.fire("schedule-a", "Look at it.").SubCall(titled("Drain the queue")).End()
	l.fire("schedule-a", "Look at it.").Step().Message("user").End()
	l.fire("schedule-b", "Made on\nthe page.").End()
	l.Turn("time-context").Say(logtest.Object{"kind": "plugin", "plugin": "schedule"},
		`reminders_json: [{"schedule_id":"schedule-a"},{"schedule_id":"schedule-c","reminder_prompt":"Stretch"}]`).End()
	l.fire("schedule-a", "Held by a pause.").Message("user").End()
	l.Save(t, home)

	for i, want := range []string{"Watch the queue", "Check the queue", "Drain the queue", "Made on the page.", "Drain the queue · Stretch", "Go on."} {
		name, err := RunName(t.Context(), runOf(home, i+1, i+1, false))
		require.NoError(t, err)
		assert.Equal(t, want, name.Name)
	}
}

func TestAFiringsAnswerIsNotThatOfTheGoalAroundIt(t *testing.T) {
	home, l := t.TempDir(), talk{logtest.New(4, "s1")}
	l.Turn("goal").Respond("", "Halfway.").End()
	l.fire("schedule-a", "Look.").Respond("", "The queue is empty.").End().Turn("goal").Respond("Only thought.", "").End().Save(t, home)

	goal, err := LastWords(t.Context(), runOf(home, 1, 3, true))
	require.NoError(t, err)
	fired, err := LastWords(t.Context(), runOf(home, 2, 2, false))
	require.NoError(t, err)
	assert.Equal(t, []string{"Halfway.", "The queue is empty."}, []string{goal.Answer, fired.Answer})
}

func TestAFiringIsNoPartOfAnUnseenEnd(t *testing.T) {
	home, l := t.TempDir(), talk{logtest.New(4, "s1")}
	l.ask("Mend it").Respond("", "Working.").Row("turn/end", logtest.Object{"reason": logtest.Object{"kind": "error"}}).Save(t, home)
	before, _ := UnseenEnd(t.Context(), underWay(home, false), time.Time{})
	require.Equal(t, agent.Failed, before.End.How)

	l.fire("schedule-a", "Look.").Respond("", "Delegated.").End()
	child := logtest.Object{"parentSession": "s1", "origin": "subagent", "createdAt": l.TimeOf(l.Next()).UnixMilli()}
	logtest.New(4, "child", child).Turn("user").Respond("", "Done.").End().Save(t, home)
	l.Turn("subagent-settled").Respond("", "All is well.").End().Save(t, home)
	after, _ := UnseenEnd(t.Context(), underWay(home, false), time.Time{})
	assert.Equal(t, before, after)
}

func TestAFiringsUnseenEndComesBeforeTheNextRound(t *testing.T) {
	home, l := t.TempDir(), talk{logtest.New(4, "s1")}
	l.fire("schedule-a", "Look.").Respond("", "Fine.").End().Turn("goal").Respond("", "Working.").Save(t, home)
	run := underWay(home, false)
	run.Firing = true
	logged, _ := UnseenEnd(t.Context(), run, time.Time{})
	assert.Equal(t, []any{1, agent.Completed}, []any{logged.LastTurn, logged.End.How})
}
