package agent

import (
	"unstuck/core/internal/phase"
	"unstuck/core/internal/status"
)

// inPhase is an agent's phase with its details. Each holds what belongs to it alone, so that a pause with a countdown, or a
// stop with no reason, cannot be written down.
type inPhase interface{ name() phase.Phase }

type (
	idle    struct{}
	working struct{}
	asking  struct{ question *question }
	stopped struct{ stop *status.Stop }
)

func (idle) name() phase.Phase     { return phase.Idle }
func (working) name() phase.Phase  { return phase.Working }
func (asking) name() phase.Phase   { return phase.Asking }
func (stopped) name() phase.Phase  { return phase.Stopped }
func (*waiting) name() phase.Phase { return phase.Waiting }
func (*paused) name() phase.Phase  { return phase.Paused }

// Phase returns what the agent is doing.
func (a *Agent) Phase() phase.Phase { return a.phase.name() }

func (a *Agent) isPaused() bool { return a.Phase() == phase.Paused }

// reason says why the agent is in its phase, where that needs saying.
func (a *Agent) reason() status.Reason {
	switch p := a.phase.(type) {
	case *paused:
		return p.trouble.reason()
	case stopped:
		return p.stop.Reason
	case asking:
		return p.question.reason
	case *waiting:
		return p.reason
	}
	return ""
}

// noteActivity takes a sign of life from an agent whose step the app may have missed.
func (a *moment) noteActivity() {
	if a.phase == (idle{}) {
		a.phase = working{}
	}
}

// goToWork takes proof that the agent has made a request that no person asked for.
func (a *moment) goToWork() {
	a.endWait()
	switch p := a.phase.(type) {
	case stopped:
		a.turn.stopBefore = p.stop
	case *paused:
		a.overtakePause(p)
		return
	}
	a.phase, a.turn.givenUp, a.turn.unfinished = working{}, false, false
}
