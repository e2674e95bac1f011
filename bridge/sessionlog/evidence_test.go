package sessionlog

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/bridge/dsh"
	"unstuck/bridge/sessionlog/logtest"
	"unstuck/core/report"
)

// eightCalls logs calls with the outputs 0 to 7, moved down by padding rows, and reports on 2, 3 and 4.
func eightCalls(format, padding int, home string, id func(int) string) (*logtest.Log, report.Report) {
	log := logtest.New(format, "s").Turn("user")
	for range padding {
		log.Row("request/context", nil)
	}
	r := report.Report{SessionID: "s", DSHHome: home, Turn: 1, Step: 5, Loop: &report.Loop{}}
	for i := range 8 {
		if i >= 2 && i <= 4 {
			r.CallIDs, r.EventSeqs = append(r.CallIDs, id(i)), append(r.EventSeqs, log.Next()+1, log.Next()+2)
		}
		log.Run(logtest.Tool{ID: id(i), Name: "edit", Arguments: "{}", Output: fmt.Sprint(i), Code: "FAILED"})
	}
	return log.End(), r
}

func uniqueID(i int) string { return fmt.Sprint("call_", i) }
func sameID(int) string     { return "" }

func textsFor(t *testing.T, r report.Report) []string {
	evidence, err := Evidence(t.Context(), r)
	require.NoError(t, err)
	var texts []string
	for _, excerpt := range evidence.Excerpts {
		texts = append(texts, excerpt.Text)
	}
	return texts
}

func TestEvidenceOfALoopInEveryFormat(t *testing.T) {
	for format := range dsh.NewestLogFormat + 1 {
		log, r := eightCalls(format, 0, t.TempDir(), sameID)
		log.Row("session/title", logtest.Object{"title": "First"}).Row("session/title", logtest.Object{"title": "Renamed"}).Save(t, r.DSHHome)
		evidence, err := Evidence(t.Context(), r)
		require.NoError(t, err)
		assert.Equal(t, "Renamed", evidence.Title)
		assert.Equal(t, []string{"2", "3", "4"}, textsFor(t, r))
		assert.Equal(t, report.Excerpt{
			Kind: report.CallExcerpt, Seq: 12, Time: log.TimeOf(13), Tool: "edit", Arguments: "{}", Text: "2", IsError: true,
		}, evidence.Excerpts[0])
	}
}

func TestEvidenceAfterDSHRenumberedTheLog(t *testing.T) {
	const oneStep = 4 // rows; a shift by this much makes other calls fit the report's numbers
	want := []string{"2", "3", "4"}

	t.Run("the old file tells calls with one id apart", func(t *testing.T) {
		old, r := eightCalls(2, 0, t.TempDir(), sameID)
		upgraded, _ := eightCalls(4, oneStep, r.DSHHome, sameID)
		old.Save(t, r.DSHHome)
		upgraded.Save(t, r.DSHHome)
		assert.Equal(t, want, textsFor(t, r))
	})
	t.Run("a scan's report has the new numbers", func(t *testing.T) {
		upgraded, r := eightCalls(4, oneStep, t.TempDir(), sameID)
		old, _ := eightCalls(2, 0, r.DSHHome, sameID)
		old.Save(t, r.DSHHome)
		upgraded.Save(t, r.DSHHome)
		r.After = &report.Aftermath{}
		assert.Equal(t, want, textsFor(t, r))
	})
	t.Run("so has a report on a later turn", func(t *testing.T) {
		home := t.TempDir()
		old, _ := eightCalls(0, 0, home, sameID)
		old.Save(t, home)
		logtest.New(4, "s").Turn("user").Turn("user").Row("request/context", nil).Run(logtest.Tool{Output: "new"}).Save(t, home)
		r := report.Report{SessionID: "s", DSHHome: home, Turn: 2, Step: 1, Loop: &report.Loop{CallIDs: []string{""}, EventSeqs: []int{8, 9}}}
		assert.Equal(t, []string{"new"}, textsFor(t, r))
	})
	t.Run("without the old file, call ids find them", func(t *testing.T) {
		for _, padding := range []int{1, oneStep, 500} {
			_, r := eightCalls(0, padding, t.TempDir(), uniqueID)
			upgraded, _ := eightCalls(4, 0, r.DSHHome, uniqueID)
			upgraded.Save(t, r.DSHHome)
			assert.Equal(t, want, textsFor(t, r))
		}
	})
	t.Run("and ids that repeat find nothing", func(t *testing.T) {
		_, r := eightCalls(0, 1, t.TempDir(), sameID)
		upgraded, _ := eightCalls(4, 0, r.DSHHome, sameID)
		upgraded.Save(t, r.DSHHome)
		assert.Empty(t, textsFor(t, r))
	})
}

func TestEvidenceFromALogThatIsUnfinishedOrDamaged(t *testing.T) {
	log, r := eightCalls(0, 0, t.TempDir(), sameID)
	log.Lines = log.Lines[:r.EventSeqs[5]+1] // all but the last result
	log.Save(t, r.DSHHome)
	assert.Equal(t, []string{"2", "3"}, textsFor(t, r))

	log.Lines = append(log.Lines, "garbage\n")
	log.Save(t, r.DSHHome)
	assert.Equal(t, []string{"2", "3"}, textsFor(t, r))

	log.Lines[1] = "garbage\n"
	log.Save(t, r.DSHHome)
	_, err := Evidence(t.Context(), r)
	require.EqualError(t, err, "cannot read the session log: line 2: damaged: not valid JSON")
}

func TestEvidenceOfAResponseGoesByItsStepWhenItsNumberDoesNotFit(t *testing.T) {
	home := t.TempDir()
	logtest.New(4, "s").Turn("user").Respond("", "earlier").Step().Respond("thought", "answer").Save(t, home)
	for _, seqs := range [][]int{{5}, {3}, {900}, nil} {
		r := report.Report{SessionID: "s", DSHHome: home, Turn: 1, Step: 2, Loop: &report.Loop{EventSeqs: seqs}}
		assert.Equal(t, []string{"thought", "answer"}, textsFor(t, r), "%v", seqs)
	}
}

func TestEvidenceOfARetryIsTheFailuresOfItsStep(t *testing.T) {
	failedTurn := logtest.Object{"reason": logtest.Object{"kind": "error", "error": logtest.Object{"message": "last"}}}
	for format := range dsh.NewestLogFormat + 1 {
		r := report.Report{SessionID: "s", DSHHome: t.TempDir(), Turn: 1, Step: 2, Retry: &report.Retry{}}
		logtest.New(format, "s").Turn("user").Fail("other step").Run(failing).Fail("first").Fail("last").Row("turn/end", failedTurn).
			Turn("user").Step().Row("turn/end", failedTurn).Save(t, r.DSHHome)
		assert.Equal(t, []string{"first", "last"}, textsFor(t, r))
		r.Tries = []report.Try{{}, {Turn: 1, Step: 1}}
		assert.Equal(t, []string{"other step", "first", "last"}, textsFor(t, r), "a try that names a step of its own")
		r.Turn, r.Tries = 2, nil
		assert.Equal(t, []string{"last"}, textsFor(t, r), "only the turn's end tells of this one")
	}
}

func TestLongEvidenceKeepsBothEndsAndWholeCharacters(t *testing.T) {
	home := t.TempDir()
	long := logtest.Tool{ID: "c", Name: "bash", Output: "开始" + strings.Repeat("😀", 10_000) + "[exit code: 1]"}
	logtest.New(0, "s").Turn("user").SubCall(long).Save(t, home)
	evidence, err := Evidence(t.Context(), report.Report{
		SessionID: "s", DSHHome: home, Turn: 1, Step: 1, Loop: &report.Loop{CallIDs: []string{"c"}, EventSeqs: []int{3}},
	})
	require.NoError(t, err)
	require.Len(t, evidence.Excerpts, 1)
	excerpt := evidence.Excerpts[0]
	assert.True(t, excerpt.Cut)
	assert.Equal(t, `{"n":1}`, excerpt.Arguments)
	assert.Regexp(t, `^开始😀+…😀+\[exit code: 1\]$`, excerpt.Text)
	assert.LessOrEqual(t, utf8.RuneCountInString(excerpt.Text), maxExcerptRunes)
}

func TestEvidenceStaysInsideTheSessionsOwnFolder(t *testing.T) {
	home := t.TempDir()
	titled := func(id string) []byte {
		return logtest.New(0, id).Row("session/title", logtest.Object{"title": id}).Plain()
	}
	logtest.Write(t, filepath.Join(home, "sessions/.DS_Store"), nil)
	logtest.Write(t, filepath.Join(home, "sessions/_no-cwd/a~002F~4F1A/session.jsonl"), titled("a/会"))
	logtest.Write(t, filepath.Join(home, "sessions/_no-cwd/copied/session.jsonl"), titled("other"))
	logtest.Write(t, filepath.Join(home, "sessions/session.jsonl"), titled(".."))
	logtest.Write(t, filepath.Join(home, "outside/session.jsonl"), titled("../../outside"))

	evidence, err := Evidence(t.Context(), report.Report{SessionID: "a/会", DSHHome: home})
	require.NoError(t, err)
	assert.Equal(t, "a/会", evidence.Title)
	for _, id := range []string{"", "..", "../../outside", "copied", "deleted", strings.Repeat("x", 5000)} {
		_, err := Evidence(t.Context(), report.Report{SessionID: id, DSHHome: home})
		assert.ErrorIs(t, err, report.ErrLogGone, id)
	}
	require.NoError(t, os.RemoveAll(home))
	_, err = Evidence(t.Context(), report.Report{SessionID: "a/会", DSHHome: home})
	assert.ErrorIs(t, err, report.ErrLogGone)
}
