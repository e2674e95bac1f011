package bridge

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/require"
)

// echo serves a socket of the same kind that only sends each line back.
func echo(b *testing.B) line {
	dir := shortTempDir(b)
	socket, err := Listen(dir)
	require.NoError(b, err)
	b.Cleanup(socket.Release)
	go func() {
		conn, err := socket.Accept()
		for in := bufio.NewReader(conn); err == nil; {
			var text []byte
			if text, err = in.ReadSlice('\n'); err == nil {
				_, err = conn.Write(text)
			}
		}
	}()
	return app{t: b, dir: dir}.dial()
}

func (l line) roundTrip(message string, replies int) time.Duration {
	start := time.Now()
	_, err := io.WriteString(l, message)
	for ; replies > 0 && err == nil; replies-- {
		_, err = l.in.ReadSlice('\n')
	}
	took := time.Since(start)
	require.NoError(l.t, err)
	return took
}

// BenchmarkDecision times the app's answer to a step against an echo of the same bytes, in turns.
func BenchmarkDecision(b *testing.B) {
	const step = `{"type":"step","id":7,"turn":1,"step":2,"person":false,"agent":"session-1"}` + "\n"
	const applied = `{"type":"applied","id":7,"agent":"session-1"}`
	withCall := func(i int) string {
		return `{"type":"response","seq":9,"calls":true,"usage":{"inputTokens":900,"outputTokens":90},"agent":"session-1"}` + "\n" +
			fmt.Sprintf(`{"type":"call","callId":"c%d","tool":"read","arguments":"{\"file_path\":\"f%[1]d.go\"}","isError":false,`+
				`"content":[{"type":"text","text":"file %[1]d\n%s"}],"seqs":[10,11],"agent":"session-1"}`+"\n", i, strings.Repeat(`return nil\n`, 80)) + step
	}
	for _, test := range []struct {
		name    string
		message func(int) string
	}{{"step", func(int) string { return step }}, {"response, 1 KB call and step", withCall}} {
		b.Run(test.name, func(b *testing.B) {
			plugin, bare := startApp(b, clockwork.NewRealClock()).connect(), echo(b)
			plugin.ask(strings.TrimSpace(step)) // it begins the run, so its answer comes with a memo
			require.NoError(b, plugin.SetReadDeadline(time.Time{}))
			var decided, echoed []time.Duration
			for i := 0; b.Loop(); i++ {
				message := test.message(i)
				decided = append(decided, plugin.roundTrip(message, 1))
				plugin.say(applied)
				echoed = append(echoed, bare.roundTrip(message, strings.Count(message, "\n")))
			}
			slices.Sort(decided)
			slices.Sort(echoed)
			median := len(decided) / 2
			b.ReportMetric(float64(decided[median])/1000, "median-µs")
			b.ReportMetric(float64(decided[len(decided)*99/100])/1000, "p99-µs")
			b.ReportMetric(float64(decided[median])/float64(echoed[median]), "x-echo")
		})
	}
}
