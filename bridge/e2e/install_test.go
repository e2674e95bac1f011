//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/bridge/dshtest"
	"unstuck/bridge/plugin"
	"unstuck/core"
)

func TestDSHLoadsThePluginFromAnAwkwardPatchFile(t *testing.T) {
	for name, original := range map[string]string{
		"empty list": "# Nothing yet.\n[]",
		"flow style": `[{id: session-telemetry-otel, disabled: true}] # private`,
		"saved on Windows": "\uFEFF# 我的设置\r\n- id: session-telemetry-otel\r\n" +
			"  disabled: !!js process.env.SHARE !== 'yes'",
	} {
		t.Run(name, func(t *testing.T) {
			app := newApp(t)
			patchFile := filepath.Join(app.DSHHome, "cordis.patch.yml")
			require.NoError(t, os.WriteFile(patchFile, []byte(original), 0o600))

			app.run("install")
			app.start()
			chat := app.Open(dshtest.NewModel(t))

			host := app.await("DSH to connect", connected).Hosts[0]
			assert.Equal(t, dshtest.Version, host.DSHVersion)
			assert.Equal(t, app.DSHHome, host.DSHHome)
			chat.Quit()

			app.run("uninstall")
			restored, err := os.ReadFile(patchFile)
			require.NoError(t, err)
			assert.Equal(t, original, string(restored))
		})
	}
}

func TestPluginAndAppMeetWhenTheUsualSocketPathIsTooLong(t *testing.T) {
	app := newApp(t)
	app.Env = append(app.Env,
		"UNSTUCK_HOME="+filepath.Join(app.Home, strings.Repeat("很长的名字 ", 8)+"end"),
		"DSH_HOME="+filepath.Join(app.Home, "我的 DSH #1 100%"))
	app.run("set", "port", "0")
	app.run("install")
	app.start()

	app.open(dshtest.NewModel(t))

	app.quit()
}

func TestDSHWorksHoweverTheAppWasRemoved(t *testing.T) {
	for name, remove := range map[string]func(*app){
		"uninstalled":     func(a *app) { a.run("uninstall") },
		"folders deleted": func(a *app) { assert.NoError(a.t, os.RemoveAll(a.UnstuckHome)) },
	} {
		t.Run(name, func(t *testing.T) {
			app := newApp(t)
			app.run("mode", "pause")
			app.run("install")
			remove(app)

			session := app.Run(dshtest.NewModel(t, idleEdit.Times(4)...))

			assert.Equal(t, []string{"completed"}, session.TurnEnds)
			assert.Len(t, session.Results, 4)
		})
	}
}

// assertGuards has DSH Web run into a loop, with the app running in Pause.
func (a *app) assertGuards(web *dshtest.Web) {
	a.t.Helper()
	a.await("DSH to connect", connected)
	web.Say(web.NewSession(), "Follow the script.")
	a.await("a pause", paused)
}

func TestARunningDSHWebLoadsAPluginThatIsAddedOrPutBack(t *testing.T) {
	app := newApp(t)
	app.run("mode", "pause")
	app.start()
	model := dshtest.NewModel(t, idleEdit.Times(30)...)
	web := app.StartWeb(model)
	assert.Contains(t, app.run("install"), "picks this up by itself")
	app.await("DSH to connect", connected)

	require.NoError(t, os.RemoveAll(filepath.Join(app.DSHHome, "dsh-unstuck")))
	web.Restart()
	assert.Contains(t, web.Log(), "dsh-unstuck", "DSH starts, with a warning")
	app.await("the first DSH to be gone", func(s core.Snapshot) bool { return !connected(s) })
	assert.Contains(t, app.run("install"), "picks this up by itself")
	app.assertGuards(web)
}

func TestARunningDSHWebLoadsThePluginThatHasMovedToItsFolder(t *testing.T) {
	app := newApp(t)
	app.run("mode", "pause")
	former := filepath.Join(app.DSHHome, "dsh-unstuck.mjs")
	older := append(slices.Clone(plugin.Source), "// an earlier release\n"...)
	require.NoError(t, os.WriteFile(former, older, 0o600))
	row := "- insert: [{id: dsh-unstuck, name: 'file://" + former + "'}]\n"
	require.NoError(t, os.WriteFile(filepath.Join(app.DSHHome, "cordis.patch.yml"), []byte(row), 0o600))
	web := app.StartWeb(dshtest.NewModel(t, idleEdit.Times(30)...))

	app.start()

	eventually(t, func(c *assert.CollectT) { assert.NoFileExists(c, former) })
	app.await("the new plugin", func(s core.Snapshot) bool {
		return connected(s) && s.Hosts[0].Plugin == plugin.Fingerprint(plugin.Source)
	})
	app.assertGuards(web)
}
