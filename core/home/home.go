// Package home says where Unstuck keeps its files.
package home

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/adrg/xdg"
)

// Variable names the environment variable that moves everything into one folder.
const Variable = "UNSTUCK_HOME"

// Dirs are the folders of one installation.
type Dirs struct {
	Config string
	Data   string
	// Socket depends on the user's home folder alone, because the app and DSH may be started with different
	// XDG variables and must still meet.
	Socket string
}

// At keeps everything in one folder.
func At(dir string) Dirs {
	return Dirs{Config: dir, Data: dir, Socket: dir}
}

// Find returns the folder that UNSTUCK_HOME names, or else this system's usual places.
func Find() (Dirs, error) {
	if dir := os.Getenv(Variable); dir != "" {
		if strings.HasPrefix(dir, "~") {
			return Dirs{}, fmt.Errorf("%s is %q, and only a shell knows what ~ means; give the full path", Variable, dir)
		}
		abs, err := filepath.Abs(dir)
		return At(abs), err
	}
	user, err := os.UserHomeDir()
	if err != nil {
		return Dirs{}, fmt.Errorf("no home folder (%w); set %s", err, Variable)
	}
	return Dirs{
		Config: filepath.Join(xdg.ConfigHome, "unstuck"),
		Data:   filepath.Join(xdg.DataHome, "unstuck"),
		Socket: filepath.Join(user, ".unstuck"),
	}, nil
}

// Settings is the path of the settings file.
func (d Dirs) Settings() string { return filepath.Join(d.Config, "settings.yaml") }

// Reports is the path of the database.
func (d Dirs) Reports() string { return filepath.Join(d.Data, "reports.db") }

// Log is the path of the app's own log.
func (d Dirs) Log() string { return filepath.Join(d.Data, "unstuck.log") }

// PageKey is the path of the secret that keeps a browser signed in across restarts.
func (d Dirs) PageKey() string { return filepath.Join(d.Data, "page.key") }

// Outbox is the path of the alerts that wait to be pushed.
func (d Dirs) Outbox() string { return filepath.Join(d.Data, "outbox.json") }
