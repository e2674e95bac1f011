package core

import (
	"net/url"
	"strings"
	"time"

	"unstuck/core/report"
	"unstuck/core/settings"
)

// Snapshot is everything that the tray, the page and the command line show. Its lists are never nil and keep
// a stable order. Titles and error text are left out of its JSON, which people paste into bug reports.
type Snapshot struct {
	Version  string          `json:"version"`
	Mode     settings.Mode   `json:"mode"`
	URL      string          `json:"url"`
	Demo     bool            `json:"demo,omitempty"`
	Hosts    []HostInfo      `json:"hosts"`
	Agents   []Agent         `json:"agents"` // all that are not idle, and the parents of those
	Paused   []Pause         `json:"paused"`
	Retries  []Wait          `json:"retries"`
	Problems []Problem       `json:"problems"`
	Stopped  []Stop          `json:"stopped"`
	Asking   []Question      `json:"asking"`
	Ended    []Stop          `json:"ended"`            // left unfinished by a DSH that has gone, and in no other yet; the latest 100
	Models   []string        `json:"models,omitempty"` // PROVIDER/MODEL, for each that a connected DSH knows
	Finished []Finish        `json:"-"`                // since the app started, oldest first; the latest 200
	Recent   []report.Report `json:"-"`                // the newest stored reports

	ReportsRevision uint64            `json:"-"` // rises whenever the stored reports change
	RunsRevision    uint64            `json:"-"` // likewise for runs
	Settings        settings.Settings `json:"-"`
}

// DSHHomes lists the home of each connected DSH process.
func (s Snapshot) DSHHomes() []string {
	var homes []string
	for _, host := range s.Hosts {
		homes = append(homes, host.DSHHome)
	}
	return homes
}

// HostInfo describes one connected DSH process.
type HostInfo struct {
	ID          int       `json:"id"`
	PID         int       `json:"pid"`
	DSHVersion  string    `json:"dshVersion"` // empty when the plugin could not tell
	DSHHome     string    `json:"dshHome"`
	Plugin      string    `json:"plugin"`    // fingerprint of the plugin file that is loaded
	LogFormat   int       `json:"logFormat"` // the highest among its sessions so far
	ConnectedAt time.Time `json:"connectedAt"`
	Recovers    bool      `json:"recovers"` // its plugin can do what Recover needs
}

// FolderName is the last part of a project's path, of any system.
func FolderName(path string) string {
	trimmed := strings.TrimRight(path, `/\`)
	if trimmed == "" {
		return path
	}
	return trimmed[strings.LastIndexAny(trimmed, `/\`)+1:]
}

// Finish is the latest time that an agent, other than a subagent, ended its work cleanly.
type Finish struct {
	AgentInfo
	At     time.Time
	Turn   int
	Goal   bool // it completed a goal
	Tokens report.Tokens
}

// PlainURL returns the page's address without its secret path, for output that others may read.
func (s Snapshot) PlainURL() string {
	address, err := url.Parse(s.URL)
	if err != nil {
		return ""
	}
	address.Path = ""
	return address.String()
}
