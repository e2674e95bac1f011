package web

import (
	"bytes"
	"encoding/json"
	"log/slog"
	"os"
	"sync"
	"time"

	"github.com/gorilla/websocket"
	"github.com/natefinch/atomic"

	"unstuck/core"
)

const (
	attentionFile = "page.seen"
	// A look lasts this long unless its tab repeats it: a computer that goes to sleep says no goodbye.
	lookLasts = time.Minute
	// A gap below this is a reload, or the step from one screen to the next.
	shortestAbsence = 5 * time.Second
	// An open tab finds the app again this soon after a restart, and if that took no longer than longestRestart,
	// whoever was looking at it has not left. A tab that is not touched for as long stops counting as looked at.
	tabReturnsWithin = 10 * time.Second
	longestRestart   = 10 * time.Minute
	// The demo's agents are in trouble before the browser has opened, and nobody was away for that.
	shortestDemoAbsence = time.Minute
	// After an absence this long, one that the person has seen is old news. Shorter ones add to it.
	longAbsence = 30 * time.Minute
	// How often the time is saved while the page is looked at.
	lookSavedEvery = 15 * time.Second
)

// attention knows when the page was last looked at, in any tab, and what happened while it was not.
type attention struct {
	engine   *core.Engine
	path     string
	shortest time.Duration // of an absence

	recaps runsAnswer[recap]

	mu      sync.Mutex
	state   attentionState
	watched map[*websocket.Conn]bool
	savedAt time.Time
	isOpen  bool
	awaited time.Time // until when a tab from before the restart may return
}

// attentionState is what outlasts a restart. It holds no title.
type attentionState struct {
	LookedAt time.Time `json:"lookedAt,omitzero"` // zero before the first visit
	Looking  bool      `json:"looking,omitempty"` // as it was saved
	Absence  *absence  `json:"absence,omitempty"` // until it is dismissed
}

func newAttention(engine *core.Engine, path string) *attention {
	a := &attention{engine: engine, path: path, shortest: shortestAbsence, watched: map[*websocket.Conn]bool{}}
	if engine.Snapshot().Demo {
		a.shortest = shortestDemoAbsence
	}
	return a
}

// open takes a file that cannot be read for none.
func (a *attention) open(now time.Time) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.isOpen = true
	stored, _ := os.ReadFile(a.path)
	if json.Unmarshal(stored, &a.state) != nil {
		a.state = attentionState{}
	}
	if a.state.Looking && a.sinceLookLocked(now) < longestRestart {
		a.awaited = now.Round(0).Add(tabReturnsWithin)
	}
}

func (a *attention) close(now time.Time) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.isWatchedLocked(now) {
		a.state.LookedAt = now
	}
	a.saveLocked(now)
	a.isOpen = false
}

// look says that the person is looking at a tab, which ends an absence.
func (a *attention) look(tab *websocket.Conn, onNow bool, now time.Time) {
	a.mu.Lock()
	defer a.mu.Unlock()
	before := a.state.Absence
	a.returnLocked(now)
	a.watched[tab] = true
	if onNow && a.state.Absence != nil {
		a.state.Absence.Seen = true
	}
	if a.state.Absence != before || !a.state.Looking || now.Sub(a.savedAt).Abs() >= lookSavedEvery {
		a.saveLocked(now)
	}
}

// lookAway says that a tab is hidden, left alone or closed.
func (a *attention) lookAway(tab *websocket.Conn, now time.Time) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.watched[tab] && a.isWatchedLocked(now) {
		a.state.LookedAt = now
	}
	delete(a.watched, tab)
	if a.state.Looking && !a.isWatchedLocked(now) {
		a.saveLocked(now) // the app may be killed while the person is away
	}
}

// dismiss forgets the absence with this key, and no later one.
func (a *attention) dismiss(key string, now time.Time) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.returnLocked(now)
	if a.state.Absence != nil && a.state.Absence.key() == key {
		a.state.Absence = nil
	}
	a.saveLocked(now)
}

// pending returns a copy of the absence to tell of, or nil. Nobody is away before their first visit.
func (a *attention) pending(now time.Time) *absence {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.state.LookedAt.IsZero() {
		a.state.LookedAt = now
		a.saveLocked(now)
	}
	if away := a.pendingLocked(now); away != nil {
		return new(*away)
	}
	return nil
}

func (a *attention) returnLocked(now time.Time) {
	a.state.Absence = a.pendingLocked(now)
	if away := a.state.Absence; away != nil && away.To.IsZero() {
		away.To = now
	}
	a.state.LookedAt, a.awaited = now, time.Time{}
}

// The wall clock is the one that goes on while the computer sleeps.
func (a *attention) sinceLookLocked(now time.Time) time.Duration {
	return now.Round(0).Sub(a.state.LookedAt)
}

func (a *attention) isWatchedLocked(now time.Time) bool {
	return len(a.watched) > 0 && a.sinceLookLocked(now) < lookLasts
}

func (a *attention) isAbsentLocked(now time.Time) bool {
	return !a.state.LookedAt.IsZero() && !a.isWatchedLocked(now) && !now.Before(a.awaited) && a.sinceLookLocked(now) >= a.shortest
}

func (a *attention) saveLocked(now time.Time) {
	if !a.isOpen {
		return
	}
	a.savedAt, a.state.Looking = now, a.isWatchedLocked(now)
	data, err := json.Marshal(a.state)
	if err == nil {
		err = atomic.WriteFile(a.path, bytes.NewReader(data))
	}
	if err != nil {
		slog.Debug("when the page was last looked at cannot be saved", "error", err)
	}
}
