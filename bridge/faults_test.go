package bridge

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"unstuck/bridge/plugin/plugintest"
)

func TestABadFirstMessageIsRefusedWithTheCause(t *testing.T) {
	a := startApp(t, clockwork.NewFakeClock())
	for first, cause := range map[string]string{
		"\x00garbage":     "did not start with hello",
		`{"type":"step"}`: "did not start with hello",
	} {
		l := a.dial()
		reply := l.ask(first)
		assert.Equal(t, "refused", reply["type"])
		assert.Contains(t, reply["reason"], cause)
		a.awaitProblem(cause)
		_, err := l.in.ReadByte()
		require.ErrorIs(t, err, io.EOF)
	}
	a.connect()
	assert.Empty(t, a.engine.Snapshot().Problems)
}

func TestABadMessageIsSkippedAndNeverCountsTowardAPause(t *testing.T) {
	for name, test := range map[string]struct{ message, cause string }{
		"garbage":     {"secret \x00\xff", "not the protocol's JSON"},
		"wrong types": {`{"type":"call","tool":{"secret":1}}`, "not the protocol's JSON"},
		"too deep":    {`{"type":"call","x":` + strings.Repeat("[", 20_000) + strings.Repeat("]", 20_000) + "}", "10000 deep"},
		"too many":    {`{"type":"call","content":[` + strings.Repeat("{},", 100_000) + "{}]}", "100000 blocks"},
		"too large":   {strings.Repeat("x", MaxMessage+readBuffer), "larger than 64 MB"},
	} {
		t.Run(name, func(t *testing.T) {
			a := startApp(t, clockwork.NewFakeClock())
			plugin := a.connect()
			require.False(t, plugin.heldAfter("s1", "{}", "{}"))
			plugin.say(test.message)
			assert.False(t, plugin.heldAfter("s1", "{}", "{}"))
			assert.True(t, plugin.heldAfter("s1", "{}"))
			a.awaitProblem(test.cause)
			assert.NotContains(t, fmt.Sprint(a.engine.Snapshot().Problems), "secret")
			assert.Empty(t, a.server.large.taken)
		})
	}
}

func TestAnUnknownTypeIsAnsweredAndNamed(t *testing.T) {
	a := startApp(t, clockwork.NewFakeClock())
	plugin := a.connect()
	assert.Equal(t, map[string]any{"type": "answer", "id": 5.0}, plugin.ask(`{"type":"from-the-future","id":5}`))
	a.awaitProblem("does not know")
	assert.True(t, plugin.heldAfter("s1", "{}", "{}", "{}"))
}

func TestDyingInTheMiddleOfAMessageLeavesNoGhost(t *testing.T) {
	a := startApp(t, clockwork.NewFakeClock())
	plugin := a.connect()
	require.True(t, plugin.heldAfter("s1", "{}", "{}", "{}"))
	plugin.ask(`{"type":"failure","id":2,"agent":"s2"}`)
	_, err := io.WriteString(plugin, `{"type":"st`)
	require.NoError(t, errors.Join(err, plugin.Close()))

	a.awaitHosts(0)
	a.awaitProblem("in the middle of a message")
	assert.Empty(t, a.engine.Snapshot().Paused)
	assert.Empty(t, a.engine.Snapshot().Retries)
}

func TestAPluginThatStopsReadingIsDroppedAndHoldsUpNobody(t *testing.T) {
	a := startApp(t, clockwork.NewFakeClock())
	deaf, other := a.connect(), a.connect()
	dropped := make(chan struct{})
	go func() {
		defer close(dropped)
		for err := error(nil); err == nil; {
			_, err = io.WriteString(deaf, `{"type":"step","id":1,"agent":"s1","turn":1,"step":2}`+"\n")
		}
	}()
	assert.True(t, other.heldAfter("s2", "{}", "{}", "{}"))
	<-dropped
	a.awaitProblem("stopped reading")
	a.awaitHosts(1)
}

func TestArgumentsOf8MBAreComparedInFull(t *testing.T) {
	plugin := startApp(t, clockwork.NewFakeClock()).connect()
	blob := func(end string) string { return `{"blob":"` + strings.Repeat("x", 8<<20) + end + `"}` }
	assert.True(t, plugin.heldAfter("same", blob("a"), blob("a"), blob("a")))
	assert.False(t, plugin.heldAfter("different", blob("a"), blob("a"), blob("b")))
}

func TestPastTheLimitOnHostsTheRestAreStillServed(t *testing.T) {
	a := startApp(t, clockwork.NewFakeClock())
	first := a.connect()
	for range MaxHosts - 1 {
		a.connect()
	}
	assert.Contains(t, a.dial().ask(plugintest.Hello())["reason"], "more than 256 DSH processes")
	assert.True(t, first.heldAfter("s1", "{}", "{}", "{}"))
	status, err := Client{Dir: a.dir}.Status()
	require.NoError(t, err)
	assert.Len(t, status.Hosts, MaxHosts)
}

func TestLinesComeBackWholeAtAnySize(t *testing.T) {
	require.NoError(t, flag.Set("rapid.seed", "1"))
	size := rapid.OneOf(rapid.IntRange(0, 9), rapid.IntRange(readBuffer-2, readBuffer+2), rapid.IntRange(0, 3*readBuffer),
		rapid.IntRange(maxSmall-2, maxSmall+2))
	rapid.Check(t, func(t *rapid.T) {
		var sent []string
		for i, n := range rapid.SliceOfN(size, 0, 6).Draw(t, "sizes") {
			sent = append(sent, strings.Repeat(fmt.Sprint(i), n)+"\n")
		}
		lines := newLineReader(&recording{in: iotest.HalfReader(strings.NewReader(strings.Join(sent, "")))}, newLargeTurn())
		for _, want := range sent {
			got, err := lines.next()
			require.NoError(t, err)
			require.True(t, want == string(got))
		}
		_, err := lines.next()
		require.ErrorIs(t, err, io.EOF)
		require.Empty(t, lines.turn.taken)
	})
}

func TestAnOutboxKeepsOnlyTheLatestOrderAndOverflowsPastItsLimit(t *testing.T) {
	box := newOutbox()
	box.add(outbound{Type: "order", ID: 1, Log: "retry 1/4", Ms: new(int64(5))})
	box.add(outbound{Type: "order", ID: 1, Ms: new(int64(9))})
	assert.True(t, box.drain(func() {
		assert.Equal(t, []outbound{{Type: "order", ID: 1, Log: "retry 1/4", Ms: new(int64(9))}}, box.take())
		box.close()
	}))

	box = newOutbox()
	for range maxPushes + 1 {
		box.add(outbound{Type: "wake"})
	}
	assert.False(t, box.drain(func() {}))
}
