package web

import (
	"fmt"
	"net/http"
	"net/url"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core/agent"
	"unstuck/core/coretest"
)

func (b *tab) centre(selector string) (x, y float64) {
	b.t.Helper()
	b.await(query(selector))
	at := evaluate[[2]float64](b, `{ const box = `+query(selector)+`.getBoundingClientRect(); [box.x + box.width / 2, box.y + box.height / 2] }`)
	return at[0], at[1]
}

// assertSecondClickIgnored plays the second half of a double click on a spot where a button is.
func (b *tab) assertSecondClickIgnored(x, y float64) {
	b.t.Helper()
	require.True(b.t, evaluate[bool](b, fmt.Sprintf("Boolean(document.elementFromPoint(%f, %f).closest('button'))", x, y)), "no button is there")
	evaluate[any](b, `window.submits = 0, addEventListener('submit', () => submits++), true`)
	b.do(chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
	assert.Zero(b.t, evaluate[int](b, "submits"))
}

// clickTwice lets the page change between the two halves of a double click.
func (b *tab) clickTwice(selector string, between func()) {
	b.t.Helper()
	b.await(query(selector))
	evaluate[any](b, query(selector)+`.scrollIntoView({block: 'center'}), true`)
	x, y := b.centre(selector)
	b.do(chromedp.MouseClickXY(x, y))
	between()
	b.assertSecondClickIgnored(x, y)
}

func TestADoubleClickSparesTheCardThatSlidesIntoPlace(t *testing.T) {
	pause := func(worker *coretest.Agent) { worker.Repeat("read", 3) }
	wait := func(worker *coretest.Agent) { worker.Fail(coretest.Busy()) }
	for name, test := range map[string]struct {
		trouble func(*coretest.Agent)
		button  string
	}{
		"Resume":   {pause, ".primary"},
		"Allow":    {pause, "[formaction='/allow']"},
		"Continue": {(*coretest.Agent).Die, ".primary"},
		"Dismiss":  {(*coretest.Agent).Die, ".dismiss"},
		"Give up":  {wait, "[formaction='/give-up']"},
	} {
		t.Run(name, func(t *testing.T) {
			a := newApp(t, Services{})
			a.set("mode", "pause")
			a.set("retry.ladder", "10m")
			host := a.connectDSH()
			test.trouble(host.Start(agent.Info{ID: "s1", Title: "First"}))
			test.trouble(host.Start(agent.Info{ID: "s2", Title: "Second"}))
			b := a.open("/")
			b.clickTwice(".live "+test.button, func() { b.awaitCount(".live", 1) })
			assert.Equal(t, "Second", b.text(".live h2"))
		})
	}
}

func TestADoubleClickThatBeganOnAnotherScreenPressesNothing(t *testing.T) {
	a := newApp(t, Services{})
	a.pausedAgents("s1")
	b := a.open("/")
	b.assertSecondClickIgnored(b.centre("#pause-s1 .primary"))
	b.click("#pause-s1 .primary")
	b.awaitCount("#pause-s1", 0)
}

func TestADoubleClickSpendsOneRetry(t *testing.T) {
	a := newApp(t, Services{})
	a.set("retry.ladder", "10m")
	host := a.connectDSH()
	first, second := host.Start(agent.Info{ID: "s1", Title: "First"}), host.Start(agent.Info{ID: "s2", Title: "Second"})
	first.Fail(coretest.Busy())
	second.Fail(coretest.Busy())
	shown := a.engine.Snapshot().Retries[0]
	b := a.open("/")
	b.clickTwice(".countdown button", func() {
		await(t, "the wait to be cut", func() bool { return first.Order().Wait == 0 })
		first.EndWait(agent.WaitElapsed)
		first.Fail(coretest.Busy())
		b.awaitText(".live", "Retry 2 of 4")
	})
	assert.Equal(t, "First", b.text(".live h2"), "it keeps its place")

	// A tab that still shows the first countdown.
	for _, path := range []string{"/retry", "/give-up"} {
		status, result := a.post(path, url.Values{"wait": {shown.ID}, "key": {shown.Key}})
		assert.Equal(t, http.StatusOK, status)
		assert.True(t, result.Unchanged)
	}
	assert.Equal(t, agent.OrderWait, first.Order().Action)
	assert.Positive(t, first.Order().Wait)
}
