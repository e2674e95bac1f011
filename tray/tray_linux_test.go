package tray

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core"
	"unstuck/core/agent"
	"unstuck/core/coretest"
	"unstuck/core/fleet"
	"unstuck/core/health"
	"unstuck/core/settings"
	"unstuck/tray/autostart"
)

func titled(title string) agent.Info {
	return agent.Info{ID: "id-" + title, Title: title, Project: "/home/me/shop"}
}

func trayProblem(engine *core.Engine) string {
	for _, problem := range engine.Snapshot().Problems {
		if problem.Kind == health.TrayProblem {
			return problem.Detail
		}
	}
	return ""
}

func TestChoicesInTheMenu(t *testing.T) {
	inOwnProcess(t, os.Args[0], func() {
		d := startTray(t)
		require.NoError(t, CheckHost())
		assert.Equal(t, []string{"No DSH connected", "Observe", "Pause", "Recover", "Recent reports", "Automatic retry", "Launch at login", "Open", "Quit"}, d.labels())
		assert.Equal(t, "Unstuck", d.property("Id"))
		d.awaitChecked("Observe", true)

		d.click("Pause")
		d.awaitChecked("Pause", true)
		d.awaitChecked("Observe", false)
		assert.Equal(t, settings.Pause, d.engine.Snapshot().Mode)
		d.click("Recover")
		d.awaitChecked("Recover", true)
		d.awaitChecked("Pause", false)
		d.click("Automatic retry")
		d.awaitChecked("Automatic retry", false)
		assert.False(t, d.engine.Snapshot().Settings.Retry.Enabled)
		d.click("Open")
		assert.Equal(t, "/", receive(t, d.opened))

		d.set("mode", "observe", "language", "zh-CN")
		d.awaitChecked("观察", true)
		d.click("退出")
		receive(t, d.quits)
	})
}

func TestASwitchOfTheGeneralModeNamesTheProjectsThatKeepTheirOwn(t *testing.T) {
	inOwnProcess(t, os.Args[0], func() {
		d := startTray(t)
		require.NoError(t, d.engine.Set(settings.ProjectChange("/code/shop", "recover")))
		d.click("These keep their own mode: shop (Recover)")
		assert.Equal(t, "/settings", receive(t, d.opened))
		d.click("Pause")
		assert.Equal(t, "These keep their own mode: shop (Recover)", d.notification("The general mode is now Pause").body)
	})
}

func TestResumingFromTheMenu(t *testing.T) {
	inOwnProcess(t, os.Args[0], func() {
		d := startTray(t)
		d.set("mode", "pause")
		host := coretest.Connect(d.engine, fleet.HostInfo{})
		d.await("Guarding")
		guarding := d.property("IconPixmap")
		host.Start(titled("first")).Repeat("read", 3)
		host.Start(titled("snake_case \xff\x00 <b>")).Repeat("read_file", 3)
		d.await("2 agents paused")
		assert.NotEqual(t, guarding, d.property("IconPixmap"))
		d.await("Paused: snake__case \ufffd <b>", "read__file failed 3 times")

		d.await("Recent reports", "read__file")
		d.click("Paused: snake", "Show report")
		assert.Equal(t, "/reports/"+d.engine.Snapshot().Paused[1].ReportID, receive(t, d.opened))

		resumeFirst := d.await("Paused: first", "Resume").id
		d.send(resumeFirst, "clicked")
		d.await("1 agent paused")
		d.send(resumeFirst, "clicked") // from a panel that is behind
		d.click("Open")
		receive(t, d.opened)
		require.Len(t, coretest.Orders[agent.Wake](host, ""), 1)
		assert.Len(t, coretest.Orders[agent.Wake](host, "id-first"), 1)

		host.Close()
		d.await("No DSH connected")
		d.await("2 runs ended unfinished") // the one that was resumed, too
		d.eventually(func() bool { return d.find("Paused: snake") == nil }, "the pause to go")
	})
}

func TestAllowingContinuingAndDismissingFromTheMenu(t *testing.T) {
	inOwnProcess(t, os.Args[0], func() {
		d := startTray(t)
		d.set("mode", "pause")
		host := coretest.Connect(d.engine, fleet.HostInfo{})
		poller := host.Start(titled("poller"))
		poller.Repeat("read", 3)
		d.click("Paused: poller", "Allow for this session")
		d.await("Guarding")
		poller.NewTurn(true)
		assert.False(t, poller.Repeat("read", 6).Hold)

		a := host.Start(titled("unlucky"))
		a.Die()
		d.await("Stopped: unlucky", "Its turn ended in an error (503 SERVER)")
		first := d.await("Stopped: unlucky", "Continue").id
		d.send(first, "clicked")
		d.await("Guarding")
		assert.Contains(t, coretest.Orders[agent.Wake](host, a.ID)[0].Text, "Continue")

		a.NewTurn(true)
		a.Die()
		d.await("Stopped: unlucky")
		d.send(first, "clicked") // from a panel that is behind
		d.click("Stopped: unlucky", "Dismiss")
		d.await("Guarding")
		assert.Len(t, coretest.Orders[agent.Wake](host, a.ID), 1)
		assert.Len(t, coretest.Orders[agent.Abandon](host, a.ID), 1)
	})
}

func TestANotificationOfAStop(t *testing.T) {
	inOwnProcess(t, os.Args[0], func() {
		d := startTray(t)
		host := coretest.Connect(d.engine, fleet.HostInfo{})
		a := host.Start(titled("unlucky"))
		a.End(agent.TurnEnd{How: agent.Failed, Code: "<a href='x'>&"})
		n := d.notification("“unlucky” has stopped")
		assert.Contains(t, n.body, "(&lt;a href='x'&gt;&amp;)")
		assert.Equal(t, []string{"default", "Open", "button-0", "Continue"}, n.actions)
		d.invoke(n, "button-0")
		d.eventually(d.holds(func() bool { return slices.Contains(d.closed, n.id) }), "the notification to be taken back")
		require.Len(t, coretest.Orders[agent.Wake](host, ""), 1)

		a.NewTurn(true)
		a.Die()
		d.eventually(func() bool { return len(d.received()) == 2 }, "the second stop")
		d.invoke(n, "button-0") // from the history, about the earlier stop
		d.invoke(n, "default")
		receive(t, d.opened)
		assert.Len(t, coretest.Orders[agent.Wake](host, ""), 1)

		host.Close()
		ended := d.notification("“unlucky” has ended unfinished")
		assert.Equal(t, d.received()[1].id, ended.replaces)
		assert.Equal(t, []string{"default", "Open"}, ended.actions)

		require.NoError(t, d.engine.TestNotification())
		d.notification("A test from Unstuck")
	})
}

func TestWaitsTickAndCanBeEnded(t *testing.T) {
	inOwnProcess(t, os.Args[0], func() {
		d := startTray(t)
		host := coretest.Connect(d.engine, fleet.HostInfo{})
		hurried, dropped := host.Start(titled("hurried")), host.Start(titled("dropped"))
		hurried.Fail(coretest.Busy())
		dropped.Fail(coretest.Busy())
		before := d.await("hurried")
		assert.Regexp(t, `^Retry 1/4 in \d+ s · 503 SERVER · hurried$`, before.label)
		assert.Regexp(t, `Retry 1/4 in \d+ s`, fmt.Sprint(d.property("ToolTip")))
		d.eventually(func() bool { return d.await("hurried").label != before.label }, "a tick")
		assert.Equal(t, before.id, d.await("hurried").id)

		d.click("dropped", "Give up")
		d.eventually(func() bool { return d.find("dropped") == nil }, "the wait to go")
		assert.Equal(t, agent.OrderFail, dropped.Order().Action)
		d.click("hurried", "Retry now")
		d.await("Retry 1/4 is starting")
		assert.Zero(t, hurried.Order().Wait)

		hurried.EndWait(agent.WaitElapsed)
		hurried.Answer()
		d.await("Recent reports", "Recovered · 503")
		d.await("Observing")
	})
}

func TestNotifications(t *testing.T) {
	inOwnProcess(t, os.Args[0], func() {
		d := startTray(t)
		d.set("mode", "pause")
		host := coretest.Connect(d.engine, fleet.HostInfo{})
		a := host.Start(titled("R&D"))
		a.Repeat("read", 3)
		n := d.notification("“R&D” is paused")
		assert.Contains(t, n.body, "read failed 3 times")
		assert.Equal(t, []string{"default", "Open", "button-0", "Resume"}, n.actions)
		assert.Zero(t, n.timeoutMs)

		d.invoke(received{id: 999}, "button-0") // another app's
		d.invoke(n, "default")
		report := receive(t, d.opened)
		require.Len(t, d.engine.Snapshot().Paused, 1)
		assert.Equal(t, "/reports/"+d.engine.Snapshot().Paused[0].ReportID, report)

		d.invoke(n, "button-0")
		d.eventually(d.holds(func() bool { return slices.Contains(d.closed, n.id) }), "the notification to be taken back")
		assert.Empty(t, d.engine.Snapshot().Paused)

		a.NewTurn(true)
		require.True(t, a.Repeat("read", 3).Hold)
		d.invoke(n, "button-0") // from the history, about the earlier pause
		d.invoke(n, "default")
		receive(t, d.opened)
		assert.Len(t, d.engine.Snapshot().Paused, 1)
	})
}

func TestANewNotificationDaemonReusesIDs(t *testing.T) {
	inOwnProcess(t, os.Args[0], func() {
		d := startTray(t)
		host := coretest.Connect(d.engine, fleet.HostInfo{})
		host.Start(titled("before")).Repeat("read", 3)
		old := d.notification("“before” is in a loop, and Observe lets it go on")
		_, err := d.bus.ReleaseName(notificationsName)
		require.NoError(t, err)
		d.offer(notificationsName, "/restarted", nil)

		d.invoke(old, "default") // by now another app's
		_, err = d.bus.ReleaseName(watcherName)
		require.NoError(t, err)
		d.await("no tray icon") // signals are handled in order, so that click has been too
		d.click("Open")
		assert.Equal(t, "/", receive(t, d.opened))
	})
}

func TestLaunchAtLoginShowsTheRealState(t *testing.T) {
	installed := filepath.Join(t.TempDir(), "我的 apps", "unstuck")
	if os.Getenv(childVariable) == "" {
		self, err := os.ReadFile(os.Args[0])
		require.NoError(t, err)
		require.NoError(t, os.Mkdir(filepath.Dir(installed), 0o700))
		require.NoError(t, os.WriteFile(installed, self, 0o700))
	}
	inOwnProcess(t, installed, func() {
		d := startTray(t)
		d.click("Launch at login")
		d.awaitChecked("Launch at login", true)
		path, enabled, err := autostart.Target()
		require.NoError(t, err)
		assert.True(t, enabled)
		assert.Equal(t, os.Args[0], path)

		require.NoError(t, autostart.Set(false))
		d.engine.Refresh()
		d.awaitChecked("Launch at login", false)

		require.NoError(t, autostart.Set(true))
		d.eventually(func() bool { d.send(0, "opened"); return d.await("Launch at login").checked }, "the checkmark")
	})
}

func TestAFailedClickIsExplained(t *testing.T) {
	inOwnProcess(t, os.Args[0], func() {
		d := startTray(t)
		folder := filepath.Join(os.Getenv("XDG_CONFIG_HOME"), "autostart")
		require.NoError(t, os.WriteFile(folder, nil, 0o600)) // so that it fails wherever this executable is
		d.click("Launch at login")
		assert.NotEmpty(t, d.notification("Launch at login was not changed").body)
		d.await("⚠ Launch at login was not changed")
		d.awaitChecked("Launch at login", false)

		d.click("Pause")
		d.eventually(func() bool { return d.find("⚠") == nil }, "the warning to go")
	})
}

func TestWithNoBus(t *testing.T) {
	inOwnProcess(t, os.Args[0], func() {
		engine := coretest.Engine(t, t.TempDir(), clockwork.NewRealClock())
		assert.ErrorIs(t, Run(t.Context(), engine, Actions{}), ErrNoDesktop)
		assert.ErrorIs(t, CheckHost(), ErrNoDesktop)
	})
}

func TestWithALateWatcher(t *testing.T) {
	inOwnProcess(t, os.Args[0], func() {
		d := newTestDesktop(t)
		d.run()
		assert.ErrorIs(t, CheckHost(), errNoWatcher)
		assert.Contains(t, trayProblem(d.engine), "AppIndicator")
		assert.Contains(t, d.notification("without an icon").body, "AppIndicator")

		d.startWatcher()
		d.eventually(d.holds(func() bool { return d.registered }), "the icon to register")
		d.eventually(func() bool { return trayProblem(d.engine) == "" }, "the problem to clear")
		assert.Len(t, d.received(), 1)
	})
}

func TestTheAppOutlivesTheBus(t *testing.T) {
	inOwnProcess(t, os.Args[0], func() {
		d := startTray(t)
		d.set("mode", "pause")
		host := coretest.Connect(d.engine, fleet.HostInfo{})
		host.Start(titled("waiting")).Fail(coretest.Busy())
		d.await("Retry 1/4")
		d.stopBus()
		assert.True(t, host.Start(titled("looping")).Repeat("read", 3).Hold)
		d.eventually(func() bool { return strings.HasPrefix(trayProblem(d.engine), "The tray has stopped") }, "the problem")
	})
}
