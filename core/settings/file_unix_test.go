//go:build unix

package settings

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core/proctest"
)

func TestFilesAreTheUsersAlone(t *testing.T) {
	path := tempPath(t)
	require.NoError(t, Open(path).Set(map[string]string{"mode": "pause"}))
	modes := map[string]fs.FileMode{filepath.Dir(path): 0o700, path: 0o600, path + ".lock": 0o600, path + ".last-good": 0o600}
	for name, want := range modes {
		info, err := os.Stat(name)
		require.NoError(t, err)
		assert.Equal(t, want, info.Mode().Perm(), name)
	}
}

func TestAFileThatOthersCouldReadIsMadePrivate(t *testing.T) {
	path := tempPath(t)
	save(t, path, "push.urls: ntfy://host/topic\n")
	require.NoError(t, os.Chmod(path, 0o644))
	Open(path)
	info, err := os.Stat(path)
	require.NoError(t, err)
	assert.Equal(t, fs.FileMode(0o600), info.Mode().Perm())
}

func TestALinkIsFollowedAndStaysALink(t *testing.T) {
	path := tempPath(t)
	target := filepath.Join(filepath.Dir(path), "..", "dotfiles", "unstuck.yaml")
	require.NoError(t, os.Mkdir(filepath.Dir(path), 0o700))
	require.NoError(t, os.Mkdir(filepath.Dir(target), 0o700))
	require.NoError(t, os.Symlink("../dotfiles/unstuck.yaml", path))
	w := watch(t, path, time.Minute)

	require.NoError(t, w.Set(map[string]string{"port": "1"}))
	assert.Equal(t, 1, w.next(t).settings.Port)
	assert.Contains(t, content(t, target), "port: 1\n")

	time.Sleep(4 * quietTime) // so that only a watch on the target can notice what follows
	save(t, target, "port: 2\n")
	assert.Equal(t, 2, w.next(t).settings.Port)
}

func TestAPipeInPlaceOfTheFileIsNotWaitedOn(t *testing.T) {
	path := filepath.Join(t.TempDir(), "settings.yaml")
	require.NoError(t, syscall.Mkfifo(path, 0o600))
	f := Open(path)
	assert.ErrorContains(t, f.Problem(), "not a regular file")
	assert.ErrorIs(t, f.Set(map[string]string{"mode": "pause"}), ErrNotSaved)
}

func TestAFullDiskLeavesTheFileWhole(t *testing.T) {
	if !proctest.InOwnProcess(t) {
		return
	}
	path := tempPath(t)
	save(t, path, sample(t))
	f := Open(path)

	var limit syscall.Rlimit
	require.NoError(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 100, Max: limit.Max}))
	err := f.Set(map[string]string{"mode": "observe"})
	require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))

	assert.ErrorIs(t, err, ErrNotSaved)
	assert.ErrorContains(t, f.Problem(), "file too large")
	assert.Equal(t, Observe, f.Current().Mode)
	assert.Equal(t, sample(t), content(t, path))
	files, err := filepath.Glob(path + "*")
	require.NoError(t, err)
	assert.Len(t, files, 3, "no temporary file is left")
}

func TestALinkThatLeadsNowhereIsAFaultUntilItsFileIsBack(t *testing.T) {
	path, target := used(t), tempPath(t)
	require.NoError(t, os.Remove(path))
	require.NoError(t, os.Symlink(target, path))
	w := watch(t, path, time.Millisecond)
	assert.ErrorContains(t, w.Problem(), "leads nowhere")
	assert.Equal(t, sampleSettings(), w.Current())
	assert.ErrorIs(t, Open(path).Set(map[string]string{"port": "1"}), ErrNotSaved)
	assert.Equal(t, sampleSettings(), readCopy(path).settings)

	save(t, target, "port: 2\n")
	assert.NoError(t, w.next(t).problem)
}

func TestAFolderThatLeadsNowhereIsAFault(t *testing.T) {
	path := tempPath(t)
	require.NoError(t, os.Symlink("unmounted", filepath.Dir(path)))
	assert.ErrorIs(t, Open(path).Problem(), ErrLost)
}
