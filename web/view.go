package web

import (
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/a-h/templ"
	"github.com/dustin/go-humanize"
	"github.com/gorilla/websocket"
	"github.com/labstack/echo/v4"

	"unstuck/core"
	"unstuck/core/fleet"
	"unstuck/core/words"
)

// view is what every component renders from: one snapshot, in one language, at one moment.
type view struct {
	core.Snapshot
	words.Language
	services     Services
	links        func(session, home string) fleet.Links
	hostname     string // by which the browser has reached the page
	origin       string // the page's, with no path
	base         string // the secret path, which a refusal must never show
	installation string
	now          time.Time
	shownRun     string // the id of the run whose page this is
}

func (s *Server) view(c echo.Context) view {
	snapshot := s.engine.Snapshot()
	return view{
		Snapshot:     snapshot,
		Language:     snapshot.Settings.ShownLanguage(c.Request().Header.Get("Accept-Language")),
		services:     s.services,
		links:        s.engine.Links,
		hostname:     (&url.URL{Host: c.Request().Host}).Hostname(),
		origin:       snapshot.PlainURL(),
		base:         s.access.base,
		installation: s.access.installation(),
		now:          s.clock.Now(),
	}
}

// screen is the part of a page that differs from address to address.
type screen struct {
	section string // the entry of the navigation that it belongs to
	title   string
	body    templ.Component
	status  int // 0 is 200
	// steady marks a screen that is costly to build, and changes only with the reports, which of them go on, or the settings.
	steady bool
}

type builder func(echo.Context, view) (screen, error)

func (build builder) screen(c echo.Context, v view) screen {
	built, err := build(c, v)
	if err != nil {
		r := asRefusal(err)
		return screen{title: v.T(r.messageID()), body: v.refusal(r), status: r.status}
	}
	return built
}

// show serves a screen: once to a plain request, and for as long as it stays open to a websocket.
func (s *Server) show(build builder) echo.HandlerFunc {
	return func(c echo.Context) error {
		if websocket.IsWebSocketUpgrade(c.Request()) {
			return s.feed(c, build)
		}
		v := s.view(c)
		built := build.screen(c, v)
		return render(c, max(built.status, http.StatusOK), v.page(built))
	}
}

func render(c echo.Context, status int, component templ.Component) error {
	c.Response().Header().Set(echo.HeaderContentType, echo.MIMETextHTMLCharsetUTF8)
	c.Response().WriteHeader(status)
	return component.Render(c.Request().Context(), c.Response())
}

func (v view) when(t time.Time) string { return v.When(t, v.now) }

// span words a duration, such as "1 min 30 s", to stay on one line.
func (v view) span(d time.Duration) string {
	var parts []string
	if hours := int(d / time.Hour); hours > 0 {
		parts = append(parts, v.T("page.time.hours", "N", hours))
	}
	if minutes := int(d % time.Hour / time.Minute); minutes > 0 {
		parts = append(parts, v.T("page.time.minutes", "N", minutes))
	}
	if seconds := (d % time.Minute).Truncate(10 * time.Millisecond); seconds > 0 || len(parts) == 0 {
		parts = append(parts, v.T("page.time.seconds", "N", strconv.FormatFloat(float64(seconds.Milliseconds())/1000, 'f', -1, 64)))
	}
	return strings.ReplaceAll(strings.Join(parts, " "), " ", "\u00a0")
}

func number(n int) string { return humanize.Comma(int64(n)) }
