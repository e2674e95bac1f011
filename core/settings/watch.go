package settings

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
)

// quietTime lets the several writes of one save pass before the file is read.
const quietTime = 50 * time.Millisecond

// Watch starts applying edits to the file as they are saved, and returns. They are applied until ctx ends.
func (f *File) Watch(ctx context.Context) error {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return fmt.Errorf("cannot watch %s: %w", f.path, err)
	}
	names, err := f.watchFolders(watcher)
	if err != nil {
		watcher.Close()
		return fmt.Errorf("cannot watch %s: %w", f.path, err)
	}
	f.reload() // it may have changed since Open
	go f.follow(ctx, watcher, names)
	return nil
}

func (f *File) follow(ctx context.Context, watcher *fsnotify.Watcher, names []string) {
	defer watcher.Close()
	var quiet <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case event := <-watcher.Events:
			if slices.Contains(names, strings.ToLower(filepath.Base(event.Name))) {
				quiet = time.After(quietTime)
			}
		case <-watcher.Errors: // events were lost
			quiet = time.After(quietTime)
		case <-quiet:
			names, _ = f.watchFolders(watcher) // on failure the earlier watches stay
			f.reload()
		}
	}
}

// watchFolders watches folders, because editors replace files: the file's own and that of a link's target, or the
// nearest above one that does not exist. It returns the names, in lower case, whose changes matter.
func (f *File) watchFolders(watcher *fsnotify.Watcher) (names []string, err error) {
	var dirs []string
	for _, path := range []string{copyPath(f.path), f.path, followLinks(f.path)} {
		for {
			dir := filepath.Dir(path)
			names = append(names, strings.ToLower(filepath.Base(path)), strings.ToLower(filepath.Base(dir)))
			if failure := watcher.Add(dir); !errors.Is(failure, fs.ErrNotExist) || dir == path {
				dirs, err = append(dirs, dir), errors.Join(err, failure)
				break
			}
			path = dir
		}
	}
	for _, dir := range watcher.WatchList() {
		if err == nil && !slices.Contains(dirs, dir) {
			_ = watcher.Remove(dir) // it fails if the folder has gone, which ends the watch too
		}
	}
	return names, err
}
