//go:build !windows && !darwin

package tray

import (
	"errors"
	"sync"
	"time"

	"github.com/godbus/dbus/v5"

	"unstuck/core/words"
)

// tellsWhenMenuOpens is false because only some panels do.
const tellsWhenMenuOpens = false

const (
	busName     = "org.freedesktop.DBus"
	watcherName = "org.kde.StatusNotifierWatcher"
)

var errNoWatcher = words.Error("error.desktop.no-watcher", "Watcher", watcherName)

// A desktop is our own connection to the session bus. systray has another.
type desktop struct {
	bus    *dbus.Conn
	events desktopEvents

	mu    sync.Mutex
	shown []shownNotification // oldest first
}

// connect never starts a bus, as systray would, and gives up on one that does not answer.
func connect() (*dbus.Conn, error) {
	bus, err := dbus.SessionBusPrivateNoAutoStartup(dbus.WithSignalHandler(dbus.NewSequentialSignalHandler()))
	if err != nil {
		return nil, words.Error("error.desktop.no-bus", "Cause", err)
	}
	defer closeIfSlow(bus)()
	if err = bus.Auth(nil); err == nil {
		err = bus.Hello()
	}
	if err != nil {
		bus.Close()
		return nil, words.Error("error.desktop.silent-bus", "Cause", err)
	}
	return bus, nil
}

func closeIfSlow(bus *dbus.Conn) (stop func() bool) {
	return time.AfterFunc(desktopPatience, func() { bus.Close() }).Stop
}

func checkHost() error {
	bus, err := connect()
	if err != nil {
		return words.Error("error.detail", "What", ErrNoDesktop, "Cause", err)
	}
	defer bus.Close()
	defer closeIfSlow(bus)()
	if !hasWatcher(bus) {
		return errNoWatcher
	}
	return nil
}

func hasWatcher(bus *dbus.Conn) bool {
	var owned bool
	return bus.BusObject().Call(busName+".NameHasOwner", 0, watcherName).Store(&owned) == nil && owned
}

func openDesktop(events desktopEvents) (*desktop, error) {
	bus, err := connect()
	if err != nil {
		return nil, err
	}
	defer closeIfSlow(bus)()
	signals := make(chan *dbus.Signal, 16)
	bus.Signal(signals)
	if err := errors.Join(
		watchOwner(bus, watcherName),
		watchOwner(bus, notificationsName),
		bus.AddMatchSignal(dbus.WithMatchSender(notificationsName), dbus.WithMatchInterface(notificationsName)),
	); err != nil {
		bus.Close()
		return nil, err
	}
	d := &desktop{bus: bus, events: events}
	events.hostChanged(hasWatcher(bus))
	go d.listen(signals)
	return d, nil
}

func watchOwner(bus *dbus.Conn, name string) error {
	return bus.AddMatchSignal(dbus.WithMatchSender(busName), dbus.WithMatchMember("NameOwnerChanged"), dbus.WithMatchArg(0, name))
}

// listen ends when the connection does.
func (d *desktop) listen(signals <-chan *dbus.Signal) {
	for signal := range signals {
		var name, oldOwner, newOwner, key string
		var id, why uint32
		switch {
		case signal.Name == busName+".NameOwnerChanged" && dbus.Store(signal.Body, &name, &oldOwner, &newOwner) == nil:
			if name == watcherName {
				d.events.hostChanged(newOwner != "")
			} else if oldOwner != "" {
				d.forgetNotifications()
			}
		case signal.Name == notificationsName+".ActionInvoked" && dbus.Store(signal.Body, &id, &key) == nil:
			d.invoke(id, key)
		case signal.Name == notificationsName+".NotificationClosed" && dbus.Store(signal.Body, &id, &why) == nil:
			d.noteClosed(id)
		}
	}
	d.events.lost(words.Error("error.desktop.bus-gone"))
}

func (d *desktop) attach() {}

func (d *desktop) repaint() {}

func (d *desktop) close() { d.bus.Close() }
