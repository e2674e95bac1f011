package prose

import "strings"

// The patterns see text as prose leaves it.
const (
	clause = `(?:^|[,;] ?| - |\b(?:so|and|but|now|first|next|ok|okay) )`
	intent = `(?:let's|let us|i'll|i will|i(?:'m| am) going to|i need to)`
	// courtesy names the person and asks nothing of them.
	courtesy = `\bfor you\b|\byou're right\b|[帮为给][你您]|[你您]说得对`
)

var (
	// atOnce is "let me" and "now". A bare "I'll" is often a promise for later.
	atOnce = lazyPattern(
		clause+`let me \w`,
		clause+`let's (?:check|search|open|look|read|list|inspect|examine) `, // with other verbs it may be a proposal
		clause+`now,? `+intent+` \w`,
		clause+intent+` (?:now \w|.* now\.*$)`,
		`(?:^|[,;]| - ) ?(?:好的?|那么?|所以|现在|接下来|下面|首先|然后|先|再)*(?:让我|我们?来|我(?:先|这就|马上|现在[就去来开]))`,
		`(?:^|[,;])现在,?我(?:将|要|需要|去|开始)`,
	)
	// noStep takes such a sentence back.
	noStep = lazyPattern(
		// It talks or rests.
		`(?:\bme|'s|\bus|'ll|\bwill|(?:going|need) to) (?:now |just |also |briefly |quickly )?(?:explain|summari[sz]e|recap|clarify|be|say|note|ask|stop|pause|end|wait|leave|keep|hold|hand|let|not|call it|wrap up)\b`,
		`\bfor now\b|总结|解释|说明一下|介绍|回顾|汇报|暂停|停[止下在]|到这|到此|告一段落|[先再]不|不[会要动再]|我[先来]?等|想起|开始吧`,
		// It is for later, or under a condition.
		`\b(?:later|tomorrow|shortly|soon|next time|if|once|when|whenever|unless|until|after|you)\b|稍后|回头|明天|以后|之后|后(?:,|再|我|就)|如果|若|的话|你|您`,
		// It is already done, or goes on to give what it announced.
		`我[^,]*(?:了|已|没有)|: |:[^\d/\\]`,
	)
	// harmless are phrases in which the words of noStep mean something else.
	harmless = lazyPattern(`\b(?:see|check|verify|test|out) if\b|\bhappens when\b|\bonce (?:more|again)\b|[你您]的|了解|然后|已[^,]{1,4}的|(?:哪里|是否|什么)[^,]*`, courtesy)

	// prompts tells the person to do what only a person does at a prompt, or is a prompt itself.
	prompts = lazyPattern(
		`(?:^\W*|`+clause+`|\b(?:then|just|kindly) )`+
			`(?:enter|type|input the|paste|press|click|reply|answer|say|confirm|choose|select|pick|specify|provide|visit|fill in|(?:log|sign) in)\b`,
		`\by(?:es)?/no?\b|\bscan the qr\b|^\W*(?:password|passphrase|username|(?:api )?key|token|choice|密码|密钥|验证码):`,
		`(?:^[-* ]*|[,;就])(?:现在|然后|再|先)?(?:输入|粘贴|回复|选择|点击|填写|提供|按下?回车)|扫码|(?:完成|进行)(?:登录|授权):`,
	)
	// addresses speaks to the person, or points to a place of theirs.
	addresses = lazyPattern(
		`\b(?:you|yours?|yourself|confirm|below|manually|by hand|in (?:an?|another|the) (?:\w+ )?terminal)\b|\w here\b`,
		`[你您]|在这里|在此|下方|手动|自行|在终端|以确认|确认(?:删除|继续|执行)`,
	)
	// ownStep makes the model the one who acts, whoever else the sentence names.
	ownStep = lazyPattern(
		clause+`(?:let me|`+intent+`) \w`,
		clause+`\w{2,}ing (?:the|your|an?|it|this|that|for|to|in)\b`,
		`让我|我们?来|我(?:先|这就|马上|现在)`,
	)
	// needs takes that back: "I'll need your password".
	needs = lazyPattern(`\b(?:need (?:your|the|an?)|wait|waiting)\b|需要|等`)
	// asksNothing has the words of a prompt or an address in another sense.
	asksNothing = lazyPattern(courtesy, `\btype (?:check|def|decl|err|hint|annot|guard)\w*`)

	// personsTurn asks the person for something, or leaves the next move to them.
	personsTurn = lazyPattern(
		`\?(?:\W|$)|(?m:[吗呢][.!]? ?$)|要不要|是否(?:需要我|要我|同意|继续|允许)|行不行`,
		`\b(?:let (?:me|us) know|(?:tell|ping|send|give|show) me|please|feel free|up to you|say (?:the word|so|go|§)|reply (?:with|§|yes))`,
		`\b(?:(?:if|once|when|after|unless|until|before|as soon as|would|do|can|could|with|from) you|want me to|shall i|should i|you to|you(?:'ll| will)? (?:need|have) to)\b`,
		`\b(?:approval|approved|confirmation|consent|go-ahead|sign-off|your (?:permission|ok|input|answer|decision|reply|review|call)|(?:my|proposed) plan)\b`,
		`\bconfirm (?:one|a few|a couple|something|the requirements)|(?m:^|[.!] )(?:paste|attach|upload|share|provide|choose|pick|approve) `,
		`告诉我|让我知道|告知|发给?我|贴[一上出给]|回复 ?§|(?:^|[^申])请(?:[^求]|$)|麻烦[你您]|说一声|尽管说|(?:如果|若|等|只要|需要|听)[你您]|[你您]先|几个问题`,
		`[你您]的?(?:确认|同意|批准|授权|决定|指示|选择|提供|反馈)|(?:确认|同意|批准|授权)(?:无误)?之?后|待确认|(?:计划|方案)如下|(?:^|[ ,\n])有(?:什么|任何)?(?:问题|需要),? ?(?:随时|我)`,
	)
	// waits leaves the next move to an event, or to a goal's next round.
	waits = lazyPattern(`\b(?:waiting (?:for|on)|awaiting|standing by|still (?:running|pending)|nothing (?:more |else |left )?to do|next round)\b|等待|[仍还]在(?:运行|进行)|下一轮`)

	callTag = lazyPattern(
		`(?:^|>)\s*<(?:tool_calls?|function_calls?)>$`,
		`</(?:\w+:)?(?:tool_calls?|tool_use|function(?:_calls?)?|invoke|parameter|arg_value)>$`,
		`<(?:function|parameter)=[^<>]*>$|<(?:invoke|parameter) name=[^<>]*>$`,
		`</?[|｜]+ ?(?:dsml|tool[▁_]call)[^<>]*>$`,
	)
)

func handsOver(text string) bool { return personsTurn().MatchString(text) }

// isForPerson reports whether it is the person who should supply what follows a sentence's colon.
// A bare imperative is not enough, since models say those to themselves.
func isForPerson(said string) bool {
	said = asksNothing().ReplaceAllString(said, mention)
	if prompts().MatchString(said) {
		return true
	}
	isOwn := ownStep().MatchString(said) && !needs().MatchString(said)
	return !isOwn && addresses().MatchString(said)
}

func endsInAnnouncement(text string) bool {
	start := strings.LastIndexByte(text, '\n') + 1
	before, line := text[:start], text[start:]
	if notOwn().MatchString(line) {
		return false
	}
	sentences := sentenceEnd().Split(line, -1)
	last := sentences[len(sentences)-1]
	if strings.HasSuffix(last, ":") { // more was meant to come
		return !isForPerson(last)
	}
	return atOnce().MatchString(last) && !noStep().MatchString(harmless().ReplaceAllString(last, mention)) &&
		isRunningText(before, line) && !waits().MatchString(text)
}
