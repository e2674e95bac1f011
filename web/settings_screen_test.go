package web

import (
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/a-h/templ"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core"
	"unstuck/core/agent"
	"unstuck/core/home"
	"unstuck/core/settings"
	"unstuck/core/words"
)

// viewWith returns a view of the default settings with some changed, given as key and value in turn.
func viewWith(t *testing.T, changes ...string) view {
	v := view{Language: words.English, Snapshot: core.Snapshot{Settings: settings.Default()}}
	for i := 0; i < len(changes); i += 2 {
		var err error
		v.Settings, err = v.Settings.With(changes[i], changes[i+1])
		require.NoError(t, err)
	}
	return v
}

func markupOf(t *testing.T, component templ.Component) string {
	var markup strings.Builder
	require.NoError(t, component.Render(t.Context(), &markup))
	return strings.ReplaceAll(markup.String(), "\u00a0", " ")
}

func TestAdvancedIsFoldedUntilItHasNews(t *testing.T) {
	const open = `<details id="advanced" open`
	everyday := markupOf(t, viewWith(t, "mode", "recover", "projects", "/a=pause", "budget.tokens", "1M", "language", "en").settings(nil, nil))
	assert.NotContains(t, everyday, open)
	first, _, _ := strings.Cut(everyday, "<details")
	for _, key := range settings.Keys() {
		comesFirst := strings.Contains(first, `name="`+key+`"`) || key == "projects" || key == "prices" || key == pushKey
		assert.Equal(t, slices.Contains(everydayKeys, key), comesFirst, key)
	}
	assert.Contains(t, markupOf(t, viewWith(t, "detectors", "streak").settings(nil, nil)), open)

	a := newApp(t, Services{})
	b := a.open("/settings")
	b.click("#advanced summary")
	a.set("budget.tokens", "5")
	b.await(query(field("budget.tokens")) + `.value === '5'`)
	assert.Zero(t, b.count("#advanced[open]"), "the person closed it")

	require.NoError(t, os.WriteFile(home.At(a.dir).Settings(), []byte("port: 0\nretry:\n  maxWait: 5\n"), 0o600))
	require.NoError(t, a.engine.Set(nil)) // reads the file again
	b.awaitText("#advanced[open] "+field("retry.maxWait-error")+" ~ .error", "line 3")
}

func TestThePreviewPromisesOnlyWhatRecoverDoes(t *testing.T) {
	const patience, noOutage, surfaces = "until 6 h after the first failure", "waits out no outage", "error surfaces"
	for _, c := range []struct{ changes, says, omits []string }{
		{nil, []string{surfaces}, []string{"Recover"}},
		{[]string{"mode", "recover"}, []string{patience}, []string{noOutage, surfaces}},
		{[]string{"projects", "/a=recover"}, []string{patience, "other modes"}, []string{noOutage}},
		{[]string{"mode", "recover", "recover.patience", "30s"}, []string{surfaces}, []string{"Recover"}},
		{[]string{"mode", "recover", "recover.fallback", "a/b"}, []string{"spare", patience}, []string{surfaces}},
		{[]string{"mode", "recover", "retry.maxRetries", "0"}, []string{noOutage, surfaces}, []string{patience}},
		{[]string{"projects", "/a=recover", "retry.enabled", "off"}, []string{noOutage}, []string{patience}},
		{[]string{"retry.maxRetries", "0"}, []string{surfaces}, []string{"Recover"}},
	} {
		v := viewWith(t, c.changes...)
		preview := markupOf(t, v.preview(v.Settings))
		for _, text := range c.says {
			assert.Contains(t, preview, text, c.changes)
		}
		for _, text := range c.omits {
			assert.NotContains(t, preview, text, c.changes)
		}
	}
}

func TestTheSpareOffersModelsAndSaysWhoGetsTheConversation(t *testing.T) {
	v := viewWith(t, "recover.fallback", "relay/qwen/<b>")
	assert.NotContains(t, markupOf(t, v.spareSetting()), "No connected DSH lists", "none has said what it knows")
	v.Models = []string{"relay/glm"}
	for _, text := range []string{`list="models"`, `<option value="relay/glm">`, "relay will get the conversation", "No connected DSH lists"} {
		assert.Contains(t, markupOf(t, v.spareSetting()), text)
	}
	v.Models = append(v.Models, "relay/qwen/<b>")
	assert.NotRegexp(t, "No connected DSH lists|<b>", markupOf(t, v.spareSetting()))
}

func TestAMisspeltToolIsNotSaidToBeExcluded(t *testing.T) {
	assert.Equal(t, []string{`Note: excludeTools takes exact names, so "Bash" does not match the tool bash.`},
		viewWith(t, "excludeTools", "Bash").warningsOf("excludeTools"))
}

func TestProjectsAreAddedChangedAndRemoved(t *testing.T) {
	a := newApp(t, Services{})
	a.connectDSH().Start(agent.Info{ID: "s1", Project: a.dir})
	status, result := a.post("/settings/project", url.Values{"folder": {`"C:\a, b"`}, "mode": {"pause"}})
	assert.Equal(t, http.StatusOK, status)
	assert.Contains(t, result.Detail, `no folder C:\a, b`)
	_, result = a.post("/settings", url.Values{"mode": {"observe"}})
	assert.Contains(t, result.Message, "keep their own")

	b := a.open("/settings")
	assert.Equal(t, a.dir, evaluate[string](b, query("#known-folders option")+".value"))
	b.replace("#project-folder", "shop\r")
	b.awaitText("#project-folder-error", "full path")
	b.replace("#project-folder", "/src/商店\r")
	b.awaitCount(".project", 2)
	b.await(query("#project-folder:valid") + `?.value === ''`)
	b.choose(".project select", "observe")
	a.awaitSetting("projects", `"C:\a, b=observe",/src/商店=recover`)
	a.inspect(b, "settings-projects", "/settings")

	b.visit(a.url() + "/settings")
	b.clickTwice(".project button", func() { b.awaitCount(".project", 1) })
	a.awaitSetting("projects", "/src/商店=recover")
}
