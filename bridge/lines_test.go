package bridge

import (
	"io"
	"net"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var largeText = strings.Repeat("x", 2*maxSmall)

// sender is a connection whose other end is read as a plugin's is, but for holding each line until the test has taken it.
type sender struct {
	net.Conn
	lines chan received
}

type received struct {
	size int
	err  error
}

func newSender(t *testing.T, turn *largeTurn) sender {
	near, far := net.Pipe()
	s := sender{near, make(chan received)}
	t.Cleanup(func() { _ = near.Close(); <-s.lines })
	go func() {
		defer close(s.lines)
		lines := newLineReader(far, turn)
		defer lines.release()
		for {
			line, err := lines.next()
			if err == io.EOF { //nolint:errorlint // never wrapped
				return
			}
			s.lines <- received{len(line), err}
		}
	}()
	return s
}

// send returns once the reader has taken as much of the text as it will for now.
func (s sender) send(text string) {
	go func() { _, _ = io.WriteString(s, text) }()
	synctest.Wait()
}

func (s sender) hasLine() bool {
	synctest.Wait()
	select {
	case <-s.lines:
		return true
	default:
		return false
	}
}

func TestOneLargeMessageIsHeldAtATimeAndSmallOnesPassIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		turn := newLargeTurn()
		first, second, third := newSender(t, turn), newSender(t, turn), newSender(t, turn)
		first.send(largeText + "\n")
		second.send(largeText + "\n")
		third.send(largeText[:maxSmall-1] + "\n")
		assert.True(t, third.hasLine())

		time.Sleep(10 * turnTime) // waiting for the turn, or being handled, is not being slow
		assert.False(t, second.hasLine())
		assert.Equal(t, received{size: len(largeText) + 1}, <-first.lines)
		assert.Equal(t, received{size: len(largeText) + 1}, <-second.lines)

		time.Sleep(10 * turnTime)
		first.send("small\n")
		assert.Equal(t, received{size: 6}, <-first.lines, "no deadline is left over")
	})
}

func TestAStalledLargeMessageIsSkippedOnceAnotherWaits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		turn := newLargeTurn()
		stalled, other := newSender(t, turn), newSender(t, turn)
		stalled.send(largeText + "odd")
		time.Sleep(10 * turnTime)
		stalled.send("\n")
		assert.Equal(t, received{size: len(largeText) + 4}, <-stalled.lines, "alone, it may take its time")

		stalled.send(largeText)
		other.send(largeText + "\n")
		assert.Equal(t, received{err: errTooSlow}, <-stalled.lines)
		assert.Equal(t, received{size: len(largeText) + 1}, <-other.lines)
		stalled.send("the rest\nsmall\n")
		assert.Equal(t, received{size: 6}, <-stalled.lines)
	})
}

func TestLargeCallsOfManyPluginsAtOnceAllCount(t *testing.T) {
	a := startApp(t, clockwork.NewFakeClock())
	dying := a.connect()
	_, err := io.WriteString(dying, largeText)
	require.NoError(t, err)
	require.NoError(t, dying.Close())

	var plugins sync.WaitGroup
	for agent := range strings.FieldsSeq("a b c d e f") {
		plugin := a.connect()
		plugins.Go(func() { assert.True(t, plugin.heldAfter(agent, largeText, largeText, largeText)) })
	}
	plugins.Wait()
}

func TestAStalledPluginIsNamed(t *testing.T) {
	a := startApp(t, clockwork.NewFakeClock())
	stalled, other := a.connect(), a.connect()
	_, err := io.WriteString(stalled, strings.Repeat(largeText, 4)) // more than a socket holds, so it has the turn
	require.NoError(t, err)
	assert.True(t, other.heldAfter("s1", largeText, largeText, largeText))
	a.awaitProblem("came too slowly")
}
