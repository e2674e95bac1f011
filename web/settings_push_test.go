package web

import (
	"context"
	"errors"
	"net/url"
	"strings"
	"testing"

	"unstuck/core/health"

	"github.com/stretchr/testify/assert"
)

func TestPushURLsAreAddedTestedAndRemovedWithoutComingBack(t *testing.T) {
	a := newApp(t, Services{
		TestPush: func(context.Context) []health.PushResult {
			return []health.PushResult{{Number: 1, Service: "ntfy"}, {Number: 2, Service: "bark", Err: errors.New("<b>refused")}}
		},
		CheckPushURL: func(url string) error {
			if strings.HasPrefix(url, "nosuch") {
				return errors.New(url)
			}
			return nil
		},
	})
	a.set("push.urls", "ntfy://127.0.0.1:1/SECRET?tags=a,b")
	b := a.open("/settings")
	for typed, want := range map[string]string{"https://h/SECRET": "generic+", "nosuch://SECRET": "unknown"} {
		b.replace("#push-url", typed+"\r")
		b.awaitText("#push-url-error", want)
		_, result := a.post("/settings/push", url.Values{"url": {typed}})
		assert.NotContains(t, result.Invalid["url"]+result.Detail, "SECRET")
	}
	b.replace("#push-url", "bark://:SECRET@127.0.0.1:1\r")
	b.awaitText("#push", "bark (no. 2)")
	b.await(query("#push-url:valid") + `?.value === ''`)

	b.click("#push-test button")
	b.awaitText(".trial", "ntfy (no. 1): the service accepted it.")
	assert.Equal(t, "bark (no. 2) failed: <b>refused", b.text(".trial .error"))
	assert.NotContains(t, evaluate[string](b, "document.documentElement.outerHTML")+a.get("/settings").body, "SECRET")

	b.click(".push-url button")
	b.awaitText("#question[open]", "Remove ntfy (no. 1)?")
	a.set("push.urls", "slack://new,ntfy://127.0.0.1:1/SECRET?tags=a,b,bark://:SECRET@127.0.0.1:1")
	b.awaitCount(".push-url", 3)
	b.awaitCount(".trial p", 0)
	b.click("#question-yes")
	a.awaitSetting("push.urls", "slack://new,bark://:SECRET@127.0.0.1:1")
}
