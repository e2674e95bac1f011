package core

import (
	"time"

	"unstuck/core/internal/agent"
	"unstuck/core/report"
	"unstuck/core/retry"
)

// What a Host tells the engine. Package agent describes the fields.

// Position is a step of a session.
type Position struct{ Turn, Step int }

// NextStep is a model request that an agent is about to make.
type NextStep struct {
	At       Position
	Number   int
	ByPerson bool
	Round    bool
	Asked    string
	GoalID   string
	Previous TurnEnd
}

// Failure is a model request that failed.
type Failure struct {
	retry.Failure
	Number    int
	At        Position
	Provider  string
	Model     string
	Message   string
	Cause     Cause
	Cost      report.Tokens
	Continues string
	Left      time.Duration

	Endless, Final, Invalid, Overflow, Malformed, BrokenOff bool
	Summary, Optional, Declined                             bool
}

// TurnEnd is how an agent came to stop working.
type TurnEnd struct {
	How          How
	Reason       Reason
	Code         string
	Status       int
	Message      string
	Cause        Cause
	Goal         GoalState
	Ago          time.Duration
	LeftToPerson bool
}

// How is the way in which a turn ended.
type How string

// The ways in which a turn ends.
const (
	Completed = How(agent.Completed)
	Broken    = How(agent.Broken)
	Failed    = How(agent.Failed)
	AtLimit   = How(agent.AtLimit)
	ShutDown  = How(agent.ShutDown)
)

// GoalState says what has become of an agent's goal.
type GoalState string

// The states of a goal.
const (
	GoalRunning     = GoalState(agent.GoalRunning)
	GoalHalted      = GoalState(agent.GoalHalted)
	GoalIsBlocked   = GoalState(agent.GoalBlocked)
	GoalOutOfRounds = GoalState(agent.GoalOutOfRounds)
	GoalComplete    = GoalState(agent.GoalComplete)
)

// WaitEnd says how a wait ended in the plugin.
type WaitEnd string

// The ends of a wait.
const (
	WaitElapsed     = WaitEnd(agent.WaitElapsed)
	WaitStopped     = WaitEnd(agent.WaitStopped)
	WaitMissed      = WaitEnd(agent.WaitMissed)
	WaitInterrupted = WaitEnd(agent.WaitInterrupted)
)

// Stopping is a turn that is about to end by itself.
type Stopping = agent.Stopping

// Opened is what the log of a session shows that DSH has loaded anew.
type Opened = agent.Opened

// Missed is what an agent did while the app may not have been listening.
type Missed struct {
	Starts  []Start
	Spent   report.Spending
	MovedOn bool
}

// Start is a step that may have begun a run.
type Start struct {
	Step        NextStep
	Ago         time.Duration
	SpentBefore report.Spending
}

// LoggedEnd is what DSH's log shows of a run whose DSH has gone.
type LoggedEnd struct {
	End       TurnEnd
	At        time.Time
	LastTurn  int
	WentOn    bool
	TakenOver bool
	Tokens    report.Tokens
}
