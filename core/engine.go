// Package core turns what agents do into decisions, reports and live updates. A Host feeds it; the tray, the
// page and the command line read its Snapshot and call the same few methods. It runs no timer while nothing
// happens, and a decision never waits for the disk or for a view.
//
// Package agent decides. This package is the shell around it: it holds the lock and the clock, and carries effects out.
package core

import (
	"iter"
	"sync"

	"github.com/jonboulle/clockwork"

	"unstuck/core/report"
	"unstuck/core/retry"
	"unstuck/core/settings"
	"unstuck/core/store"
)

// Options are the parts that an Engine is made of.
type Options struct {
	Settings *settings.File
	Reports  *store.Store
	Clock    clockwork.Clock
	Version  string
	Demo     bool
}

// Engine is the one core of a running app. Its methods are safe for concurrent use, but for those whose names
// end in Locked: their caller holds mu.
type Engine struct {
	opts   Options
	alerts chan Alert

	// These keep a slow look at the settings, or at the store, from replacing a newer one.
	syncing, reading sync.Mutex
	keepDays         int // as the store was last told; under syncing

	mu          sync.Mutex
	settings    settings.Settings
	modes       map[string]settings.Mode // by the folders of agents, under these settings
	url         string
	hosts       []*Host
	serial      int                             // numbers hosts and agents in order of arrival
	queues      map[string]*retry.Line[*member] // the agents that wait, by provider
	away        []*member                       // that no connected DSH has, and that are listed or may come back; oldest first
	readEnd     func(report.Run) (LoggedEnd, bool)
	awaited     []*absence
	finished    []Finish
	problems    map[ProblemKind]Problem
	recent      []report.Report
	revision    uint64
	tokensDue   bool // the views will soon be told of new token counts
	listeners   map[*listener]struct{}
	eventCount  uint64
	notifier    bool
	subscribers map[chan struct{}]struct{}

	runsRevision uint64
}

// New returns an engine that follows the settings file and keeps its reports in the store.
func New(opts Options) *Engine {
	e := &Engine{
		opts:        opts,
		modes:       map[string]settings.Mode{},
		alerts:      make(chan Alert, alertBacklog),
		problems:    map[ProblemKind]Problem{},
		queues:      map[string]*retry.Line[*member]{},
		listeners:   map[*listener]struct{}{},
		subscribers: map[chan struct{}]struct{}{},
	}
	opts.Settings.OnChange(e.settingsChanged)
	opts.Reports.OnChange(e.reportsChanged)
	opts.Reports.OnRunsChange(e.runsChanged)
	e.settingsChanged()
	e.reportsChanged(nil)
	e.takeUpStoredRuns()
	return e
}

// Reports returns the store, for views that list, export or delete reports.
func (e *Engine) Reports() *store.Store { return e.opts.Reports }

// Set changes settings, all or none. They are in force when it returns, also with settings.ErrNotSaved.
func (e *Engine) Set(changes map[string]string) error {
	defer e.personChanged(e.opts.Settings.Current())
	return e.opts.Settings.Set(changes)
}

// Edit is Set for changes that build on the settings as they are; see settings.File.Edit.
func (e *Engine) Edit(derive func(settings.Settings) (map[string]string, error)) error {
	defer e.personChanged(e.opts.Settings.Current())
	return e.opts.Settings.Edit(derive)
}

// personChanged deletes at once what the person no longer wants kept. Any other prune waits for its hour.
func (e *Engine) personChanged(before settings.Settings) {
	e.settingsChanged()
	if days := KeepDays(e.opts.Settings); days > 0 && (before.KeepDays == 0 || days < before.KeepDays) {
		e.opts.Reports.PruneNow()
	}
}

func (e *Engine) settingsChanged() {
	e.syncing.Lock()
	defer e.syncing.Unlock()
	e.ReportProblem(SettingsProblem, e.opts.Settings.Problem())
	e.ReportProblem(ValueProblem, e.opts.Settings.Current().Warning())
	e.adopt(e.opts.Settings.Current())
	if days := KeepDays(e.opts.Settings); days != e.keepDays {
		e.keepDays = days
		e.opts.Reports.KeepDays(days)
	}
}

// KeepDays returns how long reports are kept. While the settings file is faulty that is for good, since the
// part that cannot be read may ask for longer.
func KeepDays(file *settings.File) int {
	if file.Problem() != nil {
		return 0
	}
	return file.Current().KeepDays
}

func (e *Engine) agentsLocked() iter.Seq[*member] {
	return func(yield func(*member) bool) {
		for _, h := range e.hosts {
			for _, a := range h.agents {
				if !yield(a) {
					return
				}
			}
		}
	}
}
