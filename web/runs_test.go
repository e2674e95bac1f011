package web

import (
	"context"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core/agent"
	"unstuck/core/coretest"
	"unstuck/core/report"
	"unstuck/core/store"
)

// run lasted 90 seconds, and ended that long ago.
func (a *app) run(id string, outcome report.RunOutcome, ago time.Duration) report.Run {
	r := report.Run{
		SchemaVersion: report.RunVersion, ID: id, SessionID: "session-" + id, Project: "/src/shop", FirstTurn: 1, LastTurn: 4, Outcome: outcome,
		StartedAt: a.clock.Now().Add(-ago - 90*time.Second), Tokens: report.Tokens{Input: 1000, Output: 200, Total: 1200},
	}
	if outcome != report.RunRunning {
		r.EndedAt = a.clock.Now().Add(-ago)
	}
	return r
}

func (a *app) storeRuns(runs ...report.Run) {
	for _, r := range runs {
		a.engine.Reports().PutRun(r)
	}
	a.engine.Reports().Flush()
}

// logServices stand for DSH's log, which a run called "gone" has lost.
func logServices() Services {
	return Services{
		RunName: func(_ context.Context, r report.Run) (report.RunName, error) {
			if r.ID == "gone" {
				return report.RunName{}, report.ErrLogGone
			}
			return report.RunName{Name: "Move the <b>billing</b> tests to the new fixtures, part " + r.ID, Session: "Billing 账单"}, nil
		},
		LastWords: func(_ context.Context, r report.Run) (report.LastWords, error) {
			if r.ID == "gone" {
				return report.LastWords{}, report.ErrLogGone
			}
			return report.LastWords{Answer: "…the <i>rest</i> pass.\n\nTwo need the staging database.", Cut: true, BlockedBy: "I need the password."}, nil
		},
		LastCheck: func(_ context.Context, r report.Run) (report.LastCheck, error) {
			if r.ID == "trimmed" {
				return report.LastCheck{}, nil
			}
			output := strings.Repeat("ok <b>cart</b>\n", 40) + "3 failed, 9 passed"
			return report.LastCheck{Command: "npm test </dev/null", Output: output, Cut: true, BySubagent: r.Subagents.Started > 0}, nil
		},
	}
}

func (a *app) runOfEachOutcome() {
	for i, outcome := range report.RunOutcomes() {
		r := a.run(string(outcome), outcome, time.Duration(i)*time.Hour)
		r.Goal = i%3 != 1
		if outcome == report.RunBlocked {
			r.Project, r.Spare, r.SpareTokens = "/src/media", "relay/small", report.Tokens{Input: 300, Total: 300}
			r.Revivals = 2
		}
		a.storeRuns(r)
	}
	first, second := a.loopReport("first", "bash", "/src/media", 3*time.Hour), a.retryReport("second", "relay", report.Recovered, 2*time.Hour)
	first.RunID, second.RunID = "blocked", "blocked"
	a.store(second, first, a.loopReport("of another run", "read", "/src/media", 0))
}

func TestRunsAreListedFilteredAndNamedFromTheLog(t *testing.T) {
	a := newApp(t, logServices())
	a.runOfEachOutcome()
	assert.NotContains(t, a.get("/runs").body, "billing", "the list does not wait for the log")
	b := a.open("/runs")
	b.awaitText("#run-blocked", "the <b>billing</b> tests")
	assert.Regexp(t, `Goal\s+today 09:58\s+media\s+1.min.30.s\s+1,200 tokens\s+2 troubles\s+Blocked`, b.text("#run-blocked"))
	assert.Zero(t, b.count("#list .good"), "the model's word is no proof")

	b.choose("[name=project]", "/src/shop")
	b.awaitText("#list h2", "7 runs")
	b.choose("[name=outcome]", "running")
	b.awaitCount("#run-running:only-child", 1)
	a.storeRuns(a.run("running", report.RunFailed, 0))
	b.awaitText("#list", "No run matches")
	b.choose("[name=outcome]", "failed")
	b.click("#run-failed a")
	b.click(".back")
	b.awaitText("#list h2", "2 runs")

	assert.Equal(t, http.StatusBadRequest, a.get("/runs?since=soon").status)
	assert.Equal(t, http.StatusNotFound, a.get("/runs/none").status)
}

func TestARunsPageHasItsTroublesInOrderAndItsLastWords(t *testing.T) {
	a := newApp(t, logServices())
	a.runOfEachOutcome()
	a.storeRuns(a.run("gone", report.RunFinished, 0))
	b := a.open("/runs/blocked")
	b.awaitText("#answer", "the <i>rest</i> pass")
	b.awaitText("h1", "part blocked")
	assert.Contains(t, b.text("#blocked-by"), "I need the password.")
	assert.Equal(t, 1, b.count("#report-first:first-child + #report-second:last-child"))
	b.click("#facts summary")
	assert.Contains(t, b.text("#facts"), "relay/small: 300")
	assert.Contains(t, b.text("#facts"), "Recover set it going again 2 times")

	b.visit(a.url() + "/runs/gone")
	b.awaitText("#words", "DSH no longer has the log")
	assert.Contains(t, b.text("h1"), "Session gone")
}

func TestManyTroublesOfARunArePagedOldestFirst(t *testing.T) {
	a := newApp(t, Services{})
	a.storeRuns(a.run("a", report.RunFailed, 0))
	for i := range reportsPerPage + 2 {
		r := a.loopReport(fmt.Sprint("r", i), "bash", "/src/shop", time.Duration(100-i)*time.Second)
		r.RunID = "a"
		a.store(r)
	}
	first, second := a.get("/runs/a").body, a.get("/runs/a?page=2").body
	assert.Equal(t, []int{reportsPerPage, 2}, []int{strings.Count(first, `id="report-r`), strings.Count(second, `id="report-r`)})
	assert.Regexp(t, `report-r0".*report-r24"`, first)
	assert.Regexp(t, `report-r25".*report-r26"`, second)
}

func TestOnlyTheRunThatNeedsThePersonHasTheLiveCard(t *testing.T) {
	a := newApp(t, Services{})
	a.set("mode", "pause")
	host := a.connectDSH()
	start := func(id string) *coretest.Agent {
		earlier := a.run("earlier-"+id, report.RunPaused, time.Hour)
		earlier.SessionID = id
		a.storeRuns(earlier)
		return host.Start(agent.Info{ID: id, Project: "/src/shop"})
	}
	start("asks").Ask(agent.ForAnswer)
	start("dies").Die()
	start("loops").Repeat("edit", 3)
	a.clock.Advance(time.Minute)
	await(t, "the question", func() bool { return len(a.engine.Snapshot().Asking) == 1 })
	a.engine.Reports().Flush()

	runs, err := a.engine.Reports().ListRuns(store.RunFilter{})
	require.NoError(t, err)
	require.Len(t, runs, 6)
	assert.Regexp(t, `(?s)selected>Running or asking<.*>Asking<`, a.get("/runs?outcome=running").body, "the filter names what it lists")
	for _, r := range runs {
		var want []string
		if !strings.HasPrefix(r.ID, "earlier") {
			want = []string{"-" + r.SessionID + `"`}
		}
		assert.Equal(t, want, regexp.MustCompile(`-(asks|dies|loops)"`).FindAllString(
			strings.Join(regexp.MustCompile(`<article id="[^"]*"`).FindAllString(a.get(runURL(r.ID)).body, -1), ""), -1), r.ID)
	}
}

func TestTheScreensOfRunsAreWordedLabelledAndFit(t *testing.T) {
	var a *app
	services := everyService(&a)
	log := logServices()
	services.RunName, services.LastWords, services.LastCheck = log.RunName, log.LastWords, log.LastCheck
	a = newApp(t, services)
	a.connectDSH()
	a.glance("/")
	a.clock.Advance(9 * time.Hour)
	a.runOfEachOutcome()
	doubtful := a.checkedRun("doubtful", report.CheckFailed, 3)
	doubtful.Models["a-relay-with-a-long-name/Qwen3-Coder-480B-A35B-Instruct"] = report.Usage{Estimated: report.Tokens{Input: 900, Total: 900}}
	a.storeRuns(doubtful)
	b := a.open("/")
	b.awaitCount("#away .badge", 9)
	for name, path := range map[string]string{"away": "/", "runs": "/runs?since=1", "run": "/runs/blocked", "run-doubtful": "/runs/doubtful"} {
		a.inspect(b, name, path)
	}
}

func TestARunsEstimatedTokensStandApart(t *testing.T) {
	a := newApp(t, logServices())
	r := a.run("r1", report.RunFinished, time.Hour)
	r.EstimatedTokens = report.Tokens{Input: 7000, Output: 30, Total: 7030}
	a.storeRuns(r)

	b := a.open("/runs")
	b.awaitText("main", "about 7,030 tokens in failed tries")
	b.visit(a.url() + "/runs/r1")
	b.awaitText("main", "7,030 (7,000 input, 30 output)")
}
