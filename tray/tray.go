// Package tray shows the engine on the desktop: an icon, a menu and notifications.
package tray

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"

	"unstuck/core"
	"unstuck/core/health"
	"unstuck/core/words"
	"unstuck/tray/internal/reopen"
)

// ErrNoDesktop means that there is nowhere to show a tray. The rest of the app works without one.
var ErrNoDesktop = words.Error("error.desktop.none")

var errNoCgo = words.Error("error.desktop.no-cgo", "What", ErrNoDesktop)

// Actions are what the tray cannot do through the engine. All may block.
type Actions struct {
	Open    func(path string) // shows this path of the page in a browser
	OpenURL func(url string)  // likewise for an address of DSH Web
	Quit    func()
}

const (
	// desktopPatience is how long the desktop may take to answer.
	desktopPatience = 5 * time.Second
	// quitPatience is how long a frozen desktop can hold up the app's exit.
	quitPatience = 2 * time.Second
)

// desktopEvents are called by each system's desktop, from any goroutine. They do not block.
type desktopEvents struct {
	hostChanged func(present bool)
	lost        func(cause error)
	clicked     func(action) // on a notification
	menuOpened  func()
}

// systrayHooks tie the tray to the system's event loop.
type systrayHooks struct {
	ready  func() // builds the menu; on Windows it may never be called
	work   func() // returns when the tray should go
	closed func() // the system ended the loop, as at logout; on macOS it may never be called
	broke  func(error)
}

type tray struct {
	engine   *core.Engine
	actions  Actions
	clock    clockwork.Clock
	desktop  *desktop
	notifier *notifier
	requests chan action   // clicks on notifications, and reopenings
	opened   chan struct{} // the menu is about to show
	local    localState    // belongs to serve
}

// Run shows the tray until ctx is done. Call it once, on the main goroutine. It fails only at the start, with
// ErrNoDesktop; whatever goes wrong later becomes a health.TrayProblem.
func Run(ctx context.Context, engine *core.Engine, actions Actions) error {
	if !hasSystray {
		return errNoCgo
	}
	t := &tray{
		engine: engine, actions: actions, clock: clockwork.NewRealClock(),
		requests: make(chan action, 8), opened: make(chan struct{}, 1),
	}
	alerts, stopAlerts := engine.Events(core.AlertEvent)
	defer stopAlerts()
	t.notifier = newNotifier(engine, t.clock, alerts)
	alive, stop := context.WithCancel(ctx)
	defer stop()
	lost := func(cause error) {
		if alive.Err() == nil {
			stop()
			slog.Warn("the tray stopped", "cause", cause)
			engine.ReportProblem(health.TrayProblem, words.Error("tray.no-host.lost"))
		}
	}
	var err error
	t.desktop, err = openDesktop(desktopEvents{
		hostChanged: func(present bool) { t.hostChanged(alive, present) },
		lost:        lost,
		clicked:     func(a action) { offer(t.requests, a) },
		menuOpened:  func() { offer(t.opened, struct{}{}) },
	})
	if err != nil {
		return words.Error("error.detail", "What", ErrNoDesktop, "Cause", err)
	}
	defer t.desktop.close() // after ctx is done, so not taken for a lost desktop

	reopen.OnReopen(func() { offer(t.requests, openNow) })
	menus := make(chan *menu, 1)
	runSystray(systrayHooks{
		ready: func() { menus <- newMenu(alive) },
		work: func() {
			var workers sync.WaitGroup
			workers.Go(func() { guarded(lost, func() { t.notifier.run(alive, t.desktop) }) })
			workers.Go(func() { guarded(lost, func() { t.serve(alive, menus) }) })
			<-ctx.Done()
			waitAtMost(quitPatience, workers.Wait)
		},
		closed: func() {
			if ctx.Err() == nil {
				go actions.Quit()
			}
		},
		broke: lost,
	})
	return nil
}

// CheckHost returns nil when something on this desktop shows tray icons. With no desktop at all, the error
// matches ErrNoDesktop.
func CheckHost() error {
	if !hasSystray {
		return errNoCgo
	}
	return checkHost()
}

func (t *tray) hostChanged(alive context.Context, present bool) {
	switch {
	case alive.Err() != nil: // no panel brings back a tray that has stopped
	case present:
		t.engine.ReportProblem(health.TrayProblem, nil)
	default:
		t.engine.ReportProblem(health.TrayProblem, words.Error("tray.no-host.watcher"))
		offer(t.notifier.hostMissing, struct{}{})
	}
}

func (t *tray) language() words.Language { return t.engine.Snapshot().Settings.ShownLanguage() }

// guarded keeps a panic from reaching the app: systray panics when the session bus has died.
func guarded(broke func(error), run func()) {
	defer func() {
		if cause := recover(); cause != nil {
			broke(fmt.Errorf("panic: %v", cause))
		}
	}()
	run()
}

func waitAtMost(limit time.Duration, wait func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		wait()
	}()
	select {
	case <-done:
	case <-time.After(limit):
	}
}

// offer sends unless the channel is full.
func offer[T any](to chan<- T, value T) {
	select {
	case to <- value:
	default:
	}
}
