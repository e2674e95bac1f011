package scan

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/bridge/sessionlog/logtest"
	"unstuck/core/settings"
)

func TestAParentIsJudgedWithTheWorkBeneathIt(t *testing.T) {
	type object = logtest.Object
	delegate := logtest.Tool{Name: "subagent", Arguments: `{"prompt":"Take the next."}`, Output: "started subagent x"}
	for name, test := range map[string]struct {
		file  string
		loops int
	}{
		"the same file": {"same.txt", 1},
		"new files":     {"part-%c.txt", 0},
	} {
		home, parent := t.TempDir(), logtest.New(4, "parent").Turn("user")
		for n := range 8 {
			childID, workerID := fmt.Sprint("child", n), fmt.Sprint("worker", n)
			parent.Run(delegate).End()
			child, worker := logtest.New(4, childID, object{"parentSession": "parent"}), logtest.New(4, workerID, object{"parentSession": childID})
			child.Turn("user").Row("subagent/catalog", object{"childId": workerID}).Save(t, home)
			worker.Start = parent.TimeOf(parent.Next() - 5)
			file := strings.ReplaceAll(test.file, "%c", string(rune('a'+n)))
			worker.Turn("user").Run(logtest.Tool{Name: "write", Arguments: fmt.Sprintf(`{"file_path":%q}`, file)}).Save(t, home)
			parent.Turn("time-context").Say(object{"kind": "subagent-settled", "senderSessionId": childID}, childID+" finished.", "Done.")
		}
		log := replayLog(t.Context(), parent.Save(t, home), settings.Default().Loop())
		require.NoError(t, log.err)
		assert.Len(t, log.reports, test.loops, name)
	}
}
