package core

import "unstuck/core/fleet"

// Links returns the addresses that open a session in DSH Web, or for a subagent the topmost session above it.
// The home is DSH's, as a run or report has it. It may be left empty for a session that is listed, or that a DSH has.
func (e *Engine) Links(session, home string) fleet.Links {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.fleet.Links(session, home)
}
