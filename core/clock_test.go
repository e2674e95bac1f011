package core_test

import (
	"sync"
	"time"

	"github.com/jonboulle/clockwork"
)

// testClock is a fake clock whose Advance returns once the functions that fell due have run.
// clockwork's own only starts them, so a test would race with them.
type testClock struct {
	*clockwork.FakeClock

	mu     sync.Mutex
	timers []*testTimer
}

type testTimer struct {
	clockwork.Timer
	due  time.Time
	over chan struct{} // closed once it has run or was stopped
}

func newTestClock() *testClock {
	return &testClock{FakeClock: clockwork.NewFakeClockAt(time.Date(2030, 1, 2, 3, 4, 5, 0, time.UTC))}
}

func (c *testClock) AfterFunc(d time.Duration, f func()) clockwork.Timer {
	c.mu.Lock()
	defer c.mu.Unlock()
	t := &testTimer{due: c.Now().Add(d), over: make(chan struct{})}
	t.Timer = c.FakeClock.AfterFunc(d, func() {
		defer close(t.over)
		f()
	})
	c.timers = append(c.timers, t)
	return t
}

func (c *testClock) Advance(d time.Duration) {
	c.mu.Lock()
	c.FakeClock.Advance(d)
	timers := c.timers
	c.mu.Unlock()
	for _, t := range timers {
		if !t.due.After(c.Now()) {
			<-t.over
		}
	}
}

func (t *testTimer) Stop() bool {
	stopped := t.Timer.Stop()
	if stopped {
		close(t.over)
	}
	return stopped
}
