package web

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core/agent"
)

func TestTheAskingCardShowsTheQuestionAsTextAndAPauseDoesNotHideIt(t *testing.T) {
	a := newApp(t, Services{})
	worker := a.connectDSH().Start(agent.Info{ID: "s1"})
	worker.Tell(agent.Asks{Reason: agent.ForAnswer, Text: "Drop <b>it</b>?" + strings.Repeat(" Or not?", 200), Ago: time.Second})
	b := a.open("/")
	b.awaitText("#asking-s1 .asked", "Drop <b>it</b>?")
	assert.True(t, strings.HasSuffix(b.text("#asking-s1 .asked"), "…"))

	require.NoError(t, a.engine.Pause("s1"))
	b.awaitText("#pause-s1", "Once you have replied")
	assert.Equal(t, "Asking", b.text("#pause-s1 .badge"))
	assert.Equal(t, []int{1, 1}, []int{b.count("article"), b.count("#pause-s1 .asked")})
	assert.Equal(t, agent.Asking, a.engine.Snapshot().Agents[0].Phase)

	worker.Tell(agent.Asks{})
	b.awaitText("#pause-s1 .badge", "Pausing")
	worker.Tell(agent.Asks{Reason: agent.ForApproval, Text: "bash", Target: "rm -r build", Ago: time.Second})
	b.awaitText("#pause-s1", "rm -r build")
}

func TestAParentAndItsRunWaitOnASubagentsQuestion(t *testing.T) {
	a := newApp(t, Services{})
	host := a.connectDSH()
	host.Start(agent.Info{ID: "top"}).Spend(1)
	host.Start(agent.Info{ID: "middle", Parent: "top"}).Spend(1)
	host.Start(agent.Info{ID: "leaf", Parent: "middle"}).Ask(agent.ForApproval)
	a.engine.Reports().Flush()
	assert.Equal(t, 2, strings.Count(a.get("/").body, ">Subagent asking<"))
	assert.Contains(t, a.get("/runs").body, ">Asking<")

	host.Start(agent.Info{ID: "other", Parent: "top"})
	assert.Equal(t, 1, strings.Count(a.get("/").body, ">Subagent asking<"), "work goes on beneath the topmost")
}
