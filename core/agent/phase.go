package agent

// Phase is what an agent is doing.
type Phase string

// The phases.
const (
	Working Phase = "working" // a turn is under way
	Waiting Phase = "waiting" // Unstuck holds it for a time
	Asking  Phase = "asking"  // it waits for an approval or an answer in DSH
	Paused  Phase = "paused"  // Unstuck holds it until a person acts
	Stopped Phase = "stopped" // its work ended unfinished, and not at the person's wish
	Idle    Phase = "idle"    // it finished, or the person stopped it
	Gone    Phase = "gone"    // in events only: DSH has dropped it, or has gone itself
)

// AtWork reports whether a turn is under way that nothing has been decided against.
func (p Phase) AtWork() bool { return p == Working || p == Waiting || p == Asking }

// inPhase is an agent's phase with its details. Each holds what belongs to it alone, so that a pause with a countdown, or a
// stop with no reason, cannot be written down.
type inPhase interface{ name() Phase }

type (
	idle    struct{}
	working struct{}
	asking  struct{ question *question }
	stopped struct{ stop *Stop }
)

func (idle) name() Phase     { return Idle }
func (working) name() Phase  { return Working }
func (asking) name() Phase   { return Asking }
func (stopped) name() Phase  { return Stopped }
func (*waiting) name() Phase { return Waiting }
func (*paused) name() Phase  { return Paused }

// Phase returns what the agent is doing.
func (a *Agent) Phase() Phase { return a.phase.name() }

func (a *Agent) isPaused() bool { return a.Phase() == Paused }

// reason says why the agent is in its phase, where that needs saying.
func (a *Agent) reason() Reason {
	switch p := a.phase.(type) {
	case *paused:
		return p.trouble.reason()
	case stopped:
		return p.stop.Reason
	case asking:
		return p.question.Reason
	case *waiting:
		return p.reason
	}
	return ""
}

// noteActivity takes a sign of life from an agent whose step the app may have missed.
func (a *handler) noteActivity() {
	if a.phase == (idle{}) {
		a.phase = working{}
	}
}

// goToWork takes proof that the agent has made a request that no person asked for.
func (a *handler) goToWork() {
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
