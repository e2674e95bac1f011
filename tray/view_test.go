package tray

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/assets"
	"unstuck/core"
	"unstuck/core/agent"
	"unstuck/core/fleet"
	"unstuck/core/health"
	"unstuck/core/loop"
	"unstuck/core/report"
	"unstuck/core/settings"
	"unstuck/core/words"
	"unstuck/tray/autostart"
)

var noon = time.Date(2026, time.March, 4, 12, 0, 0, 0, time.Local)

func connected(language string) core.Snapshot {
	s := core.Snapshot{Mode: settings.Observe, Settings: settings.Default(), Hosts: []fleet.HostInfo{{}}}
	s.Settings.Language = language
	return s
}

func waitOf(id string, remainingMs int64) agent.Wait {
	return agent.Wait{ID: id, Agent: agent.Info{Project: `C:\code\shop\`}, Retry: 2, MaxRetries: 4, Status: 503, RemainingMs: remainingMs}
}

func TestTheMostUrgentStateShows(t *testing.T) {
	s := connected("en")
	for _, step := range []struct {
		change func()
		icon   assets.TrayIcon
		text   string
	}{
		{func() { s.Hosts = nil }, assets.IconDisconnected, "No DSH connected"},
		{func() { s.Hosts = []fleet.HostInfo{{}} }, assets.IconObserving, "Observing"},
		{func() { s.Mode, s.Agents = settings.Pause, []agent.Status{{Running: true}, {}} }, assets.IconGuarding, "Guarding · 1 agent at work"},
		{func() { s.Mode = settings.Recover }, assets.IconRecovering, "Guarding and recovering · 1 agent at work"},
		{func() { s.Ended = []agent.Stop{{}} }, assets.IconRecovering, "Guarding and recovering · 1 agent at work"},
		{func() { s.Agents[0].SilentSince = noon }, assets.IconRetrying, "1 request with no answer"},
		{func() { s.Agents, s.Retries = nil, []agent.Wait{waitOf("a", 1), {Reason: agent.IdleGoal}} }, assets.IconRetrying, "Retrying 1 request · 1 goal waiting"},
		{func() { s.Asking = []agent.Question{{}} }, assets.IconAttention, "1 agent asking"},
		{func() { s.Asking, s.Stopped = nil, []agent.Stop{{}} }, assets.IconAttention, "1 agent stopped"},
		{func() { s.Paused = []agent.Pause{{}, {}} }, assets.IconPaused, "2 agents paused · 1 agent stopped"},
		{func() { s.Demo = true }, assets.IconPaused, "Demo · 2 agents paused · 1 agent stopped"},
	} {
		step.change()
		v := describe(s, noon, noon, localState{})
		assert.Equal(t, step.icon, v.icon)
		assert.Equal(t, step.text, v.state.text)
		assert.Equal(t, s.Demo, v.login.text == "", "Launch at login is hidden in the demo alone")
	}
}

func TestCountdown(t *testing.T) {
	s := connected("en")
	assert.Zero(t, describe(s, noon, noon, localState{}).staleIn, "no timer while nothing counts down")
	s.Retries = []agent.Wait{waitOf("a", 125_000)}
	for _, c := range []struct {
		elapsed, staleIn time.Duration
		text, title      string
	}{
		{0, time.Second, "Retry 2/4 in 2 min 5 s", "2 min 5 s"},
		{118_300 * time.Millisecond, 700 * time.Millisecond, "Retry 2/4 in 7 s", "7 s"},
		{124_999 * time.Millisecond, time.Millisecond, "Retry 2/4 in 1 s", "1 s"},
		{time.Hour, 0, "Retry 2/4 is starting", "0 s"},
	} {
		v := describe(s, noon, noon.Add(c.elapsed), localState{})
		assert.Equal(t, c.text+" · 503 · shop", v.waits[0].text)
		assert.Equal(t, "Unstuck · Retrying 1 request · "+c.text, v.tooltip)
		assert.Equal(t, c.title, v.title)
		assert.Equal(t, c.staleIn, v.staleIn)
	}
	s.Settings.Language = "zh-CN"
	assert.Equal(t, "7 秒后重试 2/4 · 503 · shop", describe(s, noon, noon.Add(118*time.Second), localState{}).waits[0].text)
}

func texts(lines []line) (all []string) {
	for _, l := range lines {
		all = append(all, l.text)
	}
	return all
}

func TestALongWaitReadsInHoursAndTicksByTheMinute(t *testing.T) {
	const wait = 2*time.Hour + 59*time.Minute + 21*time.Second
	s, w := connected("en"), waitOf("a", wait.Milliseconds())
	w.Reason, w.Long, w.NextAt, w.GiveUpAt = agent.ForOutage, true, noon.Add(wait), noon.Add(13*time.Hour)
	w.Key, w.Provider, w.Cause, w.ComeBackAt = "a.7", "deepseek", agent.NoBalance, w.NextAt
	s.Retries = []agent.Wait{w}
	for _, c := range []struct {
		elapsed, staleIn time.Duration
		text             string
	}{
		{0, 21 * time.Second, "Next try at 14:59, in 3 h"},
		{21 * time.Second, time.Minute, "Next try at 14:59, in 2 h 59 min"},
		{wait - 61*time.Second, time.Second, "Next try at 14:59, in 2 min"},
		{wait - 9*time.Second, time.Second, "Next try in 9 s"},
	} {
		v := describe(s, noon, noon.Add(c.elapsed), localState{})
		assert.Equal(t, c.text+" · 503 · shop", v.waits[0].text)
		assert.Equal(t, c.staleIn, v.staleIn)
	}
	choices := describe(s, noon, noon, localState{}).waits[0].children
	assert.Equal(t, []string{
		"Retry now", "Give up", "deepseek", "The balance or quota seems to be used up",
		"The provider asks you to come back at Mar 4 14:59", "Gives up at Mar 5 01:00 if nothing changes",
	}, texts(choices))
	assert.Equal(t, []action{{retryNow, "a.7"}, {giveUp, "a.7"}}, []action{choices[0].action, choices[1].action})

	s.Retries = []agent.Wait{{Reason: agent.IdleGoal, Long: true, RemainingMs: 13 * 3_600_000, NextAt: noon.Add(13 * time.Hour)}}
	gap := describe(s, noon, noon, localState{}).waits[0]
	assert.Equal(t, "Next round at Mar 5 01:00, in 13 h · Agent", gap.text)
	assert.Equal(t, "Start the round now", gap.children[0].text)
}

func TestAHungStreamCountsUp(t *testing.T) {
	s := connected("en")
	s.Agents = []agent.Status{{Info: agent.Info{Title: "slow"}, SilentSince: noon.Add(-19*time.Minute - 20*time.Second)}}
	v := describe(s, noon, noon, localState{})
	assert.Equal(t, "No answer for 19 min · slow", v.waits[0].text)
	assert.Equal(t, 40*time.Second, v.staleIn)
	assert.Equal(t, "No answer for 2 h 19 min · slow", describe(s, noon, noon.Add(2*time.Hour), localState{}).waits[0].text)
}

func TestAgentsThatNeedThePersonSayWhyAndNeedNoTimer(t *testing.T) {
	s := connected("en")
	s.Paused = []agent.Pause{{ReportID: "p", Reason: agent.ForBudget, Spent: 2_100_000, Budget: 2_000_000, Since: noon}}
	s.Stopped = []agent.Stop{{Key: "k", Reason: agent.ForError, Status: 401, Cause: agent.BadKey, Goal: true, Since: noon}}
	s.Asking = []agent.Question{{Info: agent.Info{ID: "asks"}, Reason: agent.ForApproval, Since: noon}}
	v := describe(s, noon, noon, localState{})
	assert.Zero(t, v.staleIn)
	require.Len(t, v.held, 3)
	assert.Equal(t, []string{"Resume", "Dismiss", "Show report", "The agent spent 2,100,000 tokens, past its budget of 2,000,000", "Since Mar 4 12:00"},
		texts(v.held[0].children))
	assert.Equal(t, []string{
		"Continue", "Dismiss", "Its turn ended in an error (401)", "Since Mar 4 12:00", "The API key or sign-in seems to be wrong or expired",
		"Its goal is halted, and goes on when you continue",
	}, texts(v.held[1].children))
	assert.Equal(t, []string{"It waits for your approval in DSH", "Since Mar 4 12:00"}, texts(v.held[2].children))
}

func TestAPauseByHandIsResumedByItsKeyAndHasNoReport(t *testing.T) {
	s := connected("en")
	s.Paused = []agent.Pause{{Key: "k", Reason: agent.ByHand, Since: noon}}
	choices := describe(s, noon, noon, localState{}).held[0].children
	assert.Equal(t, []string{"Resume", "Dismiss", "You paused it", "Since Mar 4 12:00"}, texts(choices))
	assert.Equal(t, action{resume, "k"}, choices[0].action)
}

func TestTheProjectsThatKeepAnotherModeAreNamed(t *testing.T) {
	s := connected("en")
	s.Settings.Projects = []settings.Project{{Folder: "/code/same", Mode: settings.Observe}}
	assert.Empty(t, describe(s, noon, noon, localState{}).ownModes.text)
	for _, name := range []string{"a", "b", "c", "d"} {
		s.Settings.Projects = append(s.Settings.Projects, settings.Project{Folder: "/code/" + name, Mode: settings.Recover})
	}
	assert.Equal(t, "These keep their own mode: a (Recover) · b (Recover) · c (Recover) · 1 more…", describe(s, noon, noon, localState{}).ownModes.text)
}

func TestRecentReportsOfEveryKind(t *testing.T) {
	for want, r := range map[string]report.Report{
		"Ended unresolved · Same error · read":                                   {Loop: &report.Loop{Rule: loop.SameError, Action: report.Paused, ToolName: "read"}, Ending: report.Stuck},
		"Resumed · Same error · read":                                            {Loop: &report.Loop{Rule: loop.SameError, Action: report.Paused, ToolName: "read"}, Ending: report.Resumed},
		"Gave up · 503 · relay":                                                  {Retry: &report.Retry{Provider: "relay", Outcome: report.GaveUp, Tries: []report.Try{{Status: 503}}}},
		"Observed · The agent spent 9 tokens, past its budget of 8":              {Budget: &report.Budget{Spent: 9, Limit: 8, Action: report.Observed}},
		"Recovered · The model ended its turn with no answer":                    {Cutoff: &report.Cutoff{Cause: report.NoAnswer}, Ending: report.GotPast},
		"Observed · A report of a kind that this version does not know (future)": {Kind: "future"},
	} {
		r.StartedAt = noon
		assert.Equal(t, "Mar 4 12:00 · "+want, reportWords(words.English, r, core.Snapshot{}))
	}
}

func TestAnUnfinishedAnswerIsRecoveringUntilItsTurnEnds(t *testing.T) {
	r := report.Report{
		SessionID: "s1", Turn: 2, StartedAt: noon, Ending: report.Stuck,
		Cutoff: &report.Cutoff{Cause: report.NoAnswer}, Recovery: &report.Recovery{Continuations: 1},
	}
	inTurn := func(turn int) string {
		worker := agent.Status{Info: agent.Info{ID: "s1"}, Phase: agent.Working, Turn: turn}
		return reportWords(words.English, r, core.Snapshot{Agents: []agent.Status{worker}})
	}
	assert.Contains(t, inTurn(2), "Recovering")
	assert.Contains(t, inTurn(3), "Ended unresolved")
}

func TestWhatDoesNotFitIsCounted(t *testing.T) {
	s := connected("en")
	for i := range 200 {
		s.Retries = append(s.Retries, waitOf(fmt.Sprint(i), int64(300-i)*1000))
	}
	s.Paused, s.Stopped = make([]agent.Pause, 6), make([]agent.Stop, 6)
	s.Asking = slices.Repeat([]agent.Question{{Info: agent.Info{ID: "asks"}}}, 6)
	v := describe(s, noon, noon, localState{})
	assert.Len(t, v.held, agentPlaces)
	assert.Len(t, v.waits, agentPlaces)
	assert.Equal(t, "198 more…", v.more.text)
	assert.Equal(t, "1 min 41 s", v.title, "the soonest, although it is not listed")
}

func TestProblemsAndAdviceAreInTheUsersLanguage(t *testing.T) {
	s := connected("zh-CN")
	s.Problems = []health.Problem{{Kind: health.StorageProblem, Detail: "disk full"}}
	v := describe(s, noon, noon, localState{failed: setLogin, failure: fmt.Errorf("%w: advice", autostart.ErrTemporaryBinary)})
	require.Len(t, v.problems, 2)
	assert.Contains(t, v.problems[0].text, "请先安装")
	assert.Contains(t, v.problems[1].text, "报告数据库")
}

func TestAPausedAgentThatAsksIsListedAndCountedOnce(t *testing.T) {
	s, both := connected("en"), agent.Info{ID: "both", Project: "/shop"}
	s.Paused = []agent.Pause{{Info: both, Reason: agent.ByHand}, {Info: agent.Info{ID: "other"}, Reason: agent.ByHand}}
	s.Asking = []agent.Question{{Info: both, Reason: agent.ForAnswer}}
	v := describe(s, noon, noon, localState{})
	assert.Equal(t, "1 agent paused · 1 agent asking", v.state.text)
	assert.Empty(t, v.more.text)
	require.Len(t, v.held, 2)
	assert.Contains(t, v.held[0].text, "Asking")
	assert.Equal(t, resume, v.held[0].children[0].action.verb)
	assert.Contains(t, texts(v.held[0].children), s.Asking[0].In(voice(words.English)))
}
