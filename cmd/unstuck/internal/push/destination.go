package push

import (
	"crypto/sha256"
	"encoding/hex"
	"time"
)

// perMinute is how often one URL is tried in a minute. What comes faster shares the next message.
const perMinute = 5

// retryWaits follow a failure, and the last repeats. With the longest try and the longest burst it is under a minute.
var retryWaits = [...]time.Duration{2 * time.Second, 10 * time.Second, 30 * time.Second}

// closingTries is how often a URL is tried once the Pusher closes.
const closingTries = 2

// urlMark stands for a URL in the outbox. It is too short to give a secret away.
type urlMark string

func markOf(url string) urlMark {
	digest := sha256.Sum256([]byte(url))
	return urlMark(hex.EncodeToString(digest[:4]))
}

// destination is one URL. Each is tried by itself, so that a slow one holds up no other.
type destination struct {
	url  string
	mark urlMark

	sending    bool
	hasNews    bool                 // an alert has come since its latest try began
	tried      [perMinute]time.Time // the latest tries, oldest first
	triedAtEnd int                  // since the Pusher began to close

	failure  error // of the latest try or test
	failures int   // tries in a row, since the latest alert
	retryAt  time.Time
}

// nextTry returns the earliest time for another try. After a lasting refusal there is none until the next alert.
func (d *destination) nextTry(closing bool) (at time.Time, ok bool) {
	refused := d.failure != nil && !mayPass(d.failure)
	if d.sending || refused && !d.hasNews {
		return at, false
	}
	if closing {
		return at, d.triedAtEnd < closingTries
	}
	at = d.tried[0].Add(time.Minute)
	if d.failure != nil && !d.hasNews && d.retryAt.After(at) {
		at = d.retryAt
	}
	return at, true
}

func (d *destination) beginTry(now time.Time, closing bool) {
	if d.hasNews {
		d.failures = 0
	}
	if closing {
		d.triedAtEnd++
	}
	d.sending, d.hasNews = true, false
	copy(d.tried[:], append(d.tried[1:], now))
}

func (d *destination) endTry(now time.Time, failure error) {
	d.sending, d.failure = false, failure
	if failure != nil {
		d.retryAt = now.Add(retryWaits[min(d.failures, len(retryWaits)-1)])
		d.failures++
	}
}
