package web

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core/agent"
	"unstuck/core/coretest"
	"unstuck/core/settings"
)

func TestEveryStateOfAFamilyIsWordedLabelledAndFits(t *testing.T) {
	a := newApp(t, Services{})
	a.set("mode", "pause")
	a.set("recover.attempts", "0")
	require.NoError(t, a.engine.Set(settings.ProjectChange("/src/media", "recover")))
	host := a.connectDSH()
	start := func(id, parent, title, project string) *coretest.Agent {
		info := agent.Info{ID: id, Parent: parent, Title: title, Project: project}
		started := host.Start(info)
		started.Tell(agent.Describe{Info: info, Attended: true})
		return started
	}

	porting := start("porting", "", "Port the billing module", "/src/shop")
	for i, job := range []string{"Port the invoices", "Port the refunds", "Port the taxes"} {
		child := start(fmt.Sprint("port-", i), "porting", job, "/src/shop")
		child.Repeat("edit", 3)
		child.Tell(agent.Held{})
	}
	porting.Finish()

	images := start("images", "", "Upgrade the image pipeline", "/src/media")
	start("callers", "images", "Find the callers of resize", "/src/media")
	start("thumbnails", "images", "Rebuild the <b>thumbnails</b>", "/src/media").Repeat("bash", 3)
	host.Dispose("thumbnails")
	images.Finish()

	start("audit", "", "Audit the services", "/src/docs")
	part := start("audit-api", "audit", "Audit the API", "/src/docs")
	require.NoError(t, a.engine.Pause("audit"))
	part.Tell(agent.Held{})

	b := a.open("/")
	b.awaitCount(".live", 2)
	assert.Contains(t, b.text("#pause-port-0"), "2 more subagents are paused in the same loop")
	assert.Equal(t, "Waiting for subagents", b.text("#agent-porting .badge"))
	assert.Equal(t, "Subagents at work", b.text("#agent-images .badge"))
	assert.Contains(t, b.text("#agent-images .ended-subagent"), "“Rebuild the <b>thumbnails</b>” was ended in a loop")
	assert.Equal(t, "Paused", b.text("#pause-audit .badge"), "though its workflow's call is still open")
	assert.Contains(t, b.text("#agent-audit-api"), "subagent of “Audit the services”")
	a.inspect(b, "now-families", "/")

	b.click("#pause-port-0 .primary")
	await(t, "all three to be resumed", func() bool { return len(coretest.Orders[agent.Wake](host, "")) == 3 })
}
