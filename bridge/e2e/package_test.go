//go:build unix

package e2e

import (
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/assets"
	"unstuck/bridge/dshtest"
	"unstuck/bridge/install"
	"unstuck/bridge/plugin"
	"unstuck/core"
	"unstuck/core/words"
)

func (a *app) installedScript() string { return filepath.Join(a.DSHHome, "dsh-unstuck", "client.js") }

func (a *app) bundledScript() string {
	return filepath.Join(a.DSHHome, "profiles", "web", "node_modules", "dsh-unstuck", "client.js")
}

// replaceClient keeps the part of a script that loads it, and has that load another module.
func (a *app) replaceClient(script, module string) {
	a.t.Helper()
	text, err := os.ReadFile(script)
	require.NoError(a.t, err)
	require.Contains(a.t, string(text), plugin.Client)
	require.NoError(a.t, os.WriteFile(script, []byte(strings.Replace(string(text), plugin.Client, module, 1)), 0o600))
}

// witness is a module that has its name in the page's `running` for as long as it runs.
func witness(name string) string {
	return fmt.Sprintf(`require("react"); module.exports = { apply(ctx) { ctx.effect(() => {
		(window.running ??= []).push(%[1]q)
		return () => { running.splice(running.indexOf(%[1]q), 1) }
	}) } }`, name)
}

func TestTheBundlesCardHasItsIconAndDescriptionInBothLanguages(t *testing.T) {
	app := newApp(t)
	app.addBundle("web")
	web := app.StartWeb(dshtest.NewModel(t))
	icon := "data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString([]byte(assets.AppIconSVG))

	for language, plugins := range map[words.Language]string{words.English: "Plugins", words.Chinese: "插件"} {
		tab := web.OpenTab(dshtest.Look{Language: string(language)})
		tab.Click(plugins)
		tab.AwaitText(language.T("package.description"))
		tab.Await(fmt.Sprintf("[...document.images].some((image) => image.src === %q && image.naturalWidth > 0)", icon))
		assert.Empty(t, tab.Errors())
	}
}

func TestWithBothRowAndBundleThePageRunsOneScript(t *testing.T) {
	app := newApp(t)
	app.addBundle("web")
	app.run("install")
	app.replaceClient(app.bundledScript(), witness("bundle"))
	app.replaceClient(app.installedScript(), witness("row"))

	tab := app.StartWeb(dshtest.NewModel(t)).OpenTab(dshtest.Look{})
	tab.Await(`String(window.running) === 'row'`)

	app.run("uninstall")
	tab.Await(`String(window.running) === 'bundle'`)
	app.run("install")
	tab.Await(`String(window.running) === ''`)
	assert.Empty(t, tab.Errors())
}

func TestDSHsPageLoadsWhateverTheScriptDoes(t *testing.T) {
	app := newApp(t)
	app.run("install")
	script, err := os.ReadFile(app.installedScript())
	require.NoError(t, err)
	tab := app.StartWeb(dshtest.NewModel(t)).OpenTab(dshtest.Look{})

	for i, module := range []string{
		`require('a-module-of-another-dsh')`,
		`module.exports = { inject: ['aServiceOfAnotherDSH'], apply() {} }`,
		`module.exports = { apply() { throw new Error('on purpose') } }`,
	} {
		require.NoError(t, os.WriteFile(app.installedScript(), script, 0o600))
		app.replaceClient(app.installedScript(), fmt.Sprintf("window.tried = %d; %s", i, module))
		tab.Await(fmt.Sprint("window.tried === ", i))
		tab.Reload()
		tab.Await(fmt.Sprint("window.tried === ", i))
		tab.AwaitText("New Session")
	}
	assert.Empty(t, tab.Errors())
}

// awaitScript waits until an open tab, with no reload, runs this version's script, and the app has its plugin.
func (a *app) awaitScript(tab *dshtest.Tab, requestsBefore int) {
	a.t.Helper()
	a.await("the new plugin", func(s core.Snapshot) bool { return connected(s) && len(s.Problems) == 0 })
	eventually(a.t, func(c *assert.CollectT) {
		assert.Contains(c, strings.Join(tab.Requests()[requestsBefore:], "\n"), "dsh-unstuck-installed/client.js")
	})
	tab.Await(`window[Symbol.for('dsh-unstuck/scripts')].fiber && !window.running?.length`)
	assert.Empty(a.t, tab.Errors())
}

func TestAnUpgradeOfTheScriptAloneReachesAnOpenTab(t *testing.T) {
	app := newApp(t)
	app.guardAs(buildWithChanged(t, "client.js", "DO NOT EDIT"))
	web := app.StartWeb(dshtest.NewModel(t))
	assert.NotEqual(t, plugin.Version, app.await("DSH to connect", connected).Hosts[0].Plugin)
	app.quit()
	app.executable = binary
	require.NoError(t, os.WriteFile(app.installedScript(), plugin.Script("dsh-unstuck-installed", 2), 0o600))
	app.replaceClient(app.installedScript(), witness("earlier"))
	tab := web.OpenTab(dshtest.Look{})
	tab.Await(`String(window.running) === 'earlier'`)
	before := len(tab.Requests())

	app.upgrade()

	app.awaitScript(tab, before)
}

func TestAnUpgradeFromAPackageWithNoScriptReachesAnOpenTab(t *testing.T) {
	app := newApp(t)
	app.executable = firstRelease(t)
	app.run("install")
	require.NoError(t, os.RemoveAll(app.installedScript()))
	manifest := `{"name": "dsh-unstuck", "version": "1.0.0", "type": "module", "main": "./dsh-unstuck.mjs", "installedBy": "unstuck"}`
	require.NoError(t, os.WriteFile(filepath.Join(app.DSHHome, "dsh-unstuck", "package.json"), []byte(manifest), 0o600))
	tab := app.StartWeb(dshtest.NewModel(t)).OpenTab(dshtest.Look{})
	before := len(tab.Requests())

	app.upgrade()

	app.awaitScript(tab, before)
}

func TestThePackageForOneRunTakesThePageFromAnInstalledOne(t *testing.T) {
	app := newApp(t)
	app.run("install")
	runHome := filepath.Join(app.Home, "run")
	env, err := install.Target{Plugin: plugin.Source}.ForOneRun(runHome, runHome)
	require.NoError(t, err)
	app.Env = append(app.Env, env...)
	app.replaceClient(app.installedScript(), witness("row"))
	app.replaceClient(filepath.Join(runHome, "plugin", "client.js"), witness("exec"))

	tab := app.StartWeb(dshtest.NewModel(t)).OpenTab(dshtest.Look{})

	tab.Await(`String(window.running) === 'exec'`)
	assert.Empty(t, tab.Errors())
}
