package tray

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"

	"unstuck/core/agent"
	"unstuck/core/coretest"
	"unstuck/core/fleet"
)

const dshPage = "http://127.0.0.1:3080/"

func TestTheMenuOpensEachAgentInDSH(t *testing.T) {
	inOwnProcess(t, os.Args[0], func() {
		d := startTray(t)
		d.set("mode", "pause")
		host := coretest.Connect(d.engine, fleet.HostInfo{Page: fleet.Links{Local: dshPage}})
		host.Start(titled("looper")).Repeat("read", 3)
		host.Start(titled("unlucky")).Die()
		host.Start(titled("curious")).Ask(agent.ForAnswer)
		host.Start(titled("patient")).Fail(coretest.Busy())
		for _, name := range []string{"looper", "unlucky", "curious", "patient"} {
			d.click(name, "Open in DSH")
			assert.Equal(t, dshPage+"#unstuck-open=id-"+name, receive(t, d.opened))
		}

		coretest.Connect(d.engine, fleet.HostInfo{PID: 2}).Start(titled("scripted")).Die()
		d.await("scripted", "Continue")
		assert.Nil(t, d.find("scripted", "Open in DSH"))
	})
}

func TestAClickOnANotificationOfOneAgentOpensItsSession(t *testing.T) {
	inOwnProcess(t, os.Args[0], func() {
		d := startTray(t)
		d.set("mode", "pause")
		host := coretest.Connect(d.engine, fleet.HostInfo{Page: fleet.Links{Local: dshPage}})
		host.Start(titled("looper")).Repeat("read", 3)
		n := d.notification("“looper” is paused")
		assert.Equal(t, []string{"default", "Open in DSH", "button-0", "Resume", "button-1", "Open Unstuck"}, n.actions)
		d.invoke(n, "default")
		assert.Equal(t, dshPage+"#unstuck-open=id-looper", receive(t, d.opened))
		d.invoke(n, "button-1")
		assert.Equal(t, "/reports/"+d.engine.Snapshot().Paused[0].ReportID, receive(t, d.opened))

		d.engine.Tell(fleet.Serves{Host: host.ID})
		d.invoke(n, "default")
		assert.Equal(t, "/", receive(t, d.opened), "DSH's page has gone")

		d.engine.Tell(fleet.Serves{Host: host.ID, Page: fleet.Links{Local: dshPage}})
		host.Start(titled("second")).Repeat("read", 3)
		host.Start(titled("third")).Repeat("read", 3)
		several := d.notification("agents paused")
		d.invoke(several, "default")
		assert.Equal(t, "/", receive(t, d.opened))
	})
}
