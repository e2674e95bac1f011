// Package phase names what an agent can be doing.
package phase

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
