package web

import (
	"crypto/rand"
	"crypto/subtle"
	"maps"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/labstack/echo/v4"
)

const (
	signInPath     = "/signin"
	invitationLife = 10 * time.Minute
	cookieName     = "unstuck"            // its path keeps it apart from a demo's
	cookieLife     = 400 * 24 * time.Hour // the most that browsers allow
	// installationHeader lets a tab that has lost the app ask who has the port, before it sends a secret there.
	installationHeader = "Unstuck-Installation"
	signedInMark       = "signed-in"
)

// access trades single-use tokens for the page's secrets, and recognises those.
type access struct {
	secrets
	retiredCookie string // the name of the one that earlier releases set for every path

	mu          sync.Mutex
	invitations map[string]invitation
}

type invitation struct {
	path    string
	expires time.Time
}

func newAccess(keyPath string) *access {
	return &access{
		secrets:       loadSecrets(keyPath),
		retiredCookie: "unstuck-" + shortDigest(keyPath),
		invitations:   map[string]invitation{},
	}
}

func (a *access) invite(path string, now time.Time) (token string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	maps.DeleteFunc(a.invitations, func(_ string, i invitation) bool { return now.After(i.expires) })
	token = rand.Text()
	a.invitations[token] = invitation{path: "/" + strings.TrimLeft(path, `/\`), expires: now.Add(invitationLife)}
	return token
}

func (a *access) redeem(token string, now time.Time) (path string, ok bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	found, ok := a.invitations[token]
	delete(a.invitations, token)
	return found.path, ok && !now.After(found.expires)
}

// recognise runs before routing. It marks a request that has both secrets, and takes the secret path off it. Any other
// is left as it is, so that no answer tells a right guess from a wrong one.
func (a *access) recognise(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		r := c.Request()
		c.Response().Header().Set(installationHeader, a.installation())
		if _, err := r.Cookie(a.retiredCookie); err == nil {
			c.SetCookie(&http.Cookie{Name: a.retiredCookie, Path: "/", MaxAge: -1})
		}
		first, rest, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		if sameSecret("/"+first, a.base) && a.hasKey(r) {
			r.URL.Path, r.URL.RawPath = "/"+rest, strings.TrimPrefix(r.URL.RawPath, a.base)
			c.Set(signedInMark, true)
		}
		return next(c)
	}
}

func signedIn(c echo.Context) bool { return c.Get(signedInMark) != nil }

// hasKey looks at every cookie of the name, since any local server can add one.
func (a *access) hasKey(r *http.Request) bool {
	for _, cookie := range r.CookiesNamed(cookieName) {
		if sameSecret(cookie.Value, a.key) {
			return true
		}
	}
	return false
}

func sameSecret(a, b string) bool { return subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1 }

func (s *Server) signIn(c echo.Context) error {
	path, ok := s.access.redeem(c.QueryParam("token"), s.clock.Now())
	if !ok {
		return errLinkSpent
	}
	// Lax, because Strict would be withheld from the redirect when the link was clicked in a web terminal.
	// No GET changes anything.
	cookie := &http.Cookie{Name: cookieName, Value: s.access.key, Path: s.access.base, HttpOnly: true, SameSite: http.SameSiteLaxMode}
	if !s.engine.Snapshot().Demo {
		cookie.MaxAge = int(cookieLife.Seconds())
	}
	c.SetCookie(cookie)
	return c.Redirect(http.StatusSeeOther, s.access.base+path)
}
