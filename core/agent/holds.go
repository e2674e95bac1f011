package agent

import "time"

// A refused step would end a subagent, and lose its work. So while the person has paused its family, it waits instead.

// holdFor is how long it is told to wait at a time, so that it goes on by itself if the app dies.
const holdFor = 30 * time.Second

// hold is a subagent's wait before a step. The zero value means none.
type hold struct {
	number  int
	renewAt time.Time
}

// holdWithFamily returns how long the step with this number is to wait.
func (a *handler) holdWithFamily(number int) time.Duration {
	a.step.hold = hold{}
	if !a.Family.PausedByHand {
		return 0
	}
	a.step.hold = hold{number, a.Now.Add(holdFor / 2)}
	return holdFor
}

// renewHold makes a wait last, or ends it.
func (a *handler) renewHold(number int) {
	if wait := a.holdWithFamily(number); wait > 0 {
		a.do(Pace{Number: number, Action: OrderWait, Wait: wait})
	} else {
		a.do(Pace{Number: number, Action: OrderPass})
	}
}

func (a *Agent) isHeld() bool { return a.step.hold != hold{} }

// FamilyGoesOn tells a subagent that the topmost agent above it is no longer paused.
type FamilyGoesOn struct{}

func (FamilyGoesOn) apply(a *handler) {
	if a.isHeld() {
		a.renewHold(a.step.hold.number)
	}
}
