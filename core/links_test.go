package core_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"unstuck/core/agent"
	"unstuck/core/coretest"
	"unstuck/core/fleet"
)

var dshPage = fleet.Links{Local: "http://localhost:9000/", Phone: "http://192.0.2.7:3080/"}

func linksTo(escaped string) fleet.Links {
	return fleet.Links{Local: dshPage.Local + "#unstuck-open=" + escaped, Phone: dshPage.Phone + "#unstuck-open=" + escaped}
}

func TestASubagentsLinksLeadToTheTopOfItsFamily(t *testing.T) {
	f := startGoal(t)
	f.host.Start(agent.Info{ID: "child", Parent: "s1"})
	f.host.Start(agent.Info{ID: "grandchild", Parent: "child"})
	assert.Zero(t, f.engine.Links("grandchild", ""))

	f.engine.Tell(fleet.Serves{Host: f.host.ID, Page: dshPage})
	assert.Equal(t, linksTo("s1"), f.engine.Links("grandchild", ""))
	assert.Equal(t, linksTo("s1").Local, f.engine.Snapshot().Agents[2].DSHURL)
}

func TestASessionThatNoDSHHasOpensInADSHWebWithItsHome(t *testing.T) {
	f := startGoal(t)
	coretest.Connect(f.engine, fleet.HostInfo{PID: 8, DSHHome: "/dsh", Page: dshPage})
	assert.Zero(t, f.engine.Links("s1", "/dsh"), "another process has it")

	f.host.Close()
	assert.Equal(t, linksTo("s1"), f.engine.Links("s1", ""))
	assert.Equal(t, linksTo("a%20b%26%23%2B"), f.engine.Links("a b&#+", "/dsh"))
	assert.Zero(t, f.engine.Links("past", "/other"))
	assert.Zero(t, f.engine.Links("past", ""))
}
