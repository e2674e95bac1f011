// Package report has an agent's troubles and runs as plain values, which are metadata only.
package report

import (
	"crypto/rand"
	"slices"
	"strings"
	"time"

	"unstuck/core/loop"
)

// SchemaVersion is the version of a report's JSON.
const SchemaVersion = 1

// Report is one trouble. Of Loop, Retry, Budget and Cutoff only the one that Kind names is set, and none when the
// kind is unknown, so check for it before using its fields.
type Report struct {
	SchemaVersion int       `json:"schemaVersion"`
	ID            string    `json:"id"`
	Kind          Kind      `json:"kind"`
	SessionID     string    `json:"sessionId"`
	Turn          int       `json:"turn"`
	Step          int       `json:"step"`
	StartedAt     time.Time `json:"startedAt"`
	UpdatedAt     time.Time `json:"updatedAt"`
	Project       string    `json:"project,omitempty"` // the agent's working folder
	DSHHome       string    `json:"dshHome,omitempty"` // where its session log is
	LogPath       string    `json:"-"`                 // in scans only: its log, if that is not where DSH keeps it
	RunID         string    `json:"runId,omitempty"`   // empty in scans, and in reports of earlier versions
	Top           Top       `json:"top,omitzero"`      // of a subagent's report; likewise
	*Loop
	*Retry
	Budget *Budget `json:"budget,omitempty"`
	Cutoff *Cutoff `json:"cutoff,omitempty"`

	Tokens   *Tokens   `json:"tokens,omitempty"` // of a loop's responses, or a request's failed tries
	Models   Models    `json:"models,omitempty"` // Tokens by model, and estimated tries; see Spent
	Cost     *Money    `json:"cost,omitempty"`   // as of a Run
	Ending   Ending    `json:"ending,omitempty"`
	Recovery *Recovery `json:"recovery,omitempty"`
	History  *History  `json:"history,omitempty"` // none in reports of earlier versions
}

// Top is the topmost session above a subagent, and the latest turn that it had taken when the trouble began.
type Top struct {
	SessionID string `json:"sessionId"`
	Turn      int    `json:"turn"`
}

// Ending is how a trouble came out. It is empty while that is open, and in reports of earlier versions.
type Ending string

// The endings.
const (
	ChangedCourse Ending = "changed-course" // the agent went on to something else
	Resumed       Ending = "resumed"        // a person let it go on
	Allowed       Ending = "allowed"        // a person let the pattern pass
	GotPast       Ending = "recovered"      // the work went on, and no person had to speak to the agent
	Stuck         Ending = "stuck"          // still stuck, or it was when its turn or DSH ended
)

// Recovery counts what Recover did about a trouble.
type Recovery struct {
	Redirects        int `json:"redirects,omitzero"`
	FoldedCalls      int `json:"foldedCalls,omitzero"` // repeats taken out of what the model is sent
	DroppedResponses int `json:"droppedResponses,omitzero"`
	Continuations    int `json:"continuations,omitzero"`
	PacedRounds      int `json:"pacedRounds,omitzero"`
	Reconnects       int `json:"reconnects,omitzero"` // hung streams that were closed
	ExtraTries       int `json:"extraTries,omitzero"` // past the ladder

	Spare string `json:"spare,omitempty"` // the PROVIDER/MODEL that answered in its place
}

// NewID returns a fresh report id.
func NewID() string {
	return strings.ToLower(rand.Text()[:12])
}

// FromScan reports whether a scan of past sessions found it, and not the live guard.
func (r Report) FromScan() bool { return r.Loop != nil && r.After != nil }

// Clone returns a copy that later changes to r do not reach.
func (r Report) Clone() Report {
	for _, entry := range kinds {
		entry.detach(&r)
	}
	if r.Retry != nil { // a loop's slices are replaced, never modified
		r.Tries = slices.Clone(r.Tries)
	}
	r.Tokens, r.Recovery, r.History = copyOf(r.Tokens), copyOf(r.Recovery), r.History.clone()
	return r
}

func copyOf[T any](p *T) *T {
	if p == nil {
		return nil
	}
	return new(*p)
}

// Shareable returns the report without the paths of this machine.
func (r Report) Shareable() Report {
	r.Project, r.DSHHome, r.LogPath = "", "", ""
	if r.Loop != nil { // earlier versions stored whatever the model wrote as a tool's name
		cleaned := *r.Loop
		cleaned.ToolName = loop.CleanTools(cleaned.ToolName)
		r.Loop = &cleaned
	}
	return r
}
