package figures

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/bridge"
	"unstuck/core/report"
)

const (
	connections, agentsEach = 20, 10
	stepsPerSession         = 125
	failingSteps            = 5 // the last of each session, which make one streak
	patience                = 30 * time.Second
	eventsPerStep           = 4
	generations             = 1_000_000 / (connections * agentsEach * stepsPerSession * eventsPerStep)
)

// dsh is one connection that sends events as fast as the app answers them.
type dsh struct {
	name string
	conn connection
	took []time.Duration
}

// playSessions runs each of the connection's agents through one whole session, side by side.
func (d *dsh) playSessions(generation int) error {
	output := strings.Repeat(`return nil\n`, 80)
	for step := 1; step <= stepsPerSession; step++ {
		for n := range agentsEach {
			id := fmt.Sprintf("%s-%d-%d", d.name, generation, n)
			agent := fmt.Sprintf(`"agent":%q`, id)
			file, failing := min(step, stepsPerSession-failingSteps+1), step > stepsPerSession-failingSteps
			events := fmt.Sprintf(`{"type":"text",%[1]s,"channel":"text","text":"Next comes file %[2]d."}`+"\n"+
				`{"type":"response",%[1]s,"calls":true,"usage":{"inputTokens":900}}`+"\n"+
				`{"type":"call",%[1]s,"callId":"c%[3]d","tool":"read","arguments":"{\"file_path\":\"f%[2]d\"}","isError":%[4]t,`+
				`"content":[{"type":"text","text":"file %[2]d\n%[5]s"}]}`+"\n"+
				`{"type":"step",%[1]s,"id":1,"turn":1,"step":%[6]d}`+"\n", agent, file, step, failing, output, step+1)
			if step == stepsPerSession {
				events += `{"type":"idle","end":"completed",` + agent + "}\n" + `{"type":"gone",` + agent + "}\n"
			}
			began := time.Now()
			_ = d.conn.SetDeadline(began.Add(patience)) // if it is closed, the write says so
			if _, err := io.WriteString(d.conn, events); err != nil {
				return err
			}
			if err := d.conn.awaitAnswer(id); err != nil {
				return err
			}
			d.took = append(d.took, time.Since(began))
		}
	}
	return nil
}

// BenchmarkFlood sends a million events from 200 agents that come and go on 20 connections.
func BenchmarkFlood(b *testing.B) {
	for b.Loop() {
		a := newApp(b)
		a.start("run", "--no-tray")
		var all []*dsh
		for i := range connections {
			all = append(all, &dsh{name: fmt.Sprint("dsh", i), conn: a.connect()})
		}
		began := time.Now()
		for generation := range generations {
			var playing sync.WaitGroup
			for _, d := range all {
				playing.Go(func() { assert.NoError(b, d.playSessions(generation)) })
			}
			playing.Wait()
			require.False(b, b.Failed())
			if generation == 2 {
				b.ReportMetric(a.residentMB(), "MB-at-300k")
			}
		}
		b.ReportMetric(time.Since(began).Seconds(), "s")
		b.ReportMetric(a.residentMB(), "MB-at-1M")

		var slowest time.Duration
		for _, d := range all {
			slowest = max(slowest, slices.Max(d.took))
		}
		b.ReportMetric(ms(slowest), "slowest-answer-ms")
		requireNothingLost(b, bridge.Client{Dir: a.dir})
	}
}

// requireNothingLost finds a lost failure in its streak's count, and a lost end of a session in the list of agents.
// A lost step is never answered, and so ends its connection's play.
func requireNothingLost(b *testing.B, client bridge.Client) {
	sessions := map[string]bool{}
	for r, err := range client.Reports() {
		require.NoError(b, err)
		require.Equal(b, report.KindLoop, r.Kind)
		require.Equal(b, failingSteps, r.Count, r.SessionID)
		require.False(b, sessions[r.SessionID], "%s has two reports", r.SessionID)
		sessions[r.SessionID] = true
	}
	require.Equal(b, generations*connections*agentsEach, len(sessions), "sessions with a report")
	require.EventuallyWithT(b, func(t *assert.CollectT) {
		status, err := client.Status()
		require.NoError(t, err)
		assert.Empty(t, status.Agents)
		assert.Empty(t, status.Problems)
	}, patience, 10*time.Millisecond)
}
