package main

import (
	"database/sql"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/bridge"
	"unstuck/core/home"
)

// startLocked returns an app whose one report another program keeps out of the database, and what the app says.
func (u user) startLocked() (app *exec.Cmd, said *strings.Builder, release func() error) {
	u.run("set", "port", "0")
	app, said = u.command("run", "--no-tray"), new(strings.Builder)
	app.Stderr = said
	u.background(app)
	require.Eventually(u, func() bool { return bridge.Client{Dir: u.data()}.Refresh() == nil }, eventually, often)

	other, err := sql.Open("sqlite", "file:"+home.At(u.data()).Reports()+"?_txlock=exclusive&_pragma=busy_timeout(10000)")
	require.NoError(u, err)
	u.Cleanup(func() { other.Close() })
	lock, err := other.Begin()
	require.NoError(u, err)
	conn, err := bridge.Dial(u.data())
	require.NoError(u, err)
	loop(u.T, conn)
	return app, said, lock.Rollback
}

func TestNoEndUnderALockedDatabaseLosesAReport(t *testing.T) {
	for name, end := range map[string]func(user, *exec.Cmd){
		"quit":   func(u user, _ *exec.Cmd) { u.run("quit") },
		"signal": func(u user, app *exec.Cmd) { require.NoError(u, app.Process.Signal(syscall.SIGTERM)) },
	} {
		t.Run(name, func(t *testing.T) {
			u := newUser(t)
			app, _, release := u.startLocked()
			end(u, app)
			require.NoError(t, app.Wait())
			assert.Contains(t, u.run("reports"), `"edit" failed 3 times`)

			require.NoError(t, release())
			u.start()
			assert.Contains(t, u.run("reports"), `"edit" failed 3 times`)
		})
	}
}

func TestAQuitThatLosesAReportFailsAndSaysSo(t *testing.T) {
	u := newUser(t)
	app, said, _ := u.startLocked()
	dirs := home.At(u.data())
	require.NoError(t, os.MkdirAll(dirs.Reports()+".unsaved/in the way", 0o700))

	quit := u.command("quit")
	out, _ := quit.CombinedOutput()
	require.Error(t, app.Wait())
	assert.Equal(t, []int{1, 1}, []int{quit.ProcessState.ExitCode(), app.ProcessState.ExitCode()})
	log, err := os.ReadFile(dirs.Log())
	require.NoError(t, err)
	for _, text := range []string{string(out), said.String(), string(log)} {
		assert.Regexp(t, `not all was saved.*is lost \(reports: 1, .*another program has locked it`, text)
	}
}
