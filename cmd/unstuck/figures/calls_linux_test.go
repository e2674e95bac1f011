package figures

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/bridge"
)

// session is one agent that makes a call in each response, and seldom waits for the app.
type session struct {
	b     *testing.B
	conn  connection
	calls int
}

func newSession(a *app) *session { return &session{b: a.b, conn: a.connect()} }

// readUntil goes on until the session has made total calls. read gives each call's file, and whether it fails.
func (s *session) readUntil(total int, read func(call int) (file int, fails bool)) {
	const callsPerAnswer = 1000
	out := bufio.NewWriter(s.conn)
	for s.calls < total {
		for range callsPerAnswer {
			file, fails := read(s.calls)
			fmt.Fprintf(out, `{"type":"response","agent":"a","calls":true,"usage":{"inputTokens":900}}`+"\n"+
				`{"type":"call","agent":"a","callId":"c%d","tool":"read","arguments":"{\"file_path\":\"f%[2]d\"}","isError":%[3]t,`+
				`"content":[{"type":"text","text":"file %[2]d"}]}`+"\n", s.calls, file, fails)
			s.calls++
		}
		fmt.Fprintf(out, `{"type":"step","agent":"a","id":1,"turn":1,"step":%d}`+"\n", s.calls)
		require.NoError(s.b, out.Flush())
		require.NoError(s.b, s.conn.awaitAnswer("a"))
	}
}

// BenchmarkLongTurn makes a million healthy calls in one turn.
func BenchmarkLongTurn(b *testing.B) {
	newFile := func(call int) (int, bool) { return call, false }
	for b.Loop() {
		a := newApp(b)
		a.start("run", "--no-tray")
		s := newSession(a)
		s.readUntil(100_000, newFile)
		b.ReportMetric(a.residentMB(), "MB-at-100k")
		s.readUntil(1_000_000, newFile)
		b.ReportMetric(a.residentMB(), "MB-at-1M")
	}
}

// BenchmarkStorm makes loops faster than their reports can be stored.
func BenchmarkStorm(b *testing.B) {
	failThriceThenSucceed := func(call int) (int, bool) { return call / 4, call%4 < 3 }
	for b.Loop() {
		a := newApp(b)
		a.start("run", "--no-tray")
		newSession(a).readUntil(3_000_000, failThriceThenSucceed)
		b.ReportMetric(a.peakMB(), "peak-MB")

		status, err := bridge.Client{Dir: a.dir}.Status()
		require.NoError(b, err)
		for _, problem := range status.Problems {
			b.Log(problem.Detail)
		}
	}
}

// BenchmarkLargeCalls has six DSH processes send a call of 60 MB each, all at once.
func BenchmarkLargeCalls(b *testing.B) {
	const processes, size = 6, 60 << 20
	text := func(line string) string { return strings.Repeat(line, size/len(line)) }
	for name, fields := range map[string]string{
		"arguments": `"tool":"write","arguments":"{\"content\":\"` + text(`    return nil, errors.New(name)\\n`) + `\"}"`,
		"output":    `"tool":"bash","arguments":"{}","content":[{"type":"text","text":"` + text(`    return nil, errors.New(name)\n`) + `"}]`,
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				a := newApp(b)
				a.start("run", "--no-tray")
				var sending sync.WaitGroup
				began := time.Now()
				for i := range processes {
					conn := a.connect()
					sending.Go(func() {
						_, err := io.Copy(conn, io.MultiReader(strings.NewReader(`{"type":"call",`), strings.NewReader(fields), strings.NewReader(
							fmt.Sprintf(`,"agent":"a%d"}`+"\n"+`{"type":"step","agent":"a%[1]d","id":1,"turn":1,"step":2}`+"\n", i))))
						assert.NoError(b, err)
						assert.NoError(b, conn.awaitAnswer(fmt.Sprint("a", i)))
					})
				}
				sending.Wait()
				b.ReportMetric(time.Since(began).Seconds(), "s")
				b.ReportMetric(a.peakMB(), "peak-MB")

				status, err := bridge.Client{Dir: a.dir}.Status()
				require.NoError(b, err)
				assert.Empty(b, status.Problems, "no call is skipped")
			}
		})
	}
}
