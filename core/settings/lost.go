package settings

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"unstuck/core/words"
)

// ErrLost is the Problem while the file says nothing, although there have been settings.
var ErrLost = words.Error("error.settings.lost")

// Read returns the file's content, or what would be its Problem. Unlike Open it writes nothing.
func Read(path string) ([]byte, error) {
	raw, err := readFile(path)
	_, err = interpret(path, raw, err, readCopy(path))
	return raw, err
}

// interpret returns the settings that reading the file has brought, or its fault.
func interpret(path string, raw []byte, err error, kept lastGood) (s Settings, _ error) {
	if err == nil && isEmpty(raw) {
		if err := kept.explainLoss(path); err != nil {
			return s, err
		}
	}
	if err == nil {
		s, err = parseSettings(raw)
	}
	if err != nil {
		return s, words.Error("error.detail", "What", path, "Cause", err)
	}
	return s, nil
}

// isEmpty reports whether a file holds no key: only blanks, a byte order mark, comments, or the NUL bytes of a crash.
func isEmpty(raw []byte) bool {
	d, err := parseDocument(raw)
	if err != nil {
		d, err = parseDocument(bytes.ReplaceAll(raw, []byte{0}, nil))
	}
	return err == nil && len(d.entries) == 0
}

// lastGood is the copy of the settings as it is on disk. Without one it has the defaults, which need no copy.
type lastGood struct {
	settings Settings
	found    bool // it is there, and valid
	damaged  bool // it is there, and not valid
}

func copyPath(path string) string { return path + ".last-good" }

func readCopy(path string) lastGood {
	raw, err := readFile(copyPath(path))
	if raw == nil && err == nil && !isDangling(copyPath(path)) {
		return lastGood{settings: Default()}
	}
	if err == nil && !isEmpty(raw) {
		if s, err := parseSettings(raw); err == nil {
			return lastGood{settings: s, found: true}
		}
	}
	return lastGood{settings: Default(), damaged: true}
}

// explainLoss says what to do about a file that says nothing. It returns nil if that loses nothing, as at a first start.
func (kept lastGood) explainLoss(path string) error {
	switch folder := nearestEntry(filepath.Dir(path)); {
	case isDangling(folder): // the copy is out of reach too
		return words.Error("error.settings.lost.folder-link", "What", ErrLost, "Path", folder)
	case kept.damaged:
		return words.Error("error.settings.lost.no-copy", "What", ErrLost, "Path", path, "Copy", copyPath(path))
	case kept.settings.equal(Default()):
		return nil
	case isDangling(path):
		return words.Error("error.settings.lost.file-link", "What", ErrLost, "Path", path, "Copy", copyPath(path))
	}
	return words.Error("error.settings.lost.copy", "What", ErrLost, "Path", path, "Copy", copyPath(path))
}

// nearestEntry returns the path, or else the nearest above it that is there, if only as a link.
func nearestEntry(path string) string {
	if _, err := os.Lstat(path); err == nil || filepath.Dir(path) == path {
		return path
	}
	return nearestEntry(filepath.Dir(path))
}

func isDangling(path string) bool {
	_, linkErr := os.Lstat(path)
	_, err := os.Stat(path)
	return linkErr == nil && errors.Is(err, fs.ErrNotExist)
}

// restore returns what is left of a lost file, with the settings written into it again.
func restore(left []byte, s Settings) ([]byte, error) {
	if d, err := parseDocument(left); err != nil || len(d.comments()) == 0 {
		return render(fileHeading, s)
	}
	chosen := map[string]string{}
	for _, f := range fields() {
		if value := f.format(s); value != f.format(Default()) {
			chosen[f.key] = value
		}
	}
	return edit(left, chosen)
}
