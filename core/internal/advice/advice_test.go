package advice

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"unstuck/core/loop"
	"unstuck/core/report"
)

func TestEachRuleHasAdviceOfItsOwnThatNamesNoCall(t *testing.T) {
	given := map[string]bool{}
	for _, rule := range loop.Rules() {
		_, advice := Loop(&report.Loop{Rule: rule, ToolName: "some_tool", Count: 7})
		assert.NotContains(t, advice, "some_tool")
		assert.False(t, given[advice], rule)
		given[advice] = true
	}
}
