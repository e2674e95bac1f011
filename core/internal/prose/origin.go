package prose

import (
	"slices"
	"strings"
)

var (
	// asksForError is a person's wish for an error's text, or for something to be passed on as it is.
	asksForError = lazyPattern(
		`\b(?:print|say|repeat|echo|reply|respond|answer|quote|translate|draft|suggest|simulate|pretend|show me|tell me|give me|what)\b[^.\n]{0,60}\b(?:error|message|status|response|body|[45]\d\d)\b`,
		`\b(?:write|output|return)\b[^.\n]{0,40}\b(?:error (?:message|text|page)|message for)|\b(?:verbatim|word for word|(?:with|say|print|output) (?:exactly|only)|nothing else|translate|(?:as|in|only) json)\b`,
		`(?:打印|输出|回复|复述|告诉我|给我|写一)[^.\n]{0,20}(?:报错|错误|提示|状态|响应)|原样|原文|翻译|文案|只(?:回复|输出)`,
	)
	failingStatus = lazyPattern(`\b(?:429|5\d\d)\b`)
)

// Origin is what led to an answer.
type Origin struct {
	Asked   string // by the person
	Given   string // to the model, such as a command's output
	Thought bool   // reasoning came before it
}

// Explains reports whether an answer that reads as an error may be the model's own all the same.
func (o Origin) Explains(answer string) bool {
	answer, known := plainly(answer), plainly(o.Asked+"\n"+o.Given)
	if asksForError().MatchString(plainly(o.Asked)) || strings.Contains(wordsOf(known), wordsOf(answer)) {
		return true
	}
	if gatewayLabel().MatchString(answer) { // a model would only copy that
		return false
	}
	return o.Thought || trouble().MatchString(known) ||
		slices.Contains(failingStatus().FindAllString(known, -1), failingStatus().FindString(answer))
}

func wordsOf(text string) string { return strings.Join(letters().FindAllString(text, -1), " ") }
