package push

import (
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"unstuck/core/agent"
	"unstuck/core/loop"
	"unstuck/core/report"
	"unstuck/core/words"
)

func TestNamesStayReadableText(t *testing.T) {
	for name, want := range map[string]string{
		"my-shop_v2 (old)":        "my-shop_v2 (old)",
		"商店":                      "商店",
		"@everyone":               "·everyone",
		"<!channel>":              "··channel·",
		"[go](https://a.example)": "·go·(https···a·example)",
		"_a_ *b* `c`":             "·a· ·b· ·c·",
		"mcp__files":              "mcp··files",
		"one\nUnstuck: two":       "one·Unstuck· two",
		strings.Repeat("长", 60):   strings.Repeat("长", 47) + "…",
	} {
		assert.Equal(t, want, inert(name))
	}
}

func TestNoNameMakesMarkupOrAMessageTooLong(t *testing.T) {
	piece := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{
		"@here", "<@U1>", `<at user_id="all">`, "a.example", "https://", "**", "__", "~~", "||", "`", "#", "&lt;", "[", "]", "{{.Line}}",
		"\n", "\u202e", "\xff", "＠", "。", strings.Repeat("𠀀", 60),
	}))
	name := rapid.Map(rapid.SliceOf(piece), func(pieces []string) string { return strings.Join(pieces, "") })
	alert := rapid.Custom(func(t *rapid.T) *queuedAlert {
		age := time.Duration(rapid.Int64Range(0, int64(keptFor)).Draw(t, "age"))
		return &queuedAlert{Time: noon.Add(-age), Alert: agent.Alert{
			Kind:   rapid.SampledFrom([]agent.AlertKind{agent.AgentPaused, agent.LoopObserved, agent.AgentStopped}).Draw(t, "kind"),
			Agent:  agent.Info{Project: name.Draw(t, "folder")},
			Stop:   agent.Stop{Reason: agent.ForError, Code: name.Draw(t, "code")},
			Report: report.Report{Loop: &report.Loop{Rule: loop.Streak, ToolName: name.Draw(t, "tool"), Count: 3}},
		}}
	})
	rapid.Check(t, func(t *rapid.T) {
		batch := rapid.SliceOfN(alert, 1, 12).Draw(t, "batch")
		message := compose(words.Language(rapid.SampledFrom([]string{"en", "zh-CN"}).Draw(t, "language")), noon, batch, 0)

		assert.NotRegexp(t, markup, message)
		assert.False(t, strings.ContainsFunc(message, func(r rune) bool { return r != '\n' && !unicode.IsPrint(r) }), message)
		assert.LessOrEqual(t, strings.Count(message, "\n"), len(batch))
		assert.True(t, utf8.ValidString(message))
		assert.LessOrEqual(t, utf8.RuneCountInString(message), 2000)
		assert.LessOrEqual(t, len(message), 4096)
	})
}

// markup is what some service reads as a mention, a tag, emphasis or an address.
const markup = "[@＠<>\\[\\]*~|`#&/\\\\{}]|__|\\b_|_\\b|\\w[.。]\\w"
