package prose

import (
	"regexp"
	"strings"
	"sync"
)

const (
	// mention stands in for inline code and quotations, whose words are not the writer's own.
	mention = "§"
	fence   = "```"
)

var plainPunctuation = strings.NewReplacer(
	"’", "'", "“", `"`, "”", `"`, "「", `"`, "」", `"`, "：", ":", "，", ",", "；", ";", "？", "? ", "（", "(", "）", ")",
	"。", ". ", "！", "! ", "…", "...", " — ", " - ", "—", " - ", "–", " - ", "**", "", "\r", "", "~~~", fence,
)

var (
	quoted = lazyPattern("`[^`\n]+`|\"[^\"\n]*\"")
	// notOwn is a line of a quotation, table or code, or one on which a quotation is open.
	notOwn      = lazyPattern("^(?:\t|    | *(?:[>|]|//))|[\"`]|[.!]'$")
	listItem    = lazyPattern(`^ *(?:#|[-*+•] |\d+[.)、])`)
	sentenceEnd = lazyPattern(`[.!]\s+`)
)

func lazyPattern(alternatives ...string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(strings.Join(alternatives, "|")) })
}

// prose gives text in lower case with plain punctuation, a mention for all that is quoted, and a bare fence for
// each line of a code block.
func prose(text string) string {
	var plain strings.Builder
	inCode := false
	for line := range strings.Lines(plainPunctuation.Replace(strings.ToLower(strings.ToValidUTF8(text, "")))) {
		bare := strings.TrimSpace(line)
		isFence := strings.Count(line, fence) == 1 && (strings.HasPrefix(bare, fence) || strings.HasSuffix(bare, fence))
		switch {
		case isFence && !inCode:
			before, _, _ := strings.Cut(line, fence)
			line = before + "\n" + fence + "\n"
		case inCode:
			line = fence + "\n"
		case strings.ContainsAny(line, "`\""):
			line = quoted().ReplaceAllString(line, mention)
		}
		inCode = inCode != isFence
		plain.WriteString(line)
	}
	return strings.TrimSpace(plain.String())
}

// isRunningText reports whether line, which follows before, is neither introduced by a colon nor part of a list item.
func isRunningText(before, line string) bool {
	if strings.HasSuffix(strings.TrimSpace(before), ":") || listItem().MatchString(line) || strings.HasPrefix(line, " ") && before != "" {
		return false
	}
	paragraph := before[strings.LastIndex(before, "\n\n")+1:]
	for above := range strings.Lines(paragraph) {
		if listItem().MatchString(above) && !strings.HasPrefix(above, "#") {
			return false
		}
	}
	return true
}
