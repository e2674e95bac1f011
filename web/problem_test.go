package web

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core/home"
)

func TestTheNoticeOfADamagedDatabaseStaysUntilItsButtonIsPressed(t *testing.T) {
	a := newApp(t, Services{})
	dirs := home.At(a.dir)
	a.store(a.loopReport("kept", "read", "/p", day))
	a = a.restart(func() {
		file, err := os.ReadFile(dirs.Reports())
		require.NoError(t, err)
		clear(file[:4096])
		require.NoError(t, os.WriteFile(dirs.Reports(), file, 0o600))
	}).restart(func() {})
	require.NoError(t, os.Remove(dirs.Settings()))
	require.NoError(t, a.engine.Set(nil)) // it reads the file again

	b := a.open("/reports")
	b.awaitText("#problem-storage", "(reports: 1, runs: 0)")
	b.awaitText("#problem-settings", "start afresh")
	assert.Zero(t, b.count("#problem-settings button"))
	b.click("#problem-storage button")
	b.awaitCount("#problem-storage", 0)

	_, again := a.post("/storage/dismiss", nil)
	assert.True(t, again.Unchanged)
}
