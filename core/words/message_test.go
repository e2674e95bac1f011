package words

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOurWordsAreTranslatedAtEveryDepthAlsoInAnotherProcess(t *testing.T) {
	damaged := Error("error.store.damaged")
	system := &fs.PathError{Op: "open", Path: "/{{.Line}}", Err: fs.ErrClosed}
	err := errors.Join(Error("error.line", "Cause", fmt.Errorf("%w (%w)", damaged, system), "Line", 7), errors.New("and more"))
	assert.ErrorIs(t, err, fs.ErrClosed)

	sent, failure := json.Marshal(Of(err))
	require.NoError(t, failure)
	received := new(Message)
	require.NoError(t, json.Unmarshal(sent, received))

	for _, err := range []error{err, received} {
		assert.EqualError(t, err, "line 7: the database is damaged (open /{{.Line}}: file already closed)\nand more")
		assert.Equal(t, "第 7 行：数据库已损坏 (open /{{.Line}}: file already closed)\nand more", Chinese.Explain(err))
		assert.ErrorIs(t, err, damaged)
		assert.NotErrorIs(t, err, Error("error.store.closed"))
		assert.NotErrorIs(t, err, Of(errors.New("other words")))
	}
}

func TestTheStoredCauseOfAnEarlierReleaseStillReads(t *testing.T) {
	stored := new(Message)
	require.NoError(t, json.Unmarshal([]byte(
		`{"words":["",": its version is ",""],"values":[{"words":["the database is damaged"]},{"words":["-1"]}]}`), stored))
	assert.EqualError(t, stored, "the database is damaged: its version is -1")
}

func TestMapChangesTheValuesOfACopy(t *testing.T) {
	m := Of(Error("error.read", "Path", "/home/ann", "Cause", Error("error.socket.foreign", "Path", "/home")))
	assert.EqualError(t, m.Map(strings.ToUpper), "cannot read /HOME/ANN: /HOME belongs to another user")
	assert.EqualError(t, m, "cannot read /home/ann: /home belongs to another user")
}
