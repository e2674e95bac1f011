package settings

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// watched is a file under watch, and the state that each call of OnChange found.
type watched struct {
	*File
	changes chan state
}

func watch(t *testing.T, path string, patience time.Duration) watched {
	w := watched{Open(path), make(chan state, 100)}
	w.patience = patience
	w.OnChange(func() { w.changes <- state{w.Current(), w.Problem()} })
	require.NoError(t, w.Watch(t.Context()))
	return w
}

func (w watched) next(t *testing.T) state {
	t.Helper()
	select {
	case s := <-w.changes:
		w.mu.Lock() // wait out a reload that is still writing
		defer w.mu.Unlock()
		return s
	case <-time.After(time.Minute):
		require.FailNow(t, "no change was noticed")
		return state{}
	}
}

func TestWatchFollowsEveryWayOfSaving(t *testing.T) {
	path := tempPath(t)
	w := watch(t, path, time.Minute)

	save(t, path, "port: 1\n") // the folder is new too
	assert.Equal(t, 1, w.next(t).settings.Port)

	save(t, path+".tmp", "port: 2\n")
	require.NoError(t, os.Rename(path+".tmp", path))
	assert.Equal(t, 2, w.next(t).settings.Port)

	require.NoError(t, os.Rename(path, path+"~"))
	time.Sleep(4 * quietTime)
	save(t, path, "port: 3\n")
	assert.Equal(t, 3, w.next(t).settings.Port, "a missing file is a save in progress")

	save(t, path, "")
	time.Sleep(4 * quietTime)
	save(t, path, "port: 4\n")
	assert.Equal(t, 4, w.next(t).settings.Port, "so is an empty one")

	require.NoError(t, os.Rename(filepath.Dir(path), filepath.Dir(path)+".old"))
	save(t, path, "port: 5\n")
	assert.Equal(t, 5, w.next(t).settings.Port)
	save(t, path, "port: 6\n")
	assert.Equal(t, 6, w.next(t).settings.Port, "the new folder is watched")
}

func TestWatchReportsAMistakeAndItsRepair(t *testing.T) {
	path := tempPath(t)
	save(t, path, "port: 1\n")
	w := watch(t, path, time.Minute)

	save(t, path, "prot: 2\n")
	broken := w.next(t)
	assert.Equal(t, 1, broken.settings.Port)
	assert.ErrorContains(t, broken.problem, "did you mean port?")

	require.NoError(t, Open(path).Set(map[string]string{"mode": "pause"}))
	assert.Equal(t, Pause, w.next(t).settings.Mode, "another process can still set")

	save(t, path, "port: 2\n")
	repaired := w.next(t)
	assert.Equal(t, 2, repaired.settings.Port)
	assert.NoError(t, repaired.problem)
}

func TestDeletingTheFolderLeavesItDeleted(t *testing.T) {
	path := tempPath(t)
	save(t, path, "port: 1\n")
	w := watch(t, path, time.Millisecond)
	require.NoError(t, os.RemoveAll(filepath.Dir(path)))
	assert.Equal(t, state{settings: Default()}, w.next(t))
	assert.NoDirExists(t, filepath.Dir(path))
}
