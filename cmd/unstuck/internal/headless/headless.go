// Package headless guards the DSH that one command starts, with an engine of its own in a throwaway home.
package headless

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"path/filepath"
	"time"

	"github.com/jonboulle/clockwork"

	"unstuck/bridge"
	"unstuck/bridge/install"
	"unstuck/bridge/plugin"
	"unstuck/bridge/sessionlog"
	"unstuck/cmd/unstuck/internal/push"
	"unstuck/core"
	"unstuck/core/fleet"
	"unstuck/core/home"
	"unstuck/core/settings"
	"unstuck/core/store"
	"unstuck/tray/awake"
)

// Exit codes of our own. Node uses those up to 14, and the last three are as env and timeout have them.
const (
	EndedPaused  = 20
	EndedStopped = 21
	NoGuard      = 125
	CannotRun    = 126
	NotFound     = 127
)

// lastMessages is how long a DSH may stay connected after the command has ended.
const lastMessages = 5 * time.Second

// Run is one command to guard. It shares this process's input, output and signals.
type Run struct {
	Command []string
	Dirs    home.Dirs         // the user's, whose settings are only read
	Changes map[string]string // to the settings, for this run
	Version string
	Warn    func(line string) // for what cannot wait for the summary
}

// Outcome is how a run ended.
type Outcome struct {
	Code    int
	Summary []string
}

// Guard runs the command to its end. The Outcome has a Code also when there is an error.
func (r Run) Guard() (Outcome, error) {
	signals := make(chan os.Signal, 8)
	signal.Notify(signals, passedOn()...)
	defer signal.Stop(signals)
	slog.SetDefault(slog.New(slog.DiscardHandler)) // the output is the command's; the summary tells of problems

	g, err := r.setUp()
	defer g.remove()
	if err != nil {
		return Outcome{Code: NoGuard}, err
	}
	defer awake.Start(g.engine, clockwork.NewRealClock())()
	stopServing := g.serve()
	code, err := runCommand(r.Command, g.env, signals, func(ctx context.Context, pid int) {
		if awaitUnguarded(ctx, clockwork.NewRealClock(), pid, g.server.Admitted) {
			r.Warn(workingUnguarded)
		}
	})
	stopServing()
	g.engine.Tell(fleet.NoneReturns{})
	if err != nil {
		return Outcome{Code: code}, err
	}
	g.flushPushes(signals)
	return g.outcome(code), nil
}

// guard is the app, less its page and tray.
type guard struct {
	dir    string
	env    []string
	socket *bridge.Socket
	store  *store.Store
	engine *core.Engine
	server *bridge.Server
	pusher *push.Pusher
}

// setUp returns a guard to remove, also with an error.
func (r Run) setUp() (g *guard, err error) {
	g = &guard{}
	if g.dir, err = makeHome(); err != nil {
		return g, err
	}
	dirs, clock := home.At(g.dir), clockwork.NewRealClock()
	file, err := r.copySettings(dirs.Settings())
	if err != nil {
		return g, err
	}
	target := install.Target{Plugin: plugin.Source, Version: r.Version}
	if g.env, err = target.ForOneRun(g.dir, r.Dirs.Socket); err != nil {
		return g, err
	}
	if g.socket, err = bridge.Listen(dirs.Socket); err != nil {
		return g, err
	}
	if g.store, err = store.Open(dirs.Reports(), clock); err != nil {
		return g, err
	}
	g.engine = core.New(core.Options{Settings: file, Reports: g.store, Clock: clock, Version: r.Version})
	g.pusher = push.Start(g.engine, file, clock, sessionlog.RunName)
	g.server = &bridge.Server{Engine: g.engine, Dir: dirs.Socket, TestPush: g.pusher.Test}
	return g, nil
}

func makeHome() (string, error) {
	parent, err := filepath.Abs(os.TempDir())
	if err != nil {
		return "", err
	}
	dir, err := os.MkdirTemp(parent, "unstuck-exec-")
	if err != nil {
		return "", fmt.Errorf("cannot make a temporary folder: %w", err)
	}
	return dir, nil
}

// copySettings refuses a faulty file: nobody would be there to see the run go by settings that they did not choose.
func (r Run) copySettings(to string) (*settings.File, error) {
	content, err := settings.Read(r.Dirs.Settings())
	if err != nil {
		return nil, fmt.Errorf("cannot use the settings: %w", err)
	}
	if err := os.WriteFile(to, content, 0o600); err != nil {
		return nil, err
	}
	file := settings.Open(to)
	return file, file.Set(r.Changes)
}

// serve answers on the socket. stop returns once all that DSH sent before it exited has been heard.
func (g *guard) serve() (stop func()) {
	ctx, hangUp := context.WithCancel(context.Background())
	done := make(chan struct{})
	go func() {
		defer close(done)
		g.server.Serve(ctx, g.socket)
	}()
	return func() {
		defer hangUp()
		_ = g.socket.Close() // Serve then waits for the open connections to end
		defer time.AfterFunc(lastMessages, hangUp).Stop()
		<-done
	}
}

// flushPushes gives up at a signal.
func (g *guard) flushPushes(signals <-chan os.Signal) {
	ctx, cancel := context.WithTimeout(context.Background(), push.Timeout)
	defer cancel()
	go func() {
		select {
		case <-signals:
			cancel()
		case <-ctx.Done():
		}
	}()
	g.pusher.Close(ctx)
}

func (g *guard) remove() {
	if g.store != nil {
		_ = g.store.Close()
	}
	if g.socket != nil {
		g.socket.Discard()
	}
	_ = os.RemoveAll(g.dir)
}
