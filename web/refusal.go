package web

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"
)

// refusal is an error that the page can word: "page.refusal.<name>" says what happened, and
// "page.refusal.<name>.help" what to do.
type refusal struct {
	status int
	name   string
	cause  error
}

var (
	errBadRequest    = refusal{status: http.StatusBadRequest, name: "bad-request"}
	errSignedOut     = refusal{status: http.StatusUnauthorized, name: "signed-out"}
	errLinkSpent     = refusal{status: http.StatusUnauthorized, name: "link-spent"}
	errForeignHost   = refusal{status: http.StatusForbidden, name: "foreign-host"}
	errForeignOrigin = refusal{status: http.StatusForbidden, name: "foreign-origin"}
	errNotFound      = refusal{status: http.StatusNotFound, name: "not-found"}
	errNoReport      = refusal{status: http.StatusNotFound, name: "no-report"}
	errNoFinding     = refusal{status: http.StatusNotFound, name: "no-finding"}
	errNotExcludable = refusal{status: http.StatusUnprocessableEntity, name: "not-excludable"}
	errNotChanged    = refusal{status: http.StatusConflict, name: "not-changed"}
	errTooLate       = refusal{status: http.StatusConflict, name: "too-late"}
	errTooLarge      = refusal{status: http.StatusRequestEntityTooLarge, name: "too-large"}
	errFailed        = refusal{status: http.StatusInternalServerError, name: "failed"}
	errTooManyTabs   = refusal{status: http.StatusServiceUnavailable, name: "too-many-tabs"}
)

func (r refusal) Error() string { return r.name }

func (r refusal) Unwrap() error { return r.cause }

func (r refusal) because(cause error) refusal {
	r.cause = cause
	return r
}

func (r refusal) detailIn(v view) string {
	if r.cause == nil {
		return ""
	}
	return v.Explain(r.cause)
}

func (r refusal) wantsSignIn() bool { return r.status == http.StatusUnauthorized }

func (r refusal) messageID() string { return "page.refusal." + r.name }

func asRefusal(err error) refusal {
	if r, ok := errors.AsType[refusal](err); ok {
		return r
	}
	if _, noRoute := errors.AsType[*echo.HTTPError](err); noRoute {
		return errNotFound
	}
	return errFailed.because(err)
}

// refuse answers a request that failed. Its page shows nothing of the engine, since anyone may see it.
func (s *Server) refuse(err error, c echo.Context) {
	if c.Response().Committed {
		return
	}
	r, v := asRefusal(err), s.view(c)
	if c.Request().Method == http.MethodGet {
		_ = render(c, r.status, v.refusalPage(r, signedIn(c))) // fails only if the browser has gone
		return
	}
	_ = c.JSON(r.status, answer{Message: v.T(r.messageID()), Detail: r.detailIn(v)})
}
