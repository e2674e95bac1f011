package web

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/assets/browsertest"
)

func TestMain(m *testing.M) {
	defer browsertest.Close()
	m.Run()
}

// tab is a browser tab. An uncaught exception or a breach of the content policy in it fails the test.
type tab struct {
	t   *testing.T
	ctx context.Context
}

func newTab(t *testing.T) *tab {
	t.Helper()
	return &tab{t, browsertest.NewTab(t, func(message chromedp.ConsoleMessage) {
		assert.False(t, message.IsException() || strings.Contains(message.Text, "Content Security Policy"), message.Text)
	})}
}

// open signs a new tab in, and waits until it is live.
func (a *app) open(path string) *tab {
	a.t.Helper()
	b := newTab(a.t.(*testing.T))
	b.visit(a.SignInURL(path))
	return b
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	require.NoError(b.t, chromedp.Do(ctx, steps...))
}

func (b *tab) visit(address string) {
	b.t.Helper()
	b.do(chromedp.Navigate(address))
	b.await(`document.documentElement.dataset.feed === 'live'`)
}

func evaluate[T any](b *tab, script string) T {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	require.NoError(b.t, err, script)
	return value
}

// await waits for a condition in the page, also across navigations.
func (b *tab) await(condition string) {
	b.t.Helper()
	holds := func() bool {
		ok, _ := chromedp.Run(b.ctx, chromedp.Evaluate[bool]("Boolean("+condition+")"))
		return ok
	}
	if !holds() && !assert.Eventually(b.t, holds, patience, pollGap, condition) {
		b.t.Fatal("the page says: ", b.text("body"))
	}
}

func query(selector string) string { return "document.querySelector(" + strconv.Quote(selector) + ")" }

func (b *tab) text(selector string) string {
	b.t.Helper()
	return evaluate[string](b, query(selector)+".innerText")
}

func (b *tab) count(selector string) int {
	b.t.Helper()
	return evaluate[int](b, "document.querySelectorAll("+strconv.Quote(selector)+").length")
}

func (b *tab) awaitText(selector, text string) {
	b.t.Helper()
	b.await(query(selector) + "?.innerText.includes(" + strconv.Quote(text) + ")")
}

func (b *tab) awaitCount(selector string, n int) {
	b.t.Helper()
	b.await(fmt.Sprintf("document.querySelectorAll(%q).length === %d", selector, n))
}

func (b *tab) awaitDraftKeys(n int) {
	b.t.Helper()
	b.await(fmt.Sprintf("Object.keys(localStorage).filter((key) => !key.startsWith('base:')).length === %d", n))
}

// click uses the mouse, so it fails on something that is hidden or covered.
func (b *tab) click(selector string) {
	b.t.Helper()
	b.await(`document.readyState === 'complete' && ` + query(selector) + "?.checkVisibility()")
	at := evaluate[[2]float64](b, `{
		const element = `+query(selector)+`;
		element.scrollIntoView({block: 'center'});
		const box = element.getBoundingClientRect();
		[box.x + box.width / 2, box.y + box.height / 2]
	}`)
	b.do(chromedp.MouseClickXY(at[0], at[1]))
}

func (b *tab) press(keys string) {
	b.t.Helper()
	b.do(chromedp.KeyEvent(keys))
}

// replace types over what a field holds.
func (b *tab) replace(selector, keys string) {
	b.t.Helper()
	b.click(selector)
	evaluate[any](b, query(selector)+".select() ?? true")
	b.press(keys)
}

// choose sets a list or a date, whose pickers are outside the page.
func (b *tab) choose(selector, value string) {
	b.t.Helper()
	b.await(`document.readyState === 'complete'`)
	evaluate[bool](b, fmt.Sprintf(`{
		const field = %s;
		field.focus();
		field.value = %q;
		field.dispatchEvent(new Event('change', {bubbles: true}))
	}`, query(selector), value))
}

func (b *tab) setTheme(theme string) {
	b.t.Helper()
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: theme}},
	})
	require.NoError(b.t, err)
}
