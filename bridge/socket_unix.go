//go:build unix

package bridge

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"syscall"

	"unstuck/bridge/plugin"
	"unstuck/core/words"
)

// maxSocketPath is macOS's limit, the lowest.
const maxSocketPath = 103

// places are the folder itself and, for when that is read-only or its path too long, a private one in /tmp.
// TMPDIR will not do, because the app and DSH may see different ones.
func places(dir string) []place {
	usual := filepath.Join(dir, "unstuck.sock")
	spareDir := fmt.Sprintf("/tmp/unstuck-%d", os.Getuid())
	spare := filepath.Join(spareDir, plugin.Digest(dir)+".sock")
	return []place{
		{address: usual, lock: usual + ".lock", prepare: func() error {
			if len(usual) > maxSocketPath {
				return words.Error("error.socket.long-path", "Path", usual, "Limit", maxSocketPath)
			}
			return os.MkdirAll(dir, 0o700)
		}},
		{address: spare, lock: spare + ".lock", prepare: func() error {
			if err := os.MkdirAll(spareDir, 0o700); err != nil {
				return err
			}
			return checkOwner(spareDir)
		}},
	}
}

func checkOwner(path string) error {
	info, err := os.Lstat(path)
	if err != nil {
		return err
	}
	if stat, ok := info.Sys().(*syscall.Stat_t); !ok || int(stat.Uid) != os.Getuid() {
		return words.Error("error.socket.foreign", "Path", path)
	}
	return nil
}

func listen(path string) (net.Listener, error) {
	// The lock is ours, so a socket that is still there was left by an app that died.
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	listener, err := net.Listen("unix", path)
	if err != nil {
		return nil, err
	}
	if err := os.Chmod(path, 0o600); err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	return listener, nil
}

func dial(path string) (net.Conn, error) {
	if err := checkOwner(path); err != nil {
		return nil, err
	}
	return net.DialTimeout("unix", path, patience)
}
