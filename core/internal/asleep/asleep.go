// Package asleep tells how much of the time on Go's monotonic clock the machine spent asleep.
package asleep

import (
	"sync"
	"time"
)

// shortestSleep is more than two clocks differ by when they are read one after the other.
const shortestSleep = time.Second

// Counted returns the sleep that Go's monotonic clock has counted since this process started. It never falls, and
// stays the same while the machine is awake. It is zero on Linux and macOS, where that clock stops in sleep.
func Counted() time.Duration { return counted() }

// meter compares a clock that runs in sleep with one that does not. Both start at zero.
type meter struct {
	elapsed, awake func() time.Duration

	mu    sync.Mutex
	slept time.Duration
}

func (m *meter) read() time.Duration {
	m.mu.Lock()
	defer m.mu.Unlock()
	// In this order, a delay between the two readings cannot pass for sleep.
	elapsed := m.elapsed()
	if gap := elapsed - m.awake(); gap-m.slept >= shortestSleep {
		m.slept = gap
	}
	return m.slept
}
