package web

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core/agent"
	"unstuck/core/coretest"
	"unstuck/core/report"
)

const (
	ownProvider = "deepseek"
	spareModel  = "relay/small"
	lastedFact  = "How long it lasted</dt><dd>"
)

// outageOf returns the one report about a provider, and its page.
func (a *app) outageOf(t *testing.T, provider string) (r report.Report, page string) {
	t.Helper()
	a.engine.Reports().Flush()
	for _, recent := range a.engine.Snapshot().Recent {
		if recent.Provider == provider {
			require.Empty(t, r.ID)
			r = recent
		}
	}
	return r, a.get(reportURL(r.ID)).body
}

func (a *app) failAndWait(worker *coretest.Agent, f agent.Failure, wait time.Duration) {
	worker.Fail(f)
	a.clock.Advance(wait)
	worker.EndWait(agent.WaitElapsed)
}

func (a *app) answerSlowly(worker *coretest.Agent, provider string) {
	worker.Tell(agent.Answering{Provider: provider})
	a.clock.Advance(45 * time.Second)
	worker.Tell(agent.Response{Provider: provider})
}

// sendToSpare fails a new agent's request twice, 3 s apart.
func sendToSpare(t *testing.T) (*app, *coretest.Agent) {
	t.Helper()
	a := newApp(t, Services{})
	a.set("mode", "recover")
	a.set("retry.maxRetries", "1")
	a.set("recover.fallback", spareModel)
	worker := a.connectDSH().StartGoal(agent.Info{ID: "s1"})
	a.failAndWait(worker, coretest.Busy(), 3*time.Second)
	a.failAndWait(worker, coretest.Busy(), 0)
	return a, worker
}

func TestAnOutageEndsWhenAnAnswerBeginsThatDoesNotBreak(t *testing.T) {
	a := newApp(t, Services{})
	worker := a.connectDSH().Start(agent.Info{ID: "s1"})
	a.failAndWait(worker, coretest.Busy(), 2*time.Second)
	worker.Tell(agent.Answering{Provider: ownProvider})
	a.clock.Advance(10 * time.Second)
	_, page := a.outageOf(t, ownProvider)
	assert.Contains(t, page, lastedFact+"2\u00a0s<", "while the answer streams")

	a.failAndWait(worker, coretest.Busy(), 4*time.Second)
	_, page = a.outageOf(t, ownProvider)
	assert.Contains(t, page, "so far")

	a.answerSlowly(worker, ownProvider)
	r, page := a.outageOf(t, ownProvider)
	assert.Contains(t, page, lastedFact+"16\u00a0s<")
	assert.Contains(t, timelineOf(r), "00:16 Recovered")
}

func TestAnEarlierVersionsOutageEndsWithItsLastWait(t *testing.T) {
	start := time.Unix(0, 0)
	r := report.Report{Kind: report.KindRetry, StartedAt: start, UpdatedAt: start.Add(45 * time.Second), Retry: &report.Retry{
		Outcome: report.Recovered, Tries: []report.Try{{At: start, WaitMs: 1000}},
	}}
	assert.Equal(t, "1\u00a0s", viewWith(t, "language", "en").outageSpan(r))
	assert.Contains(t, timelineOf(r), "00:01 Recovered")

	r.Note(report.Moment{What: report.DidUseSpare, At: r.UpdatedAt})
	assert.Equal(t, []string{"00:45 The agent went over to the spare model", "00:45 Recovered"}, timelineOf(r)[1:])
}

func TestEvidenceSaysWhenItHoldsMoreFailuresThanItsReportCounts(t *testing.T) {
	v := viewWith(t, "language", "en")
	r := report.Report{Retry: &report.Retry{Provider: spareModel, Tries: make([]report.Try, 2)}}
	assert.Empty(t, v.countNote(r, make([]report.Excerpt, 2)))
	assert.Contains(t, v.countNote(r, make([]report.Excerpt, 5)), "has 5 failures at this point, and this report counts 2")
}

func TestTheMoveToTheSpareShowsAtOnceAndOnlyItsOwnAnswerRecoversAProvider(t *testing.T) {
	a, worker := sendToSpare(t)
	assert.Contains(t, a.get("/").body, "On the spare, relay/small, until")

	a.clock.Advance(5 * time.Second)
	a.answerSlowly(worker, spareModel)
	r, page := a.outageOf(t, ownProvider)
	assert.Equal(t, []string{"00:03 The agent went over to the spare model", "00:08 Another model answered"}, timelineOf(r)[2:])
	assert.Contains(t, page, lastedFact+"At least 3\u00a0s<")
	assert.Contains(t, a.get("/reports").body, "0 of 1 · 0%")
	assert.Contains(t, a.get("/reports").body, `value="answered-elsewhere">Another model answered`)

	a.clock.Advance(5 * time.Minute)
	require.Empty(t, worker.Step(false).Spare)
	worker.Tell(agent.Answering{Provider: ownProvider})
	assert.NotContains(t, a.get("/").body, "On the spare")
	a.clock.Advance(45 * time.Second)
	worker.Tell(agent.Response{Provider: ownProvider})
	r, _ = a.outageOf(t, ownProvider)
	assert.Equal(t, []string{"05:53 The agent went back to its own model", "05:53 Recovered"}, timelineOf(r)[3:])
	assert.Contains(t, a.get("/reports").body, "1 of 1 · 100%")
}

func TestASpareThatNeverAnsweredHasNotRecovered(t *testing.T) {
	a, worker := sendToSpare(t)
	unknown := coretest.Busy()
	unknown.Provider, unknown.Cause = spareModel, agent.NoSuchModel
	a.failAndWait(worker, unknown, 4*time.Second)
	assert.NotContains(t, a.get("/").body, "On the spare")

	_, page := a.outageOf(t, spareModel)
	assert.Contains(t, page, "This is the spare model")

	a.set("recover.fallback", "relay/large")
	a.answerSlowly(worker, ownProvider)
	own, _ := a.outageOf(t, ownProvider)
	assert.Equal(t, []string{"00:03 The spare model gave no answer", "00:07 Recovered"}, timelineOf(own)[3:])
	assert.Regexp(t, `relay/small</span> <span class="muted">0 of 1`, a.get("/reports").body)
	_, page = a.outageOf(t, spareModel)
	assert.NotContains(t, page, "Nothing to do now")
}

func TestASpareWhoseProviderIsMisspeltIsCalledUnknown(t *testing.T) {
	a, worker := sendToSpare(t)
	unknown := coretest.Busy()
	unknown.Provider, unknown.Code, unknown.Status, unknown.Invalid = spareModel, "NO_ADAPTER", 0, true
	a.failAndWait(worker, unknown, 4*time.Second)
	assert.Contains(t, a.get("/").body, "does not know relay/small")
}

func TestNowAndTheReportSayWhyAnAgentStaysOnTheSpare(t *testing.T) {
	a, worker := sendToSpare(t)
	a.answerSlowly(worker, spareModel)
	a.clock.Advance(5 * time.Minute)
	worker.Step(false)
	rejected := coretest.Busy()
	rejected.Code, rejected.Status, rejected.Invalid = "INVALID_REQUEST", 400, true
	a.failAndWait(worker, rejected, 0)
	assert.Contains(t, a.get("/").body, "On the spare, relay/small, for the rest of this run")
	_, page := a.outageOf(t, ownProvider)
	assert.Contains(t, page, "after the spare had worked on it")
}

func TestARelaysCooldownIsNotGivenAsTheEndOfABadRequest(t *testing.T) {
	a := newApp(t, Services{})
	a.set("retry.maxRetries", "1")
	worker, f := a.worker(), coretest.Busy()
	f.Status, f.Invalid, f.BadForm, f.Message = 400, true, true, "Unknown field (reset after 30s)"
	a.failAndWait(worker, f, 3*time.Second)
	worker.Fail(f)
	r, _ := a.outageOf(t, ownProvider)
	assert.Equal(t, report.GaveUp, r.Outcome)
	assert.Zero(t, r.ComeBackAt)
}
