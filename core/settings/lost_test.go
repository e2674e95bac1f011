package settings

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// losses are what a crash, a sync tool or an editor may leave of the file.
func losses() map[string]func(*testing.T, string) {
	all := map[string]func(*testing.T, string){
		"missing": func(t *testing.T, path string) { require.NoError(t, os.Remove(path)) },
	}
	for name, text := range map[string]string{
		"empty": "", "blanks": " \r\n\t\u3000\n", "a BOM": "\ufeff", "a UTF-16 BOM": "\xff\xfe\r\x00\n\x00",
		"comments": "# mine\n# keepDays: 0\n", "no document": "---\n", "no keys": "{}\n",
		"NUL bytes": strings.Repeat("\x00", 900), "a comment and NUL bytes": "# Unst\x00\x00\x00",
	} {
		all[name] = func(t *testing.T, path string) { save(t, path, text) }
	}
	return all
}

// used returns the path of a file that Unstuck has seen with the sample in it.
func used(t *testing.T) string {
	path := tempPath(t)
	save(t, path, sample(t))
	require.NoError(t, Open(path).Problem())
	return path
}

func TestALostFileIsAFaultAndAChangeWritesItAgain(t *testing.T) {
	for name, lose := range losses() {
		t.Run(name, func(t *testing.T) {
			path := used(t)
			kept := content(t, copyPath(path))
			running := watch(t, path, time.Millisecond)
			lose(t, path)
			started := Open(path)
			for _, s := range []state{running.next(t), {started.Current(), started.Problem()}} {
				assert.Equal(t, sampleSettings(), s.settings)
				assert.ErrorIs(t, s.problem, ErrLost)
				assert.ErrorContains(t, s.problem, "to start afresh with the defaults, delete it and "+copyPath(path))
			}
			_, err := Read(path)
			assert.ErrorIs(t, err, ErrLost)
			assert.Equal(t, kept, content(t, copyPath(path)))

			require.NoError(t, started.Edit(func(Settings) (map[string]string, error) { return map[string]string{"port": "7"}, nil }))
			want := sampleSettings()
			want.Port = 7
			assert.Equal(t, state{settings: want}, running.next(t))
			written, err := parseSettings([]byte(content(t, path)))
			require.NoError(t, err)
			assert.Equal(t, want, written)
			assert.Equal(t, name == "comments", strings.Contains(content(t, path), "# mine"))
		})
	}
}

func TestDeletingTheCopyTooStartsAfresh(t *testing.T) {
	path := used(t)
	w := watch(t, path, time.Millisecond)
	require.NoError(t, os.Remove(path))
	require.ErrorIs(t, w.next(t).problem, ErrLost)
	require.NoError(t, os.Remove(copyPath(path)))
	assert.Equal(t, state{settings: Default()}, w.next(t))
	assert.NoError(t, Open(path).Problem())
}

func TestWithNothingToLoseAnEmptyFileIsNoFault(t *testing.T) {
	path := tempPath(t)
	save(t, path, "# to do\n")
	assert.NoError(t, Open(path).Problem())

	defaults, err := render("A copy", Default())
	require.NoError(t, err)
	save(t, copyPath(path), string(defaults))
	assert.NoError(t, Open(path).Problem())
}

func TestACopyThatIsLostBesideAGoodFileIsWrittenAgain(t *testing.T) {
	for name, lose := range losses() {
		path := used(t)
		f := Open(path)
		lose(t, copyPath(path))
		f.reload()
		assert.Equal(t, sampleSettings(), readCopy(path).settings, name)
	}
}

func TestWhenTheCopyIsDamagedTooNothingIsWritten(t *testing.T) {
	for _, damaged := range []string{"", "\x00\x00", "version: 2\nkeepDays: 0\n"} {
		path := tempPath(t)
		save(t, copyPath(path), damaged)
		f := Open(path)
		assert.ErrorContains(t, f.Problem(), "cannot be read either")
		assert.ErrorIs(t, f.Set(map[string]string{"mode": "pause"}), ErrLost)
		assert.NoFileExists(t, path)
		assert.Equal(t, damaged, content(t, copyPath(path)))
	}
}

func TestReadWritesNothing(t *testing.T) {
	path := tempPath(t)
	save(t, path, sample(t))
	raw, err := Read(path)
	require.NoError(t, err)
	assert.Equal(t, sample(t), string(raw))
	files, err := os.ReadDir(filepath.Dir(path))
	require.NoError(t, err)
	assert.Len(t, files, 1)
}
