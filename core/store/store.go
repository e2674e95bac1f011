// Package store keeps reports and runs in SQLite.
package store

import (
	"errors"
	"path/filepath"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"

	"unstuck/core/report"
	"unstuck/core/words"
)

var (
	// ErrNotFound means that no report, or no run, has the id.
	ErrNotFound = errors.New("no such report")
	// ErrNotSaved is the Problem while new reports are kept in memory only.
	ErrNotSaved = words.Error("error.store.not-saved")
	// ErrSetAside is the Problem after a damaged database was renamed, until DismissNotice.
	ErrSetAside = words.Error("error.store.set-aside")
	// ErrLost is the Problem for a day after reports came faster than they could be stored.
	ErrLost = words.Error("error.store.lost")
	// ErrSkipped is the Problem once a query has met rows that hold no valid report.
	ErrSkipped = words.Error("error.store.skipped")

	errClosed   = words.Error("error.store.closed")
	errReadOnly = errors.New("the report store is open for reading only")
)

// Store keeps reports and runs in SQLite, and in memory while the disk refuses them. It is safe for concurrent use.
type Store struct {
	path  string
	clock clockwork.Clock
	wake  chan struct{} // nil when there is no writer
	done  chan struct{} // closed when the writer has ended

	lostAtClose error // set before done is closed

	diskMu  sync.RWMutex // held for reading during a query, and for writing while the database is replaced
	disk    *database    // nil when there is none to read
	shut    bool
	notices notices

	mu        sync.Mutex // never held across I/O; guards the rest
	inbox     inbox
	deleted   recent[struct{}]
	resumable recent[report.Report] // what Recall knows
	unsaved   overlay
	skipped   unreadable
	keepDays  int
	nextPrune plannedPrune
	problem   error
	listeners []func([]report.Report)

	runListeners []func()
	runsWithMemo []report.Run
}

// Open is for the one running app. Whatever is wrong with the file or the disk, it returns a working store
// whose Problem says what. Retries that an earlier run left open are closed as interrupted.
func Open(path string, clock clockwork.Clock) (*Store, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	s := &Store{path: path, clock: clock, notices: readNotices(path), wake: make(chan struct{}, 1), done: make(chan struct{})}
	w := &writer{Store: s}
	w.start()
	go w.run()
	return s, nil
}

// OpenReadOnly is for reading while the app is not running. A missing database has no reports, and retries that
// were left open show as interrupted. Runs are as they were last stored.
func OpenReadOnly(path string) (*Store, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	s := &Store{path: path, clock: clockwork.NewRealClock()}
	s.unsaved, err = readBacklog(path)
	s.problem = errors.Join(readNotices(path).problem(path), err)
	if s.disk, err = openForReading(path); err == nil {
		var open []report.Report
		open, err = s.leftOpen()
		s.unsaved.reports = merged(open, s.unsaved.reports)
	}
	if err != nil {
		s.disk.close()
		return nil, words.Error("error.read", "Path", path, "Cause", err)
	}
	return s, nil
}

// Put adds a report, or replaces the one with its ID, without I/O or waiting. The caller gives r up, and so
// passes a Clone. Reads see it once OnChange has announced it. A deleted report stays deleted. While 10,000 others
// wait to be written it is lost, and Problem says so.
func (s *Store) Put(r report.Report) {
	s.ask(func(in *inbox) {
		if _, deleted := s.deleted.get(r.ID); !deleted {
			if enqueue(in, &in.reports, r) {
				delete(in.amend, r.ID)
			}
			s.rememberLocked(r)
		}
	})
}

// PutRun is Put for a run. Its ReportIDs are ignored. Reads see it once OnRunsChange has announced it.
func (s *Store) PutRun(r report.Run) {
	r.ReportIDs = nil
	s.ask(func(in *inbox) { enqueue(in, &in.runs, r) })
}

// PutRunSoon is PutRun for a change that can wait for a second, or for the next write. A commit for each of an agent's
// steps would slow DSH down on a small machine.
func (s *Store) PutRunSoon(r report.Run) {
	r.ReportIDs = nil
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.wake == nil || s.inbox.stopping {
		return
	}
	if len(s.inbox.runs.list) == 0 { // otherwise a write is on its way
		s.clock.AfterFunc(time.Second, func() { s.ask(func(*inbox) {}) })
	}
	enqueue(&s.inbox, &s.inbox.runs, r)
}

// Amend has the writer change the report with this id, if there is one, without I/O or waiting for the caller.
// change runs later and on another goroutine. It sets UpdatedAt if that should move. A later Put replaces its result.
func (s *Store) Amend(id string, change func(*report.Report)) {
	s.ask(func(in *inbox) { in.addAmendment(id, change) })
}

// Delete removes a report and waits as Flush does. If the disk refuses, the report is hidden, and removed when
// writing works again.
func (s *Store) Delete(id string) error {
	if s.wake == nil {
		return errReadOnly
	}
	s.Flush()
	if _, err := s.Get(id); err != nil {
		return err
	}
	asked := s.ask(func(in *inbox) {
		in.erase = append(in.erase, id)
		s.deleted.put(id, struct{}{})
		s.resumable.forget(id)
	})
	if !asked {
		return errClosed
	}
	s.Flush()
	return nil
}

// OnChange adds a function to call with the reports of each commit, to disk or to memory, and with nil when
// reports were removed or hidden, or Problem changed. It runs on the writer's goroutine with no lock held, so it must not
// wait for Flush, Delete or Close. It must not modify the reports.
func (s *Store) OnChange(listener func(saved []report.Report)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.listeners = append(s.listeners, listener)
}

// OnRunsChange is OnChange for runs: the function is called after each commit that added, changed or removed one.
func (s *Store) OnRunsChange(listener func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.runListeners = append(s.runListeners, listener)
}

// Problem returns nil, or an error that names each cause, such as ErrNotSaved, ErrSetAside, ErrLost or ErrSkipped.
func (s *Store) Problem() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return errors.Join(s.problem, s.skipped.problem())
}

// Flush waits until all that was asked before it has been done and announced. It also tries the disk again.
func (s *Store) Flush() { <-s.Flushed() }

// Flushed is Flush for a caller that cannot wait for long: it returns a channel that closes when Flush would return.
func (s *Store) Flushed() <-chan struct{} {
	flushed := make(chan struct{})
	if !s.ask(func(in *inbox) { in.flushes = append(in.flushes, flushed) }) {
		close(flushed)
	}
	return flushed
}

// Close releases the database. What that refuses is kept beside it for the next Open, and Close fails if anything is lost.
func (s *Store) Close() error {
	s.ask(func(in *inbox) { in.stopping = true })
	if s.done != nil {
		<-s.done
	}
	s.diskMu.Lock()
	s.disk.close()
	s.disk, s.shut = nil, true
	s.diskMu.Unlock()

	s.mu.Lock()
	defer s.mu.Unlock()
	s.nextPrune.cancel()
	return s.lostAtClose
}
