package prose

import "strings"

// fewestWords is the shortest line that can break off. A shorter one may be a label, a name or a sign-off.
const fewestWords = 3

var (
	// danglingWord is read in the answer as it was written, since "AND" is an operator and "A" a name.
	danglingWord = lazyPattern(
		`[ ,](?:the|an|and|or|but|because|although|whereas|unless)$`,
		`[.!] (?:The|An|And|But|Because|Although)$`,
		`(?:,|\b(?:[a-z]{2,}ed|with|as|for|by|in|into|from|to|of|on|is|was|be|'s|has|have|had|needs?|uses?|adds?|creates?|contains|requires|expects|writes?|wrote|found|shows|throws|and|but|also|that)) a$`,
		`, (?:so|while|which|since|if|when|where)$|\b(?:so that|as well as|such as)$`,
		`(?:并且|而且|但是|因为|所以|以及|或者|然后|因此|虽然|由于|如果|不仅|而是)$|[，,](?:并|但|而|且|或|和|不过|同时|其中|另外|此外|接着|于是|可是|否则|例如|比如)$`,
		"(?:[\\w`] ?|文件|配置|目录|代码|测试|日志|文档|变量|函数|接口)[和与及或]$",
	)
	// aboutWords makes such a word the subject, and not the start of more.
	aboutWords = lazyPattern(
		`\b(?:words?|articles?|conjunctions?|operators?|keywords?|letters?|logical|bitwise|boolean|x?n?or, x?n?or|xor|typo|spell\w*)\b`,
		`\b(?:answers?|choice|options?|plan|variant|variable|column|value|result|output|one|winner|best|faster|better|first|grade)\b.* (?:is|was|be|in|to|with|as) a$|\brenamed?\b.* a$|\b(?:set|defaults) to a$|(?:^| )[b-hx-z]\b.* a$|\b(?:go|went|going) with a$|\b(?:picked|selected|prefer+ed) a$`,
		`\b(?:a|an|the|and|or|but)(?:,| and| or| to| with) (?:an?|the|or)$`,
		`\b(?:is|are|was|named|called|with|use|uses|the) (?:and|or|but)$`,
		`连词|词语|单词|这个词|运算符|操作符|[逻按][辑位]`,
	)
	// loneOpener is a sentence that got no further than its link to the one before.
	loneOpener = lazyPattern(
		`[.!]\s+(?:however|therefore|instead|meanwhile|additionally|finally|next|then|also|for example|in addition|不过|但是|然而|另外|此外|因此|所以|接着|然后|例如),$`,
	)
	// aboutComma does the same for a comma, or makes it part of a row of values.
	aboutComma = lazyPattern(`\s,$|,\pL\w*,$|\b(?:commas?|delimiter|separator)\b|分隔符|逗号|顿号|标点`)
	// clauseWord shows that what ends in a comma is a sentence, and no row of values.
	clauseWord = lazyPattern(
		`\b(?:the|an?|i|we|it|is|are|was|were|has|have|to|that|this|in|of|with|from|[a-z]{2,}ed)\b`,
		`[的了是在我把从已有会来]`,
	)
	signOff = lazyPattern(
		`\b(?:regards|wishes|sincerely|yours|cheers|thank you|love|dear|hi|hello|greetings|take care|hope|(?:good|great|nice) (?:luck|day|night)|look forward)\b`,
		`\bthanks(?:,| (?:for|again|and|so|a)\b)|\b(?:best|soon|you later),$`,
		`此致|敬礼|祝|谢谢|感谢|[你您]好|尊敬|亲爱`,
	)
	codeLike = lazyPattern(`[={}\[\]<>\\]|\w\([^()]*$|^\W*[$#] |^(?:select .* from|import|from \S+ import|def|func|const) `)
	// lineWord takes two Chinese characters for one.
	lineWord = lazyPattern(`\p{Han}{1,2}|[^\s\p{Han}]+`)
)

// BreaksOff reports whether the answer's prose ends at a comma, an article or a conjunction, in English or Chinese.
func (a *Answer) BreaksOff() bool {
	written := strings.TrimSpace(string(a.text))
	written = written[strings.LastIndexByte(written, '\n')+1:]
	atComma := strings.HasSuffix(written, ",") || strings.HasSuffix(written, "，") || strings.HasSuffix(written, "、")
	if !atComma && !danglingWord().MatchString(written) {
		return false
	}
	text := prose(string(a.text))
	start := strings.LastIndexByte(text, '\n') + 1
	before, line := text[:start], text[start:]
	if !isRunningText(before, line) || notOwn().MatchString(line) {
		return false
	}
	if loneOpener().MatchString(text) {
		return !handsOver(text)
	}
	if len(lineWord().FindAllString(line, fewestWords)) < fewestWords {
		return false
	}
	sentences := sentenceEnd().Split(line, -1)
	last := sentences[len(sentences)-1]
	if codeLike().MatchString(last) || handsOver(line) {
		return false
	}
	if atComma {
		return clauseWord().MatchString(line) && !signOff().MatchString(last) && !aboutComma().MatchString(last)
	}
	return !aboutWords().MatchString(last)
}
