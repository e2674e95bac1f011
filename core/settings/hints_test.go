package settings

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core/words"
)

func TestAHintWorksInThePlaceOfTheMistake(t *testing.T) {
	example := regexp.MustCompile(`(?:such as|例如) (.+?)(?:, | or |[，、]| 或 |$)`)
	for _, c := range []struct{ file, mistake string }{
		{"projects:\n  /a: pause\n  HERE\n", "/b: puase"},
		{"projects:\n  - /a: pause\n  - HERE\n", "b: pause"},
		{"projects: {/a: pause, HERE}\n", "/b: puase"},
		{"projects: HERE\n", "/b=puase"},
		{"projects: HERE\n", "[/a, /b]"},
		{"projects:\n  HERE\n", "/b:pause"},
		{"prices:\n  a/b: 1/1/1\n  HERE\n", "a/c: 2/8"},
		{"prices:\n  a/b: 1/1/1\n  HERE\n", "a/c: {input: 2}"},
		{"prices:\n  a/b: 1/1/1\n  HERE: 1/1/1\n", "c"},
		{"prices:\n  a/b: 1/1/HERE\n", "x"},
		{"prices: {a/b: 1/1/1, HERE}\n", "a/c: 2"},
		{"prices: HERE\n", "2/1/8"},
		{"retry:\n  ladder: HERE\n", "soon"},
		{"retry:\n  ladder: [1s, HERE]\n", "soon"},
		{"retry:\n  ladder:\n    - HERE\n", "soon"},
		{"push:\n  urls:\n    - HERE\n", "phone"},
		{"push:\n  urls: [HERE]\n", "phone"},
		{"recover:\n  fallback: HERE\n", "qwen"},
		{"recover:\n  patience: HERE\n", "long"},
		{"budget:\n  tokens: HERE\n", "many"},
		{"budget:\n  daily: HERE\n", "much"},
	} {
		_, refusal := parseSettings([]byte(strings.Replace(c.file, "HERE", c.mistake, 1)))
		require.Error(t, refusal, c)
		for _, language := range []words.Language{words.English, words.Chinese} {
			text := language.Explain(refusal)
			if hint := example.FindStringSubmatch(text); assert.NotNil(t, hint, text) {
				_, err := parseSettings([]byte(strings.Replace(c.file, "HERE", hint[1], 1)))
				assert.NoError(t, err, text)
			}
		}
	}
}

func TestTheWordsForEmptyAndOffWorkWhereverTheyCanBeMeant(t *testing.T) {
	for key, value := range map[string]string{
		"projects": "/a=pause", "excludeTools": "bash", "detectors": "streak", "retry.skipCodes": "AUTH", "recover.fallback": "a/b",
		"prices": "a/b=1/1/1", "push.urls": "ntfy://h/a", "budget.tokens": "1M", "budget.daily": "5", "recover.silence": "1m",
		"recover.patience": "1h", "retry.maxRetries": "3", "recover.attempts": "3",
	} {
		s, err := Default().With(key, value)
		require.NoError(t, err)
		for _, word := range []string{words.English.T("page.settings.none"), words.Chinese.T("page.settings.none"), "off", "关闭", " 无　"} {
			cleared, err := s.With(key, word)
			assert.NoError(t, err)
			text, _ := cleared.Get(key)
			assert.Contains(t, []string{"", "0", "none"}, text, "%s: %s", key, word)
		}
	}
	_, err := Default().With("keepDays", "无")
	assert.Error(t, err, "its 0 keeps everything")
}
