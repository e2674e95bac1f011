package install

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/bridge/dshtest"
)

// argumentsSeen runs a program of this package name in env, and returns the arguments as the program sees them.
func argumentsSeen(t *testing.T, env []string, packageName string, args ...string) string {
	dir := t.TempDir()
	script := filepath.Join(dir, "lib", "bin.js")
	require.NoError(t, os.Mkdir(filepath.Dir(script), 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(dir, manifestName), []byte(`{"name":"`+packageName+`"}`), 0o600))
	require.NoError(t, os.WriteFile(script, []byte(`console.log(process.argv.slice(2).join(' '))`), 0o600))
	cmd := exec.Command(dshtest.Node(t), append([]string{script}, args...)...)
	cmd.Env = append(os.Environ(), env...)
	out, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", out)
	return strings.TrimSpace(string(out))
}

func TestThePatchForOneRunGoesWhereEachDSHTakesIt(t *testing.T) {
	home := filepath.Join(t.TempDir(), "it's 100% #1 的 home")
	env, err := Target{}.ForOneRun(home, filepath.Join(t.TempDir(), "my lasting 的 folder"))
	require.NoError(t, err)
	for given, want := range map[string]string{
		"--profile headless task":             "PATCH --profile headless task",
		"headless task":                       "headless PATCH task",
		"headless --patch mine.yml task":      "headless PATCH --patch mine.yml task",
		"web --port 0":                        "web PATCH --port 0",
		"plugin --profile web add x":          "plugin --profile web add x",
		"--profile web --dump-default-config": "--profile web --dump-default-config",
	} {
		want = strings.Replace(want, "PATCH", "--patch "+filepath.Join(home, "plugin", "patch.json"), 1)
		assert.Equal(t, want, argumentsSeen(t, env, "@deepseek-ai/dsh", strings.Fields(given)...))
	}
	assert.Equal(t, "headless task", argumentsSeen(t, env, "another-program", "headless", "task"))
}

func TestNodeStartsAfterTheFilesForOneRunAreGone(t *testing.T) {
	home := t.TempDir()
	env, err := Target{}.ForOneRun(home, t.TempDir())
	require.NoError(t, err)
	require.NoError(t, os.RemoveAll(home))
	for _, name := range []string{"another-program", "@deepseek-ai/dsh"} {
		assert.Equal(t, "headless task", argumentsSeen(t, env, name, "headless", "task"))
	}
}

func TestOneRunNeedsNoWritableFolderButItsOwn(t *testing.T) {
	file := filepath.Join(t.TempDir(), "a file")
	put(t, file, "")
	env, err := Target{}.ForOneRun(t.TempDir(), file)
	require.NoError(t, err)
	assert.Contains(t, argumentsSeen(t, env, "@deepseek-ai/dsh", "headless", "task"), "--patch")
}
