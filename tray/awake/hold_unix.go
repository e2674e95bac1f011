//go:build !windows && !darwin

package awake

import (
	"context"
	"syscall"
	"time"

	"github.com/godbus/dbus/v5"
)

const answerLimit = 10 * time.Second

// hold takes one of logind's inhibitor locks, which lasts for as long as its file stays open.
func hold(ctx context.Context) (release func(), err error) {
	ctx, cancel := context.WithTimeout(ctx, answerLimit)
	defer cancel()
	bus, err := dbus.ConnectSystemBus(dbus.WithContext(ctx))
	if err != nil {
		return nil, err
	}
	defer bus.Close()
	logind := bus.Object("org.freedesktop.login1", "/org/freedesktop/login1")
	// Desktops keep their own idle timers, which an "idle" lock either misses or stops along with the screen's lock.
	// It is second best, for a session that may not block sleep, such as one over SSH.
	for _, what := range []string{"sleep", "idle"} {
		var lock dbus.UnixFD
		err = logind.CallWithContext(ctx, "org.freedesktop.login1.Manager.Inhibit", 0, what, "Unstuck", "An agent is at work", "block").Store(&lock)
		if err == nil {
			return func() { _ = syscall.Close(int(lock)) }, nil
		}
	}
	return nil, err
}
