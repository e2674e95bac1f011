package main

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/assert"

	"unstuck/bridge"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"unstuck": main})
}

func TestCommands(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("HOME", env.WorkDir)
			env.Setenv("USERPROFILE", env.WorkDir)
			env.Setenv("UNSTUCK_HOME", filepath.Join(env.WorkDir, "u"))
			env.Setenv("DSH_HOME", filepath.Join(env.WorkDir, "dsh"))
			env.Setenv("LANG", "en_US.UTF-8")
			// No test may reach the desktop or the browser of whoever runs it.
			env.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+filepath.Join(env.WorkDir, "no-bus"))
			env.Setenv("DBUS_SYSTEM_BUS_ADDRESS", env.Getenv("DBUS_SESSION_BUS_ADDRESS"))
			env.Setenv("PATH", filepath.SplitList(os.Getenv("PATH"))[0])
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"await-app": awaitApp},
	})
}

func awaitApp(ts *testscript.TestScript, _ bool, _ []string) {
	client := bridge.Client{Dir: ts.Getenv("UNSTUCK_HOME")}
	_, err := client.Status()
	for deadline := time.Now().Add(time.Minute); err != nil && time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		_, err = client.Status()
	}
	ts.Check(err)
}

func TestOutsideTextCannotSteerTheTerminal(t *testing.T) {
	assert.Equal(t, "�]0;x� 工具�\n", plain("\x1b]0;x\a 工具\u202e\n"))
}
