package store

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"time"

	"unstuck/core/report"
	"unstuck/core/words"
)

const (
	maxUnsaved = 2000 // reports, and as many runs, kept in memory while the disk refuses them; the oldest go first
	commitSize = 500  // records in one transaction, so that a full disk or a long prune costs little at a time

	retryLockedAfter = time.Second
	retryDiskAfter   = 10 * time.Second
	lossShownFor     = 24 * time.Hour // long enough for someone who was away
)

// writer is the one goroutine that changes the database. Only it replaces Store.disk and Store.unsaved, so it
// reads them without a lock.
type writer struct {
	*Store
	closedLeftovers bool
	hasBacklog      bool      // it was taken up, and its file is still there
	unreadBacklog   error     // why it was not
	pruning         time.Time // what has expired by then is being deleted; zero when no prune is under way
	justPruned      bool
	failure         error // of the latest round
	dropped         int   // from memory, since the disk began to refuse
	lost            int   // from the inbox
	lostAt          time.Time
	announced       string // the problem that listeners last heard of
}

func (w *writer) run() {
	defer close(w.done)
	var flushes []chan struct{}
	for more := false; ; {
		if !more {
			w.awaitWork()
		}
		in := w.takeInbox()
		w.round(in)
		if !in.stopping {
			w.shrinkAfterPrune()
		}
		more = !w.pruning.IsZero() && w.failure == nil && !in.stopping
		if flushes = append(flushes, in.flushes...); !more {
			for _, flushed := range flushes {
				close(flushed)
			}
			flushes = nil
		}
		if in.stopping {
			w.lostAtClose = w.finish()
			return
		}
	}
}

// awaitWork runs a timer only after a failure, since nothing tells when the disk or the lock is free again.
func (w *writer) awaitWork() {
	if w.failure == nil {
		<-w.wake
		return
	}
	delay := retryDiskAfter
	if isLocked(w.failure) {
		delay = retryLockedAfter
	}
	timer := w.clock.NewTimer(delay)
	defer timer.Stop()
	select {
	case <-w.wake:
	case <-timer.Chan():
	}
}

// round does what the inbox asks and announces it.
func (w *writer) round(in inbox) {
	w.noteLoss(in.lost)
	in.reports.put(w.amended(in)...)
	erase := slices.Concat(w.unsaved.erase, in.erase)
	isErased := func(r report.Report) bool { return slices.Contains(erase, r.ID) }
	saved := slices.DeleteFunc(in.reports.list, isErased)
	work := overlay{
		reports: slices.DeleteFunc(merged(w.unsaved.reports, saved), isErased),
		runs:    merged(w.unsaved.runs, in.runs.list),
		erase:   erase,
	}

	if !in.prune.IsZero() {
		w.pruning = in.prune
	}
	w.planDailyPrune()
	work.prune(w.pruneCutoff())
	pruned, err := prunedRows{}, in.damage
	if in.damaged == nil || in.damaged != w.disk {
		pruned, err = w.save(&work)
	}
	if IsDamage(err) {
		if err = w.rescue(err, &work); err == nil {
			_, err = w.save(&work)
		}
	}

	if w.hasBacklog && work.isEmpty() {
		w.dropBacklog()
	}
	w.failure = err
	allChanged := w.publish(work, explainWrite(err)) || in.rehidden // a problem may have taken the database away
	if len(saved) > 0 {
		w.announce(saved)
	}
	if allChanged || pruned.reports > 0 || len(in.erase) > 0 {
		w.announce(nil)
	}
	if allChanged || pruned.runs > 0 || len(in.runs.list) > 0 {
		w.announceRuns()
	}
}

// amended returns the reports that the inbox's amendments are about, changed.
func (w *writer) amended(in inbox) (changed []report.Report) {
	for id, changes := range in.amend {
		r, found := in.reports.get(id)
		if !found {
			var err error
			if r, err = w.getThroughDamage(id); err != nil {
				continue
			}
		}
		r = r.Clone()
		for _, change := range changes {
			change(&r)
		}
		changed = append(changed, r)
		w.rememberAmended(r)
	}
	return changed
}

// getThroughDamage does not wait for the next round to rescue the database, which would be too late for an amendment.
func (w *writer) getThroughDamage(id string) (report.Report, error) {
	r, err := w.Get(id)
	if IsDamage(err) && w.rescue(err, &overlay{}) == nil {
		return w.Get(id)
	}
	return r, err
}

// save writes as much of the work as the disk takes, and leaves the rest in it.
func (w *writer) save(work *overlay) (pruned prunedRows, err error) {
	if !w.disk.writableAt(w.path) {
		if err := w.connect(work); err != nil {
			return pruned, err
		}
	}
	if len(work.erase) > 0 {
		if err := w.disk.erase(work.erase); err != nil {
			return pruned, err
		}
		work.erase = nil
	}
	// Pruning comes first because it makes room, but its failure must not keep reports from being saved.
	pruned, pruneErr := w.pruneSome()
	if err := saveAll(w, &work.reports); err != nil {
		return pruned, err
	}
	return pruned, cmp.Or(saveAll(w, &work.runs), pruneErr)
}

// saveAll takes what it has written out of the list.
func saveAll[T record[T]](w *writer, list *[]T) error {
	for some := range slices.Chunk(*list, commitSize) {
		if err := upsert(w.disk, some); err != nil {
			return err
		}
		w.unskip(func(row badRow) bool {
			return slices.ContainsFunc(some, func(r T) bool { return keyOf(r) == row.id })
		})
		*list = (*list)[len(some):]
	}
	return nil
}

// connect opens the database anew. The first time that it can be read, its open retries join the work.
func (w *writer) connect(work *overlay) error {
	w.diskMu.Lock()
	defer w.diskMu.Unlock()
	return w.connectLocked(work)
}

func (w *writer) connectLocked(work *overlay) (err error) {
	w.disk.close()
	before := w.disk
	w.disk = nil
	if err = w.finishRescue(); err == nil {
		w.disk, err = openDatabase(w.path)
	}
	if before == nil || w.disk == nil || !os.SameFile(before.file, w.disk.file) {
		w.unskip(func(badRow) bool { return true })
	}
	if w.disk == nil || w.closedLeftovers {
		return err
	}
	leftovers, readErr := w.leftOpen()
	if readErr == nil {
		readErr = cmp.Or(w.rememberEarlierRun(leftovers), w.rememberRunsWithMemo())
	}
	if readErr != nil {
		w.disk.close()
		w.disk = nil
		return readErr
	}
	work.reports, w.closedLeftovers = merged(leftovers, work.reports), true
	return err
}

// publish shows readers what is left in memory and why, and reports whether that reason is news.
func (w *writer) publish(left overlay, cause error) bool {
	w.dropped += keepLatest(&left.reports) + keepLatest(&left.runs)
	switch {
	case cause == nil && w.dropped > 0:
		slog.Warn("reports were lost while they could not be saved", "count", w.dropped)
		w.dropped = 0
	case cause == nil:
	case w.dropped > 0:
		cause = words.Error("error.store.not-saved.overflow", "What", ErrNotSaved, "Limit", maxUnsaved, "Path", w.path, "Cause", cause)
	default:
		cause = words.Error("error.detail.at", "What", ErrNotSaved, "Path", w.path, "Cause", cause)
	}

	problem := errors.Join(cause, w.noticeProblem(), w.backlogProblem(), w.loss())
	w.mu.Lock()
	w.unsaved, w.problem = left, problem
	w.mu.Unlock()
	before := w.announced
	w.announced = fmt.Sprint(w.Problem())
	return before != w.announced
}

// keepLatest replaces a list with a copy of as much as memory may hold, and returns how many it left out.
func keepLatest[T any](list *[]T) (dropped int) {
	dropped = max(len(*list)-maxUnsaved, 0)
	*list = append([]T(nil), (*list)[dropped:]...)
	return dropped
}

func (w *writer) noteLoss(lost int) {
	if lost == 0 {
		if w.clock.Since(w.lostAt) >= lossShownFor {
			w.lost = 0
		}
		return
	}
	if w.lost == 0 {
		slog.Warn(ErrLost.Error(), "limit", maxQueued)
	}
	w.lost, w.lostAt = w.lost+lost, w.clock.Now()
}

func (w *writer) loss() error {
	if w.lost == 0 {
		return nil
	}
	return words.Error("error.store.lost.count", "What", ErrLost, "Limit", maxQueued, "Lost", w.lost)
}

func (w *writer) announce(saved []report.Report) {
	w.mu.Lock()
	listeners := slices.Clone(w.listeners)
	w.mu.Unlock()
	for _, listener := range listeners {
		listener(saved)
	}
}

func (w *writer) announceRuns() {
	w.mu.Lock()
	listeners := slices.Clone(w.runListeners)
	w.mu.Unlock()
	for _, listener := range listeners {
		listener()
	}
}
