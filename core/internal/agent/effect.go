package agent

import (
	"time"

	"unstuck/core/internal/phase"
	"unstuck/core/internal/status"
	"unstuck/core/report"
	"unstuck/core/retry"
)

// Effect is something that the caller of Handle is to do. It is one of the types in this file.
type Effect any

// Orders for the plugin.
type (
	// Cut ends the response that is streaming, and its turn.
	Cut struct {
		At      Position
		Notices []Notice
	}
	// DropResponse ends the request that is streaming, and keeps none of its response.
	DropResponse struct {
		At   Position
		Drop Drop
	}
	// Pace answers the failure, or ends the gap, with this number.
	Pace struct {
		Number int
		Order  Order
	}
	// Wake sends a message in the person's name.
	Wake struct{ Text string }
	// Abandon lets the turn go, and its goal with it.
	Abandon struct{}
	// Watch asks to hear of it when the request that is under way brings no token for so long.
	Watch struct{ Silence time.Duration }
	// Open asks what the log of a session shows that DSH has loaded anew. The answer is Opened.
	Open struct{}
	// HaltGoal tells a plugin that has just met the agent which goal Wake is to re-arm.
	HaltGoal struct {
		ID      string
		ByPause bool // so any message of the person's re-arms it too
	}
	// Revive sets the agent and its goal going with a notice. The answer is Revived.
	Revive struct{ Notice Notice }
	// Keep leaves the agent's memo in the plugin's care.
	Keep struct{ Memo, LastWords string }
)

// Effects on the rest of the app.
type (
	// Answer is the verdict on the step, or on the end of a turn, that the event asked about.
	Answer struct{ Verdict Verdict }
	// SaveReport stores a report. With IfStored it only replaces one, since the person may have deleted it.
	SaveReport struct {
		Report   report.Report
		IfStored bool
	}
	// SaveRun stores a run.
	SaveRun struct {
		Run    report.Run
		Change RunChange
	}
	// MarkResumed records in a report that only the store has that the person let its agent go on.
	MarkResumed struct{ ReportID string }
	// Raise tells the person.
	Raise struct{ Alert status.Alert }
	// Announce says that the phase has changed.
	Announce struct {
		From, To phase.Phase
		Reason   status.Reason
	}
	// Redraw says that something else has changed that views show.
	Redraw struct{}
	// SpareTried says how the latest request to the spare went.
	SpareTried struct {
		Name    string
		Failure *report.Try // nil when it answered
	}
	// SetTimer asks for a TimeUp, in place of any earlier one. The zero time asks for none.
	SetTimer struct{ At time.Time }
	// TellParent passes an event to the agent's parent.
	TellParent struct{ Event Event }

	// JoinQueue puts the agent among those that wait for a provider. Its turn comes back as Scheduled, unless the plugin
	// is timing the wait already.
	JoinQueue struct {
		Provider string
		Wait     retry.Wait
		Timed    bool
	}
	// LeaveQueue takes it out again.
	LeaveQueue struct{ Provider string }
	// ProviderAnswered lets go of those that wait only because another agent was told to.
	ProviderAnswered struct{ Provider string }
)

// RunChange is the most important thing that has changed in a run.
type RunChange int

// The changes, from the least important.
const (
	CostChanged    RunChange = iota // which the plugin and DSH's log can tell again if it is lost
	MemoChanged                     // which no view shows
	OutcomeChanged                  // it has begun, ended or gone on
)
