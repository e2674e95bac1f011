package install

import (
	"flag"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

const testURL = "file:///home/a%20b/.dsh/dsh-unstuck.mjs"

var testRow = pluginRow{rowID, testURL}

// userFiles are patch files as people keep them.
var userFiles = map[string]string{
	"plain":                 "- id: a\n  disabled: true\n",
	"comments":              "# mine\n\n# about a\n- id: a # why\n\n# the end\n",
	"js tags":               "- id: a\n  disabled: !!js process.platform === 'win32'\n  config:\n    key: !!js >-\n      1 +\n      2\n",
	"CRLF":                  "# mine\r\n- id: a\r\n  disabled: true\r\n",
	"BOM":                   bom + "- id: a\n",
	"BOM and comment":       bom + "# 我的配置\r\n- id: a",
	"GBK comment":           "# \xce\xd2\xb5\xc4\n- id: a\n",
	"no final newline":      "- id: a",
	"ends in a comment":     "- id: a\n# the end",
	"ends in kept lines":    "- id: a\n  config: |+\n    text\n\n\n",
	"empty list":            "[]\n",
	"bare empty list":       "[]",
	"DSH's template":        "# Your patch layer\n# `!!js` expressions allowed\n[]\n",
	"empty list, comment":   bom + "[] # nothing yet\r\n",
	"spaced empty list":     "[ ]\n",
	"tall empty list":       "[\n  # nothing yet\n]\n",
	"flow":                  "[{id: a, disabled: true}, {id: b}]\n",
	"JSON":                  "[\n  {\"id\": \"a\"}\n]",
	"indented":              "  - id: a\n    disabled: true\n  - id: b\n",
	"dash alone":            "-\n  id: a\n",
	"document markers":      "%YAML 1.1\n---\n- id: a\n...\n",
	"list on the marker":    "--- []\n",
	"markers, empty list":   "---\n[]\n...\n",
	"anchors":               "- &first {id: a}\n- *first\n",
	"another insert":        "- insert:\n    - id: b\n      name: other\n",
	"override of our row":   "- id: dsh-unstuck\n  disabled: true\n",
	"our row, in a comment": "# - insert: [{id: dsh-unstuck, name: x}]\n[]\n",
}

func TestFileComesBackByteForByte(t *testing.T) {
	for name, original := range userFiles {
		t.Run(name, func(t *testing.T) {
			edited, err := addRow(original, testRow)
			require.NoError(t, err)
			assert.Contains(t, edited, testURL)
			if strings.Contains(original, "\r\n") {
				assert.Equal(t, strings.Count(edited, "\n"), strings.Count(edited, "\r\n"))
			}
			restored, err := removeRows(edited)
			require.NoError(t, err)
			assert.Equal(t, original, restored)
		})
	}
}

func TestEditsMadeWhileInstalledAreKept(t *testing.T) {
	row := blockRow(testRow, "", "\n")
	for name, c := range map[string]struct{ installed, want string }{
		"entry added to our file":      {row + "- id: a\n", "- id: a\n"},
		"entry added above":            {"- id: a\n" + row, "- id: a\n"},
		"comment added to our file":    {row + "# note\n", "[]\n# note\n"},
		"entry added after []":         {"# mine\n" + row + setAside + "[]\n- id: a\n", "# mine\n- id: a\n"},
		"comment on [] outlives it":    {row + setAside + "[] # note\n- id: a\n", "# note\n- id: a\n"},
		"our comment deleted":          {"- insert:\n  - id: dsh-unstuck\n    name: x\n- id: a\n", "- id: a\n"},
		"our row switched off":         {row + "      disabled: true\n- id: a\n", "- id: a\n"},
		"row added to our insert":      {row + "    - id: b\n      name: b\n", rowComment + "\n- insert:\n    - id: b\n      name: b\n"},
		"our row twice":                {row + "- id: a\n" + row, "- id: a\n"},
		"our row on one line":          {"- id: a\n- insert: [{id: dsh-unstuck, name: x}]", "- id: a\n"},
		"our row under a lone dash":    {"-\n  insert:\n  -\n    id: dsh-unstuck\n- id: a\n", "- id: a\n"},
		"our row in their flow insert": {"- insert: [{id: dsh-unstuck, name: x}, {id: b}]\n", "- insert: [{id: b}]\n"},
		"rewritten as JSON":            {`[{"id":"甲"},{"insert":[{"id":"dsh-unstuck"}]},{"id":"b"}]`, `[{"id":"甲"},{"id":"b"}]`},
		"line ends converted":          {strings.ReplaceAll(row+setAside+"[]\n", "\n", "\r\n"), "[]\r\n"},
		"BOM added to our file":        {bom + row, ""},
		"our words in their text":      {row + "- id: a\n  config: |\n    " + setAside + "[]\n", "- id: a\n  config: |\n    " + setAside + "[]\n"},
	} {
		t.Run(name, func(t *testing.T) {
			left, err := removeRows(c.installed)
			require.NoError(t, err)
			assert.Equal(t, c.want, left)
		})
	}
}

func TestRowThatOthersReferToIsLeftAlone(t *testing.T) {
	_, err := removeRows("- id: a\n- insert:\n  - id: dsh-unstuck\n    name: &url x\n- id: b\n  config: *url\n")
	assert.ErrorContains(t, err, "delete the entry on line 2 yourself")
}

func TestEditThatCouldNotBeUndoneIsRefused(t *testing.T) {
	_, err := addRow("# lone carriage return\r- id: a", testRow)
	assert.ErrorIs(t, err, errLayout)
}

func TestCountlessRowsAreRefused(t *testing.T) {
	_, err := removeRows(strings.Repeat(blockRow(testRow, "", "\n"), 1000))
	assert.ErrorContains(t, err, "it has 1000 rows")
}

// patchFile draws a block-style file from the pieces that real ones are made of.
func patchFile(t *rapid.T) (text, indent, eol string) {
	filler := rapid.SliceOfN(rapid.SampledFrom([]string{"", "  ", "# note", "  # - id: 旧", "# []"}), 0, 3)
	patch := rapid.SampledFrom([]string{
		"- id: a", "- {id: b, disabled: true}", "-\n  id: c", "- id: d\n  config: |+\n    - text\n",
		"- id: e\n  disabled: !!js process.env.X === '#'", "- insert:\n  - id: f\n    name: \"two\n      lines\"",
	})
	indent = rapid.SampledFrom([]string{"", " ", "    "}).Draw(t, "indent")
	lines := filler.Draw(t, "head")
	if rapid.Bool().Draw(t, "start marker") {
		lines = append(lines, "--- # start")
	}
	for _, p := range rapid.SliceOfN(patch, 1, 4).Draw(t, "patches") {
		lines = append(append(lines, filler.Draw(t, "between")...), indent+strings.ReplaceAll(p, "\n", "\n"+indent))
	}
	eol = rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "eol")
	return rapid.SampledFrom([]string{"", bom}).Draw(t, "bom") + strings.ReplaceAll(strings.Join(lines, "\n"), "\n", eol), indent, eol
}

func TestAnyFileComesBackWithWhatWasAppended(t *testing.T) {
	require.NoError(t, flag.Set("rapid.seed", "1"))
	rapid.Check(t, func(t *rapid.T) {
		original, indent, eol := patchFile(t)
		original += rapid.SampledFrom([]string{"", eol}).Draw(t, "last line end")
		appended := rapid.SampledFrom([]string{"", eol + "...", eol + indent + "- id: new" + eol}).Draw(t, "appended")
		url := fileURL("/" + rapid.String().Draw(t, "folder") + "/" + pluginName)

		edited, err := addRow(original, pluginRow{rowID, url})
		require.NoError(t, err)
		for range rapid.IntRange(0, 2).Draw(t, "renamings") {
			url = rapid.SampledFrom([]string{url, testURL}).Draw(t, "new name")
			id := rapid.SampledFrom([]string{rowID, rowID + "-0123abcd"}).Draw(t, "new id")
			edited = renameRow(edited, pluginRow{id, url})
			require.Contains(t, edited, id+eol)
			require.Contains(t, edited, url)
		}
		restored, err := removeRows(edited + appended)
		require.NoError(t, err)
		assert.Equal(t, original+appended, restored)
	})
}

// FuzzEdit checks that any text is either refused or comes back whole, and that what is left is fit for DSH.
func FuzzEdit(f *testing.F) {
	for _, text := range userFiles {
		f.Add(text)
		edited, err := addRow(text, testRow)
		require.NoError(f, err)
		f.Add(edited)
	}
	f.Fuzz(func(t *testing.T, text string) {
		clean, err := removeRows(text)
		if err != nil || clean == "" {
			return
		}
		list, err := parsePatches(clean)
		require.NoError(t, err)
		require.Empty(t, list.ownRows())

		edited, err := addRow(clean, testRow)
		if err != nil || strings.Contains(clean, setAside) { // a note left from an earlier install is tidied away
			return
		}
		restored, err := removeRows(edited)
		require.NoError(t, err)
		require.Equal(t, clean, restored)
	})
}
