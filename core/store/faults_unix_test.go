//go:build unix

package store

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core/proctest"
	"unstuck/core/report"
)

func TestSkippedRowsAreForgottenWithTheirFile(t *testing.T) {
	path := stored(t, aLoop("bad", noon))
	execute(t, path, "UPDATE reports SET body = ''")
	s := open(t, path)
	assert.Empty(t, ids(t, s))
	s.Flush()
	for _, suffix := range []string{"-wal", "-shm"} {
		require.NoError(t, os.Remove(path+suffix))
	}
	require.NoError(t, os.Rename(stored(t, aLoop("in its place", noon)), path))
	s.Put(aLoop("new", noon))
	s.Flush()
	assert.Equal(t, []string{"new", "in its place"}, ids(t, s))
	assert.NoError(t, s.Problem())
}

func TestFilesAreTheUsersAlone(t *testing.T) {
	path := tempPath(t)
	open(t, path)
	for name, want := range map[string]fs.FileMode{filepath.Dir(path): 0o700, path: 0o600, path + "-wal": 0o600, path + "-shm": 0o600} {
		info, err := os.Stat(name)
		require.NoError(t, err)
		assert.Equal(t, want, info.Mode().Perm(), name)
	}
}

func TestADatabaseDeletedWhileOpenIsMadeAgain(t *testing.T) {
	path := tempPath(t)
	s := open(t, path)
	require.NoError(t, os.RemoveAll(filepath.Dir(path)))
	s.Put(aLoop("a", noon))
	require.NoError(t, s.Close())
	assert.Equal(t, []string{"a"}, ids(t, open(t, path)))
}

func TestAPathTooLongForSQLiteIsNamed(t *testing.T) {
	root, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	ofLength := func(n int) string {
		dir := filepath.Join(root, strings.Repeat("d", 150), strings.Repeat("d", 150))
		return filepath.Join(dir, strings.Repeat("f", n-len(dir)-1))
	}
	assert.NoError(t, open(t, ofLength(maxPathBytes)).Problem())

	const cause = "its path is too long: it has 505 bytes"
	s := open(t, ofLength(maxPathBytes+1))
	assert.ErrorContains(t, s.Problem(), cause)
	s.Put(aLoop("a", noon))
	s.Flush()
	assert.Equal(t, []string{"a"}, ids(t, s))
	_, err = OpenReadOnly(ofLength(maxPathBytes + 1))
	assert.ErrorContains(t, err, cause)
}

// checkOutage opens a store while the disk refuses writes, and follows it until after it takes them again.
func checkOutage(t *testing.T, path string, refuse func() (allow func()), cause string) {
	allow := refuse()
	s := open(t, path)
	s.Put(aRetry("new", noon.Add(day), report.Retrying))
	deleteErr := s.Delete("deleted")
	during, listErr := s.List(Filter{})
	problem := s.Problem()
	allow()

	want := []report.Report{aRetry("new", noon.Add(day), report.Retrying), aRetry("old", noon, report.Interrupted)}
	require.NoError(t, deleteErr)
	require.NoError(t, listErr)
	assert.Equal(t, want, during)
	assert.ErrorIs(t, problem, ErrNotSaved)
	assert.ErrorContains(t, problem, cause)

	s.Flush()
	assert.NoError(t, s.Problem())
	assert.True(t, s.overlay().isEmpty())
	after, err := s.List(Filter{})
	require.NoError(t, err)
	assert.Equal(t, want, after)
}

func beforeOutage(t *testing.T) string {
	return stored(t, aRetry("old", noon, report.Retrying), aLoop("deleted", noon))
}

func TestStartingOnAFullDisk(t *testing.T) {
	if !proctest.InOwnProcess(t) {
		return
	}
	checkOutage(t, beforeOutage(t), func() func() {
		var limit syscall.Rlimit
		require.NoError(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
		require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Max: limit.Max}))
		return func() { require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit)) }
	}, "the disk is full")
}

func TestStartingWithoutPermissionToWrite(t *testing.T) {
	if !proctest.InOwnProcess(t) {
		return
	}
	if os.Geteuid() == 0 { // root may write anywhere
		const nobody = 65534
		t.Setenv("TMPDIR", "/tmp")
		require.NoError(t, syscall.Seteuid(nobody))
		t.Cleanup(func() { require.NoError(t, syscall.Seteuid(0)) })
	}
	for cause, locked := range map[string]func(string) string{"folder is read-only": filepath.Dir, "permission denied": filepath.Clean} {
		t.Run(cause, func(t *testing.T) {
			path := beforeOutage(t)
			checkOutage(t, path, func() func() {
				require.NoError(t, os.Chmod(locked(path), 0o500))
				return func() { require.NoError(t, os.Chmod(locked(path), 0o700)) }
			}, cause)
		})
	}
	t.Run("nor to read", func(t *testing.T) {
		path := stored(t)
		require.NoError(t, os.Chmod(path, 0))
		_, err := OpenReadOnly(path)
		assert.ErrorIs(t, err, fs.ErrPermission)
		assert.ErrorIs(t, open(t, path).Problem(), fs.ErrPermission)
	})
}
