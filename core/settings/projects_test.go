package settings

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

const projectsSample = "testdata/settings-v1-projects.yaml"

func TestProjectsAndTheSpareAreRead(t *testing.T) {
	s, err := parseSettings([]byte(content(t, projectsSample)))
	require.NoError(t, err)
	assert.Equal(t, []Project{{"/work/shop", Recover}, {"/work/a, b=c", Observe}, {`C:\Users\李\My Work`, Observe}, {"~/商店", Recover}}, s.Projects)
	assert.Equal(t, "openrouter/qwen/qwen3-coder", s.Recovery.Fallback)
	assert.False(t, s.Recovery.KeepAwake)

	for _, text := range []string{"projects: {/a: Pause}", "projects:\n- /a: pause", "projects: /a=pause", "projects: [/a=pause]"} {
		s, err = parseSettings([]byte(text))
		require.NoError(t, err, text)
		assert.Equal(t, []Project{{"/a", Pause}}, s.Projects, text)
	}
	_, err = parseSettings([]byte("projects:\n  /a: pause\n  /b: puase\n  /c: pause\n"))
	assert.ErrorContains(t, err, `line 3: projects cannot be "/b: puase"`)
}

func TestTheNearestFolderWinsByWholeParts(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	s := Default()
	s.Projects = []Project{{"/work/shop/", Pause}, {"/work", Recover}, {`C:\Work`, Pause}, {`D:\`, Recover}, {`\\nas\码`, Pause}, {"~/x", Pause}}
	for folder, want := range map[string]Mode{
		"/work/shop": Pause, "/work/shop/a/b": Pause, "/work/shop-2": Recover, "/work/shop/../b": Recover, "/workshop": Observe,
		"/": Observe, "": Observe, "work": Observe,
		"c:/work/A": Pause, `\\?\C:\WORK`: Pause, `C:\Workshop`: Observe, `d:\a\b`: Recover, `\\NAS\码\a`: Pause, `\\nas\b`: Observe,
		filepath.Join(home, "x", "y"): Pause, home: Observe,
	} {
		assert.Equal(t, want, s.ModeFor(folder), folder)
	}
}

func TestFoldersMatchThroughLinksAndByTheDisksOwnCase(t *testing.T) {
	root := t.TempDir()
	at := func(name string) string { return filepath.Join(root, name) }
	require.NoError(t, os.MkdirAll(at("shop/src/deep"), 0o700))
	require.NoError(t, os.MkdirAll(at("data"), 0o700))
	for link, target := range map[string]string{"alias": "shop", "inside": "shop/src", "shop/out": "data"} {
		if err := os.Symlink(at(target), at(link)); err != nil {
			t.Skip(err)
		}
	}
	for _, project := range []string{"shop", "alias"} {
		s := Settings{Mode: Observe, Projects: []Project{{root, Pause}, {at(project), Recover}}}
		for folder, want := range map[string]Mode{"shop/src": Recover, "alias/src": Recover, "inside/deep": Recover, "shop/out": Recover, "data": Pause} {
			assert.Equal(t, want, s.ModeFor(at(folder)), "%s, with a mode for %s", folder, project)
		}
		_, err := os.Stat(at("SHOP"))
		assert.Equal(t, err == nil, s.ModeFor(at("SHOP/src")) == Recover)
	}

	f := Open(tempPath(t))
	require.NoError(t, f.Set(ProjectChange(at("shop"), "pause")))
	require.NoError(t, f.Set(ProjectChange(at("alias"), "recover")))
	assert.Equal(t, []Project{{at("shop"), Recover}}, f.Current().Projects)
	require.NoError(t, f.Set(ProjectChange(at("alias"), "Default")))
	assert.Empty(t, f.Current().Projects)
}

func TestAChangeOfOneProjectLeavesTheRestOfTheFile(t *testing.T) {
	path := tempPath(t)
	text := content(t, projectsSample)
	save(t, path, text)
	f := Open(path)
	require.NoError(t, f.Set(ProjectChange("/work/shop/", "pause")))
	require.NoError(t, f.Set(ProjectChange("c:/users/李/my work", NoOwnMode)))
	require.NoError(t, f.Set(ProjectChange("/new", "pause")))
	assert.Equal(t, strings.NewReplacer("shop: recover", "shop: pause", "  C:\\Users\\李\\My Work: observe\n", "",
		"商店: recover\n", "商店: recover\n  /new: pause\n").Replace(text), content(t, path))

	require.ErrorContains(t, f.Set(ProjectChange("shop", "pause")), "full path")
	require.ErrorContains(t, f.Set(ProjectChange("/new", "stop")), "recover or default")

	byHand := "mode: puase\nprojects:\n  /by/hand: pause\n"
	save(t, path, byHand)
	require.ErrorContains(t, f.Set(ProjectChange("/new", "recover")), "puase")
	assert.Equal(t, byHand, content(t, path))
}

func TestAnEmptyListOfProjectsKeepsItsComment(t *testing.T) {
	path := tempPath(t)
	empty := "projects: {} # mine\nmode: pause\n"
	save(t, path, empty)
	f := Open(path)
	require.NoError(t, f.Set(ProjectChange("/a", "pause")))
	assert.Equal(t, "projects: # mine\n  /a: pause\nmode: pause\n", content(t, path))
	require.NoError(t, f.Set(ProjectChange("/a", NoOwnMode)))
	assert.Equal(t, empty, content(t, path))
}

func TestProjectsSetAtOnceAllStay(t *testing.T) {
	path := tempPath(t)
	var all sync.WaitGroup
	for i := range 8 {
		all.Go(func() { assert.NoError(t, Open(path).Set(ProjectChange(fmt.Sprint("/p", i), "pause"))) })
	}
	all.Wait()
	assert.Len(t, Open(path).Current().Projects, 8)
}

func TestAnyFolderSurvivesTheFile(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		folder := rapid.StringMatching(`(/|~/|C:\\|\\\\)a[a 中,，=:#"'\\/*&{}\[\]-]{0,150}[a,=:#"]|~`).Draw(t, "folder")
		want := []Project{{"/first", Pause}, {folder, Recover}}
		raw, err := edit([]byte("mode: pause\n"), map[string]string{projectsKey: formatProjects(want)})
		require.NoError(t, err)
		s, err := parseSettings(raw)
		require.NoError(t, err)
		assert.Equal(t, want, s.Projects)
	})
}
