package store

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core/report"
)

func recalled(s *Store, ids ...string) (known []string) {
	for _, id := range ids {
		if r, ok := s.Recall(id); ok {
			known = append(known, r.ID)
		}
	}
	return known
}

func TestRecallKnowsWhatAnEarlierRunLeftUnfinished(t *testing.T) {
	long := noon.Add(-lately - time.Second)
	outage := aRetry("outage", long, report.Interrupted)
	outage.UpdatedAt = noon.Add(-lately)
	s := open(t, stored(t, outage, aRetry("open", long, report.Retrying), aRetry("stale", long, report.Interrupted), aRetry("over", noon, report.GaveUp), aLoop("loop", noon)))
	assert.Equal(t, []string{"outage", "open"}, recalled(s, "outage", "open", "stale", "over", "loop"))
	require.NoError(t, s.Delete("open"))
	assert.Empty(t, recalled(s, "open"))
}

func TestRecallNeedsNeitherTheWriterNorTheDatabase(t *testing.T) {
	s := open(t, tempPath(t))
	holdWriter(t, s)
	s.diskMu.Lock()
	defer s.diskMu.Unlock()

	s.Put(aRetry("a", noon, report.Retrying))
	r, _ := s.Recall("a")
	r.Tries[0].Code = "changed by the caller"
	r, _ = s.Recall("a")
	assert.Equal(t, aRetry("a", noon, report.Retrying), r)
	s.Put(aRetry("a", noon, report.Recovered))
	assert.Empty(t, recalled(s, "a"))
}

func TestRecentIsBoundedAndKeepsTheLatest(t *testing.T) {
	var r recent[int]
	const n = 5*maxRecent + 1
	for i := range n {
		r.put(fmt.Sprint(i), i)
	}
	assert.LessOrEqual(t, len(r.newer)+len(r.older), 2*maxRecent)
	oldest := fmt.Sprint(n - maxRecent)
	value, _ := r.get(oldest)
	assert.Equal(t, n-maxRecent, value)
	r.forget(oldest)
	_, known := r.get(oldest)
	assert.False(t, known)
}

func TestAmendChangesAReportWhereverItIs(t *testing.T) {
	path := stored(t, aLoop("stored", noon), aLoop("replaced", noon), aRetry("open", noon, report.Retrying))
	s := open(t, path)
	refuseWrites(t, s, true)
	s.Put(aLoop("unsaved", noon))
	s.Flush()
	release := holdWriter(t, s)
	s.Put(aLoop("queued", noon))
	for _, id := range []string{"stored", "unsaved", "queued", "replaced", "missing"} {
		s.Amend(id, func(r *report.Report) { r.Count++ })
		s.Amend(id, func(r *report.Report) { r.Count *= 10 })
	}
	s.Put(aLoop("replaced", noon))
	s.Amend("open", func(r *report.Report) { r.Outcome = report.Stopped })
	release()
	refuseWrites(t, s, false)
	assert.Empty(t, recalled(s, "open"))
	require.NoError(t, s.Close())

	s = open(t, path)
	for id, count := range map[string]int{"stored": 40, "unsaved": 40, "queued": 40, "replaced": 3} {
		assert.Equal(t, count, get(t, s, id).Count, id)
	}
	assert.Len(t, ids(t, s), 6)
}

func TestRecallPrefersAPutToAnAmendmentThatItOvertook(t *testing.T) {
	s := open(t, stored(t, aRetry("a", noon, report.Retrying)))
	s.Amend("a", func(r *report.Report) {
		r.Outcome = report.Stopped
		s.Put(aRetry("a", noon, report.Retrying))
	})
	s.Flush()
	assert.Equal(t, []string{"a"}, recalled(s, "a"))
}
