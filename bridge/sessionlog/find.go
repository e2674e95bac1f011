package sessionlog

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"unstuck/core/report"
	"unstuck/core/words"
)

// Find lists the logs in the given files and folders, at any depth: each once, and only the highest format
// of a session. Folders that it cannot open come back as skipped.
func Find(ctx context.Context, paths []string) (logs []string, skipped []report.SkippedLog, err error) {
	f := finder{best: map[string]string{}, entered: map[string]bool{}}
	for _, path := range paths {
		if err := f.addNamed(ctx, path); err != nil {
			return nil, nil, words.Error("error.read", "Path", path, "Cause", withoutPath(err))
		}
	}
	for _, path := range f.best {
		logs = append(logs, path)
	}
	slices.Sort(logs)
	return logs, f.skipped, ctx.Err()
}

// finder tells logs and folders apart by their real paths, and reports them by the paths it was given.
type finder struct {
	best    map[string]string // a session's folder, or a renamed log, to the file to read
	entered map[string]bool
	skipped []report.SkippedLog
}

func (f *finder) addNamed(ctx context.Context, path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if path, err = filepath.Abs(path); err != nil {
		return err
	}
	switch {
	case info.IsDir():
		f.addFolder(ctx, path, realPath(path))
	case info.Mode().IsRegular():
		f.addLog(path, realPath(path))
	default:
		return words.Error("error.log.not-a-file")
	}
	return nil
}

func (f *finder) addFolder(ctx context.Context, path, actual string) {
	if f.entered[actual] || ctx.Err() != nil {
		return
	}
	f.entered[actual] = true
	entries, err := os.ReadDir(path)
	if err != nil {
		f.skipped = append(f.skipped, report.Skip(path, withoutPath(err)))
	}
	for _, entry := range entries {
		name := entry.Name()
		child := filepath.Join(path, name)
		_, isLog := formatOf(name)
		switch {
		case entry.IsDir():
			if name != "node_modules" { // a DSH home has large ones
				f.addFolder(ctx, child, filepath.Join(actual, name))
			}
		case entry.Type().IsRegular():
			if isLog {
				f.addLog(child, filepath.Join(actual, name))
			}
		case isLog || name == sessionsFolder || filepath.Base(path) == sessionsFolder:
			// A link is followed only where DSH would follow it; any other may lead to the whole disk.
			if err := f.addNamed(ctx, child); err != nil && !errors.Is(err, fs.ErrNotExist) {
				f.skipped = append(f.skipped, report.Skip(child, withoutPath(err)))
			}
		}
	}
}

func (f *finder) addLog(path, actual string) {
	key := actual
	if _, ok := formatOf(filepath.Base(actual)); ok {
		key = filepath.Dir(actual)
	}
	if other, ok := f.best[key]; !ok || byAge(other, path) < 0 {
		f.best[key] = path
	}
}

// byAge orders one session's logs, the highest format last. A plain log beside a compressed one of the same
// format is someone's unpacked copy, and so the older.
func byAge(a, b string) int {
	formatA, _ := formatOf(filepath.Base(a))
	formatB, _ := formatOf(filepath.Base(b))
	return cmp.Or(cmp.Compare(formatA, formatB), strings.Compare(filepath.Base(a), filepath.Base(b)))
}

// realPath resolves links where it can; some Windows drives do not allow it.
func realPath(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}
