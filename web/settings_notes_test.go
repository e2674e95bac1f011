package web

import (
	"errors"
	"testing"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/assert"

	"unstuck/core/coretest"
	"unstuck/core/health"
	"unstuck/core/settings"
	"unstuck/core/words"
)

func TestAProblemStandsAtItsOwnSettingOnly(t *testing.T) {
	engine := coretest.Engine(t, t.TempDir(), clockwork.NewFakeClock())
	marked := func() (keys []string) {
		v := view{Snapshot: engine.Snapshot(), Language: words.Chinese}
		for _, key := range settings.Keys() {
			if len(v.errorsOf(key)) > 0 {
				keys = append(keys, key)
			}
		}
		return keys
	}
	_, refused := settings.Default().With("keepDays", "x: mode cannot be this")
	engine.ReportProblem(health.SettingsProblem, words.Error("error.detail", "What", "settings.yaml", "Cause", refused))
	assert.Equal(t, []string{"keepDays"}, marked())

	engine.ReportProblem(health.SettingsProblem, nil)
	engine.ReportProblem(health.PortProblem, errors.New("in use"))
	engine.ReportProblem(health.SpareProblem, errors.New("no answer"))
	assert.ElementsMatch(t, []string{"port", spareKey}, marked())
}
