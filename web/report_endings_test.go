package web

import (
	"html"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core/agent"
	"unstuck/core/coretest"
	"unstuck/core/loop"
	"unstuck/core/report"
	"unstuck/core/store"
)

// told is what a report's page says.
type told struct {
	badge, ending, advice string
	timeline              []string
}

func (a *app) told(kind report.Kind) told {
	a.t.Helper()
	a.engine.Reports().Flush()
	reports, err := a.engine.Reports().List(store.Filter{Kind: kind})
	require.NoError(a.t, err)
	require.Len(a.t, reports, 1)
	page := a.get(reportURL(reports[0].ID)).body
	text := func(markup string) string {
		return strings.Join(strings.Fields(html.UnescapeString(regexp.MustCompile("<[^>]*>").ReplaceAllString(markup, " "))), " ")
	}
	find := func(pattern string) string {
		found := append(regexp.MustCompile("(?s)"+pattern).FindStringSubmatch(page), "", "")
		return found[1]
	}
	var lines []string
	for line := range strings.SplitSeq(strings.TrimSuffix(find(`class="timeline">(.*?)</ol>`), "</li>"), "</li>") {
		lines = append(lines, text(line))
	}
	return told{
		badge: text(find(`report-head.*?class="badge[^>]*>(.*?)<`)), ending: text(find("How it ended</dt>(.*?)</dd>")),
		advice: text(find(`id="advice"[^>]*>(.*?)</div>`)), timeline: lines,
	}
}

func (a *app) worker() *coretest.Agent { return a.connectDSH().Start(agent.Info{ID: "s1"}) }

func TestAReportThatGaveUpKeepsThatMomentWhenThePersonGoesOn(t *testing.T) {
	for name, goOn := range map[string]func(*app, *coretest.Agent){
		"Continue":  func(a *app, _ *coretest.Agent) { require.NoError(a.t, a.engine.Resume("", "")) },
		"a message": func(_ *app, worker *coretest.Agent) { worker.NewTurn(true) },
	} {
		t.Run(name, func(t *testing.T) {
			a := newApp(t, Services{})
			a.set("retry.maxRetries", "1")
			worker := a.worker()
			worker.Fail(coretest.Busy())
			a.clock.Advance(2 * time.Second)
			worker.EndWait(agent.WaitElapsed)
			worker.Fail(coretest.Busy())
			worker.Die()
			a.clock.Advance(20 * time.Hour)
			goOn(a, worker)
			assert.Equal(t, []string{"12:00:02 Gave up", "Mar 16 08:00:02 You let the agent go on"}, a.told(report.KindRetry).timeline[2:])
		})
	}
}

func TestAnEarlierVersionsRetrySaysOnlyWhatItKnows(t *testing.T) {
	a := newApp(t, Services{})
	r := a.retryReport("old", "relay", report.GaveUp, time.Hour)
	r.Tries[1].WaitMs, r.Ending, r.UpdatedAt = 0, report.Resumed, a.clock.Now()
	a.store(r)
	assert.Equal(t, []string{"11:00:03 Gave up", "12:00:00 You let the agent go on"}, a.told(report.KindRetry).timeline[2:])
	r.Outcome, r.Ending = report.Recovered, report.GotPast
	a.store(r)
	assert.Equal(t, "A later request was answered, and the work went on", a.told(report.KindRetry).ending)
}

func TestNoHelpIsClaimedOnlyWhereThereWasNone(t *testing.T) {
	empty := coretest.Busy()
	empty.Cause = agent.NoBalance
	for ending, c := range map[string]struct {
		failure  agent.Failure
		retryNow bool
	}{
		"The work went on with no help from you":             {coretest.Busy(), false},
		"The work went on after you skipped a wait":          {coretest.Busy(), true},
		"A later request was answered, and the work went on": {empty, false},
	} {
		a := newApp(t, Services{})
		worker := a.worker()
		worker.Fail(c.failure)
		a.clock.Advance(time.Second)
		if c.retryNow {
			require.NoError(t, a.engine.RetryNow(""))
			assert.Contains(t, a.told(report.KindRetry).timeline, "12:00:01 You skipped the wait")
		}
		worker.EndWait(agent.WaitElapsed)
		worker.Answer()
		assert.Equal(t, ending, a.told(report.KindRetry).ending)
	}
}

func TestRecoverIsAdvisedOnlyWhereItIsNotInUse(t *testing.T) {
	a := newApp(t, Services{})
	r := a.retryReport("outage", "relay", report.Recovered, time.Hour)
	a.store(r)
	assert.Contains(t, a.told(report.KindRetry).advice, "Recover")
	a.set("mode", "recover")
	assert.NotContains(t, a.told(report.KindRetry).advice, "Recover")
	a.set("mode", "pause")
	r.Recovery = &report.Recovery{ExtraTries: 1}
	a.store(r)
	assert.Contains(t, a.told(report.KindRetry).advice, "try another provider")
}

func TestARetryIsStoppedByYouOnlyIfYouStoppedIt(t *testing.T) {
	for last, end := range map[string]agent.TurnEnd{
		"12:00:05 Stopped by you": {How: agent.Broken},
		"Interrupted":             {How: agent.Failed, Reason: agent.ByPlugin},
	} {
		a := newApp(t, Services{})
		worker := a.worker()
		worker.Fail(coretest.Busy())
		worker.EndWait(agent.WaitElapsed)
		a.clock.Advance(5 * time.Second)
		worker.End(end)
		lines := a.told(report.KindRetry).timeline
		assert.Equal(t, last, lines[len(lines)-1])
	}
}

func TestAPausesTimelineTellsHowAndWhenItEnded(t *testing.T) {
	const unresolved = "It ended with no sign that the agent got past it"
	resume := func(a *app) { require.NoError(a.t, a.engine.Resume("", "")) }
	for name, c := range map[string]struct {
		end  func(*app, *coretest.Host)
		want []string
	}{
		"Resume": {func(a *app, _ *coretest.Host) { resume(a) }, []string{"12:01:00 The pause was lifted"}},
		"Dismiss": {
			func(a *app, _ *coretest.Host) { require.NoError(a.t, a.engine.Dismiss("")) },
			[]string{"12:01:00 You cancelled its work", unresolved},
		},
		"DSH ends": {func(_ *app, host *coretest.Host) { host.Close() }, []string{unresolved}},
		"Observe, then Continue": {
			func(a *app, _ *coretest.Host) {
				a.set("mode", "observe")
				a.clock.Advance(time.Minute)
				resume(a)
			},
			[]string{"12:01:00 The pause was lifted", "12:02:00 You let the agent go on"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			a := newApp(t, Services{})
			a.set("mode", "pause")
			host := a.connectDSH()
			host.Start(agent.Info{ID: "s1"}).Repeat("edit", 3)
			a.clock.Advance(time.Minute)
			c.end(a, host)
			assert.Equal(t, c.want, a.told(report.KindLoop).timeline[2:])
		})
	}
}

func TestALoopThatNeverHeldItsAgentWasNotLetGoOn(t *testing.T) {
	a := newApp(t, Services{})
	worker := a.worker()
	worker.Repeat("edit", 3)
	worker.Step(true)
	assert.Equal(t, "Looping", a.told(report.KindLoop).badge, "its turn has not ended")
	worker.Spend(1)
	worker.Call(loop.Call{ID: "mend", Tool: "edit", Arguments: `{"new":true}`})
	worker.Say("Done.")
	worker.Finish()
	assert.Equal(t, "The work went on after you stepped in", a.told(report.KindLoop).ending)
}

func TestABudgetThatHoldsNobodyIsNeitherUnresolvedNorToBeResumed(t *testing.T) {
	a := newApp(t, Services{})
	a.set("mode", "pause")
	a.set("budget.tokens", "1000")
	worker := a.worker()
	worker.Spend(2000)
	worker.Tell(agent.SubagentRequests{})
	assert.Contains(t, a.told(report.KindBudget).advice, "let it go on")
	a.set("mode", "observe")
	page := a.told(report.KindBudget)
	assert.Equal(t, "Resumed", page.badge)
	assert.NotContains(t, page.advice, "let it go on")
}

func TestAPauseThatYouCancelledIsNotBlamedOnAnAbsentDSH(t *testing.T) {
	a := newApp(t, Services{})
	a.set("mode", "pause")
	a.worker().Repeat("edit", 3)
	id := a.engine.Snapshot().Paused[0].ReportID
	require.NoError(t, a.engine.Dismiss(""))
	a.engine.Reports().Flush()
	page := a.get(reportURL(id)).body
	assert.Contains(t, page, "You cancelled its work")
	assert.NotContains(t, page, "beyond-reach")
}

func TestASummaryThatTheAgentCanDoWithoutLeavesNothingUnresolved(t *testing.T) {
	a := newApp(t, Services{})
	a.set("retry.maxRetries", "0")
	summary := coretest.Busy()
	summary.Summary, summary.Optional = true, true
	a.worker().Fail(summary)
	page := a.told(report.KindRetry)
	assert.Equal(t, []string{"Gave up", ""}, []string{page.badge, page.ending})
}
