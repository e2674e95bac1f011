package settings

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"

	"unstuck/core/words"
)

const (
	retryPause  = 20 * time.Millisecond
	lockTimeout = 10 * time.Second
)

// readFile returns nothing for a missing file, and no more than shows that a file is too large.
func readFile(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err == nil && !info.Mode().IsRegular() {
		return nil, words.Error("error.settings.not-a-file")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, maxFileSize+1))
}

// writeFile replaces the file, or the one that it links to, in one step.
func writeFile(path string, content []byte) error {
	path = followLinks(path)
	// A rename would go through even if the user had made the file read-only.
	if file, err := os.OpenFile(path, os.O_WRONLY, 0); err == nil {
		file.Close()
	} else if errors.Is(err, fs.ErrPermission) {
		return err
	}
	makePrivate(path) // the new file takes the old one's permissions
	for try := 1; ; try++ {
		err := atomic.WriteFile(path, bytes.NewReader(content))
		// Windows refuses to replace a file while anything, such as a virus scanner, is reading it.
		if err == nil || runtime.GOOS != "windows" || try == 10 {
			return err
		}
		time.Sleep(retryPause)
	}
}

// makePrivate leaves a file to its owner alone. On Windows the user's profile folder does that. A file system
// without permissions refuses, which is no reason to lose a setting.
func makePrivate(path string) {
	if info, err := os.Stat(path); err == nil && runtime.GOOS != "windows" && info.Mode().IsRegular() && info.Mode()&0o077 != 0 {
		_ = os.Chmod(path, info.Mode()&0o700)
	}
}

// followLinks returns the file that a path leads to, which need not exist yet.
func followLinks(path string) string {
	for range 40 { // links may form a circle
		dir, err := filepath.EvalSymlinks(filepath.Dir(path))
		if err != nil {
			break
		}
		path = filepath.Join(dir, filepath.Base(path))
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if path = target; !filepath.IsAbs(target) {
			path = filepath.Join(dir, target)
		}
	}
	return path
}

// lockFile keeps other processes from setting anything until unlock is called.
func lockFile(path string) (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), lockTimeout)
	defer cancel()
	lock := flock.New(path+".lock", flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o600))
	if _, err = lock.TryLockContext(ctx, retryPause); errors.Is(err, context.DeadlineExceeded) {
		err = words.Error("error.settings.locked")
	}
	return func() { _ = lock.Close() }, err
}
