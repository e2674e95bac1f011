package prose

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func answers(t testing.TB, file string) []string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", file))
	require.NoError(t, err)
	var found []string
	for line := range strings.Lines(string(data)) {
		if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "# ") {
			found = append(found, strings.NewReplacer(`\n`, "\n", `\r`, "\r").Replace(line))
		}
	}
	require.NotEmpty(t, found)
	return found
}

func TestAnnouncements(t *testing.T) {
	for _, answer := range answers(t, "announcements.txt") {
		assert.True(t, announces(answer), "%q", answer)
	}
}

func TestRealEnds(t *testing.T) {
	assert.False(t, announces(""))
	for _, answer := range answers(t, "ends.txt") {
		assert.False(t, announces(answer), "%q", answer)
	}
}

func TestProseThatBreaksOff(t *testing.T) {
	for _, text := range answers(t, "breaks.txt") {
		assert.True(t, answerOf(text).BreaksOff(), "%q", text)
		assert.False(t, answerOf("```\n"+text).BreaksOff(), "as code: %q", text)
	}
}

func TestGatewayErrors(t *testing.T) {
	for _, text := range answers(t, "gateway-errors.txt") {
		assert.True(t, IsGatewayError(text), "%q", text)
		assert.False(t, Origin{Asked: "Fix the error in the build.", Given: "main.go\nerrors.go\nexit status 1"}.Explains(text), "%q", text)
		assert.True(t, Origin{Asked: "Call it.", Given: "$ curl localhost\n" + text}.Explains(text), "%q", text)
		assert.False(t, IsGatewayError("The call gave `"+text+"`"), "%q", text)
	}
}

func TestWholeAnswersAreNeitherCutOffNorErrors(t *testing.T) {
	for _, text := range append(answers(t, "whole.txt"), answers(t, "ends.txt")...) {
		assert.False(t, answerOf(text).BreaksOff(), "breaks off: %q", text)
		assert.False(t, IsGatewayError(text), "is an error: %q", text)
	}
}

func TestAnErrorThatWasAskedForOrSeenMayBeQuoted(t *testing.T) {
	const answer = "Error: 502 Bad Gateway. Please try again later."
	for _, asked := range []string{"Print a typical error message of a gateway.", "What does the endpoint's response say?", "把接口的返回原样给我"} {
		assert.True(t, Origin{Asked: asked}.Explains(answer), asked)
	}
	for _, origin := range []Origin{{Given: "<title>502 Bad Gateway</title>"}, {Given: "502"}, {Thought: true}} {
		assert.True(t, origin.Explains(answer), origin)
		assert.False(t, origin.Explains("[Proxy Error] "+answer), origin)
	}
	assert.False(t, Origin{Given: "503 files"}.Explains(answer))
}

func TestAnAnnouncementThatIsQuotedOrHandedOverIsAnEnd(t *testing.T) {
	frames := []string{
		"```\n@\n```", "@\n\nIs that all right?", "@ Let me know.", "@\n请确认。", "@\n\nAll done.",
		"Once you confirm, we can go on. @", "如果你同意：@",
	}
	for _, answer := range answers(t, "announcements.txt") {
		for _, frame := range frames {
			framed := strings.Replace(frame, "@", answer, 1)
			assert.False(t, announces(framed), "%q", framed)
		}
	}
}

func streamed(random *rand.Rand, text string) *Answer {
	var answer Answer
	for text != "" {
		n := min(len(text), 1+random.IntN(5000))
		answer.Add(text[:n])
		text = text[n:]
	}
	return &answer
}

func TestALongAnswerIsReadWhole(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, filler := range []string{"缓存是空的🙂。\n\n", "The cache held 3 entries. "} {
		long := strings.Repeat(filler, (maxAnswer-100)/len(filler))
		for start, want := range map[string]bool{"": true, "May I drop it?\n\n": false, "请确认。": false, "```\n": false, "```\nwhy?\n```\n": true} {
			answer := streamed(random, start+long+"\nNow the tests:")
			assert.Equal(t, want, answer.Announces(), "%q", start)
		}
	}
}

func TestAnAnswerThatIsTooLongToReadHasEnded(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, end := range []string{"", "\nNow the tests:", "\n</invoke>"} {
		answer := streamed(random, "May I drop it?"+strings.Repeat("\n", 2*maxAnswer)+end)
		assert.False(t, answer.IsBlank() || answer.Announces() || answer.EndsInCallTags(), "%q", end)
		assert.Empty(t, answer.text)
	}
}

func TestBlanksAndCallTags(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for text, want := range map[string]bool{"": true, "\n \u3000": true, "\n.": false} {
		assert.Equal(t, want, streamed(random, text).IsBlank(), "%q", text)
	}
	for text, want := range map[string]bool{
		"Fine.\n</invoke>\n": true, "</｜DSML｜tool_calls>": true, "<｜tool▁calls▁end｜>": true, "Fine.\n<tool_call>": true,
		"```xml\n</tool_call>": false, "It ends in `</tool_call>`": false, "</div>": false, "</invoke> is a tag.": false,
	} {
		assert.Equal(t, want, streamed(random, text).EndsInCallTags(), "%q", text)
	}
}

func TestOnlyAsks(t *testing.T) {
	for _, message := range answers(t, "asks.txt") {
		assert.True(t, OnlyAsks(message), "%q", message)
	}
	for _, message := range answers(t, "orders.txt") {
		assert.False(t, OnlyAsks(message), "%q", message)
	}
}

func FuzzAQuestionIsAnEnd(f *testing.F) {
	for _, answer := range answers(f, "announcements.txt") {
		f.Add(answer[1:])
	}
	f.Fuzz(func(t *testing.T, answer string) {
		assert.False(t, announces(answer+"?"))
	})
}

func announces(text string) bool { return answerOf(text).Announces() }

func answerOf(text string) *Answer {
	var answer Answer
	answer.Add(text)
	return &answer
}
