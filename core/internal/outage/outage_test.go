package outage

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"
)

func TestNext(t *testing.T) {
	limits := Limits{Interval: 5 * time.Minute, Patience: time.Hour}
	for name, test := range map[string]struct {
		outage Outage
		want   time.Duration // zero for giving up
	}{
		"twice the last wait":             {Outage{LastWait: 20 * time.Second}, 40 * time.Second},
		"never no wait at all":            {Outage{}, 100 * time.Millisecond},
		"at most the interval":            {Outage{LastWait: 4 * time.Minute}, 5 * time.Minute},
		"a stated reset, and a moment":    {Outage{LastWait: 4 * time.Minute, ResetIn: time.Minute}, 61 * time.Second},
		"a far reset may be wrong":        {Outage{ResetIn: 5 * time.Hour}, 5 * time.Minute},
		"a Retry-After past the interval": {Outage{RetryAfter: 20 * time.Minute}, 20 * time.Minute},
		"a Retry-After that just fits":    {Outage{Lasted: 40 * time.Minute, RetryAfter: 20 * time.Minute}, 20 * time.Minute},
		"a Retry-After past the patience": {Outage{Lasted: 41 * time.Minute, RetryAfter: 20 * time.Minute}, 0},
		"a last try as patience ends":     {Outage{Lasted: 59 * time.Minute, LastWait: time.Hour}, time.Minute},
		"no patience left":                {Outage{Lasted: time.Hour}, 0},
	} {
		wait, patient := limits.Next(test.outage)
		assert.Equal(t, test.want, wait, name)
		assert.Equal(t, test.want > 0, patient, name)
	}
}

func TestNoWaitIsLongerThanTheInterval(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seconds := func(least, most int, label string) time.Duration {
			return time.Duration(rapid.IntRange(least, most).Draw(t, label)) * time.Second
		}
		limits := Limits{Interval: seconds(1, 600, "interval"), Patience: seconds(0, 3000, "patience")}
		outage := Outage{Lasted: seconds(0, 100, "lasted"), LastWait: seconds(0, 900, "last")}
		for wait, patient := limits.Next(outage); patient; wait, patient = limits.Next(outage) {
			assert.LessOrEqual(t, wait, limits.Interval)
			outage.Lasted, outage.LastWait = outage.Lasted+wait, limits.Backoff(outage.LastWait)
		}
	})
}
