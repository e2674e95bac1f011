package bridge

import (
	"errors"
	"log/slog"
	"net"
	"os"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"unstuck/bridge/dsh"
	"unstuck/core"
	"unstuck/core/fleet"
	"unstuck/core/health"
	"unstuck/core/words"
)

var errNotReading = words.Error("error.plugin.not-reading")

// peer is the plugin of one DSH process.
type peer struct {
	engine *core.Engine
	host   int // its id in the engine
	conn   net.Conn
	pid    int

	failedAt time.Time // of its latest fatal error

	writing  sync.Mutex
	pushes   *outbox
	slashing atomic.Bool
	workers  sync.WaitGroup
}

func servePlugin(engine *core.Engine, conn net.Conn, lines *lineReader, hello inbound, proof string) {
	p := &peer{engine: engine, conn: conn, pid: hello.PID, pushes: newOutbox()}
	engine.ReportProblem(health.PluginProblem, nil)
	p.host = engine.Connect(fleet.HostInfo{
		Process: clip(hello.Process, maxName), PID: hello.PID, DSHVersion: clip(hello.DSH, maxName),
		DSHHome: clip(hello.Home, maxPath), Plugin: clip(hello.Plugin, maxName),
	}, p.take)
	p.send(outbound{Type: "welcome", Proof: proof})
	p.workers.Go(func() {
		if !p.pushes.drain(func() { p.send() }) {
			p.disconnect(errNotReading)
		}
	})

	p.read(lines)
	engine.Tell(fleet.Disconnects{Host: p.host})
	p.pushes.close()
	_ = conn.Close()
	p.workers.Wait()
}

func (p *peer) read(lines *lineReader) {
	var message inbound
	for {
		line, err := lines.next()
		switch {
		case errors.Is(err, errTooLarge) || errors.Is(err, errTooSlow):
			p.skip(err)
			continue
		case errors.Is(err, errHalfLine):
			p.complain(err)
			return
		case err != nil:
			return
		}
		switch err := dsh.Unmarshal(line, &message); {
		case errors.Is(err, dsh.ErrManyItems):
			p.skip(dsh.ErrManyItems)
		case err != nil: // which may quote the message, and so must not reach the log
			p.skip(words.Error("error.plugin.not-json"))
		default:
			p.handleSafely(&message)
		}
		message = inbound{}
	}
}

// handleSafely keeps a bug that one odd event sets off from ending the protection of every other agent.
func (p *peer) handleSafely(message *inbound) {
	defer func() {
		if recover() != nil {
			slog.Error("a message could not be handled", "stack", string(debug.Stack()))
			p.skip(words.Error("error.plugin.bug"))
		}
	}()
	p.handle(message)
}

func (p *peer) skip(cause error) {
	p.engine.Tell(fleet.LineLost{Host: p.host})
	p.complain(words.Error("error.plugin.skipped", "Cause", cause))
}

func (p *peer) complain(cause error) {
	p.engine.ReportProblem(health.PluginProblem, words.Error("error.plugin.process", "PID", p.pid, "Cause", cause))
}

func (p *peer) disconnect(cause error) {
	p.complain(cause)
	_ = p.conn.Close()
}

// send writes at once, after all that the engine has pushed so far.
func (p *peer) send(messages ...outbound) {
	p.writing.Lock()
	defer p.writing.Unlock()
	for _, message := range append(p.pushes.take(), messages...) {
		if err := write(p.conn, message); os.IsTimeout(err) {
			p.disconnect(errNotReading)
		}
	}
}
