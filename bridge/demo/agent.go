package demo

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// agent does what the plugin does for one agent, and keeps the session log that DSH would keep.
type agent struct {
	role
	stage   *stage
	done    <-chan struct{}
	replies chan reply
	log     *os.File
	loaded  string

	turn, stepNumber, seq int
	prompted              bool // the next step carries the person's message
}

func (s *stage) newAgent(ctx context.Context, r role) (*agent, error) {
	dir := filepath.Join(s.dshHome, "sessions", "--demo--", r.id)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	log, err := os.OpenFile(filepath.Join(dir, "session.jsonl"), os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return nil, err
	}
	a := &agent{role: r, stage: s, done: ctx.Done(), replies: make(chan reply, 16), log: log, loaded: rand.Text()}
	a.write(packet{"type": "session", "version": 0, "id": r.id, "createdAt": time.Now().UnixMilli(), "cwd": r.project})
	a.record("session/title", packet{"title": r.title})
	s.mu.Lock()
	defer s.mu.Unlock()
	s.agents[r.id] = a
	return a, nil
}

func (a *agent) send(p packet) {
	p["agent"] = a.id
	a.stage.send(p)
}

func (a *agent) write(row packet) {
	_ = json.NewEncoder(a.log).Encode(row) // without it, a report only lacks its evidence
}

func (a *agent) record(kind string, data packet) (seq int) {
	data["turn"], data["step"] = a.turn, a.stepNumber
	a.write(packet{"type": kind, "seq": a.seq, "time": time.Now().UnixMilli(), "data": data, "surfaceOp": "append"})
	a.seq++
	return a.seq - 1
}

func (a *agent) narrate(event string) {
	select {
	case <-a.done:
	default:
		a.stage.narrate(a.title, event)
	}
}

func (a *agent) sleep(d time.Duration) {
	select {
	case <-time.After(d):
	case <-a.done:
	}
}

// await returns the next reply of one of these types, or none when the demo is over.
func (a *agent) await(types ...string) reply {
	for {
		select {
		case r := <-a.replies:
			if slices.Contains(types, r.Type) {
				return r
			}
		case <-a.done:
			return reply{}
		}
	}
}
