package store

import (
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core/report"
)

// keep is KeepDays as the person sets it.
func keep(s *Store, days int) {
	s.KeepDays(days)
	s.PruneNow()
	s.Flush()
}

func onDisk(t *testing.T, s *Store) (n int) {
	s.Flush()
	require.NoError(t, s.disk.read.QueryRow("SELECT count(*) FROM reports").Scan(&n))
	return n
}

// wallClock can be set without any time elapsing. Its timers have run by the time that elapse returns.
type wallClock struct {
	*clockwork.FakeClock
	offBy atomic.Int64
}

func (c *wallClock) Now() time.Time { return c.FakeClock.Now().Add(time.Duration(c.offBy.Load())) }

func (c *wallClock) elapse(d time.Duration) {
	c.Advance(d)
	synctest.Wait()
}

// withWallClock runs a test on a store that has just been started with these reports.
func withWallClock(t *testing.T, offBy time.Duration, reports []report.Report, test func(*testing.T, *Store, *wallClock)) {
	path := stored(t, reports...)
	synctest.Test(t, func(t *testing.T) {
		clock := &wallClock{FakeClock: clockwork.NewFakeClockAt(noon)}
		clock.offBy.Store(int64(offBy))
		s, err := Open(path, clock)
		require.NoError(t, err)
		defer s.Close()
		s.KeepDays(2)
		test(t, s, clock)
	})
}

func TestKeepDaysHidesAtOnceAndPrunesAfterAnHourAndThenDaily(t *testing.T) {
	reports := append(manyLoops(2*commitSize+1), aLoop("recent", noon.Add(day+2*time.Hour)))
	withWallClock(t, 3*day, reports, func(t *testing.T, s *Store, clock *wallClock) {
		assert.Equal(t, []string{"recent"}, ids(t, s))
		clock.elapse(time.Hour - time.Second)
		assert.Equal(t, len(reports), onDisk(t, s))
		clock.elapse(time.Second)
		assert.Equal(t, 1, onDisk(t, s))
		var buckets int
		require.NoError(t, s.disk.read.QueryRow("SELECT count(DISTINCT bucket) FROM tally").Scan(&buckets))
		assert.Equal(t, 1, buckets, "the tally keeps no trace either")

		clock.elapse(day)
		_, err := s.Get("recent")
		assert.ErrorIs(t, err, ErrNotFound)
		s.Put(aLoop("new", clock.Now()))
		assert.Equal(t, 2, onDisk(t, s))
		clock.elapse(time.Hour)
		assert.Equal(t, 1, onDisk(t, s))
	})
}

func TestAClockThatIsWrongForLessThanAnHourDeletesNothing(t *testing.T) {
	const year = 365 * day
	for name, offBy := range map[string][2]time.Duration{"at the start": {year, 0}, "at the prune": {0, year}, "behind": {-year, 0}} {
		t.Run(name, func(t *testing.T) {
			withWallClock(t, offBy[0], manyLoops(3), func(t *testing.T, s *Store, clock *wallClock) {
				clock.elapse(59 * time.Minute)
				clock.offBy.Store(int64(offBy[1]))
				assert.Equal(t, 3, onDisk(t, s))
				clock.elapse(time.Minute)
				assert.Equal(t, 3, onDisk(t, s))

				clock.offBy.Store(int64(2 * year)) // and once more, long after the start
				assert.Equal(t, 3, onDisk(t, s))
				clock.elapse(59 * time.Minute)
				clock.offBy.Store(0)
				clock.elapse(time.Hour)
				assert.Len(t, ids(t, s), 3)
			})
		})
	}
}

func TestOtherDaysToKeepHaveAnHourOfTheirOwn(t *testing.T) {
	withWallClock(t, 3*day, manyLoops(3), func(t *testing.T, s *Store, clock *wallClock) {
		clock.elapse(59 * time.Minute)
		s.KeepDays(1)
		clock.elapse(59 * time.Minute)
		s.KeepDays(0)
		clock.elapse(day)
		assert.Len(t, ids(t, s), 3)
	})
}

func TestCountOlderThanIsWhatKeepDaysDeletes(t *testing.T) {
	s := open(t, stored(t, aLoop("a", noon.Add(-3*day)), aLoop("b", noon.Add(-2*day)), aLoop("c", noon)))
	for days, want := range map[int]int{0: 0, 1: 2, 2: 1, 3: 0} {
		n, err := s.CountOlderThan(days)
		require.NoError(t, err)
		assert.Equal(t, want, n, days)
	}
	keep(s, 2)
	s.KeepDays(0)
	assert.Equal(t, []string{"c", "b"}, ids(t, s))
}

func TestTheFileShrinksAfterAPruneOfAFewLargeReports(t *testing.T) {
	large := aLoop("large", noon.Add(-3*day))
	large.Project = strings.Repeat("x", 1<<20)
	path := stored(t, large)
	s := open(t, path)
	keep(s, 1)
	info, err := os.Stat(path)
	require.NoError(t, err)
	assert.Less(t, info.Size(), int64(1<<20))
}

func TestTheFileShrinksAfterAPruneAlsoIfTheReleaseMadeIt(t *testing.T) {
	path := sample(t, "reports-v1.db")
	execute(t, path, `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3000)
		INSERT INTO reports SELECT NULL, 'old-' || i, i, kind, project, tool, provider, outcome, body FROM n, reports WHERE id = 'loop'`)
	size := func() (bytes int64) {
		for _, name := range []string{path, path + "-wal"} {
			info, err := os.Stat(name)
			require.NoError(t, err)
			bytes += info.Size()
		}
		return bytes
	}
	s := open(t, path)
	before := size()
	keep(s, 30)
	assert.Less(t, size(), before/10)
	assert.Equal(t, []string{"open", "healed", "loop"}, ids(t, s))
	assert.NoError(t, s.Problem())
}
