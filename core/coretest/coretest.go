// Package coretest gives tests a real engine in a temporary folder, and agents that do as they are told.
package coretest

import (
	"testing"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/require"

	"unstuck/core"
	"unstuck/core/home"
	"unstuck/core/settings"
	"unstuck/core/store"
)

// Engine returns an engine that keeps its files in dir until the test ends.
func Engine(t testing.TB, dir string, clock clockwork.Clock) *core.Engine {
	t.Helper()
	dirs := home.At(dir)
	db, err := store.Open(dirs.Reports(), clock)
	require.NoError(t, err)
	t.Cleanup(func() { _ = db.Close() })
	return core.New(core.Options{Settings: settings.Open(dirs.Settings()), Reports: db, Clock: clock, Version: "test"})
}
