package scan

import (
	"context"
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"slices"
	"strings"

	"unstuck/bridge/dsh"
	"unstuck/bridge/sessionlog"
	"unstuck/core/agent"
	"unstuck/core/fleet"
	"unstuck/core/loop"
	"unstuck/core/report"
)

type scannedLog struct {
	path     string
	calls    int
	followed report.Aftermath
	reports  []report.Report
	err      error
}

func replayLog(ctx context.Context, path string, config loop.Config) scannedLog {
	r := newReplay(path, config)
	header, err := sessionlog.Read(ctx, path, func(e sessionlog.Event) {
		if e.Kind == sessionlog.Inherited {
			r = newReplay(path, config) // the parent's own log has those loops
		} else {
			r.see(ctx, e)
		}
	})
	log := scannedLog{path: path, calls: r.calls, followed: r.after.end(), err: err}
	for i, found := range r.loops {
		found.SessionID, found.Project, found.DSHHome = header.ID, header.Project, sessionlog.HomeOf(path)
		found.ID, found.LogPath = reportID(found, i+1), strayPath(path, header.ID)
		log.reports = append(log.reports, *found)
	}
	return log
}

// reportID looks like a stored report's id, and is the same in every scan with the same settings.
func reportID(r *report.Report, loopNumber int) string {
	sum := sha256.Sum256(fmt.Appendln(nil, r.SessionID, r.Project, r.Turn, r.Step, loopNumber))
	return strings.ToLower(base32.StdEncoding.EncodeToString(sum[:])[:12])
}

// replay feeds one session to the code that guards a live agent.
type replay struct {
	agent     fleet.Replay
	loops     []*report.Report          // in the order in which they were found
	byID      map[string]*report.Report // by the id that the agent gave each
	calls     int
	at        agent.Position
	next      agent.NextStep // what has entered the step that is beginning
	paused    bool           // since the person's last message
	after     aftermath
	subagents subagents
}

func newReplay(path string, config loop.Config) *replay {
	return &replay{
		agent: fleet.NewReplay(config), byID: map[string]*report.Report{},
		subagents: subagents{path: path, config: config, known: map[string]bool{}},
	}
}

func (r *replay) see(ctx context.Context, e sessionlog.Event) {
	switch e.Kind {
	case sessionlog.PersonMessage:
		r.next.ByPerson = true
	case sessionlog.GoalRound:
		r.next.Round = true
	case sessionlog.SubagentStart:
		r.subagents.meet(ctx, e.Subagent)
	case sessionlog.SubagentMessage:
		r.subagents.meet(ctx, e.Subagent)
		r.next.Heard = append(r.next.Heard, agent.Message{From: e.Subagent, Text: e.Text})
	case sessionlog.TurnEnd:
		// A round that Pause refused is logged as a turn without a step, and its message is dropped.
		r.next.Round = r.next.Round || e.Step == 0
		r.enterStep(e) // its only request may have failed
	case sessionlog.Response:
		r.enterStep(e)
		r.response(e)
	case sessionlog.Call:
		r.enterStep(e)
		if !e.Call.Nested {
			r.calls++
			r.after.add(1, 0)
		}
		r.record(r.agent.Tell(e.Time, agent.Call{ParsedCall: loop.Parse(dsh.WithTraits(e.Call))}))
	}
}

// enterStep has to wait for the step's first work, because the log has a step's messages after its start.
func (r *replay) enterStep(e sessionlog.Event) {
	step := r.next
	if step.At = (agent.Position{Turn: e.Turn, Step: e.Step}); step.At == r.at {
		return
	}
	for _, work := range r.subagents.takeUntil(e.Time) {
		r.agent.Tell(e.Time, work.SubagentWork)
	}
	changed := r.agent.Tell(e.Time, step)
	if step.ByPerson && r.paused {
		r.paused = false
		r.agent.Tell(e.Time, agent.EventLost{}) // the rules start afresh, as after a pause
		r.after.resume()
	}
	// Rounds that stay idle stay on the account of their loop.
	staysIdle := slices.ContainsFunc(changed, func(c report.Report) bool {
		return c.Rule == loop.IdleRounds && c.Ending == report.Stuck && r.byID[c.ID] != nil
	})
	if e.Turn != r.at.Turn && !staysIdle {
		r.after.newTurn(step.ByPerson)
	}
	r.record(changed)
	r.at, r.next = step.At, agent.NextStep{}
	r.after.begin()
}

func (r *replay) response(e sessionlog.Event) {
	r.after.add(0, e.Tokens)
	for block := range e.Stream {
		changed := r.agent.Tell(e.Time, agent.Text{Channel: block.Channel, Delta: block.Text})
		if r.record(changed); slices.ContainsFunc(changed, func(c report.Report) bool { return c.Rule.InStream() }) {
			r.after.begin() // Pause cuts the stream, so this response's calls would not have run
		}
	}
	r.record(r.agent.Tell(e.Time, agent.Response{Response: e.End}))
}

// record keeps what the rules found. A pause stands, though the log goes on, and how a loop came out is left aside.
func (r *replay) record(changed []report.Report) {
	for _, c := range changed {
		found := r.byID[c.ID]
		if found == nil {
			found = &report.Report{
				SchemaVersion: c.SchemaVersion, Kind: c.Kind, Turn: c.Turn, Step: c.Step, StartedAt: c.StartedAt,
				Loop: &report.Loop{Action: report.Observed},
			}
			r.loops, r.byID[c.ID] = append(r.loops, found), found
			r.after.claim(found.Loop, false)
		}
		if c.Count != found.Count || !slices.Equal(c.EventSeqs, found.EventSeqs) {
			found.UpdatedAt = c.UpdatedAt
		}
		found.Absorb(loop.Finding{Rule: c.Rule, Tool: c.ToolName, Count: c.Count, CallIDs: c.CallIDs, Seqs: c.EventSeqs})
		if c.Action == report.Paused && found.Action != report.Paused {
			found.Action, found.PausedAt, r.paused = report.Paused, c.PausedAt, true
			r.after.claim(found.Loop, true)
		}
	}
}
