package store

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core/report"
)

func TestAnUnreadableRowIsSkippedAndNamed(t *testing.T) {
	for _, damage := range []string{
		`body = '{"id":"loop-201","ki'`, `body = x'ff00'`, `body = 'null'`, `body = json_set(body, '$.count', 'three')`,
		`body = '{"id":"loop-201","kind":"retry"}'`, `body = '', outcome = 'retrying'`, `body = '', started = started + 0.5`, `id = CAST(id AS BLOB), body = 7`,
	} {
		t.Run(damage, func(t *testing.T) {
			const n = 2*pageSize + 10
			path := stored(t, manyLoops(n)...)
			execute(t, path, "UPDATE reports SET "+damage+" WHERE id = 'loop-201'")
			for _, openStore := range []func(testing.TB, string) *Store{openReadOnly, open} {
				s := openStore(t, path)
				listed := ids(t, s)
				assert.Len(t, listed, n-1)
				assert.NotContains(t, listed, "loop-201")
				require.ErrorIs(t, s.Problem(), ErrSkipped)
				assert.EqualError(t, s.Problem(), `reports that cannot be read are skipped: "loop-201"`)

				count, err := s.Count(Filter{})
				require.NoError(t, err)
				stats, err := s.Stats(Filter{To: noon})
				require.NoError(t, err)
				assert.Equal(t, []int{n - 1, n - 1}, []int{count, stats.Days[0].Loops})
				_, err = s.Get("loop-201")
				assert.ErrorIs(t, err, ErrNotFound)
				require.NoError(t, s.Close())
			}
		})
	}
}

func TestASkippedRowIsAnnouncedAndForgottenOnceItIsGone(t *testing.T) {
	path := stored(t, aLoop("replaced", noon), aLoop("expired", noon.Add(-2*day)), aLoop("good", noon))
	execute(t, path, "UPDATE reports SET body = '' WHERE id != 'good'")
	s := open(t, path)
	announced := make(chan struct{}, 8)
	s.OnChange(func([]report.Report) { announced <- struct{}{} })
	page, err := s.List(Filter{Limit: 2})
	require.NoError(t, err)
	assert.Equal(t, []report.Report{aLoop("good", noon)}, page)
	await(t, announced)
	assert.ErrorContains(t, s.Problem(), `"expired", "replaced"`)

	s.Put(aLoop("replaced", noon))
	s.Flush()
	assert.Equal(t, []string{"good", "replaced"}, ids(t, s))
	assert.ErrorContains(t, s.Problem(), `"expired"`)
	keep(s, 1)
	assert.NoError(t, s.Problem())
}

func TestADatabaseOfUnreadableRowsIsDamaged(t *testing.T) {
	path := stored(t, manyLoops(maxUnreadable+1)...)
	execute(t, path, "UPDATE reports SET body = '' WHERE id != 'loop-0'")
	s := open(t, path)
	assert.Equal(t, []string{"loop-0"}, ids(t, s))
	assert.ErrorContains(t, s.Problem(), fmt.Sprintf(" and %d more", maxUnreadable-namedUnreadable))

	execute(t, path, "UPDATE reports SET body = ''")
	_, err := s.List(Filter{})
	assert.ErrorContains(t, err, "more than 1000 reports cannot be read")
	s.Put(aLoop("new", noon))
	s.Flush()
	assert.ErrorIs(t, s.Problem(), ErrSetAside)
	assert.NotErrorIs(t, s.Problem(), ErrSkipped)
	assert.Equal(t, []string{"new"}, ids(t, s))
}
