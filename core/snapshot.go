package core

import (
	"net/url"
	"strings"

	"unstuck/core/agent"
	"unstuck/core/fleet"
	"unstuck/core/health"
	"unstuck/core/report"
	"unstuck/core/settings"
)

// Snapshot is everything that the tray, the page and the command line show. Its lists are never nil and keep
// a stable order. Titles and error text are left out of its JSON, which people paste into bug reports.
type Snapshot struct {
	Version  string           `json:"version"`
	Mode     settings.Mode    `json:"mode"`
	URL      string           `json:"url"`
	Demo     bool             `json:"demo,omitempty"`
	Hosts    []fleet.HostInfo `json:"hosts"`
	Agents   []agent.Status   `json:"agents"` // all that are not idle, and the parents of those
	Paused   []agent.Pause    `json:"paused"`
	Retries  []agent.Wait     `json:"retries"`
	Problems []health.Problem `json:"problems"`
	Stopped  []agent.Stop     `json:"stopped"`
	Asking   []agent.Question `json:"asking"`
	Ended    []agent.Stop     `json:"ended"`            // left unfinished by a DSH that has gone, and in no other yet; the latest 100
	Models   []string         `json:"models,omitempty"` // PROVIDER/MODEL, for each that a connected DSH knows
	Finished []fleet.Finish   `json:"-"`                // since the app started, oldest first; the latest 200
	Recent   []report.Report  `json:"-"`                // the newest stored reports

	ReportsRevision uint64            `json:"-"` // rises whenever the stored reports change
	RunsRevision    uint64            `json:"-"` // likewise for runs
	Settings        settings.Settings `json:"-"`
	HasNotifier     bool              `json:"-"` // something shows alerts on the desktop
}

// DSHHomes lists the home of each connected DSH process.
func (s Snapshot) DSHHomes() []string {
	var homes []string
	for _, host := range s.Hosts {
		homes = append(homes, host.DSHHome)
	}
	return homes
}

// FolderName is the last part of a project's path, of any system.
func FolderName(path string) string {
	trimmed := strings.TrimRight(path, `/\`)
	if trimmed == "" {
		return path
	}
	return trimmed[strings.LastIndexAny(trimmed, `/\`)+1:]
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
