//go:build unix

package e2e

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"unstuck/bridge/dshtest"
	"unstuck/core"
	"unstuck/core/agent"
)

func asking(s core.Snapshot) bool { return len(s.Asking) > 0 }

func TestAQuestionIsShownAlsoUnderAPauseAndAfterARestartAndIsNotKept(t *testing.T) {
	questions := []dshtest.Args{
		{"id": "drop", "question": "Drop " + marker + "?", "options": []dshtest.Args{{"label": "Yes"}, {"label": "No"}}},
		{"id": "when", "question": "When?"},
	}
	program := `await tools.ask_user_question({ questions: [{ id: 'drop', question: 'Drop ` + marker + `?' }] })`
	for name, test := range map[string]struct {
		reply     dshtest.Reply
		toolsMode string
		want      string
	}{
		"two questions": {dshtest.Call("ask_user_question", dshtest.Args{"questions": questions}), "native", "Drop " + marker + "?\n• Yes\n• No\nWhen?"},
		"in a program":  {dshtest.Call("run_code", dshtest.Args{"code": program, "description": "Ask"}), "ptc", ">Drop " + marker + "?<"},
	} {
		t.Run(name, func(t *testing.T) {
			app := guarding(t)
			app.Env = append(app.Env, "DSH_TOOLS_MODE="+test.toolsMode)
			web := app.StartWeb(dshtest.NewModel(t, test.reply))
			app.await("DSH", connected)
			session := web.NewSession()
			web.Say(session, "Go.")
			app.await("the question", asking)
			assert.Contains(t, signIn(t, app)("/"), test.want)
			assert.NotContains(t, app.run("status"), "Working")

			app.run("pause", session)
			app.quit()
			app.start()
			status := app.await("the question again", asking)
			assert.Equal(t, agent.Asking, status.Agents[0].Phase)
			assert.Len(t, status.Paused, 1)
			assert.Contains(t, signIn(t, app)("/"), test.want)
			assert.NotContains(t, app.run("status", "--json"), marker)
			app.quit()
			assertNoFileHolds(t, app.UnstuckHome, marker)
		})
	}
}

func TestAPushWithDetailHasTheRunsNameAndNoLinkToLoopback(t *testing.T) {
	pushed := make(chan string, 8)
	phone := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		message, _ := io.ReadAll(r.Body)
		pushed <- string(message)
	}))
	t.Cleanup(phone.Close)
	app := guarding(t, "mode=pause", "push.detail=true", "push.urls=generic+"+phone.URL)
	web := app.StartWeb(dshtest.NewModel(t, idleEdit.Times(3)...))
	app.await("DSH", connected)
	web.SetGoal("Tidy " + marker)
	app.await("the pause", paused)

	lines := strings.Split(<-pushed, "\n")
	assert.Equal(t, []string{"Run: Tidy " + marker}, lines[1:])
	app.quit()
	assertNoFileHolds(t, app.UnstuckHome, marker)
}
