package web

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core/home"
)

// neighbour is another server on 127.0.0.1, which notes all that it is sent.
type neighbour struct {
	*http.Server
	url  string
	mu   sync.Mutex
	sent []*http.Request
}

func newNeighbour(t *testing.T, port string) *neighbour {
	listener, err := net.Listen("tcp", "127.0.0.1:"+port)
	require.NoError(t, err)
	n := &neighbour{url: "http://" + listener.Addr().String()}
	n.Server = &http.Server{ReadHeaderTimeout: patience, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		n.mu.Lock()
		defer n.mu.Unlock()
		n.sent = append(n.sent, r)
		if to := r.URL.Query().Get("to"); to != "" {
			http.Redirect(w, r, to, http.StatusFound)
			return
		}
		fmt.Fprint(w, "<!DOCTYPE html><h1>A neighbour</h1>")
	})}
	go func() { _ = n.Serve(listener) }()
	t.Cleanup(func() { n.Close() })
	return n
}

func (n *neighbour) requests() []*http.Request {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.sent
}

// assertLearntNothing also replays each request, even under the secret path.
func (n *neighbour) assertLearntNothing(a *app) {
	a.t.Helper()
	require.NotEmpty(a.t, n.requests())
	for _, sent := range n.requests() {
		a.assertNoSecretIn(fmt.Sprint(sent.RequestURI, sent.Header))
		for _, path := range []string{"/", "/reports.json", a.access.base + "/reports.json"} {
			replay := a.request(http.MethodGet, "", "")
			replay.URL.Path, replay.Header["Cookie"] = path, sent.Header["Cookie"]
			assert.Equal(a.t, http.StatusUnauthorized, a.send(replay).status, path)
		}
	}
}

func (a *app) assertNoSecretIn(text string) {
	a.t.Helper()
	assert.NotContains(a.t, text, a.access.base[1:])
	assert.NotContains(a.t, text, a.access.key)
}

func TestAnotherLocalServerIsSentNothingThatOpensThePage(t *testing.T) {
	a, n := newApp(t, Services{}), newNeighbour(t, "0")
	b := a.open("/reports")
	withOtherPort := strings.Replace(evaluate[string](b, "location.href"), a.url(), n.url, 1)
	evaluate[any](b, `location.assign('`+withOtherPort+`') ?? true`)
	b.awaitText("h1", "A neighbour")
	for _, path := range []string{"/", signInPath, "/ping", "/reports.json", staticURL("main.js")} {
		b.do(chromedp.Navigate(n.url + path))
	}

	evaluate[any](b, `location.assign('/?to=`+a.url()+`/settings') ?? true`)
	b.awaitText("h1", "Settings")
	evaluate[any](b, `history.back() ?? true`)
	b.awaitText("h1", "A neighbour")
	a.assertNoSecretIn(evaluate[string](b, `JSON.stringify([document.cookie, document.referrer, localStorage, sessionStorage])`))
	n.assertLearntNothing(a)
}

func TestAnOpenTabSendsNoSecretToAServerThatTakesThePort(t *testing.T) {
	a := newApp(t, Services{})
	a.store(a.loopReport("r1", "edit", "/src/app", time.Hour))
	stays, leaves, reloads := a.open("/reports"), a.open("/"), a.open("/")
	var n *neighbour
	next := a.restart(func() {
		n = newNeighbour(t, a.port())
		await(t, "the tabs to look for the app", func() bool { return len(n.requests()) > 3 })
		for _, b := range []*tab{stays, leaves} {
			b.await(`document.documentElement.dataset.feed === 'offline'`)
		}
		evaluate[any](stays, query("#export-csv")+".click() ?? true")
		evaluate[any](stays, query("#filters")+".requestSubmit() ?? true")
		evaluate[any](stays, query("#toasts")+".replaceChildren() ?? true")
		evaluate[any](stays, query("#mode-switch")+".requestSubmit() ?? true")
		stays.await(query("#toasts") + ".textContent")
		evaluate[any](leaves, query(`nav [href="/runs"]`)+".click() ?? true")
		leaves.awaitText("h1", "A neighbour")
		reloads.do(chromedp.Reload())
		reloads.awaitText("h1", "A neighbour")
		require.NoError(t, n.Close())
	})
	stays.await(`document.documentElement.dataset.feed === 'live'`)
	n.assertLearntNothing(next)
}

func TestNoAnswerToAStrangerTellsTheSecretPath(t *testing.T) {
	a, routes := everyRoute(t)
	for _, path := range []string{"/nowhere", "/reports/", staticURL("gate.js"), staticURL("none"), a.access.base} {
		a.assertNoSecretIn(fmt.Sprint(a.follow(a.url() + path)))
	}
	for _, route := range routes {
		r := a.request(route.Method, "", "")
		r.URL.Path = route.Path
		a.assertNoSecretIn(fmt.Sprint(a.send(r)))
	}
	right, wrong := a.follow(a.url()+a.access.base+"/"), a.follow(a.url()+"/"+strings.Repeat("a", 26)+"/")
	assert.Equal(t, wrong.body, right.body)
}

func TestPlainAddressesWorkInASignedInBrowser(t *testing.T) {
	a, demo := newApp(t, Services{}), newApp(t, Services{})
	a.store(a.loopReport("r1", "edit", "/src/app", time.Hour))
	link := a.SignInURL("/")
	b := newTab(t)
	b.visit(link)
	b.visit(demo.SignInURL("/"))
	a = a.restart(func() {})

	b = newTab(t)
	for _, path := range []string{"/", "/reports/r1?kind=loop", "/settings#project-add"} {
		b.visit(a.url() + path)
		assert.Equal(t, a.url()+path, evaluate[string](b, "location.href"))
	}
	for _, address := range []string{link, a.engine.Snapshot().URL} {
		b.visit(address)
		assert.Equal(t, a.url()+"/", evaluate[string](b, "location.href"))
	}
	evaluate[any](b, `location.assign('/mistyped') ?? true`)
	b.awaitText("h1", "There is no such page")
	b.await(`location.pathname === '/mistyped'`)
}

func TestAReloadAndBackKeepThePlaceOnTheScreen(t *testing.T) {
	b := newApp(t, Services{}).open("/settings")
	const back = `document.documentElement.dataset.feed === 'live' && location.pathname === '/settings' && scrollY === 300`
	evaluate[any](b, `scrollTo(0, 300); window.stale = true; location.reload(); true`)
	b.await(`!window.stale && ` + back)
	evaluate[any](b, query(`nav [href="/runs"]`)+".click() ?? true")
	b.awaitText("h1", "Runs")
	evaluate[any](b, `history.back() ?? true`)
	b.await(back)
	evaluate[any](b, `history.forward() ?? true`)
	b.awaitText("h1", "Runs")
}

func TestABrowserWhoseCookieIsGoneIsToldHowToSignIn(t *testing.T) {
	a := newApp(t, Services{})
	b := a.open("/")
	_, err := chromedp.Call(b.ctx, network.DeleteCookies, network.DeleteCookiesParams{Name: cookieName, Domain: "127.0.0.1", Path: a.access.base})
	require.NoError(t, err)
	evaluate[any](b, `location.assign('/runs') ?? true`)
	b.await(`localStorage.getItem('base:` + a.access.installation() + `') === null && location.pathname === '/runs'`)
	assert.Equal(t, "unstuck open", b.text("pre"))
}

func TestAScriptWithACookieJarReadsUnderTheStatusAddress(t *testing.T) {
	a := newApp(t, Services{})
	a.store(a.loopReport("r1", "rare_tool", "/src/app", time.Hour))
	jar, err := cookiejar.New(nil)
	require.NoError(t, err)
	client := &http.Client{Jar: jar}
	defer client.CloseIdleConnections()
	var body []byte
	for _, address := range []string{a.SignInURL("/"), a.engine.Snapshot().URL + "/reports.json"} {
		r, err := http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)
		require.NoError(t, err)
		response, err := client.Do(r)
		require.NoError(t, err)
		body, err = io.ReadAll(response.Body)
		require.NoError(t, err)
		require.NoError(t, response.Body.Close())
	}
	assert.Contains(t, string(body), "rare_tool")
}

func TestTheKeyOfAnEarlierReleaseOpensNothingAndItsCookieIsExpired(t *testing.T) {
	leaked := strings.Repeat("2a", 32)
	a := newApp(t, Services{})
	file := home.At(a.dir).PageKey()
	a = a.restart(func() { require.NoError(t, os.WriteFile(file, []byte(leaked), 0o600)) })
	retired := "unstuck-" + shortDigest(file)

	for _, path := range []string{"/", "/ping", a.access.base + "/"} {
		r := a.request(http.MethodGet, "", "")
		r.URL.Path = path
		r.Header.Set("Cookie", retired+"="+leaked+"; "+cookieName+"="+leaked)
		got := a.send(r)
		assert.Equal(t, http.StatusUnauthorized, got.status, path)
		assert.Equal(t, retired+"=; Path=/; Max-Age=0", got.header.Get("Set-Cookie"), path)
	}
}
