package core

import (
	"errors"
	"time"
	"unicode/utf8"

	"unstuck/core/fleet"
	"unstuck/core/words"
)

// What the person can do. Package fleet says what each id may name, and why an act is refused.

// Pause holds an agent before its next step.
func (e *Engine) Pause(id string) error { return e.handle(fleet.Pause{ID: id}) }

// Resume sets a paused or stopped agent going with the instruction, or else with a plain request to go on.
func (e *Engine) Resume(id, instruction string) error {
	return e.resume(fleet.Resume{ID: id, Instruction: instruction})
}

// Allow is Resume for paused agents only, and lets the pattern that paused each pass for the rest of its session.
func (e *Engine) Allow(id, instruction string) error {
	return e.resume(fleet.Resume{ID: id, Instruction: instruction, Allow: true})
}

// loadWithin is how long Resume waits for DSH to load a session. The command line waits 5 s for its answer.
const loadWithin = 4 * time.Second

func (e *Engine) resume(act fleet.Resume) error {
	if err := CheckInstruction(act.Instruction); err != nil {
		return err
	}
	loaded := make(chan error, 1)
	act.OnceLoaded = loaded
	err := e.handle(act)
	if errors.Is(err, fleet.ErrLoading) {
		select {
		case err = <-loaded:
		case <-e.opts.Clock.After(loadWithin):
		}
	}
	return err
}

// Dismiss takes an agent that needs the person off its list.
func (e *Engine) Dismiss(id string) error { return e.handle(fleet.Dismiss{ID: id}) }

// RetryNow ends a wait, and runs the request again.
func (e *Engine) RetryNow(id string) error { return e.handle(fleet.RetryNow{ID: id}) }

// GiveUp ends a wait, and lets the original error surface.
func (e *Engine) GiveUp(id string) error { return e.handle(fleet.GiveUp{ID: id}) }

// MaxInstruction is the longest instruction that Resume and Allow take, in characters.
const MaxInstruction = 100_000

// CheckInstruction refuses an instruction that could not be sent whole.
func CheckInstruction(text string) error {
	if length := utf8.RuneCountInString(text); length > MaxInstruction {
		return words.Error("error.agent.long-instruction", "Length", length, "Limit", MaxInstruction)
	}
	return nil
}
