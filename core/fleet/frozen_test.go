package fleet_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestNoAgentOfAFrozenDSHIsShownAsJustWorking(t *testing.T) {
	s := newStage(t, args{"recover.silence": "5m"})
	s.play("message\nturn agent=c1 parent=s1\nend how=completed\ndsh-freezes\npass for=6m")
	require.Error(t, s.fleet.Frozen())
	agents := s.fleet.Agents(s.now)
	require.Len(t, agents, 2)
	for _, status := range agents {
		assert.Equal(t, 330*time.Second, s.now.Sub(status.SilentSince), status.ID)
	}

	s.play("dsh-thaws")
	assert.NoError(t, s.fleet.Frozen())
	assert.Zero(t, s.fleet.Agents(s.now)[0].SilentSince)
}
