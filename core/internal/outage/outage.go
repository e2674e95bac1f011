// Package outage times the tries with which Recover waits out a failure that has outlasted the ladder. It does no
// I/O and takes the time as a value.
package outage

import "time"

// resetMargin is added to a stated reset time, which is often rounded down, and read from another clock.
const resetMargin = time.Second

// Outage is a request that keeps failing.
type Outage struct {
	Lasted     time.Duration // since its first failure
	LastWait   time.Duration // the latest wait that was Unstuck's own choice
	RetryAfter time.Duration // zero when the provider named none
	ResetIn    time.Duration // as stated in the error's text, or zero
}

// Limits are the settings recover.interval and recover.patience.
type Limits struct{ Interval, Patience time.Duration }

// Backoff returns the wait that follows one of this length.
func (l Limits) Backoff(last time.Duration) time.Duration {
	return min(max(2*last, time.Second/10), l.Interval)
}

// Next returns the wait before the next try, or false when patience does not reach to one. A stated reset can be
// wrong, so unlike a Retry-After it never takes a wait past the interval.
func (l Limits) Next(o Outage) (time.Duration, bool) {
	left := l.Patience - o.Lasted
	if left <= 0 || o.RetryAfter > left {
		return 0, false
	}
	wait := l.Backoff(o.LastWait)
	if o.ResetIn > 0 {
		wait = min(o.ResetIn+resetMargin, l.Interval)
	}
	return max(min(wait, left), o.RetryAfter), true
}
