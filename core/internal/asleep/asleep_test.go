package asleep

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestSleepIsCountedAndJitterIsNot(t *testing.T) {
	const tick = 16 * time.Millisecond
	var elapsed, awake time.Duration
	m := meter{elapsed: func() time.Duration { return elapsed }, awake: func() time.Duration { return awake }}
	for _, c := range [][3]time.Duration{
		{time.Minute + tick, time.Minute, 0},
		{time.Minute, time.Minute + tick, 0},
		{9 * time.Hour, time.Hour, 8 * time.Hour},
		{10 * time.Hour, 2*time.Hour + tick, 8 * time.Hour},
		{12 * time.Hour, 3 * time.Hour, 9 * time.Hour},
	} {
		elapsed, awake = c[0], c[1]
		assert.Equal(t, c[2], m.read(), c)
	}
	assert.Zero(t, Counted(), "this machine has not slept during the test")
}
