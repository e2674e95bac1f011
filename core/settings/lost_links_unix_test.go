//go:build unix

package settings

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestALinkThatTakesTheCopyWithItIsAFault(t *testing.T) {
	for name, links := range map[string][]string{
		"a folder further up": {"config"},
		"both files":          {"config/unstuck/settings.yaml", "config/unstuck/settings.yaml.last-good"},
	} {
		home := t.TempDir()
		for _, link := range links {
			require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(home, link)), 0o700))
			require.NoError(t, os.Symlink(filepath.Join(home, "unmounted", link), filepath.Join(home, link)))
		}
		assert.ErrorIs(t, Open(filepath.Join(home, "config/unstuck/settings.yaml")).Problem(), ErrLost, name)
	}
}
