//go:build unix

package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/bridge/dshtest"
	"unstuck/core"
	"unstuck/core/report"
)

func TestRecoverGoesOnAfterAnAnnouncementInDSHWebUnlessInPlanMode(t *testing.T) {
	for name, requests := range map[string]int{"planning": 1, "working": 2} {
		t.Run(name, func(t *testing.T) {
			app := guarding(t, "mode=recover")
			if name == "planning" {
				app.AddPlugin("planner", `export function apply(ctx) {
					ctx.on('agent/status', ({ agent }) => { ctx.get('agentPresets').serviceFor(agent, 'planMode').set(agent, true) })
				}`)
			}
			model := dshtest.NewModel(t, dshtest.Reply{Text: "Now let me create the config file:"})
			web := app.StartWeb(model)
			app.await("DSH to connect", connected)
			web.Say(web.NewSession(), "Add a config file.")
			app.expectRuns(report.RunFinished)
			assert.Len(t, model.Requests(), requests)
		})
	}
}

func TestTheAppKnowsDSHsVersionAndFollowsItsProviders(t *testing.T) {
	app := guarding(t)
	model := dshtest.NewModel(t)
	app.StartWeb(model)
	status := app.await("the models", func(s core.Snapshot) bool { return len(s.Models) > 0 })
	assert.Equal(t, dshtest.Version, status.Hosts[0].DSHVersion)

	path := filepath.Join(app.DSHHome, "cordis.patch.yml")
	before, err := os.ReadFile(path)
	require.NoError(t, err)
	provider := strings.Join([]string{
		"- id: llm-pi-ai", "  config:", "    providers:", "      late:",
		"        api: openai-completions", "        apiKeyEnv: DEEPSEEK_API_KEY", "        baseURL: " + model.URL,
		"        models: [{id: small, name: Small, contextWindow: 9000, maxTokens: 900}]", "",
	}, "\n")
	require.NoError(t, os.WriteFile(path, slices.Concat(before, []byte(provider)), 0o600))
	added := app.await("the new model", func(s core.Snapshot) bool { return slices.Contains(s.Models, "late/small") })
	require.NoError(t, os.WriteFile(path, before, 0o600))
	removed := app.await("it to go", func(s core.Snapshot) bool { return slices.Equal(s.Models, status.Models) })
	assert.Equal(t, []int{status.Hosts[0].ID, status.Hosts[0].ID}, []int{added.Hosts[0].ID, removed.Hosts[0].ID}, "on one connection")
}

func TestAnOutagesRowInDSHsChatHasNoTotalAndOutlivesARestart(t *testing.T) {
	app := recovering(t)
	model := dshtest.NewModel(t, dshtest.Fail(http.StatusServiceUnavailable, "busy").Times(1000)...)
	web := app.StartWeb(model)
	app.await("DSH to connect", connected)
	web.Say(web.NewSession(), "Follow the script.")
	model.AwaitRequests(4)

	web.Restart()
	model.AwaitRequests(len(model.Requests()) + 3) // Recover has taken the work up again

	tab := web.OpenTab(dshtest.Look{})
	tab.OpenSession("Scripted work")
	tab.AwaitText("/∞)")
	assert.NotRegexp(t, `\(\d+/\d\d+\)`, tab.Text())
}
