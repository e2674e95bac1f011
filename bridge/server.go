package bridge

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"unstuck/bridge/dsh"
	"unstuck/bridge/plugin"
	"unstuck/core"
	"unstuck/core/health"
	"unstuck/core/words"
)

const (
	// MaxHosts is how many DSH processes may be connected at once.
	MaxHosts = 256
	// maxConnections leaves the command line room when all the places for DSH are taken.
	maxConnections = 2 * MaxHosts
	// patience is how long a peer may take to say who it is, or to read what it was sent.
	patience = 5 * time.Second
)

// Server answers on the socket.
type Server struct {
	Engine    *core.Engine
	Dir       string        // the folder that was given to Listen
	SignInURL func() string // for the open command; nil refuses it
	Quit      func()        // for the quit command, which then waits for AnswerQuit; likewise

	// OpenSettings opens Unstuck's settings in this computer's browser, for a button in DSH's page. It may be nil.
	OpenSettings func()
	// TestPush is for the push-test command, and may be nil.
	TestPush func(context.Context) []health.PushResult

	connections, hosts, admitted atomic.Int64
	large                        *largeTurn
	refusals                     *refusals
	quitters                     quitters
	keying                       sync.Mutex
}

// Serve answers connections until ctx is done, and returns when all are closed but those that wait for AnswerQuit.
func (s *Server) Serve(ctx context.Context, listener net.Listener) {
	s.large, s.refusals = newLargeTurn(), newRefusals(s.Engine)
	var open sync.WaitGroup
	defer open.Wait()
	defer context.AfterFunc(ctx, func() { _ = listener.Close() })()
	for {
		conn, err := listener.Accept()
		if err != nil {
			if ctx.Err() != nil || errors.Is(err, net.ErrClosed) {
				return
			}
			slog.Warn("cannot accept a connection", "error", err)
			time.Sleep(time.Second) // out of file descriptors, most likely
			continue
		}
		open.Go(func() {
			defer s.quitters.closeUnlessOne(conn)
			keepOpen := context.AfterFunc(ctx, func() { _ = conn.Close() })
			defer keepOpen()
			s.serve(ctx, conn, keepOpen)
		})
	}
}

// Admitted returns how many plugins have connected so far, also those that are gone.
func (s *Server) Admitted() int { return int(s.admitted.Load()) }

// serve answers one connection, which is closed as soon as ctx is done unless keepOpen has been called.
func (s *Server) serve(ctx context.Context, conn net.Conn, keepOpen func() bool) {
	defer s.connections.Add(-1)
	if s.connections.Add(1) > maxConnections {
		s.refuse(conn, words.Error("error.plugin.many-connections", "Limit", maxConnections))
		return
	}
	lines := newLineReader(conn, s.large)
	defer lines.release()
	_ = conn.SetReadDeadline(time.Now().Add(patience))
	line, err := lines.next()
	if err != nil {
		return
	}
	_ = conn.SetReadDeadline(time.Time{})

	var first inbound
	err = dsh.Unmarshal(line, &first)
	lines.release()
	switch {
	case err != nil || (first.Type != "hello" && first.Type != "command"):
		s.refuse(conn, words.Error("error.plugin.no-hello"))
	case first.Type == "command" && first.Name == "quit":
		keepOpen()
		s.beginQuit(conn)
	case first.Type == "command":
		if first.Name == "events" {
			keepOpen() // for its last words
		}
		s.runCommand(ctx, conn, first)
	case first.Plugin != plugin.Version:
		_ = write(conn, outbound{Type: "refused", Reason: s.refusals.add(processOf(first)).Error()})
	default:
		s.admit(conn, lines, first)
	}
}

func (s *Server) admit(conn net.Conn, lines *lineReader, hello inbound) {
	defer s.hosts.Add(-1)
	if s.hosts.Add(1) > MaxHosts {
		s.refuse(conn, words.Error("error.plugin.many-processes", "Limit", MaxHosts))
		return
	}
	proof, err := s.prove(hello.Nonce)
	if err != nil {
		s.refuse(conn, err)
		return
	}
	s.admitted.Add(1)
	defer s.refusals.admit(processOf(hello))()
	s.servePlugin(conn, lines, hello, proof)
}

func (s *Server) refuse(conn net.Conn, reason error) {
	s.Engine.ReportProblem(health.PluginProblem, reason)
	_ = write(conn, outbound{Type: "refused", Reason: reason.Error()})
}

// write sends one message. Connections keep concurrent writes whole.
func write(conn net.Conn, message any) error {
	_ = conn.SetWriteDeadline(time.Now().Add(patience))
	_, err := conn.Write(encode(message))
	return err
}
