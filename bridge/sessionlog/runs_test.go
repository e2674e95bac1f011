package sessionlog

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/bridge/sessionlog/logtest"
	"unstuck/core/report"
)

// talk is a log with helpers for what names a run.
type talk struct{ *logtest.Log }

func (l talk) ask(text string) talk {
	l.Turn("plugin:context").Row("user/message", logtest.Object{
		"content": []logtest.Object{{"type": "image"}, {"type": "text", "text": text}}, "source": logtest.Object{"kind": "user"},
	})
	return l
}

func (l talk) goal(operation, id, objective string, blocked ...string) talk {
	goal := logtest.Object{"id": id, "objective": objective}
	if len(blocked) > 0 {
		goal["blockedReason"] = logtest.Object{"code": blocked[0], "message": blocked[1]}
	}
	l.Row("goal/change", logtest.Object{"operation": operation, "goal": goal})
	return l
}

func runOf(home string, first, last int, goal bool) report.Run {
	return report.Run{SessionID: "s1", DSHHome: home, FirstTurn: first, LastTurn: last, Goal: goal, Outcome: report.RunBlocked}
}

func TestEachRunOfASessionHasItsOwnNameAndLastWords(t *testing.T) {
	for format := range 5 {
		home, l := t.TempDir(), talk{logtest.New(format, "s1")}
		l.ask("Please mend\n  the build").Row("session/title", logtest.Object{"title": "Build repair"}).Respond("Hm.", "GotPast.").End()
		l.Save(t, home)
		name, err := RunName(t.Context(), runOf(home, 1, 1, false))
		require.NoError(t, err)
		assert.Equal(t, report.RunName{Name: "Build repair", Session: "Build repair"}, name, "the only run")

		l.goal("create", "a", "Ship it").Turn("goal").Respond("", "Started.").End()
		l.Turn("goal")
		l.goal("block", "a", "Ship it", "model-reported", "First reason").End()
		l.goal("resume", "a", "Ship it").ask("Continue").Respond("", "Going on.").End()
		l.Turn("goal").Respond("", "I am stuck.")
		l.goal("block", "a", "Ship it", "model-reported", "I need the password").Respond("Only thought.", "").End()
		l.Row("goal/change", logtest.Object{"operation": "clear"})
		l.ask("Now the docs").End()
		l.ask("Make that a goal").goal("create", "b", "Write the docs").End()
		l.goal("block", "b", "Write the docs", "round-limit", "No rounds are left").goal("create", "c", "Not begun")
		l.Save(t, home)

		for _, want := range []struct {
			run   report.Run
			name  string
			words report.LastWords
		}{
			{runOf(home, 1, 1, false), "Please mend the build", report.LastWords{Answer: "GotPast."}},
			{runOf(home, 2, 3, true), "Ship it", report.LastWords{Answer: "Started.", BlockedBy: "First reason"}},
			{runOf(home, 2, 5, true), "Ship it", report.LastWords{Answer: "I am stuck.", BlockedBy: "I need the password"}},
			{runOf(home, 6, 6, false), "Now the docs", report.LastWords{}},
			{runOf(home, 7, 7, true), "Write the docs", report.LastWords{}},
			{runOf(home, 8, 8, true), "Not begun", report.LastWords{}},
		} {
			name, err := RunName(t.Context(), want.run)
			require.NoError(t, err)
			assert.Equal(t, report.RunName{Name: want.name, Session: "Build repair"}, name)
			words, err := LastWords(t.Context(), want.run)
			require.NoError(t, err)
			assert.Equal(t, want.words, words, want.name)
		}
	}
}

func TestANameIsABeginningAndAnAnswerAnEnd(t *testing.T) {
	home, l := t.TempDir(), talk{logtest.New(4, "s1")}
	l.ask("开头"+strings.Repeat("长", 5000)).Respond("", strings.Repeat("长", 5000)+"结尾").End().Save(t, home)
	name, err := RunName(t.Context(), runOf(home, 1, 1, false))
	require.NoError(t, err)
	assert.Equal(t, "开头"+strings.Repeat("长", maxTitleRunes-2)+"…", name.Name)
	words, err := LastWords(t.Context(), runOf(home, 1, 1, false))
	require.NoError(t, err)
	assert.Equal(t, report.LastWords{Answer: "…" + strings.Repeat("长", maxAnswerRunes-2) + "结尾", Cut: true}, words)
}

func TestARunWhoseLogIsDamagedOrGoneSaysSo(t *testing.T) {
	home, l := t.TempDir(), talk{logtest.New(4, "s1")}
	l.ask("First").Respond("", "One.").End()
	l.ask("Second").Respond("", "Not the last.")
	l.Lines = append(l.Lines, "garbage\n")
	path := l.End().Save(t, home)

	words, err := LastWords(t.Context(), runOf(home, 1, 1, false))
	require.NoError(t, err)
	assert.Equal(t, "One.", words.Answer)
	name, err := RunName(t.Context(), runOf(home, 2, 2, false))
	require.NoError(t, err)
	assert.Equal(t, "Second", name.Name)
	_, err = LastWords(t.Context(), runOf(home, 2, 2, false))
	assert.ErrorIs(t, err, errNotJSON)

	require.NoError(t, os.Remove(path))
	_, err = RunName(t.Context(), runOf(home, 1, 1, false))
	assert.ErrorIs(t, err, report.ErrLogGone)
	_, err = LastWords(t.Context(), runOf(home, 1, 1, false))
	assert.ErrorIs(t, err, report.ErrLogGone)
}
