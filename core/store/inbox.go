package store

import (
	"slices"
	"time"

	"unstuck/core/report"
)

// maxQueued is how many reports, and as many runs and amendments, may wait for the writer. More are lost, and Problem says so.
const maxQueued = 10_000

// inbox is what the writer has been asked to do since its last round.
type inbox struct {
	reports    batch[report.Report]
	runs       batch[report.Run]
	amend      map[string][]func(*report.Report) // by id; each came after any report of that id above
	amendments int
	lost       int // for want of room
	erase      []string
	prune      time.Time // what has expired by then is to be deleted
	rehidden   bool      // KeepDays has changed what is shown
	damaged    *database // one in which a query found damage
	damage     error
	flushes    []chan struct{}
	stopping   bool
}

// enqueue adds a record to one of the inbox's batches, and reports whether there was room.
func enqueue[T record[T]](in *inbox, queue *batch[T], r T) bool {
	if _, queued := queue.get(keyOf(r)); !queued && len(queue.list) >= maxQueued {
		in.lost++
		return false
	}
	queue.put(r)
	return true
}

func (in *inbox) addAmendment(id string, change func(*report.Report)) {
	if in.amendments >= maxQueued {
		in.lost++
		return
	}
	if in.amend == nil {
		in.amend = map[string][]func(*report.Report){}
	}
	in.amend[id] = append(in.amend[id], change)
	in.amendments++
}

// ask leaves a request for the writer, and reports whether there is one to take it.
func (s *Store) ask(request func(*inbox)) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.wake == nil || s.inbox.stopping {
		return false
	}
	request(&s.inbox)
	select {
	case s.wake <- struct{}{}:
	default:
	}
	return true
}

func (s *Store) takeInbox() inbox {
	s.mu.Lock()
	defer s.mu.Unlock()
	in := s.inbox
	s.inbox = inbox{stopping: in.stopping}
	select {
	case <-s.wake: // it was for a request that is taken now
	default:
	}
	return in
}

// overlay is how the store differs from its database. Its slices are replaced, never modified.
type overlay struct {
	reports []report.Report // in order of arrival
	runs    []report.Run    // likewise
	erase   []string        // reports
}

func (o overlay) isEmpty() bool { return len(o.reports)+len(o.runs)+len(o.erase) == 0 }

// ids returns those of a table's rows that it replaces or deletes.
func (o overlay) ids(t table) []string {
	if t == runsTable {
		return keys(o.runs)
	}
	return slices.Concat(o.erase, keys(o.reports))
}
