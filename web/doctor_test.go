package web

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core"
	"unstuck/core/agent"
	"unstuck/core/health"
)

func TestTheDoctorSaysWhetherATestNotificationWasSent(t *testing.T) {
	a := newApp(t, Services{Doctor: func(context.Context) []health.Check { return nil }})
	alerts, cancel := a.engine.Events(core.AlertEvent)
	defer cancel()
	b := a.open("/doctor")
	b.awaitCount("#checks ul", 1)
	b.click("#notification-test button")
	b.awaitText(".trial .error", "without a tray")

	a.engine.SetNotifier(true)
	b.click("#notification-test button")
	b.awaitText(".trial", "Sent.")
	require.Len(t, alerts, 1)
	assert.Equal(t, agent.TestAlert, (<-alerts).Alert.Kind)
}

func TestCheckAgainReportsNoSuccessWhileTheAppIsDown(t *testing.T) {
	a := newApp(t, Services{Doctor: func(context.Context) []health.Check { return nil }})
	b := a.open("/doctor")
	b.click("[data-reload]")
	b.awaitText(".toast:not(.failed)", "Up to date")

	a.Close()
	b.await(query("#offline") + ".checkVisibility()")
	b.click("[data-reload]")
	b.awaitText(".toast.failed", "was not brought up to date")
}

func TestThePageShowsTheRealFolderAndThePasteDoesNot(t *testing.T) {
	found := func(path string) health.Check {
		return health.Check{ID: "home.found", Level: health.CheckOK, Values: map[string]string{"Path": path}}
	}
	check := found("$DSH_HOME")
	check.Local = new(found("/data/dsh"))
	a := newApp(t, Services{Doctor: func(context.Context) []health.Check { return []health.Check{check} }})
	assert.Regexp(t, `(?s)^[^$]*is /data/dsh\.[^$]*<pre id="checks-text"[^/]*is \$DSH_HOME\.</pre>`, a.get("/doctor/checks").body)
}
