package bridge

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"net"
	"os"
	"runtime"
	"sync/atomic"
	"time"

	"unstuck/core/words"
)

const (
	// MaxMessage is the size of the largest message, in bytes.
	MaxMessage = 64 << 20
	// maxSmall is the size up to which a message waits for no other connection's.
	maxSmall = 1 << 20
	// collectAfter is the size from which a message's copies are freed before the next large one is read.
	collectAfter = 16 << 20
	readBuffer   = 64 << 10

	// turnTime is how long a large message may take to arrive while others wait. A plugin waits 5 s to be read.
	turnTime = 3 * time.Second
)

var (
	errTooLarge = words.Error("error.plugin.large-message", "Limit", MaxMessage>>20)
	errTooSlow  = words.Error("error.plugin.slow-message")
	errHalfLine = words.Error("error.plugin.half-message")
)

// largeTurn lets one connection at a time hold a large message. A message's size is not known until its end, so
// several that each got a share of a budget could all be left waiting for more.
type largeTurn struct {
	taken   chan struct{}
	waiting atomic.Int64
}

func newLargeTurn() *largeTurn { return &largeTurn{taken: make(chan struct{}, 1)} }

func (t *largeTurn) take() {
	t.waiting.Add(1)
	t.taken <- struct{}{}
	t.waiting.Add(-1)
}

// lineReader splits a connection into messages, within the limits on memory.
type lineReader struct {
	conn     net.Conn
	in       *bufio.Reader
	turn     *largeTurn
	hasTurn  bool
	size     int // of the latest line, so far
	skipping bool
}

func newLineReader(conn net.Conn, turn *largeTurn) *lineReader {
	return &lineReader{conn: conn, in: bufio.NewReaderSize(conn, readBuffer), turn: turn}
}

// next returns a line that is valid until the next call, or release. After errTooLarge or errTooSlow, which come as
// soon as the limit is passed, reading can go on with the line after.
func (r *lineReader) next() ([]byte, error) {
	r.release()
	var parts [][]byte
	for {
		part, err := r.in.ReadSlice('\n')
		overdue := r.hasTurn && os.IsTimeout(err)
		unfinished := overdue || errors.Is(err, bufio.ErrBufferFull)
		switch {
		case err != nil && !unfinished:
			if errors.Is(err, io.EOF) && len(part)+len(parts) > 0 && !r.skipping {
				err = errHalfLine
			}
			return nil, err
		case r.skipping:
			r.skipping = unfinished
		case !unfinished && parts == nil:
			return part, nil
		default:
			if err := r.hold(len(part), overdue); err != nil {
				r.release()
				r.skipping = unfinished
				return nil, err
			}
			parts = append(parts, bytes.Clone(part))
			if !unfinished {
				return bytes.Join(parts, nil), nil
			}
		}
	}
}

// hold waits until the line may grow by so many bytes. Meanwhile the rest of it stays with its sender.
func (r *lineReader) hold(more int, overdue bool) error {
	switch r.size += more; {
	case r.size > MaxMessage:
		return errTooLarge
	case overdue && r.turn.waiting.Load() > 0:
		return errTooSlow
	case overdue: // with nobody waiting, it gets more time
	case r.size > maxSmall && !r.hasTurn:
		r.turn.take()
		r.hasTurn = true
	default:
		return nil
	}
	_ = r.conn.SetReadDeadline(time.Now().Add(turnTime)) // if it is closed, the read says so
	return nil
}

// release is for when the latest line has been dealt with.
func (r *lineReader) release() {
	if r.size > collectAfter {
		runtime.GC()
	}
	if r.hasTurn {
		_ = r.conn.SetReadDeadline(time.Time{})
		<-r.turn.taken
	}
	r.size, r.hasTurn = 0, false
}
