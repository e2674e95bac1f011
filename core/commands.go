package core

import "time"

// Commands is how the engine reaches into one DSH process. The methods are called under the engine's lock and
// must not block.
type Commands interface {
	// Cut ends the response that is streaming at this turn and step, if it still is, and appends the notices.
	Cut(agent string, at Position, notices []Notice)
	// Wake sends the agent a message in the user's name, and re-arms a goal that its trouble halted.
	Wake(agent, text string)
	// Pace answers the failure, or the spaced round, with this number. A later order replaces an earlier one.
	Pace(agent string, failure int, order Order)
}

// Keeper is a DSH process that keeps what the engine knows of an agent, so that it outlives the app. The same
// rules hold as for Commands.
type Keeper interface {
	// Keep replaces the agent's memo, which comes back through Host.Restore. If DSH ends before the agent has gone
	// on, it prints lastWords.
	Keep(agent, memo, lastWords string)
	// Abandon says that the person has let the turn go, so it is no stop and its goal is never re-armed.
	Abandon(agent string)
}

// Recoverer is a DSH process that can do what Recover needs: obey Drop, and a Verdict's Fold, Gap and GoOn. The
// same rules hold as for Commands.
type Recoverer interface {
	// Drop ends the request that is streaming at this turn and step, if it still is, and keeps none of its response.
	Drop(agent string, at Position, drop Drop)
}

// Confirmer is a DSH process that says which verdicts it has applied (Host.Applied), what the app has missed
// (Host.CatchUp), and that it is quitting (Host.Quits). The same rules hold as for Commands.
type Confirmer interface {
	// Watch asks to hear, through Host.Silent, when the request that is under way brings no token for so long.
	Watch(agent string, silence time.Duration)
}

// Rescuer is a DSH process that can open a session, and obeys a Spare, an Order's Notice, OrderOffer and OrderCompact.
// The same rules hold as for Commands.
type Rescuer interface {
	// Open loads the session, unless the process with this id is still alive, and answers through Host.Opened or NotOpened.
	Open(agent string, lastPID int)
	// HaltGoal names the goal that Wake is to re-arm. With byPause any message of the person's re-arms it.
	HaltGoal(agent, goalID string, byPause bool)
	// Revive sets the agent and its halted goal going with a notice, and says so through Host.Revived.
	Revive(agent string, notice Notice)
}
