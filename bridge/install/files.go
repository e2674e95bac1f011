package install

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"

	"unstuck/core/words"
)

// maxFileSize is far above any configuration that a person keeps.
const maxFileSize = 1 << 20

func readText(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxFileSize+1))
	if len(data) > maxFileSize {
		return "", words.Error("error.install.large", "Limit", maxFileSize>>20)
	}
	return string(data), err
}

func holds(path string, data []byte) bool {
	present, err := os.ReadFile(path)
	return err == nil && bytes.Equal(present, data)
}

func isMissing(path string) bool {
	_, err := os.Stat(path)
	return err != nil
}

func isLink(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode()&fs.ModeSymlink != 0
}

// write replaces a file in one step, keeping its owner, its permissions and any link that leads to it.
func write(path string, data []byte) (changed bool, err error) {
	if holds(path, data) {
		return false, nil
	}
	if isLink(path) {
		target, err := filepath.EvalSymlinks(path)
		if err != nil {
			return false, words.Error("error.install.broken-link", "Path", path, "Cause", err)
		}
		path = target
	}
	restoreOwner := noteOwner(path)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return false, err
	}
	if err := atomic.WriteFile(path, bytes.NewReader(data)); err != nil {
		return false, words.Error("error.write", "Path", path, "Cause", err)
	}
	return true, restoreOwner()
}

func remove(path string) (changed bool, err error) {
	err = os.Remove(path)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return err == nil, err
}

// fileURL takes an absolute path with forward slashes: /home/…, C:/Users/… or //server/share/….
func fileURL(path string) string {
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(path, "/")}
	if share, ok := strings.CutPrefix(path, "//"); ok {
		address.Host, address.Path, _ = strings.Cut(share, "/")
	}
	return address.String()
}

// filePath undoes fileURL. It returns "" for any other kind of name.
func filePath(name string) string {
	address, err := url.Parse(name)
	if err != nil || address.Scheme != "file" {
		return ""
	}
	if address.Host != "" {
		return filepath.FromSlash("//" + address.Host + address.Path)
	}
	if onDrive := strings.TrimPrefix(address.Path, "/"); filepath.VolumeName(onDrive) != "" {
		return filepath.FromSlash(onDrive)
	}
	return filepath.FromSlash(address.Path)
}
