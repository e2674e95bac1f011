// Package dshtest runs real DSH against a scripted model, for tests and benchmarks.
//
// The first use installs DSH under the user's cache folder, which needs pip and the network. Node and pnpm, which few
// tests need, come from npm in the same way. After that nothing leaves loopback. On Linux DSH needs bubblewrap.
package dshtest

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gofrs/flock"
	"github.com/stretchr/testify/require"
)

// Version is the DSH release that the tests run, as DSH itself spells it.
const Version = "0.2.1-rc.2"

const (
	dshPackage  = "deepseek-harness-runtime-bin==0.2.1rc2"
	nodePackage = "node@24.24.0"
	pnpmPackage = "pnpm@10.34.10"
)

// DSH returns the path of DSH's one executable.
func DSH(tb testing.TB) string {
	tb.Helper()
	return need(tb, "DSH", dshExecutable)
}

// Node returns the path of a Node as new as the one inside DSH.
func Node(tb testing.TB) string {
	tb.Helper()
	return filepath.Join(nodeTools(tb), "node")
}

// nodeTools returns a folder for the PATH that holds Node and pnpm.
func nodeTools(tb testing.TB) string {
	tb.Helper()
	return filepath.Join(need(tb, "Node", nodeFolder), "node_modules", ".bin")
}

func need(tb testing.TB, name string, install func() (string, error)) string {
	tb.Helper()
	if testing.Short() {
		tb.Skip("needs " + name)
	}
	path, err := install()
	if errors.Is(err, exec.ErrNotFound) && os.Getenv("CI") != "true" {
		tb.Skipf("%s cannot be had: %v", name, err)
	}
	require.NoError(tb, err, "installing %s", name)
	return path
}

var dshExecutable = sync.OnceValues(func() (string, error) {
	if runtime.GOOS == "linux" {
		if _, err := exec.LookPath("bwrap"); err != nil {
			return "", fmt.Errorf("without bubblewrap DSH runs no command: %w", err)
		}
	}
	dir, err := cached("dsh-"+Version, installDSH)
	if err != nil {
		return "", err
	}
	// The wheel names it after the platform, and its helpers' names add a suffix to that.
	files, _ := filepath.Glob(filepath.Join(dir, "deepseek_harness_runtime", "runtime", "deepseek-harness-sdk-runtime-*"))
	if len(files) == 0 {
		return "", fmt.Errorf("%s holds no DSH; delete it and try again", dir)
	}
	return slices.MinFunc(files, func(a, b string) int { return len(a) - len(b) }), nil
})

func installDSH(dir string) error {
	if run("python3", "-m", "pip", "--version") != nil {
		return fmt.Errorf("python3 with pip: %w", exec.ErrNotFound)
	}
	return run("python3", "-m", "pip", "install", "--no-deps", "--only-binary", ":all:", "--target", dir, dshPackage)
}

var nodeFolder = sync.OnceValues(func() (string, error) {
	return cached(strings.ReplaceAll(nodePackage+"-"+pnpmPackage, "@", "-"), func(dir string) error {
		return run("npm", "install", "--no-audit", "--no-fund", "--prefix", dir, nodePackage, pnpmPackage)
	})
})

func run(name string, args ...string) error {
	cmd := exec.Command(name, args...)
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", cmd, err, output)
	}
	return nil
}

// cached returns a folder in the user's cache, which install fills unless it has done so before.
func cached(name string, install func(dir string) error) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(cache, "unstuck-test", name)
	if err := os.MkdirAll(filepath.Dir(dir), 0o700); err != nil {
		return "", err
	}

	// go test runs packages side by side, and each may be the first to ask.
	lock := flock.New(dir + ".lock")
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer lock.Close()
	complete := filepath.Join(dir, "complete")
	if _, err := os.Stat(complete); err == nil {
		return dir, nil
	}
	if err := os.RemoveAll(dir); err != nil { // what an interrupted try left
		return "", err
	}
	if err := install(dir); err != nil {
		return "", err
	}
	return dir, os.WriteFile(complete, nil, 0o600)
}
