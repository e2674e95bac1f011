//go:build unix

package e2e

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"unstuck/bridge/dshtest"
)

func inBackground(command string) dshtest.Reply {
	return dshtest.Call("bash", dshtest.Args{"command": command, "description": "Run it", "run_in_background": true})
}

func TestStartingOneBackgroundCommandAgainAndAgainIsALoop(t *testing.T) {
	app := guarding(t, "mode=pause")
	assert.Equal(t, []string{"blocked"}, app.Run(dshtest.NewModel(t, inBackground("sleep 30").Times(9)...)).TurnEnds)
	app.expectReports("paused no-progress: bash ×5")
}

func TestStartingManyDifferentOnesIsNone(t *testing.T) {
	app := guarding(t, "mode=pause")
	var script []dshtest.Reply
	for _, part := range "abcdefghi" {
		script = append(script, inBackground(fmt.Sprintf("tail -f /dev/null %c.log", part)))
	}
	assert.Equal(t, []string{"completed"}, app.Run(dshtest.NewModel(t, script...)).TurnEnds)
	app.expectReports()
}
