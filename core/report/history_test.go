package report_test

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core/report"
)

func TestALongHistoryKeepsItsFirstAndLatestMoments(t *testing.T) {
	var r report.Report
	for second := range int64(100) {
		r.Note(report.Moment{What: report.DidRedirect, At: time.Unix(second, 0)})
	}
	require.Len(t, r.History.Moments, 40)
	assert.Equal(t, 60, r.History.Omitted)
	for i, second := range map[int]int64{0: 0, 19: 19, 20: 80, 39: 99} {
		assert.Equal(t, second, r.History.Moments[i].At.Unix())
	}
}

func TestACopyKeepsItsOwnHistory(t *testing.T) {
	var r report.Report
	r.Note(report.Moment{What: report.DidPause, At: time.Unix(0, 0).UTC()})
	plain, clone := r, r.Clone()
	r.Note(report.Moment{What: report.DidResume, At: time.Unix(1, 0)})
	assert.Len(t, plain.History.Moments, 1)

	plain.History.Moments[0].What = report.DidDrop
	text, err := json.Marshal(clone)
	require.NoError(t, err)
	assert.Contains(t, string(text), `"history":{"moments":[{"at":"1970-01-01T00:00:00Z","what":"paused"}]}`)
}
