//go:build unix

package e2e

import (
	"io"
	"net/http"
	"net/http/cookiejar"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/bridge/dshtest"
)

func TestAScanReadsTheHomeOfTheConnectedDSH(t *testing.T) {
	app := newApp(t)
	app.run("install")
	// An app that starts at login has none of the shell's variables.
	shell := app.Env
	atLogin := slices.DeleteFunc(slices.Clone(shell), func(v string) bool { return strings.HasPrefix(v, "DSH_HOME=") })
	app.Env = atLogin
	app.start()
	app.Env = shell
	chat := app.open(dshtest.NewModel(t, idleEdit.Times(3)...))
	chat.Say("Edit.")
	chat.Settle()
	app.Env = atLogin
	assert.Len(t, app.reportsFrom("scan"), 1)

	jar, err := cookiejar.New(nil)
	require.NoError(t, err)
	status := app.await("the page", connected)
	address := status.URL
	browse := func(method, url string) string {
		request, err := http.NewRequestWithContext(t.Context(), method, url, nil)
		require.NoError(t, err)
		request.Header = http.Header{"Origin": {status.PlainURL()}, "Accept-Language": {"en"}}
		response, err := (&http.Client{Jar: jar}).Do(request)
		require.NoError(t, err)
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		require.NoError(t, err)
		return string(body)
	}
	browse(http.MethodGet, strings.TrimSpace(app.run("open", "--print")))
	browse(http.MethodPost, address+"/scan")
	eventually(t, func(c *assert.CollectT) {
		assert.Contains(c, browse(http.MethodGet, address+"/scan"), "failed 3 times")
	})
}
