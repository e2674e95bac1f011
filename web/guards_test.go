package web

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/labstack/echo/v4"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core/home"
	"unstuck/core/settings"
)

// everyRoute lists the routes of a server with all services, so that no new one escapes a guard's test.
func everyRoute(t *testing.T) (*app, []*echo.Route) {
	var a *app
	a = newApp(t, everyService(&a))
	var routes []*echo.Route
	for _, route := range a.http.Handler.(*echo.Echo).Routes() {
		if route.Method != echo.RouteNotFound {
			routes = append(routes, route)
		}
	}
	require.NotEmpty(t, routes)
	return a, routes
}

func TestEveryRouteNeedsTheCookieAndTheSecretPath(t *testing.T) {
	a, routes := everyRoute(t)
	for _, route := range routes {
		if strings.HasPrefix(route.Path, "/static/") {
			continue
		}
		for _, cookie := range []string{"", cookieName + "=", cookieName + "=" + strings.Repeat("a", 26)} {
			r := a.request(route.Method, route.Path, "")
			r.Header.Set("Cookie", cookie)
			assert.Equal(t, http.StatusUnauthorized, a.send(r).status, route.Path)
		}
		for _, base := range []string{"", "/" + strings.Repeat("a", 26), a.access.base[:26], a.access.base + "a"} {
			r := a.request(route.Method, route.Path, "")
			r.URL.Path = base + route.Path
			assert.Equal(t, http.StatusUnauthorized, a.send(r).status, r.URL.Path)
		}
	}
	_, status := a.dial("/", http.Header{"Origin": {a.url()}})
	assert.Equal(t, http.StatusUnauthorized, status)
}

func TestEveryRouteNeedsALoopbackHost(t *testing.T) {
	a, routes := everyRoute(t)
	for _, route := range routes {
		for _, name := range []string{"rebound.test", "127.0.0.1.rebound.test", "localhost.rebound.test"} {
			r := a.request(route.Method, route.Path, "")
			r.Host = name + ":" + a.port()
			r.Header.Set("Origin", "http://"+r.Host)
			assert.Equal(t, http.StatusForbidden, a.send(r).status, route.Path)
		}
	}
	r := a.request(http.MethodGet, "/", "")
	r.Host = "localhost:" + a.port()
	assert.Equal(t, http.StatusOK, a.send(r).status)
}

func TestEveryFormAndFeedNeedsOurOrigin(t *testing.T) {
	a, routes := everyRoute(t)
	for _, origin := range []string{"", "null", "http://127.0.0.1", a.url() + "0", "https" + strings.TrimPrefix(a.url(), "http")} {
		for _, route := range routes {
			if route.Method == http.MethodPost {
				r := a.request(route.Method, route.Path, "mode=pause")
				r.Header.Set("Origin", origin)
				assert.Equal(t, http.StatusForbidden, a.send(r).status, "%s from %q", route.Path, origin)
			}
		}
		header := a.ownHeader()
		header.Set("Origin", origin)
		_, status := a.dial("/", header)
		assert.Equal(t, http.StatusForbidden, status, origin)
	}
	assert.Equal(t, settings.Observe, a.engine.Snapshot().Mode)
}

func TestEveryAnswerConfinesTheBrowser(t *testing.T) {
	a := newApp(t, Services{})
	for _, path := range []string{"/", "/nowhere", signInPath, "/reports.csv", staticURL("main.js")} {
		header := a.get(path).header
		policy := header.Get("Content-Security-Policy")
		assert.Contains(t, policy, "default-src 'none'", path)
		assert.Contains(t, policy, "frame-ancestors 'none'", path)
		assert.NotContains(t, policy, "unsafe", path)
		assert.Equal(t, "nosniff", header.Get("X-Content-Type-Options"), path)
	}
	assert.Equal(t, "no-store", a.get("/").header.Get("Cache-Control"))
}

func TestAnOversizedOrMalformedFormChangesNothing(t *testing.T) {
	a := newApp(t, Services{})
	status, result := a.post("/settings", url.Values{"mode": {"pause" + strings.Repeat(" ", maxFormBytes)}})
	assert.Equal(t, http.StatusRequestEntityTooLarge, status)
	assert.Equal(t, "That is too long to send", result.Message)
	assert.Equal(t, http.StatusBadRequest, a.send(a.request(http.MethodPost, "/settings", "mode=pause&port=%zz")).status)
	assert.Equal(t, settings.Observe, a.engine.Snapshot().Mode)
}

func (a *app) follow(signInURL string) reply {
	r, err := http.NewRequestWithContext(a.t.Context(), http.MethodGet, signInURL, nil)
	require.NoError(a.t, err)
	r.Header.Set("Accept-Language", "en")
	return a.send(r)
}

func TestASignInLinkWorksOnceAndNotForLong(t *testing.T) {
	a := newApp(t, Services{})
	link, late := a.SignInURL("/reports?kind=loop"), a.SignInURL("/")

	first := a.follow(link)
	assert.Equal(t, a.access.base+"/reports?kind=loop", first.header.Get("Location"))
	cookie, err := http.ParseSetCookie(first.header.Get("Set-Cookie"))
	require.NoError(t, err)
	assert.True(t, cookie.HttpOnly)
	assert.Equal(t, http.SameSiteLaxMode, cookie.SameSite)
	assert.Equal(t, a.access.base, cookie.Path)

	a.clock.Advance(invitationLife + time.Second)
	for _, refused := range []reply{a.follow(late), a.follow(a.url() + signInPath)} {
		assert.Equal(t, http.StatusUnauthorized, refused.status)
		assert.Empty(t, refused.header.Get("Set-Cookie"))
		assert.Contains(t, refused.body, "unstuck open")
	}
	link = a.SignInURL("//elsewhere.test")
	assert.Equal(t, a.access.base+"/elsewhere.test", a.follow(link).header.Get("Location"))
	assert.Equal(t, http.StatusUnauthorized, a.follow(link).status)
}

func TestTheKeyIsPrivateAndLasts(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "page.key")
	key := loadSecrets(path)
	assert.Equal(t, key, loadSecrets(path))

	require.NoError(t, os.WriteFile(path, nil, 0o600))
	require.NoError(t, os.Chmod(path, 0o644))
	assert.NotEmpty(t, loadSecrets(path).key, "an empty file must not become an empty key")
	info, err := os.Stat(path)
	require.NoError(t, err)
	if runtime.GOOS != "windows" {
		assert.Equal(t, os.FileMode(0o600), info.Mode().Perm())
	}
	assert.NotEmpty(t, loadSecrets(filepath.Join(path, "under a file")).key)
}

func TestATabWhoseKeyIsGoneIsToldHowToSignIn(t *testing.T) {
	a := newApp(t, Services{})
	b := a.open("/")
	a.restart(func() { require.NoError(t, os.Remove(home.At(a.dir).PageKey())) })
	b.awaitText("body", "Choose Open in the tray menu")
	assert.Equal(t, "unstuck open", b.text("pre"))
}

// The other page is on another loopback port and has learnt the secret path, so the browser adds our cookie to its requests.
func TestAPageOfAnotherOriginGetsNowhere(t *testing.T) {
	a := newApp(t, Services{})
	b := a.open("/")
	page := a.url() + a.access.base
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `<!DOCTYPE html><form method="post" action="%s/settings"><button name="mode" value="pause">Go</button></form>`, page)
	}))
	defer other.Close()
	b.do(chromedp.Navigate(other.URL))

	assert.Equal(t, "refused", evaluate[string](b, `new Promise((resolve) => {
		const socket = new WebSocket('ws://127.0.0.1:`+a.port()+a.access.base+`/');
		socket.onopen = () => resolve('open');
		socket.onerror = () => resolve('refused');
	})`))
	assert.Equal(t, "refused", evaluate[string](b,
		`fetch('`+page+`/reports.json', {credentials: 'include'}).then((r) => r.text(), () => 'refused')`))
	evaluate[bool](b, `fetch('`+page+`/settings', {method: 'POST', mode: 'no-cors', credentials: 'include',
		body: new URLSearchParams({mode: 'pause'})}).then(() => true, () => true)`)
	b.click("button")
	b.awaitText("body", "This came from another site")
	assert.Equal(t, settings.Observe, a.engine.Snapshot().Mode)
}
