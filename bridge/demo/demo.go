// Package demo plays scripted agents against a running app, over the real socket protocol.
package demo

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"

	"unstuck/bridge"
	"unstuck/bridge/plugin"
)

// Settings are the ones that show the most in the least time.
func Settings() map[string]string {
	return map[string]string{"mode": "recover", "port": "0", "retry.ladder": "10s,15s"}
}

type packet map[string]any

// reply is any message from the app.
type reply struct {
	Type, Agent, Action string
	ID, Ms              int
	Hold                bool
	Fold                *struct{ Responses []int }
	GoOn                *struct{}
}

// stage stands for the DSH process.
type stage struct {
	dshHome  string
	narrator io.Writer

	mu      sync.Mutex
	encoder *json.Encoder
	lastID  int
	asked   map[int]*agent
	agents  map[string]*agent
}

// Play connects to the app of the folder, keeps its session logs there, and narrates until ctx is done. The agents'
// titles are in this language, "en" or "zh-CN".
func Play(ctx context.Context, language, dir string, narrator io.Writer) error {
	conn, err := bridge.Dial(dir)
	if err != nil {
		return err
	}
	defer conn.Close()
	s := &stage{
		dshHome: filepath.Join(dir, "dsh"), narrator: narrator,
		encoder: json.NewEncoder(conn), asked: map[int]*agent{}, agents: map[string]*agent{},
	}
	s.send(packet{
		"type": "hello", "plugin": plugin.Version, "process": rand.Text(), "pid": os.Getpid(), "dsh": "demo", "home": s.dshHome,
	})

	var playing sync.WaitGroup
	defer playing.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	context.AfterFunc(ctx, func() { _ = conn.Close() })
	for _, r := range roles(language) {
		a, err := s.newAgent(ctx, r)
		if err != nil {
			return err
		}
		playing.Go(func() {
			defer a.log.Close()
			for ctx.Err() == nil {
				r.play(a)
			}
		})
	}
	for decoder := json.NewDecoder(conn); ; {
		var r reply
		if decoder.Decode(&r) != nil {
			return nil // the app is closing
		}
		s.deliver(r)
	}
}

func (s *stage) send(p packet) {
	s.mu.Lock()
	defer s.mu.Unlock()
	_ = s.encoder.Encode(p) // Play notices when the app is gone
}

func (s *stage) ask(a *agent, p packet) (id int) {
	s.mu.Lock()
	s.lastID++
	id = s.lastID
	s.asked[id] = a
	s.mu.Unlock()
	p["id"] = id
	a.send(p)
	return id
}

func (s *stage) deliver(r reply) {
	s.mu.Lock()
	defer s.mu.Unlock()
	to := s.agents[r.Agent]
	if to == nil {
		to = s.asked[r.ID]
	}
	delete(s.asked, r.ID)
	if to != nil && r.Type != "keep" { // a memo is for the app's next run, and the demo has none
		select {
		case to.replies <- r:
		default:
		}
	}
}

func (s *stage) narrate(title, event string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	fmt.Fprintf(s.narrator, "[demo] %s: %s\n", title, event)
}
