//go:build unix

package install

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestFilesBelongToTheOwnerOfTheHomeFolder(t *testing.T) {
	home, owner := t.TempDir(), os.Geteuid()
	if owner == 0 { // as under sudo
		owner = 4321
		require.NoError(t, os.Chown(home, owner, owner))
	}
	target := Target{DSHHome: filepath.Join(home, "tools", "dsh"), Plugin: []byte("// one\n")}
	changes(t, target.Install)
	target.Plugin = []byte("// two\n")
	changes(t, target.Install)

	for _, path := range []string{filepath.Dir(target.DSHHome), target.DSHHome, target.patchPath(), filepath.Dir(target.pluginPath()), target.pluginPath()} {
		info, err := os.Stat(path)
		require.NoError(t, err)
		assert.EqualValues(t, owner, info.Sys().(*syscall.Stat_t).Uid, path)
	}
}
