package prose

import (
	"strings"
	"unicode/utf8"
)

// LongestError is how many characters a gateway's error can have. A web server's error page fits.
const LongestError = 800

const (
	gateway = `(?:proxy|gateway|relay|upstream|provider|router|openrouter|litellm|openai|anthropic|claude|gemini|deepseek|llm|api|model|stream(?:ing)?)`

	// statusWord begins what a server says after a status, unlike the "is" of "API error 500 is gone".
	statusWord = `(?:bad|internal|service|server|gateway|too|rate|overloaded|upstream|status|unauthorized|forbidden|invalid|insufficient|no)\b`

	// stockWords are all that the sentences of an error with no gateway's name in it may be made of. Any other word, such as
	// "deploy", "I" or "returns", shows a model that talks about an error.
	stockWords = gateway + `|a|an|the|our|your|you|we|us|this|that|it|s|re|ve|is|are|was|has|have|had|be|been|being|can|could|cannot|not|no|too|` +
		`to|of|for|from|in|on|at|by|with|and|or|if|due|while|during|after|before|through|per|all|any|about|there|right|now|currently|current|` +
		`temporarily|temporary|usually|please|kindly|sorry|oops|try|retry|again|later|shortly|soon|wait|moment|moments|few|seconds?|minutes?|min|hours?|` +
		`ai|e|g|read|because|call|retries|peer|econn\w+|errors?|err|exception|code|status|http|type|message|detail|details|param|null|object|id|requests?|response|responding|reason|` +
		`servers?|services?|system|engine|backend|origin|host|web|network|nginx|openresty|cloudflare|ray|models|providers|channels?|accounts?|keys?|tokens?|` +
		`internal|unknown|unexpected|bad|busy|down|overload(?:ed)?|unavailable|available|healthy|capacity|high|heavy|demand|spikes|load|traffic|volume|` +
		`experiencing|encountered|occurred|processing|process|generating|handle|complete|unable|failed|failure|returned|something|went|wrong|` +
		`rate|limit(?:s|ed)?|many|quota|usage|resources?|exceeded|exhausted|reached|hit|insufficient|balance|credits?|plan|billing|check|slow|` +
		`connect(?:ion)?|disconnect(?:ed)?|reset|resets|closed|termination|headers|time|timed|out|timeout|contact|support|administrator|help|center|persists|include`
	chineseStockWords = `对于|或者|切换|更换|其他|服务器?|系统|模型|上游|网关|代理|中转站?|提示|渠道|分组|接口|请求|网络|连接|账[号户]|令牌|用户|当前|目前|暂时|临时|内部|未知|所有|全部|` +
		`繁忙|忙碌?|过载|超载|负载|饱和|拥[挤堵]|不可用|可用|无法|响应|处理|提供|超时|异常|错误|出错|失败|故障|发生|出现|遇到|返回|状态码?|代码|信息|` +
		`频繁|频率|速率|并发|限[流制额]|上限|[过太较][多高快大于]|超[过出限]|达到|余额|额度|配额|不足|用[尽完]|耗尽|充值|访问|使用|调用|人数|` +
		`稍[后候等]|片刻|一会儿?|重试|再试|重新|尝试|联系|管理员|客服|抱歉|对不起|分钟|小时|开小差|[暂均请您你的了已无下或后再该此很中量数秒]`
)

var (
	// gatewayLabel leads an error with the name of what sent it: "[Proxy Error]", "API Error:", "litellm.Timeout:", "上游错误：".
	gatewayLabel = lazyPattern(
		`^\W*\[ ?(?:\w+ )?`+gateway+`[ _-]?(?:request )?(?:error|failure|failed)\b`,
		`^\W*\[\w*(?:proxy|gateway|relay|router|api)\] (?:upstream error|[45]\d\d `+statusWord+`)`,
		`^\W*(?:(?:proxy|gateway|relay|upstream|provider|openrouter|openai|anthropic|llm|api) ?)+error(?: from \w+:|:? ?\(?[45]\d\d(?:$|[^\w ]| [^a-z]| `+statusWord+`)|: ?\{)`,
		`^\W*litellm\.\w+:|^\W*error code: \d{3} - \{`,
		`^[^\pL\d]*[\[【](?:代理|网关|上游|中转|渠道|api ?)(?:服务|请求|调用|返回)?(?:错误|异常|失败|报错)`,
	)
	// machineMade is a form that no model gives its own words, though a model may pass it on.
	machineMade = lazyPattern(
		`^[^\pL\d]*[\[【](?:(?:\w+ )?error\b|(?:系统)?错误)`, `\(request[ _]id: ?\w+\)\W*$`,
		`^\{\s*(?:"\w+": ?"error",\s*)?(?:"error": ?["{]|"message":.*"code": ?[45]\d\d|"code": ?[45]\d\d,\s*"message":)`, `^<(?:!doctype html|html)[^$]*<title>[^<]*\b(?:5\d\d|429)\b`,
	)
	// errorFrame sets a trouble apart from a report of it, such as "The server is busy."
	errorFrame = lazyPattern(
		`^\W*(?:\w+ ){0,2}\w*(?:error|exception)(?: code)?(?: ?\(?\d{3}\)?)? ?[:\]]|^\W*error \d+:|^\W*(?:error |http(?:/[\d.]+)? )?(?:5\d\d|429)\W+(?:`+statusWord+`|\p{Han})`,
		`^\W*(?:api )?(?:request|call) failed(?: after \d+ \w+)?:`,
		`^\W*(?:bad gateway|gateway time-?out|internal server error|service (?:temporarily )?unavailable|too many requests|no healthy upstream|upstream (?:connect error|request))`,
		`\bplease (?:try|retry|wait|check|contact)|\b(?:try again|retry) (?:later|shortly|in|after)\b|\byour request\b|\((?:5\d\d|429)\)`,
		`^\W*(?:our servers|rate limit (?:exceeded|reached)|provider returned error|resource has been exhausted)`,
		`^[^\pL\d]*(?:api )?\pL{0,6}(?:错误|失败|出错|异常) ?:|^请求失败,|^服务器内部错误|[重再]试|请充值|联系管理员|无可用渠道`,
	)
	trouble = lazyPattern(
		`overload|\bbusy\b|unavailable|at capacity|high (?:demand|load|traffic)|heavy load|too many requests|exhausted|insufficient[ _](?:balance|credit|quota)`,
		`rate[ _-]?limited|(?:limit|quota)[ _](?:is |has been )?(?:error|exceeded|reached)|(?:exceeded|reached|hit) (?:\w+ ){0,3}(?:limit|quota)`,
		`bad gateway|(?:server|internal|connection|service)[ _](?:had an )?error|(?:error|timeout) (?:has )?occurred|something went wrong|(?:code:?|返回) ?(?:5\d\d|429)|\((?:5\d\d|429)\)|econn\w+|connection reset`,
		`(?:gateway|request|upstream|connection) time[d-]? ?out|upstream (?:\w+ )?(?:error|fail|closed|did not|timeout)|provider returned|no (?:available|healthy)`,
		`繁忙|[过超]载|负载.?(?:饱和|高)|拥[挤堵]|不可用|无可用|频繁|限流|(?:频率|速率|并发|请求|人数|访问).{0,3}(?:过[多高快大]|超|限|上限)|(?:余额|额度|配额).{0,2}(?:不足|用[尽完]|耗尽)|开小差`,
		`(?:请求|响应|连接|网关|网络|上游|服务器?|系统|内部).{0,3}(?:超时|异常|错误|出错|失败)`,
	)
	// ownVoice is a model's: it tells what it did or found, explains, or formats.
	ownVoice = lazyPattern(
		`\b(?:i|me|my|fixed|resolved|added|means|meaning|indicates|caused|because|comes from|happens|tests?|nothing was|no longer)\b|`+"`"+`|\?$|\n\s*(?:[-*]|\d\.) `,
		`\b(?:handling|handled|implemented|deploy|build|migration|loss)\b|, so |\n\n\S+(?: \S+){3}`,
		`我[^们]|已(?:修复|解决|添加|处理|完成|定位|改)|表示|意味|说明|原因|因为|导致|测试|部署|构建|编译`,
	)
	// aboutLabel makes a label the subject of a sentence.
	aboutLabel = lazyPattern(`^\[[^\]]*\] (?:is|are|was|were|has|appears|occurred|lines?|entries|messages|in|and)\b`)
	// statesFact has the words of a trouble, and tells of none.
	statesFact = lazyPattern(`\bis (?:now\b|(?:http |code |status )?\d+)|\bnot (?:overloaded|busy)|\bno (?:\w+ )?errors`)
	// errorFiller carries no words: a tag, an address, or anything with a digit in it, such as an id or a model's name.
	errorFiller = lazyPattern(`<[^<>]*>|https?://\S+|\b[\w.]+\.com\b|(?:分组|模型) [\w./:-]+|[\w./:-]*\d[\w./:-]*`)
	stockPhrase = lazyPattern(`\b(?:`+stockWords+`)\b`, chineseStockWords)
	letters     = lazyPattern(`[\pL\d]+`)
)

// IsGatewayError reports whether a whole answer is nothing but the error of a provider or a gateway, in English or Chinese.
func IsGatewayError(answer string) bool {
	if utf8.RuneCountInString(answer) > LongestError {
		return false
	}
	text := plainly(answer)
	switch {
	case aboutLabel().MatchString(text):
		return false
	case gatewayLabel().MatchString(text):
		return !ownVoice().MatchString(text) || hasOnlyStockWords(text)
	case ownVoice().MatchString(text) && !strings.HasPrefix(text, "<"), !trouble().MatchString(text), statesFact().MatchString(text):
		return false
	}
	return machineMade().MatchString(text) || errorFrame().MatchString(text) && hasOnlyStockWords(text)
}

func hasOnlyStockWords(text string) bool {
	text = strings.ReplaceAll(errorFiller().ReplaceAllString(text, " "), "_", " ")
	return !letters().MatchString(stockPhrase().ReplaceAllString(text, " "))
}

func plainly(text string) string {
	return strings.TrimSpace(plainPunctuation.Replace(strings.ToLower(text)))
}
