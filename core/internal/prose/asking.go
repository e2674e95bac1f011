package prose

import "strings"

const (
	englishWork = `(?:re-?)?(?:fix|optimi[sz]e|improve|add|implement|write|create|make|build|run|update|change|edit|remove|delete|rename|refactor|rewrite|install|set up|` +
		`migrate|move|replace|convert|apply|commit|push|merge|deploy|finish|continue|proceed|go ahead|go on|carry on|do (?:it|that|so|this)|` +
		`clean|upgrade|bump|revert|generate|debug|resolve|port|execute|start)\b`
	chineseWork = `(?:修|改|添加|加[上个一]|增加|实现|写|编写|创建|新建|运行|跑|执行|更新|删|重构|安装|迁移|替换|提交|部署|完成|继续|生成|解决|优化|升级|开始|动手)`

	englishPolite = `please|(?:can|could|would|will) you|help me|i(?: need| want|'d like| would like) you to`
	chinesePolite = `请|麻烦你?|(?:能不能|能否|能|可以)?帮我|帮忙`
	filler        = `(?:now|then|and|but|so|also|just|ok|okay|yes|hey|briefly)`
	forWords      = `\b(?:update me|(?:run|take|talk) me through|(?:catch|bring) me up|fill me in|make sense|by (?:explain|tell|describ)ing|` +
		`(?:give|write)(?: me)? an? (?:\w+ )?(?:summary|overview|recap|rundown|update|status))\b|` +
		`(?:更新|写)(?:一?[下个份])?(?:进度|进展|总结)$`
)

var (
	// holdsBack says to change nothing, or asks for a plan, whatever else the message says.
	holdsBack = lazyPattern(
		`\b(?:don't|dont|do not|never|without) (?:\w+ ){0,3}?(?:chang|edit|modif|touch|writ|implement|mak|do|run|execut|cod|start|apply|fix)\w*(?: (?:anything|any (?:files?|code|changes?|edits?)|(?:the )?(?:code|files)|changes)\b(?: yet| for now| at all)?(?:[,;.!\n]|$| (?:and|just|only|until|before) | - )|(?: \w+){0,2} yet\b|(?: it)?(?:[,;.!\n]|$))`,
		`\b(?:(?:change|touch|edit|do) nothing|no (?:code )?(?:changes|edits)(?: yet| please| for now|[,;.!]|$)|read.only (?:mode|please|review)|hold off|wait for my|until i (?:say|confirm|approve)|(?:just|only) (?:tell|explain|answer|describe|plan|outline|list|review))`,
		`\b(?:plan (?:only|first|before)|(?:your|propose an?|suggest an?) (?:\w+ )?(?:plan|approach)\b(?: for| first| before| to|[,;.!?]|$)|(?:me|make|write|draft|create|outline|with|up|need|want|like|see|agree on) an? (?:[\w-]+ ){0,2}(?:plan|proposal)\b)`,
		`(?:不要|别|不用|不许|不准|无需|勿|先不|暂不)(?:急着|着急|直接|做任何)?(?:修改|改动|改|动手|动|写|执行|实现|开始|做)(?:任何[^,. ]{0,4}|代码|文件)?(?:[,;.!\n]|$)`,
		`先(?:别|不要)|只(?:需要?|要)?(?:告诉|回答|解释|分析|说|给|列|看)|(?:给|出|列|说|制定|写|做|提供|想先?看)[^,. ]{0,8}(?:计划|方案|思路)|等我确认`,
	)
	// startsWithWork may be an order, or a statement such as "deploy failed".
	startsWithWork = lazyPattern(
		`^(?:(?:`+englishPolite+`|`+filler+`|let's) )*`+englishWork,
		`^(?:`+chinesePolite+`|然后|那就?|就|再|并|直接|顺便|你|[^,]{0,8}的话就?)*(?:把[^,]{1,30})?`+chineseWork,
	)
	// imperative leaves no doubt that the word of work is a verb: it stands alone, or has an object or a lead that no noun has.
	imperative = lazyPattern(
		`^(?:`+filler+` )*(?:let's |`+englishWork+`(?: up| out)?(?:$| (?:it|them|this|that|these|those|the|an?|all the|every\w*|my|our|your)\b))`,
		`^(?:然后|那就?|就|再|直接|顺便|你)*(?:把|`+chineseWork+`.?(?:$|一下|一?个|[掉它吧]))`,
	)
	// states finds a predicate, which makes the word of work a subject.
	states = lazyPattern(
		`\b(?:is|are|was|were|has|have|had|did|does|\w+n't|got|went|took|broke|fails|hangs|works|takes|keeps|looks|seems)\b|\w\wed(?:$| (?:last|on|at|with|again|please|can|could|but|what|why)\b)`,
		`了|^你?..?[的时后不没很太会]|[^个些的复决](?:失败|报错|出错|成功|卡住)$`,
	)
	// hasOutcome tells what happened, even in the form of an order: "run it and it hangs".
	hasOutcome = lazyPattern(`\band (?:it|i|you)\b|\bthis (?:morning|afternoon|evening)\b|[了时后前]$`)
	// politely is how a question orders. "Delete it?" only asks.
	politely = lazyPattern(`帮我|帮忙|麻烦|^请[^问]|^(?:` + filler + ` )*(?:` + englishPolite + `)\b|\bplease\??$`)
	// inquires is a clause that asks for words, with or without a question mark.
	inquires = lazyPattern(
		`\?|^(?:(?:`+englishPolite+`|`+filler+`|i(?:'d| would)? (?:like|want|need) to) )*(?:`+
			`what'?s?|why|how|where|which|who|(?:is|are|was|were|does|did|should)(?:n't)?|(?:do|have|has) (?:you|we|i)|(?:can|could|shall) (?:we|i)|`+
			`any (?:ideas?|updates?|progress|news|thoughts)|explain|describe|summari[sz]e|recap|clarify|know|understand|(?:tell|remind|walk|show) me|let me know|`+
			`plan|outline|propose|suggest|status|i wonder|i'm (?:curious|wondering))\b`,
		forWords, `\btell me (?:why|what|how|where)\b`,
		`[吗呢]$|什么|为何|啥|咋|怎么|怎样|如何|哪|是否|是不是|对不对|有没有|多[少久]|解释|介绍|总结|汇报|回顾|告诉我|说说|讲讲|(?:说|讲|分析|说明)一?下|规划|进[度展]$`,
	)
	// wantsWords asks for a report, though it may do so with a word of work.
	wantsWords = lazyPattern(forWords)
	// wonders marks a question about work, as against a request for it.
	wonders = lazyPattern(`什么|为何|为啥|怎么|怎样|如何|哪|多少|了[吗没]|\b(?:or|why|how|what)\b`)
	// question may lack its mark, and in Chinese may start with a verb of work.
	question = lazyPattern(`\?|^(?:what|why|how)\b|[吗呢没]$|什么|啥|咋|怎么|怎样|如何|哪|多[少久]`)
	// narrates has a subject or an infinitive, which the verbs that "and" joins to it share: "I build and run it".
	narrates = lazyPattern(`\b(?:i|we|they|to|if|whether)\b|我[^,]*(?:然后|并)`)

	sentence   = lazyPattern(`(?:[^.!?\n]|\.\w)+[.!?]*`)
	label      = lazyPattern(`^(?:` + englishWork + `|` + chineseWork + `)(?::| - )`) // "Update: the server is back"
	clauseEnd  = lazyPattern(`[,;:] ?| - `)
	joint      = lazyPattern(` and (?:then )?| then |然后|并且?`)
	politeLead = lazyPattern(englishPolite, chinesePolite)
)

// certainty is how surely a clause orders work.
type certainty int

const (
	noOrder certainty = iota
	likelyOrder
	clearOrder
)

// OnlyAsks reports whether the person only asked a question or for a plan, or said to change nothing, in English or
// Chinese. A message with a question only asks unless it also has a clear order.
func OnlyAsks(personsMessage string) bool {
	text := prose(personsMessage)
	if holdsBack().MatchString(text) {
		return true
	}
	asked, ordered := false, false
	for _, said := range sentence().FindAllString(text, -1) {
		isQuestion := strings.Contains(said, "?")
		inquired := false
		said = label().ReplaceAllString(strings.Trim(said, " -*.!"), "")
		for _, clause := range clauseEnd().Split(said, -1) {
			for i, part := range joint().Split(clause, -1) {
				order := orderIn(part, clause, isQuestion)
				switch {
				case i > 0 && isNarrated(clause): // the person's own doing
				case inquired && (isQuestion || wonders().MatchString(said)): // the inquiry's subject: "how to build and run it"
				case inquired && i > 0 && !imperative().MatchString(part): // a noun: "explain the build and deploy steps"
				case order == clearOrder:
					return false
				case order == likelyOrder:
					ordered = true
				}
				inquired = inquired || inquires().MatchString(part)
				// What comes before a question may only set the scene: "Build output below. What's wrong?"
				ordered = ordered && !question().MatchString(part)
			}
		}
		asked = asked || inquired
	}
	return asked && !ordered
}

func isNarrated(clause string) bool {
	return narrates().MatchString(politeLead().ReplaceAllString(clause, ""))
}

// orderIn judges one of the parts that "and" joins into a clause.
func orderIn(part, clause string, inQuestion bool) certainty {
	if !startsWithWork().MatchString(part) || wantsWords().MatchString(part) {
		return noOrder
	}
	asks := inQuestion || question().MatchString(part)
	switch {
	case asks && wonders().MatchString(part):
		return noOrder
	case politely().MatchString(clause):
		return clearOrder
	case asks || hasOutcome().MatchString(clause):
		return noOrder
	case imperative().MatchString(part):
		return clearOrder
	case states().MatchString(part):
		return noOrder
	}
	return likelyOrder
}
