package web

import (
	"errors"
	"net/http"
	"net/url"

	"github.com/gorilla/websocket"
	"github.com/labstack/echo/v4"
)

const (
	maxHeaderBytes = 64 << 10
	maxFormBytes   = 2 << 20 // holds core.MaxInstruction characters of 12 bytes each, the most that a form makes of one
)

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// confineBrowser tells the browser to run nothing but our own files, to lend them to no other page and to
// keep no copy of what it is shown.
func confineBrowser(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		header := c.Response().Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("Cross-Origin-Opener-Policy", "same-origin")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cache-Control", "no-store")
		return next(c)
	}
}

// requireLoopbackHost defeats DNS rebinding, where a foreign name resolves to 127.0.0.1 and so brings an
// Origin that matches its Host. Any port will do, so that the page works through a forwarded one.
func requireLoopbackHost(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		switch (&url.URL{Host: c.Request().Host}).Hostname() {
		case "127.0.0.1", "localhost":
			return next(c)
		}
		return errForeignHost
	}
}

// requireOwnOrigin lets only our own page post a form or open a websocket. The cookie alone does not tell:
// to SameSite, a page on another loopback port is the same site.
func requireOwnOrigin(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		r := c.Request()
		onlyReads := r.Method == http.MethodGet && !websocket.IsWebSocketUpgrade(r)
		if onlyReads || r.Header.Get("Origin") == "http://"+r.Host {
			return next(c)
		}
		return errForeignOrigin
	}
}

func requireSignIn(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if !signedIn(c) {
			return errSignedOut
		}
		return next(c)
	}
}

// limitForm reads the form up front, so that no handler mistakes a refused one for an empty one.
func limitForm(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		r := c.Request()
		r.Body = http.MaxBytesReader(c.Response().Writer, r.Body, maxFormBytes)
		if err := r.ParseForm(); err != nil {
			if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
				return errTooLarge
			}
			return errBadRequest.because(err)
		}
		return next(c)
	}
}
