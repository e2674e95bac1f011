package settings

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestEditKeepsTheRestOfTheFile(t *testing.T) {
	for _, c := range []struct{ name, before, key, value, after string }{
		{"comments and spacing", "# top\n\nmode: observe   # it's #1\n\n\n# next\nport:   1\n", "mode", "pause",
			"# top\n\nmode: pause # it's #1\n\n# next\nport: 1\n"},
		{"BOM, CRLF and letter case", "\ufeffMODE：observe\r\nport: 1\r\n", "mode", "pause", "\ufeffMODE: pause\r\nport: 1\r\n"},
		{"no final newline", "port: 1\r\nkeepDays: 2", "mode", "pause", "port: 1\r\nkeepDays: 2\r\nmode: pause\r\n"},
		{"into its section", "retry:\n\tlog: off\n\n# end\nport: 1\n", "retry.maxWait", "1m",
			"retry:\n  log: off\n  maxWait: 1m\n\n# end\nport: 1\n"},
		{"no section", "port: 1\n...\n", "retry.log", "false", "port: 1\nretry:\n  log: false\n"},
		{"only comments", "# mine\n", "port", "1", "# mine\n\nport: 1\n"},
		{"an item a line", "excludeTools: # why\n- a # one\n# more\n- b # two\n- c\nport: 1\n", "excludeTools", "z,a,c,true",
			"excludeTools: # why\n  - z\n  - a # one\n  - c\n  - \"true\"\nport: 1\n# more\n# two\n"},
		{"an emptied list", "excludeTools:\n  - a # one\nport: 1\n", "excludeTools", "", "excludeTools: []\nport: 1\n# one\n"},
		{"a list over lines", "excludeTools: [\n  'a #b', # one\n]\nport: 1\n", "excludeTools", "c", "excludeTools: [c]\nport: 1\n# one\n"},
		{"a comment that the library drops", "excludeTools: [ # why #1\n  a\n]\nport: 1\n", "port", "2", "excludeTools: [a]\nport: 2\n# why #1\n"},
		{"a # in a removed value", "projects:\n  '/a #1': pause # one\n  /c#: pause\n", "projects", "/b=pause", "projects:\n  /b: pause\n# one\n"},
		{"a full-width colon in a comment", "mode:pause # 注：甲\nport：1 # a:b\n", "port", "2", "mode: pause # 注：甲\nport: 2 # a:b\n"},
		{"a # in a value over lines", "push.urls: a://h\n  b://h#x\n", "push.urls", "", "push.urls: []\n"},
		{"an empty section", "retry: # soon\n  # log: off\nport: 1\n", "retry.log", "true", "retry: # soon\n  log: true\n# log: off\nport: 1\n"},
		{"no change", "port:    1\n", "port", "1", "port:    1\n"},
		{"all rules", "detectors: [streak]\n", "detectors", "all", "detectors: all\n"},
		{"a repeated key", "port: 1\nport: 2\n", "port", "3", "port: 3\nport: 3\n"},
		{"a mistake elsewhere", "mdoe: [pause] # typo\nport: x\n", "port", "3", "mdoe: [pause] # typo\nport: 3\n"},
		{"an anchor", "port: &n 5 # mine\nkeepDays: *n\n", "port", "3", "port: &n 3 # mine\nkeepDays: 5\n"},
		{"braces", "# top\r\nretry: {log: off} # mine\r\n", "retry.log", "true", "# top\r\nretry: {log: true} # mine\r\n"},
	} {
		after, err := edit([]byte(c.before), map[string]string{c.key: c.value})
		require.NoError(t, err, c.name)
		assert.Equal(t, c.after, string(after), c.name)
	}
}

func anyChanges(t *rapid.T) map[string]string {
	name := rapid.OneOf(rapid.StringMatching(`[a-b#*&!:{}|>%@~\\?.中😀-]{1,4}`), rapid.SampledFrom([]string{"null", "true", "1", "job_output", "---"}))
	list := rapid.Map(rapid.SliceOfN(name, 0, 40), func(items []string) string { return strings.Join(items, ",") })
	values := map[string]*rapid.Generator[string]{
		"mode":            rapid.SampledFrom([]string{"observe", "pause"}),
		"excludeTools":    list,
		"detectors":       rapid.SampledFrom([]string{"all", "none", "streak", "no-progress,streak"}),
		"retry.enabled":   rapid.SampledFrom([]string{"on", "off"}),
		"retry.ladder":    rapid.StringMatching(`([1-9](s|m|ms),){1,30}`),
		"retry.skipCodes": list,
		"retry.log":       rapid.SampledFrom([]string{"on", "off"}),
		"recover.silence": rapid.SampledFrom([]string{"0", "90s"}),
		"push.urls":       rapid.StringMatching(`(ntfy://h/[a-b#*&!:{}|>@?,'"\[\]-]{1,5} ){0,3}`),
		"keepDays":        rapid.StringMatching(`[0-9]{1,3}`),
	}
	typed := map[string]string{}
	for _, key := range rapid.SliceOfN(rapid.SampledFrom(slices.Sorted(maps.Keys(values))), 1, 3).Draw(t, "keys") {
		typed[key] = values[key].Draw(t, key)
	}
	changes, err := canonical(typed)
	require.NoError(t, err)
	return changes
}

// annotated returns the sample with comments and blank lines anywhere.
func annotated(t *rapid.T) []byte {
	var text strings.Builder
	for i, line := range strings.Split(sample(t), "\n") {
		after := rapid.SampledFrom([]string{"", " # N", "\n# N", "\n  # N", "\n\n# N\n", "\n    # N\n", "\n"}).Draw(t, "after")
		text.WriteString(line + strings.ReplaceAll(after, "N", fmt.Sprintf("备注 %d.", i)) + "\n")
	}
	return []byte(text.String())
}

func TestANewFileKeepsItsLayoutThroughEdits(t *testing.T) {
	changes := map[string]string{"mode": "recover", "retry.log": "false", "excludeTools": "a", "push.urls": "ntfy://h/t"}
	fresh, err := edit(nil, map[string]string{"port": "24817"})
	require.NoError(t, err)
	edited, err := edit(fresh, changes)
	require.NoError(t, err)
	want, err := edit(nil, changes)
	require.NoError(t, err)
	assert.Equal(t, string(want), string(edited))
}

func TestEditsAreReadBackAndLoseNoComment(t *testing.T) {
	forms := savedForms(t)
	forms["new"], forms["sparse"] = "", "# mine\nretry:\n"
	rapid.Check(t, func(t *rapid.T) {
		raw := []byte(forms[rapid.SampledFrom(slices.Sorted(maps.Keys(forms))).Draw(t, "form")])
		if rapid.Bool().Draw(t, "annotated") {
			raw = annotated(t)
		}
		for range 4 {
			before, err := parseDocument(raw)
			require.NoError(t, err)
			want, err := before.settings()
			require.NoError(t, err)
			changes := anyChanges(t)

			raw, err = edit(raw, changes)
			require.NoError(t, err)
			after, err := parseDocument(raw)
			require.NoError(t, err)
			got, err := after.settings()
			require.NoError(t, err)
			require.Equal(t, want.withAll(changes), got)
			for _, l := range before.lines {
				if _, comment, ok := strings.Cut(l, "# "); ok {
					require.Contains(t, strings.Join(after.lines, "\n"), strings.TrimSpace(comment))
				}
			}
		}
	})
}

func FuzzEdit(f *testing.F) {
	for _, text := range savedForms(f) {
		f.Add([]byte(text))
	}
	changes := map[string]string{"mode": "pause", "excludeTools": "a,job_output", "retry.log": "true"}
	f.Fuzz(func(t *testing.T, raw []byte) {
		before, invalid := parseSettings(raw)
		edited, err := edit(raw, changes)
		if invalid != nil || err != nil {
			return
		}
		after, err := parseSettings(edited)
		require.NoError(t, err)
		assert.Equal(t, before.withAll(changes), after)
	})
}
