// Package browsertest gives tests a tab in Chromium, for Unstuck's page and for DSH's.
package browsertest

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
)

var closeBrowser = func() {}

// Close ends the browser, if one was started. A package that opens tabs calls it at the end of its TestMain.
func Close() { closeBrowser() }

// sharedBrowser is the one Chromium of a test binary. chromedp adds --no-sandbox for root alone.
var sharedBrowser = sync.OnceValues(func() (context.Context, error) {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		path, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		allocator, release := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
			chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.WSURLReadTimeout(2*time.Minute),
			chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
			chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"),
			chromedp.Flag("hide-scrollbars", true), chromedp.Flag("accept-lang", "en"), chromedp.WindowSize(1200, 900))...)
		browser, _ := chromedp.NewContext(allocator)
		closeBrowser = func() {
			_ = chromedp.Cancel(browser)
			release()
		}
		return browser, chromedp.Do(browser)
	}
	return nil, fmt.Errorf("chromium: %w", exec.ErrNotFound)
})

// NewTab opens a tab that lasts as long as the test. It gives hear each message of its console, uncaught errors included.
func NewTab(tb testing.TB, hear func(chromedp.ConsoleMessage), options ...chromedp.ContextOption) context.Context {
	tb.Helper()
	if testing.Short() {
		tb.Skip("needs a browser")
	}
	browser, err := sharedBrowser()
	if errors.Is(err, exec.ErrNotFound) && os.Getenv("CI") != "true" {
		tb.Skip(err)
	}
	require.NoError(tb, err)
	ctx, closeTab := chromedp.NewContext(browser, options...)
	messages := chromedp.Console(ctx)
	var listening sync.WaitGroup
	listening.Go(func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			hear(message)
		}
	})
	tb.Cleanup(func() {
		closeTab()
		listening.Wait()
	})
	return ctx
}
