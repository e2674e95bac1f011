//go:build unix

package e2e

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/bridge/dshtest"
	"unstuck/core/agent"
	"unstuck/core/report"
)

var gatewayError = dshtest.Reply{Text: "[Proxy Error] The upstream is overloaded. Please try again later."}

func TestAGatewaysErrorIsRetriedAndStaysOutOfTheContext(t *testing.T) {
	for _, mode := range []string{"observe", "recover"} {
		t.Run(mode, func(t *testing.T) {
			app := guarding(t, "mode="+mode, "retry.ladder=50ms")
			model := dshtest.NewModel(t, gatewayError.Times(3)...)
			if mode == "recover" {
				app.UseRelay(model)
			}
			assert.Equal(t, []string{"completed"}, app.Run(model).TurnEnds)
			require.Len(t, model.Requests(), 4)
			assert.Empty(t, model.Requests()[3].Answers)
			app.expectRuns(report.RunFinished)
		})
	}
}

func TestAGatewaysErrorIsNoFinishWithRetriesOff(t *testing.T) {
	app := guarding(t, "retry.enabled=false")
	assert.Equal(t, []string{"completed"}, app.Run(dshtest.NewModel(t, gatewayError)).TurnEnds)
	app.expectRuns(report.RunFailed)
}

func TestAGatewaysErrorWithNoLabelIsRetriedAtTheFirstStep(t *testing.T) {
	app := guarding(t, "retry.ladder=50ms")
	model := dshtest.NewModel(t, dshtest.Reply{Text: "服务器繁忙，请稍后再试。"})
	app.Run(model)
	assert.Len(t, model.Requests(), 2)
}

func TestAnErrorThatTheModelReportsIsAnAnswer(t *testing.T) {
	answer := dshtest.Reply{Text: "502 Bad Gateway"}
	for name, replies := range map[string][]dshtest.Reply{
		"just printed":          {dshtest.Bash("echo '<h1>502 Bad Gateway</h1>'"), answer},
		"only its status":       {dshtest.Bash("echo 502"), answer},
		"earlier, in a big log": {dshtest.Bash("seq 1000 1900; echo '502: bad gateway'; seq 1000 1900"), dshtest.Bash("ls"), answer},
		"after thinking":        {{Reasoning: "That is its name.", Text: answer.Text}},
	} {
		t.Run(name, func(t *testing.T) {
			app := guarding(t, "retry.ladder=50ms")
			model := dshtest.NewModel(t, replies...)
			app.Run(model)
			assert.Len(t, model.Requests(), len(replies))
			app.expectRuns(report.RunFinished)
		})
	}
}

func TestAHistoryThatIsNotAcceptedIsCompactedOnce(t *testing.T) {
	tooManyImages := dshtest.Fail(400, "At most 4 image(s) may be provided in one prompt")
	for name, test := range map[string]struct {
		refusals int
		outcome  report.RunOutcome
		cause    agent.Cause
	}{"it helps": {2, report.RunFinished, ""}, "it does not": {9, report.RunFailed, agent.BadHistory}} {
		t.Run(name, func(t *testing.T) {
			app := guarding(t, "mode=recover", "retry.ladder=50ms", "retry.maxRetries=1")
			model := dshtest.NewModel(t, withLongContext(tooManyImages.Times(test.refusals)...)...)
			assert.Contains(t, app.Run(model).Types, "compaction/summary")
			assert.Len(t, model.Requests(), len(withLongContext())+3)
			assert.EqualValues(t, test.cause, app.expectRuns(test.outcome)[0].Failure.Cause)
		})
	}
}

func TestASummaryThatIsNoneIsAskedForAgain(t *testing.T) {
	app := guarding(t, "mode=recover", "retry.ladder=50ms", "recover.attempts=3")
	model := dshtest.NewModel(t, withLongContext(dshtest.Fail(413, "Request Entity Too Large"))...)
	whole := dshtest.Reply{From: func(r dshtest.Request) dshtest.Reply {
		assert.Contains(t, strings.Join(r.Said, " "), "your last summary was cut off or blank")
		return dshtest.Reply{Text: "The whole summary."}
	}}
	model.AddSummaries(gatewayError, dshtest.Reply{Text: "A sum", AtLimit: true}, dshtest.Reply{Reasoning: "Let me see."}, dshtest.Reply{}, whole)
	app.Run(model)
	requests := model.Requests()
	said := strings.Join(requests[len(requests)-1].Said, " ")
	assert.Contains(t, said, "The whole summary.")
	assert.NotContains(t, said, "your last summary")
	app.expectRuns(report.RunFinished)
}
