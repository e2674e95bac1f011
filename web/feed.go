package web

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/gorilla/websocket"
	"github.com/labstack/echo/v4"
)

const (
	maxTabs           = 64
	restBetweenPushes = 15 * time.Millisecond
	// closeMoved tells a tab that the page is now at the address given as the reason.
	closeMoved = 4000
	// movedHeader does the same in the answer to a ping.
	movedHeader = "Unstuck-Moved-To"
)

// What a tab says. It repeats the first two while it is visible, so the app needs no timer of its own: each is
// answered, with an empty message if the screen is as it was. Anything else asks for a fresh look.
const (
	tabWatched   = "watched"
	tabUnwatched = "unwatched"
)

// feed pushes a screen to one tab, at once and then whenever it has changed. Each tab renders for itself and
// skips what it has no time for, so a slow one holds up nobody and nothing queues.
func (s *Server) feed(c echo.Context, build builder) error {
	defer s.tabs.Add(-1)
	if s.tabs.Add(1) > maxTabs {
		return errTooManyTabs
	}
	conn, err := new(websocket.Upgrader).Upgrade(c.Response(), c.Request(), nil)
	if err != nil {
		return err
	}
	c.Response().Committed = true
	ctx, hangUp := context.WithCancel(c.Request().Context())
	defer hangUp()
	context.AfterFunc(ctx, func() { conn.Close() })
	stale, beat := make(chan struct{}, 1), make(chan struct{}, 1)
	onNow := c.Path() == "/"
	go func() {
		defer hangUp()
		s.listenToTab(conn, onNow, stale, beat)
	}()
	changed, unsubscribe := s.engine.Subscribe()
	defer unsubscribe()

	var shown screen
	var shownFor string
	var sent []byte
	for answerDue := false; ; {
		began, v := time.Now(), s.view(c)
		if v.hasMovedSince(c) {
			return conn.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(closeMoved, v.origin), began.Add(s.stallLimit))
		}
		if state := fmt.Sprint(v.ReportsRevision, v.Settings, v.Ongoing(), countOf(v.Recent, v.GoesOn)); !shown.steady || state != shownFor {
			shown, shownFor = build.screen(c, v), state
		}
		var page bytes.Buffer
		if err := v.page(shown).Render(ctx, &page); err != nil {
			return err
		}
		cost := time.Since(began)
		switch {
		case !bytes.Equal(page.Bytes(), sent):
			sent = page.Bytes()
			err = s.push(conn, sent)
		case answerDue:
			err = s.push(conn, nil)
		}
		if err != nil {
			return err
		}
		s.rest(max(restBetweenPushes, min(3*cost, time.Second))) // a costly screen must not take a whole core
		answerDue = false
		select {
		case <-ctx.Done():
			return nil
		case <-changed:
		case <-beat:
			answerDue = true
		case <-stale:
			shown.steady = false
		}
	}
}

func (s *Server) push(conn *websocket.Conn, page []byte) error {
	_ = conn.SetWriteDeadline(time.Now().Add(s.stallLimit)) // only noted, for the next write
	// A browser hangs up on text that is not UTF-8, and a path need not be.
	return conn.WriteMessage(websocket.TextMessage, bytes.ToValidUTF8(page, []byte("\uFFFD")))
}

// listenToTab returns when the tab has gone.
func (s *Server) listenToTab(conn *websocket.Conn, onNow bool, stale, beat chan<- struct{}) {
	defer func() { s.attention.lookAway(conn, s.clock.Now()) }()
	conn.SetReadLimit(64)
	for {
		_, said, err := conn.ReadMessage()
		if err != nil {
			return
		}
		wake := beat
		switch string(said) {
		case tabWatched:
			s.attention.look(conn, onNow, s.clock.Now())
		case tabUnwatched:
			s.attention.lookAway(conn, s.clock.Now())
		default:
			wake = stale
		}
		select {
		case wake <- struct{}{}:
		default:
		}
	}
}

// ping may arrive over a connection that the browser has kept open to a port that the page has left.
func (s *Server) ping(c echo.Context) error {
	if v := s.view(c); v.hasMovedSince(c) {
		c.Response().Header().Set(movedHeader, v.origin)
	}
	return c.NoContent(http.StatusNoContent)
}

// hasMovedSince reports whether the page has left the port at which a request arrived.
func (v view) hasMovedSince(c echo.Context) bool {
	return v.origin != fmt.Sprint("http://", c.Request().Context().Value(http.LocalAddrContextKey))
}
