package assets

import (
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"
)

// placeholders maps each message of a catalog file to the values that it uses.
func placeholders(t *testing.T, name string) map[string][]string {
	t.Helper()
	data, err := os.ReadFile(name)
	require.NoError(t, err)
	file, err := i18n.ParseMessageFileBytes(data, name, map[string]i18n.UnmarshalFunc{"yaml": yaml.Unmarshal})
	require.NoError(t, err)
	found := map[string][]string{}
	for _, message := range file.Messages {
		used := regexp.MustCompile(`{{\.\w+}}`).FindAllString(message.Other, -1)
		found[message.ID] = slices.Compact(slices.Sorted(slices.Values(used)))
	}
	return found
}

func TestEveryMessageIsTranslatedAndDefinedOnce(t *testing.T) {
	names, err := fs.Glob(messageFiles, "messages/*.en.yaml")
	require.NoError(t, err)
	require.NotEmpty(t, names)
	chinese := map[string]string{"../core/wording/english.yaml": "messages/wording.zh-CN.yaml"}
	for _, name := range names {
		chinese[name] = strings.Replace(name, ".en.", ".zh-CN.", 1)
	}
	var ids []string
	for name, translation := range chinese {
		english := placeholders(t, name)
		assert.Equal(t, english, placeholders(t, translation), name)
		for id := range maps.Keys(english) {
			assert.NotContains(t, ids, id, name)
			ids = append(ids, id)
		}
	}
}

func TestLanguageChoice(t *testing.T) {
	assert.Equal(t, "暂停", MessagesIn("zh-CN", "en").T("mode.pause"))
	assert.Equal(t, "Pause", MessagesIn("en", "zh-CN").T("mode.pause"))
	assert.Equal(t, "zh-CN", MessagesIn("system", "fr, zh-TW;q=0.8, en;q=0.5").Language)
	assert.Equal(t, "en", MessagesIn("system", "en-GB, zh;q=0.8").Language)
}

func TestValuesStayText(t *testing.T) {
	assert.Equal(t, "<b>{{.Count}} 报了 1 次同样的错误",
		MessagesIn("zh-CN").T("loop.same-error", "Tool", "<b>{{.Count}}", "Count", 1))
}
