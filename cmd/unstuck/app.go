package main

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"github.com/jonboulle/clockwork"
	"gopkg.in/natefinch/lumberjack.v2"

	"unstuck/bridge"
	"unstuck/bridge/doctor"
	"unstuck/bridge/dsh"
	"unstuck/bridge/scan"
	"unstuck/bridge/sessionlog"
	"unstuck/cmd/unstuck/internal/memory"
	"unstuck/cmd/unstuck/internal/push"
	"unstuck/core"
	"unstuck/core/agent"
	"unstuck/core/health"
	"unstuck/core/home"
	"unstuck/core/report"
	"unstuck/core/settings"
	"unstuck/core/store"
	"unstuck/core/words"
	"unstuck/tray"
	"unstuck/tray/autostart"
	"unstuck/tray/awake"
	"unstuck/web"
)

// lastPushes is how long a quitting app waits for its unsent push messages.
const lastPushes = 3 * time.Second

type appOptions struct {
	tray     bool
	openPage bool
	demo     func(context.Context) // plays the demo once the app is up; nil for the real app
}

// runApp runs the app until ctx is done or the user quits. The tray needs it on the main goroutine.
func runApp(ctx context.Context, dirs home.Dirs, opts appOptions) (err error) {
	socket, err := bridge.Listen(dirs.Socket)
	if err != nil {
		return err
	}
	defer socket.Release()
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // the app outlives whoever was reading its output
	defer startLog(dirs)()
	slog.Info("starting", "version", appVersion())

	ctx, quit := context.WithCancel(ctx)
	defer quit()
	clock := clockwork.NewRealClock()
	db, err := store.Open(dirs.Reports(), clock)
	if err != nil {
		return err
	}
	server := &bridge.Server{Dir: dirs.Socket, Quit: quit}
	defer func() {
		lost := db.Close()
		if lost != nil {
			lost = words.Error("error.quit.lost", "Cause", lost)
			slog.Info(lost.Error()) // for the file, since the terminal gets the error
		}
		server.AnswerQuit(lost)
		err = errors.Join(err, lost)
	}()
	file := settings.Open(dirs.Settings())
	engine := core.New(core.Options{
		Settings: file, Reports: db, Clock: clock, Version: appVersion(), Demo: opts.demo != nil,
		ReadEnd: func(run report.Run, until time.Time) (agent.LoggedEnd, bool) {
			return sessionlog.UnseenEnd(ctx, run, until)
		},
	})
	// At once, or it could miss what became of the stored runs.
	pusher := push.StartWithOutbox(engine, file, clock, sessionlog.RunName, dirs.Outbox())
	defer func() {
		ctx, cancel := context.WithTimeout(context.Background(), lastPushes)
		defer cancel()
		pusher.Close(ctx)
	}()
	if err := file.Watch(ctx); err != nil {
		slog.Warn("edits to the settings file will apply only after a restart", "error", err)
	}
	if socket.Displaced != nil {
		engine.ReportProblem(health.SocketProblem, socket.Displaced)
	}

	defer awake.Start(engine, clock)()

	services := pageServices(engine, opts.demo != nil)
	services.TestPush, services.CheckPushURL = pusher.Test, push.Check
	page := web.New(engine, dirs.PageKey(), services)
	if err := page.Start(); err != nil {
		return err
	}

	var running sync.WaitGroup
	defer running.Wait()
	serving, hangUp := context.WithCancel(context.WithoutCancel(ctx))
	defer hangUp()
	defer page.Close() // before DSH is let go, or the last thing it shows is that every agent has ended
	running.Go(func() { memory.AtRest(ctx, engine, clock, memory.Release) })
	alerts, stopAlerts := engine.Events(core.AlertEvent)
	defer stopAlerts()
	running.Go(func() { logAlerts(alerts) })
	open := func(path string) { openInBrowser(page.SignInURL(path)) }
	server.Engine, server.TestPush = engine, pusher.Test
	server.SignInURL = func() string { return page.SignInURL("/") }
	server.OpenSettings = func() { go open("/settings") }
	if opts.demo == nil {
		refreshPlugin() // first, so that a plugin which is refused is given the right remedy
	}
	running.Go(func() { server.Serve(serving, socket) })
	if opts.demo != nil {
		running.Go(func() { opts.demo(serving) })
	} else {
		say("Unstuck is running at %s. `unstuck open` signs a browser in, and Ctrl-C quits.", engine.Snapshot().PlainURL())
	}
	if opts.openPage {
		go open("/") // some launchers return only when the browser closes
	}
	if opts.tray {
		if err := tray.Run(ctx, engine, tray.Actions{Open: open, OpenURL: openDSH, Quit: quit}); err != nil {
			say("Running without a tray icon: %v", err)
		}
	}
	<-ctx.Done()
	return nil
}

// pageServices gives the page what it may not import. The demo gets nothing that touches real data.
func pageServices(engine *core.Engine, demo bool) web.Services {
	if demo {
		return web.Services{Evidence: sessionlog.Evidence, RunName: sessionlog.RunName, LastWords: sessionlog.LastWords, LastCheck: sessionlog.LastCheck}
	}
	return web.Services{
		Evidence: sessionlog.Evidence, RunName: sessionlog.RunName, LastWords: sessionlog.LastWords, LastCheck: sessionlog.LastCheck,
		OpenURL: openDSH, HeadlessCommand: dsh.HeadlessCommand,
		Scan: func(ctx context.Context, progress func(done, total int)) (report.Scan, error) {
			defer engine.Refresh() // after which the app comes to rest, and gives the memory back
			snapshot := engine.Snapshot()
			return scan.Homes(ctx, snapshot.DSHHomes(), snapshot.Settings.Loop(), progress)
		},
		Doctor: func(context.Context) []health.Check {
			defer engine.Refresh() // likewise
			snapshot := engine.Snapshot()
			return examine(doctor.Facts{Snapshot: &snapshot, Settings: &snapshot.Settings, NoNotifier: !snapshot.HasNotifier})
		},
		Installed: func() bool {
			target, err := dshTarget()
			return err == nil && target.State().Installed()
		},
		Install: func() error {
			target, err := dshTarget()
			if err == nil {
				_, err = target.Install()
			}
			return err
		},
		Autostart: func() (bool, error) {
			_, enabled, err := autostart.Target()
			return enabled, err
		},
		SetAutostart: autostart.Set,
	}
}

func logAlerts(events <-chan core.Event) {
	for event := range events {
		slog.Info(event.Alert.Describe(), "report", event.Alert.Report.ID, "session", event.Agent.ID)
	}
}

// startLog sends the log to a rotating file, and its warnings to the terminal too.
func startLog(dirs home.Dirs) (stop func()) {
	_ = os.MkdirAll(dirs.Data, 0o700) // before the logger makes it for everyone; the store reports a failure
	file := &lumberjack.Logger{Filename: dirs.Log(), MaxSize: 1, MaxBackups: 2}
	slog.SetDefault(slog.New(slog.NewMultiHandler(
		slog.NewTextHandler(file, nil),
		slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}),
	)))
	return func() { _ = file.Close() }
}
