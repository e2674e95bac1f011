package web

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core/agent"
	"unstuck/core/coretest"
	"unstuck/core/fleet"
	"unstuck/core/settings"
)

func blocked(reason string) agent.TurnEnd {
	return agent.TurnEnd{How: agent.Completed, Goal: agent.GoalBlocked, Message: reason}
}

// lose ends a DSH for good.
func (a *app) lose(host *coretest.Host) {
	host.Close()
	a.engine.Tell(fleet.NoneReturns{})
}

func TestAGoalThatIsBlockedOrOutOfRoundsIsContinued(t *testing.T) {
	a := newApp(t, Services{})
	host := a.connectProcess(7)
	host.StartGoal(agent.Info{ID: "s1"}).End(blocked("I need the <b>password</b>."))
	host.StartGoal(agent.Info{ID: "s2"}).End(agent.TurnEnd{How: agent.Completed, Goal: agent.GoalOutOfRounds})
	b := a.open("/")
	assert.Equal(t, "2 agents have stopped", b.text("h1"))
	assert.Equal(t, "I need the <b>password</b>.", b.text("#stopped-s1 .words"))
	assert.Regexp(t, `(?s)used up its rounds.*as many rounds again`, b.text("#stopped-s2"))

	b.click("#stopped-s1 .aside")
	b.awaitText("#run-outcome", "Blocked")
	assert.Zero(t, b.count("#stopped-s1 a"), "nothing leads to the page that it is on")
	b.replace("#instruction-s1", "It is in the vault\r")
	awaitWake(t, host, "s1", "It is in the vault")
}

func TestAFailureThatLastsComesWithAdvice(t *testing.T) {
	inBothLanguages(t, func(v view) {
		for _, cause := range []agent.Cause{agent.BadKey, agent.NoBalance, agent.Banned, agent.NoSuchModel, agent.Refused} {
			assert.NotEmpty(t, v.known("advice.failure."+string(cause)), cause)
		}
	})
	a := newApp(t, Services{})
	a.connectProcess(7).Start(agent.Info{ID: "s1"}).End(agent.TurnEnd{How: agent.Failed, Code: "AUTH", Cause: agent.Banned})
	assert.Contains(t, a.get("/").body, "The account seems to be suspended. Ask the provider about your account")
}

func TestEndedRunsAreCountedApartFromTheAgentsInTheHeadline(t *testing.T) {
	a := newApp(t, Services{})
	crashing := a.connectProcess(7)
	crashing.StartGoal(agent.Info{ID: "s1"})
	crashing.StartGoal(agent.Info{ID: "s2"})
	a.lose(crashing)
	host := a.connectProcess(8)
	b := a.open("/")
	assert.Equal(t, "2 runs have ended unfinished", b.text("h1"))
	assert.Zero(t, b.count("#ended"), "the headline says it already")

	host.StartGoal(agent.Info{ID: "s3"}).End(blocked("I need the password."))
	b.awaitCount(".live", 3)
	assert.Equal(t, "1 agent has stopped", b.text("h1"))
	require.Equal(t, 2, b.count("#ended ~ .live"))
	assert.Equal(t, "2 runs have ended unfinished", b.text("#ended"))
}

func TestACrashedRunIsListedAsEndedUntilADSHHasItAgain(t *testing.T) {
	a := newApp(t, Services{})
	a.set("mode", "recover")
	host := a.connectProcess(7)
	host.StartGoal(agent.Info{ID: "s1"})
	a.lose(host)
	again := a.connectProcess(8)
	b := a.open("/")
	assert.Equal(t, "1 run has ended unfinished", b.text("h1"))
	assert.Regexp(t, `(?s)Interrupted.*DSH crashed or was killed.*back by today 18:00`, b.text("#gone-s1"))
	assert.Zero(t, b.count("textarea"))
	assert.Zero(t, b.count("#modes"), "the introduction does not crowd a card")

	again.Describe(agent.Info{ID: "s1"}, agent.Position{})
	b.replace("#instruction-s1", "Once more\r")
	awaitWake(t, again, "s1", "Once more")
	b.awaitCount(".live", 0)
}

func TestOnlyARunThatRecoverWouldTakeUpIsSaidToGoOn(t *testing.T) {
	for name, test := range map[string]struct {
		before  map[string]string
		quits   bool
		after   time.Duration
		revives bool
	}{
		"a crash":            {revives: true},
		"a shutdown":         {quits: true},
		"past patience":      {after: 7 * time.Hour},
		"no attempts":        {before: map[string]string{"recover.attempts": "0"}},
		"its project pauses": {before: settings.ProjectChange("/src/shop", "pause")},
	} {
		a := newApp(t, Services{})
		a.set("mode", "recover")
		require.NoError(t, a.engine.Set(test.before))
		host := a.connectProcess(7)
		host.StartGoal(agent.Info{ID: "s1", Project: "/src/shop"})
		if test.quits {
			a.engine.Tell(fleet.Quits{Host: host.ID})
		}
		a.lose(host)
		a.clock.Advance(test.after)
		page := a.get("/").body
		assert.Contains(t, page, "1 run has ended unfinished", name)
		if test.revives {
			assert.Contains(t, page, "Recover sets it going again", name)
		} else {
			assert.Contains(t, page, "No connected DSH has this session", name)
		}
	}
}
