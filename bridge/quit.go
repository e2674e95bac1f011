package bridge

import (
	"context"
	"errors"
	"net"
	"slices"
	"sync"
	"time"
)

var errNotTheApp = errors.New("this is the guard of one `unstuck exec`, which has no page and ends with its command")

// quitters are the connections that asked the app to quit. They outlast Serve, since only then is it known how that went.
type quitters struct {
	mu    sync.Mutex
	conns []net.Conn
}

func (q *quitters) add(conn net.Conn) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.conns = append(q.conns, conn)
}

func (q *quitters) closeUnlessOne(conn net.Conn) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if !slices.Contains(q.conns, conn) {
		_ = conn.Close()
	}
}

// beginQuit sends an item as a sign of life, and leaves the answer to AnswerQuit.
func (s *Server) beginQuit(conn net.Conn) {
	if s.Quit == nil {
		_ = write(conn, answerOf(errNotTheApp))
		return
	}
	s.quitters.add(conn)
	_ = write(conn, outbound{Type: "item"})
	s.Quit()
}

// AnswerQuit tells those who asked the app to quit what was lost by it, if anything. It comes after Serve.
func (s *Server) AnswerQuit(lost error) {
	s.quitters.mu.Lock()
	defer s.quitters.mu.Unlock()
	for _, conn := range s.quitters.conns {
		_ = write(conn, answerOf(lost))
		_ = conn.Close()
	}
}

// Quit asks the app to end, and waits until another could start. It fails if the app lost something by ending.
func (c Client) Quit() error {
	wait := patience
	for _, err := range slowItems[any](context.Background(), c, "quit", nil, func() time.Time { return time.Now().Add(wait) }) {
		if err != nil {
			return err
		}
		wait = 3 * patience // it is ending
	}
	return awaitRelease(c.Dir)
}
