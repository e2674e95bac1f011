//go:build unix

package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/bridge/dshtest"
)

func TestAFoldKeepsTheOddResultAndLeavesTheLatestLast(t *testing.T) {
	app := recovering(t)
	// The fourth answer is slow, which the rules ignore.
	const ping = `echo >> count; [ $(wc -l < count) = 4 ] && echo "up, took 900ms" || echo "up, took 5ms"`
	model := dshtest.NewModel(t, dshtest.Call("write", dshtest.Args{"file_path": "ping.sh", "content": ping}))
	model.Add(dshtest.Bash("sh ping.sh").Times(6)...)
	chat := app.open(model)
	chat.Say("See whether it is up.")
	session := chat.Settle()

	require.Len(t, session.Results, 7)
	requests := model.Requests()
	assert.Equal(t, []string{"up, took 5ms\n", "up, took 900ms\n", "up, took 5ms\n"}, requests[len(requests)-1].Results[1:])
}
