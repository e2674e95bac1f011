package inside

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core/agent"
	"unstuck/core/coretest"
	"unstuck/core/fleet"
	"unstuck/core/loop"
	"unstuck/core/report"
)

const streak = "edit failed 3 times in a row with the same arguments and error"

// dsh is one DSH Web, with its page, beside an app in Pause.
type dsh struct {
	Page
	t     *testing.T
	host  *coretest.Host
	clock *clockwork.FakeClock
}

func newDSH(t *testing.T) dsh {
	clock := clockwork.NewFakeClock()
	engine := coretest.Engine(t, t.TempDir(), clock)
	require.NoError(t, engine.Set(map[string]string{"mode": "pause", "language": "en"}))
	host := coretest.Connect(engine, fleet.HostInfo{PID: 1})
	return dsh{Page{Engine: engine, Host: host.ID}, t, host, clock}
}

func (d dsh) start(id, parent string) *coretest.Agent {
	info := agent.Info{ID: id, Parent: parent, Title: "Job of " + id}
	a := d.host.Start(info)
	a.Tell(agent.Describe{Info: info, At: agent.Position{Turn: 1, Step: 1}, Attended: true})
	return a
}

func part[T any](d dsh, r Request) T {
	d.t.Helper()
	d.Engine.Reports().Flush()
	answer := d.Answer(r)
	require.Empty(d.t, answer.Refusal)
	return answer.Part.(T)
}

func (d dsh) cards(session string) []Card {
	return part[Cards](d, Request{Part: CardsPart, Session: session}).Cards
}

func (d dsh) lines(session string) (texts []string) {
	for _, line := range part[Lines](d, Request{Part: LinesPart, Session: session}).Lines {
		texts = append(texts, fmt.Sprint(line.Turn, " ", line.Text))
	}
	return texts
}

func (d dsh) press(session string, button Button) (refusal string) {
	return d.Answer(Request{Part: CardsPart, Session: session, Press: button.ID}).Refusal
}

func labels(card Card) (labels []string) {
	for _, button := range card.Buttons {
		labels = append(labels, button.Label)
	}
	return labels
}

func TestEachStateHasItsCardAndOnlyInItsOwnSession(t *testing.T) {
	d := newDSH(t)
	d.start("looping", "").Repeat("edit", 3)
	d.start("dead", "").Die()
	d.start("waiting", "").Fail(coretest.Busy())
	d.start("well", "")
	d.start("by-hand", "")
	require.NoError(t, d.Engine.Pause("by-hand"))

	for session, want := range map[string][]string{
		"looping": {"Resume", "Allow for this session", "Dismiss"},
		"by-hand": {"Resume", "Dismiss"},
		"dead":    {"Continue", "Dismiss"},
		"waiting": {"Retry now", "Give up"},
	} {
		cards := d.cards(session)
		require.Len(t, cards, 1, session)
		assert.Equal(t, want, labels(cards[0]))
		assert.Contains(t, cards[0].Hint, "typed below")
	}
	assert.Equal(t, streak, d.cards("looping")[0].Reason)
	assert.Contains(t, d.cards("by-hand")[0].Reason, "still finishes")
	assert.Equal(t, d.Engine.Snapshot().Retries[0].RemainingMs, d.cards("waiting")[0].Countdown.RemainingMs)
	assert.Empty(t, d.cards("well"))
	assert.Empty(t, d.cards(""))

	marks := part[map[string]Mark](d, Request{Part: SidebarPart})
	assert.Len(t, marks, 3)
	assert.Equal(t, Mark{Paused, "Unstuck has paused this agent: " + streak}, marks["looping"])
	assert.Equal(t, Stopped, marks["dead"].State)

	d.start("asking", "").Ask(agent.ForApproval)
	assert.Equal(t, Asking, part[map[string]Mark](d, Request{Part: SidebarPart})["asking"].State)
	assert.Empty(t, d.cards("asking"), "DSH has its own")
}

func TestEachButtonDoesWhatItSays(t *testing.T) {
	d := newDSH(t)
	press := func(session, label string) {
		card := d.cards(session)[0]
		require.Empty(t, d.press(session, card.Buttons[slices.Index(labels(card), label)]))
	}
	for label, pausesAgain := range map[string]bool{"Resume": true, "Allow for this session": false} {
		a := d.start(label, "")
		a.Repeat("edit", 3)
		press(label, label)
		a.NewTurn(true)
		a.Repeat("edit", 3)
		assert.Equal(t, pausesAgain, len(d.cards(label)) > 0, label)
	}
	for label, want := range map[string]agent.OrderAction{"Retry now": agent.OrderWait, "Give up": agent.OrderFail} {
		a := d.start(label, "")
		a.Fail(coretest.Busy())
		press(label, label)
		assert.Equal(t, want, a.Order().Action, label)
		assert.Zero(t, a.Order().Wait, label)
	}
	for label, want := range map[string]int{"Continue": 1, "Dismiss": 0} {
		d.start(label, "").Die()
		press(label, label)
		assert.Empty(t, d.cards(label))
		assert.Len(t, coretest.Orders[agent.Wake](d.host, label), want, label)
	}
}

func TestTheCardOfAHaltedGoalPromisesNoMoreThanAMessageDoes(t *testing.T) {
	d := newDSH(t)
	d.host.StartGoal(agent.Info{ID: "s"}).End(agent.TurnEnd{How: agent.Completed, Goal: agent.GoalBlocked, Message: "No access."})
	card := d.cards("s")[0]
	assert.Equal(t, "No access.", card.Quote)
	assert.Contains(t, card.Hint, "leaves the goal halted")
}

func TestAnOutagesCardHasNoNumberBesideThatOfDSHsRow(t *testing.T) {
	d := newDSH(t)
	require.NoError(t, d.Engine.Set(map[string]string{"mode": "recover", "retry.maxRetries": "1"}))
	a := d.start("s", "")
	a.Fail(coretest.Busy())
	assert.Equal(t, "Retry 1 of 1 in", d.cards("s")[0].Countdown.Label)
	a.EndWait(agent.WaitElapsed)
	a.Fail(coretest.Busy())
	assert.Equal(t, "Waiting the outage out. Next try in", d.cards("s")[0].Countdown.Label)
}

func TestAnotherDSHsPageSeesNothingAndCanPressNothing(t *testing.T) {
	d := newDSH(t)
	d.start("s", "").Repeat("edit", 3)
	other := d
	other.Host = coretest.Connect(d.Engine, fleet.HostInfo{PID: 2}).ID

	assert.Empty(t, other.cards("s"))
	assert.Empty(t, part[map[string]Mark](other, Request{Part: SidebarPart}))
	assert.NotEmpty(t, other.press("s", d.cards("s")[0].Buttons[0]))
	assert.NotEmpty(t, d.press("another", d.cards("s")[0].Buttons[0]))
	assert.Len(t, d.Engine.Snapshot().Paused, 1)
}

func TestAButtonActsOnlyOnTheStateThatItWasShownWith(t *testing.T) {
	d := newDSH(t)
	a := d.start("s", "")
	a.Repeat("edit", 3)
	first := d.cards("s")[0]
	require.Empty(t, d.press("s", first.Buttons[0]))
	d.clock.Advance(time.Second)
	a.NewTurn(true)
	a.Repeat("edit", 3)
	for _, button := range first.Buttons {
		assert.Contains(t, d.press("s", button), "already over")
	}
	require.Len(t, d.cards("s"), 1)

	b := d.start("b", "")
	b.Fail(coretest.Busy())
	firstTry := d.cards("b")[0]
	require.Empty(t, d.press("b", firstTry.Buttons[0]))
	b.EndWait(agent.WaitElapsed)
	b.Fail(coretest.Busy())
	assert.Contains(t, d.press("b", firstTry.Buttons[1]), "already over")
	assert.Len(t, d.Engine.Snapshot().Retries, 1)
}

func TestASubagentsTroubleShowsInTheSessionsAboveIt(t *testing.T) {
	d := newDSH(t)
	top := d.start("top", "")
	top.Finish()
	top.NewTurn(true)
	d.start("middle", "top")
	d.start("child", "middle").Repeat("edit", 3)

	assert.Equal(t, "Unstuck has paused the subagent “Job of child”", d.cards("top")[0].Title)
	assert.Equal(t, "Unstuck has paused this agent", d.cards("child")[0].Title)
	assert.Equal(t, []string{"2 Unstuck paused a subagent: " + streak}, d.lines("top"))
	assert.Equal(t, []string{"1 Unstuck paused the agent: " + streak}, d.lines("child"))
	marks := part[map[string]Mark](d, Request{Part: SidebarPart})
	assert.Len(t, marks, 1)
	line := part[Lines](d, Request{Part: LinesPart, Session: "top"}).Lines[0]
	assert.Contains(t, part[Details](d, Request{Part: DetailsPart, Session: "top", Report: line.Report}).Facts, Fact{"Count", "3"})
	assert.Contains(t, marks, "top")
}

func TestTheCommandThatASubagentsCardNamesReachesIt(t *testing.T) {
	d := newDSH(t)
	top := d.start("top", "")
	d.start("middle", "top")
	d.start("looping", "middle").Repeat("edit", 3)
	waiting := d.start("waiting", "middle")
	waiting.Fail(coretest.Busy())
	other := d.start("other", "")
	other.Fail(coretest.Busy())

	assert.Contains(t, d.cards("top")[0].Hint, "/unstuck resume")
	assert.Empty(t, d.cards("middle")[0].Hint, "only the topmost session passes it down")
	top.Die()
	assert.Empty(t, d.cards("top")[1].Hint, "the instruction would go to the session itself")

	assert.Contains(t, d.cards("top")[2].Hint, "/unstuck retry")
	text, ok := d.Slash("en", agent.Info{ID: "top"}, "retry")
	assert.True(t, ok, text)
	assert.Zero(t, waiting.Order().Wait)
	assert.NotZero(t, other.Order().Wait)
}

func TestASessionsOwnCardIsNeverLeftOutForThoseOfItsSubagents(t *testing.T) {
	d := newDSH(t)
	top := d.start("top", "")
	for i := range maxCards {
		d.start(fmt.Sprint("child-", i), "top").Repeat("edit", 3)
	}
	top.Fail(coretest.Busy())
	assert.Equal(t, "Unstuck is waiting to go on", d.cards("top")[0].Title)
}

func TestCardsPastTheLimitAreCounted(t *testing.T) {
	d := newDSH(t)
	d.start("top", "")
	for i := range maxCards + 2 {
		d.start(fmt.Sprint("child-", i), "top").Fail(coretest.Busy())
	}
	cards := part[Cards](d, Request{Part: CardsPart, Session: "top"})
	assert.Len(t, cards.Cards, maxCards)
	assert.Equal(t, "2 more subagents are on Unstuck's own page.", cards.More)
}

func (d dsh) store(id string, turn int, moments ...report.Moment) {
	d.clock.Advance(time.Second)
	r := report.Report{
		ID: id, Kind: report.KindLoop, SessionID: "s", Turn: turn, StartedAt: d.clock.Now(), Project: "/secret/project",
		Loop: &report.Loop{Rule: loop.Streak, ToolName: "edit", Count: 3, CallIDs: []string{"a", "b"}, EventSeqs: []int{4, 5}},
	}
	for _, moment := range moments {
		r.Note(moment)
	}
	d.Engine.Reports().Put(r)
}

func TestATroubleHasALineInEachTurnInWhichSomethingWasDone(t *testing.T) {
	d := newDSH(t)
	d.store("long", 1,
		report.Moment{What: report.DidRedirect, Turn: 2},
		report.Moment{What: report.DidPause, Turn: 4}, report.Moment{What: report.DidRedirect, Turn: 4},
		report.Moment{What: report.DidResume, Turn: 5}, report.Moment{What: "of-a-later-version", Turn: 6})
	d.store("of-an-earlier-version", 3, report.Moment{What: report.DidPause})

	assert.Equal(t, []string{
		"1 Unstuck noted: " + streak, "2 Unstuck redirected the agent: " + streak,
		"3 Unstuck paused the agent: " + streak, "4 Unstuck paused the agent: " + streak,
	}, d.lines("s"))
	assert.Empty(t, d.lines(""))
}

func TestARequestIsSaidToBeRetriedOnlyOnceItWas(t *testing.T) {
	d := newDSH(t)
	a := d.start("s", "")
	a.Fail(coretest.Busy())
	assert.Contains(t, d.lines("s")[0], "Unstuck noted: ")
	a.EndWait(agent.WaitElapsed)
	a.Fail(coretest.Busy())
	assert.Contains(t, d.lines("s")[0], "Unstuck retried: ")
}

func TestRoundsThatWereSpacedOutWereNotOnlyNoted(t *testing.T) {
	d := newDSH(t)
	d.store("r", 7)
	d.Engine.Reports().Flush()
	r, err := d.Engine.Reports().Get("r")
	require.NoError(t, err)
	r.Recovery = &report.Recovery{PacedRounds: 2}
	d.Engine.Reports().Put(r)
	assert.Contains(t, d.lines("s")[0], "7 Unstuck spaced out the goal's rounds: ")
}

func TestEveryLineHasItsWords(t *testing.T) {
	v := newDSH(t).view("zh")
	for _, deed := range gravity {
		assert.True(t, v.Has("inside.line."+string(deed)) && v.Has("inside.line."+string(deed)+".subagent"), deed)
	}
}

func TestLinesPastTheLimitAreTheEarliestAndThatIsSaid(t *testing.T) {
	d := newDSH(t)
	for turn := range maxLines + 5 {
		d.store(fmt.Sprint(turn), turn+1)
	}
	lines := part[Lines](d, Request{Part: LinesPart, Session: "s"})
	require.Len(t, lines.Lines, maxLines)
	assert.Equal(t, 6, lines.Lines[0].Turn)
	assert.NotEmpty(t, lines.More)
}

func TestDetailsAreShareableAndOfTheSessionsOwnReportsOnly(t *testing.T) {
	d := newDSH(t)
	d.store("r", 1)
	details := part[Details](d, Request{Part: DetailsPart, Session: "s", Report: "r"})
	assert.Subset(t, details.Facts, []Fact{{"Count", "3"}, {"Call ids", "a, b"}, {"Events", "4, 5"}})
	assert.Contains(t, details.JSON, `"toolName": "edit"`)
	assert.NotContains(t, details.JSON, "secret")
	for _, session := range []string{"other", ""} {
		answer := d.Answer(Request{Part: DetailsPart, Session: session, Report: "r"})
		assert.Nil(t, answer.Part)
		assert.NotEmpty(t, answer.Refusal)
	}
}

func TestSettingsOfferTheModeAndTheLimitAndNoSecret(t *testing.T) {
	d := newDSH(t)
	opened := 0
	d.OpenSettings = func() { opened++ }
	d.Engine.SetURL("http://127.0.0.1:1/secret-path")
	require.NoError(t, d.Engine.Set(map[string]string{"push.urls": "generic+http://127.0.0.1:1/secret-topic"}))
	press := func(id string) string { return d.Answer(Request{Part: SettingsPart, Press: id}).Refusal }

	assert.Empty(t, press("mode=recover")+press("failureLimit=5")+press("open"))
	assert.NotEmpty(t, press("failureLimit=999"))
	assert.NotEmpty(t, press("retry.enabled=false"))

	shown := part[Settings](d, Request{Part: SettingsPart})
	assert.Equal(t, []any{"mode=recover", "failureLimit=5", 1}, []any{shown.Choices[0].Chosen, shown.Choices[1].Chosen, opened})
	sent, err := json.Marshal(shown)
	require.NoError(t, err)
	assert.NotContains(t, string(sent), "secret")
}

func TestTheCommandGivesTheReasonFirstAndNothingOfOtherSessions(t *testing.T) {
	d := newDSH(t)
	d.start("s", "").Repeat("edit", 3)
	d.clock.Advance(time.Second)
	d.start("other", "").Repeat("bash", 3)
	d.Engine.Reports().Flush()
	status := func(language, session string) string {
		text, ok := d.Slash(language, agent.Info{ID: session}, "")
		assert.True(t, ok)
		return text
	}

	assert.Regexp(t, "^"+streak+" · Unstuck has paused this agent.\n.*/unstuck resume.*\nIts last report, .*edit.*\nIt is in Pause mode.$", status("en", "s"))
	assert.Equal(t, "This session is not paused, stopped or waiting.\nIt is in Pause mode.", status("fr", "third"))
	assert.Regexp(t, "^edit .*3 次.*(?s:.*)当前为暂停模式。$", status("zh", "s"))
	require.NoError(t, d.Engine.Set(map[string]string{"language": "zh-CN"}))
	assert.Contains(t, status("", "s"), "暂停模式", "the app's language, where no page has told its own")
	assert.Contains(t, status("en", "s"), "Pause mode")
}

func TestOnlyWhatThePageShowsIsAChange(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newDSH(t)
		changes := make(chan struct{}, 100)
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		go d.Follow(func() { changes <- struct{}{} })(ctx)
		changed := func() (changed bool) {
			time.Sleep(time.Minute)
			synctest.Wait()
			for ; len(changes) > 0; changed = true {
				<-changes
			}
			return changed
		}

		a := d.start("s", "")
		a.Spend(500)
		a.Finish()
		a.NewTurn(true)
		assert.False(t, changed())
		a.Repeat("edit", 3)
		assert.True(t, changed())
		require.NoError(t, d.Engine.Dismiss("s"))
		assert.True(t, changed())
		require.NoError(t, d.Engine.Set(map[string]string{"failureLimit": "4"}))
		assert.True(t, changed())

		b := d.start("by-hand", "")
		require.NoError(t, d.Engine.Pause("by-hand"))
		assert.True(t, changed())
		b.Step(false)
		assert.NotContains(t, d.cards("by-hand")[0].Reason, "still finishes")
		assert.True(t, changed(), "the pause has taken hold")

		d.store("r", 1)
		assert.True(t, changed(), "a line")

		d.start("waiting", "").Fail(coretest.Busy())
		assert.True(t, changed())
		require.NoError(t, d.Engine.RetryNow("waiting"))
		assert.True(t, changed(), "the countdown")
	})
}
