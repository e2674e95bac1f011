package push

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"slices"

	"github.com/natefinch/atomic"

	"unstuck/core/words"
)

// fileVersion is the version of the outbox's file. New fields, kinds and reasons do not raise it.
const fileVersion = 1

var errNewerFile = words.Error("error.outbox.newer")

type storedOutbox struct {
	Version int `json:"version"`
	outbox
}

// readOutbox gives an empty outbox with any error. It moves a file that makes no sense out of the way.
func readOutbox(path string) (outbox, error) {
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return outbox{}, nil
	}
	if err != nil {
		return outbox{}, words.Error("error.outbox.read", "Cause", err)
	}
	var stored storedOutbox
	err = json.Unmarshal(content, &stored)
	if stored.Version > fileVersion {
		return outbox{}, words.Error("error.detail", "What", path, "Cause", errNewerFile)
	}
	if err != nil || stored.Version < 1 || slices.Contains(stored.Alerts, nil) {
		_ = os.Rename(path, path+".damaged") // or else the next alert replaces it
		return outbox{}, words.Error("error.outbox.damaged", "Path", path)
	}
	for _, n := range stored.Alerts {
		n.Alert.Agent, n.Alert.About, n.restored, n.tried = n.Agent, n.About, true, true
	}
	return stored.outbox, nil
}

// encode gives nothing for an empty outbox.
func (o *outbox) encode() ([]byte, error) {
	if len(o.Alerts) == 0 {
		return nil, nil
	}
	return json.Marshal(storedOutbox{fileVersion, *o})
}

// replaceFile removes the file when there is no content. It waits for the disk only once the new file is in its place,
// so that an app which is killed meanwhile neither loses an alert nor sends one twice.
func replaceFile(path string, content []byte) error {
	if content == nil {
		if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	draft := path + ".new"
	defer os.Remove(draft)
	if err := os.WriteFile(draft, content, 0o600); err != nil {
		return err
	}
	if err := atomic.ReplaceFile(draft, path); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	return file.Sync()
}
