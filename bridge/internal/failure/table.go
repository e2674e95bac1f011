package failure

import (
	"slices"
	"sync"
)

// Words that several wordings share.
const (
	account        = `account|organization|user`
	shut           = `deactivated|disabled|suspended|banned|locked|terminated|frozen`
	chineseAccount = `用户|使用者|[账帐帳][户号戶號]`
	chineseShut    = `封禁|封停|封号|禁用|停用|冻结|锁定|拉黑`
	screening      = `safety|moderation|guardrail|safeguard`
	sent           = `(?:prompt|input|request|messages?|conversation|history|context|payload|entity|body)(?: length| size)?`
	chineseSent    = `(?:上下文|输入|消息|提示词|[对会]话|文本|prompt) ?`
	chineseSize    = `(?:的|总)*(?:内容|长度|文本|历史|字数)`
	image          = `\b(?:image|picture|screenshot)s?\b|\bimageurl|data uri|support vision|vision (?:input|is not)|multi ?modal|图[片像]|张图|多模态`
	nthMessage     = `\b(?:messages?|input|contents)(?:\[|\.|', ?| at (?:index|position) )[1-9]|\bmessage #?[1-9]\d{0,2}\b`
	wrong          = `invalid|unknown|unrecogni[sz]ed|unsupported|unexpected|illegal|malformed|missing|duplicate|extra`
	field          = `param(?:eter)?s?|arguments?|fields?|variant|propert(?:y|ies)|keys? in|names?|values?|types?|roles?|schema|json|inputs|tools?|body|effort|temperature`
	chineseWrong   = `错误|有误|非法|无效|不合法|不正确|不支持|缺失|缺少|不能为空|不匹配|校验失败|解析失败`
	namedTime      = `\bresets? (?:at|in|on|after)|will (?:be )?(?:reset|refresh|renew)|(?:try again|retry) (?:in|after|at) \d|(?:后|将[在于].{0,30})(?:重置|刷新|恢复)`
	tryLater       = `(?:try again|retry) later|稍后`
	allowance      = `quota|\blimit reached|too many (?:tokens|calls)|额度|配额|限额`

	// objectionable is how a content check speaks of what it has found.
	objectionable = `\b(?:safety|moderation|nsfw|unsafe|sensitive|inappropriate|prohibited|harmful|violat\w+|risky?|polic(?:y|ies)|guidelines|` +
		`explicit|adult|sexual|nudity|violen\w+|offensive|hate\w*|abus\w+|censor\w*|filtered|blocked|responsible ai|(?:content|security) (?:review|check)|` +
		`(?:disallowed|forbidden|banned|illegal|restricted) (?:content|words?|material))\b|敏感|违[规禁法]|审[核查]|涉[黄政暴]|色情|暴力|风[险控]|不良|不适宜|不合规`
)

// table is read from the top, and the first row that matches decides.
// Wordings see the message in lower case, with a space for each "_" and "-".
//
// The comment beside a wording names where its core was seen; the variants around that core are ours.
// "Unconfirmed" marks one that is from our own reasoning alone.
//
//	DSH       dsh-llm, dsh-llm-deepseek and dsh-llm-pi-ai 0.1.0-rc.8; "0.2" is dsh-llm-deepseek 0.2.1-rc.2
//	pi-ai     @earendil-works/pi-ai 0.82.1, whose utils/overflow.js credits each provider
//	one-api   songquanpeng/one-api, monitor/manage.go and middleware/auth.go
//	new-api   issues of QuantumNous/new-api
//	Z.ai      docs.z.ai/api-reference/api-code
//	AiHubMix  docs.aihubmix.com/cn/FAQs/HTTP-Codes
//	TokenDog  doc.tokendog.io/zh/api-reference/guide/error-codes
//	clients   the lists by which other open-source clients tell these errors
var table = sync.OnceValue(func() []row {
	// A ban that has happened, unlike the threat of one that a refusal may add.
	banned := words(
		`\b(?:`+account+`)`+attribute+auxiliary+adverbs+` (?:`+shut+`)`,                                                                    // one-api, Z.ai 1112
		`(?:`+chineseAccount+`|您)`+chineseAttribute+`已经?`+chineseAdverbs+`(?:`+chineseShut+`)`,                                             // one-api, AiHubMix
		`(?:permanently|you (?:are|have been)) (?:banned|suspended)|(?:have|has) (?:`+shut+`) your account|access was terminated|永久封[禁停号]`, // unconfirmed
	)
	history := words(
		image,      // anthropics/claude-code#13480, charmbracelet/crush#2604, vLLM
		nthMessage, // earendil-works/pi#4189, aplisay/llm-agent#162
		`\btool (?:call|use) ids?\b|\btool (?:result|input is)|must be followed by tool|function call output`, // QwenLM/qwen-code#465, anthropics/claude-cookbooks#367
		near(`thinking|reasoning content`, `passed back|is missing|cannot be modified`),                       // SuperJJ007/CSSwitch#70
		// The rest is unconfirmed.
		`(?:previous|preceding|earlier|prior|historical|assistant|tool) (?:\w+ )?(?:messages?|turns?)\b|\bhistory\b|(?:in|of) the conversation`,
		`function (?:call|response) (?:turn|parts)|no tool (?:output|call) found|function\.arguments|tool calls?\W{1,3}(?:\d|arguments)`,
		`thought signature|thinking\W{0,2} block|encrypted content|roles must alternate|content blocks must|messages? with role`,
		`function calls and responses|\blast role\b|\bafter role\b|required (?:following|\Wreasoning\W) item`,
		`历史(?:消息|记录|对话)|(?:对话|会话|消息)历史|(?:之前|此前|先前|上一条)的?消息|第 ?\d+ ?条消息|工具调用.{0,12}(?:结果|响应)|messages ?参数`,
	)
	return []row{
		// Codes that need no words.
		{kind: Overflow, codes: codes(`(?:MODEL_)?CONTEXT_WINDOW_EXCEEDED`)},
		{kind: Refused, codes: codes(`CONTENT_REFUSED|CONTENT_FILTER|SENSITIVE|REFUSAL`)}, // DSH makes a finish reason the code
		{kind: Unsupported, codes: codes(`CLIENT_UPGRADE_REQUIRED|MODEL_UNSUPPORTED`)},
		{kind: NoSuchModel, codes: codes(`UNKNOWN_MODEL`)},
		{kind: BadKey, codes: codes(`\w+_CREDENTIAL|ACCOUNT_SIGN_IN_REQUIRED|ACCOUNT_TOKEN_INVALID`)},

		// With a status, it is the request's history that is blamed, and the model cannot mend that.
		{kind: Malformed, only: noStatus, words: words(
			`tool input is invalid json`, // DSH 0.2
			`(?:arguments|tool (?:call|input)).{0,40}(?:not|invalid|malformed) (?:valid )?json|malformed function call`, // unconfirmed
		)},

		// A relay's own trouble, which it often words as a missing model or a bad key.
		{kind: Passing, words: words(
			`无可用渠道|no available (?:channel|key|account)|channel:|渠道.{0,6}(?:禁用|密钥)`, // TokenDog, AiHubMix
			`channel.{0,20}disabled`, // AiHubMix
			`负载已饱和|号池|无可用账号|上游账[号户]|upstream account`, // unconfirmed
		)},

		// Above the limits, since these often add "try again", and above the bans, since some say "suspended".
		{kind: EmptyBalance, words: words(
			`insufficient (?:account )?(?:balance|credit|funds)|out of credit`,                                                                 // DSH
			says(`balance|credits?|funds|wallet`, `exhausted|depleted|too low|insufficient|not enough|used up|r[au]n out|negative|empty|zero`), // DSH, one-api, AiHubMix
			saysInChinese(`余额|餘額|积分`, `不足|不够|[过太]低|用[尽完]|耗尽|为 ?[0零负]`),                                                                         // AiHubMix
			`insufficient user quota|用户额度不足|pre ?consumed? (?:token )?quota failed`,                                                            // new-api #6929 and #667, TokenDog
			`(?:user|token) quota is not enough`, // popjane/free_chatgpt_api#78
			`预扣费?额度失败`,                           // clacky-ai/openclacky#100
			`arrear`,                             // Z.ai 1113
			`欠费|没有足够的?余额|令牌额度(?:不足|已用尽)|overdue|more credits|\bno (?:remaining )?(?:balance|credits)|\blow balance|(?:not|n't)(?: have)? enough (?:balance|credits)`, // unconfirmed
		)},

		// A limit that refreshes. DSH codes many as QUOTA, and one on tokens per minute reads like an overflow.
		{kind: Passing, words: words(
			`rate ?limit|too many requests|throttl`, // pi-ai
			`usage limit`,                           // DSH
			`concurren|频率|限速|并发`,                    // Z.ai 1302, AiHubMix
			`per min|\btpm\b`,                       // clients
			`\b(?:tpd|rpm|rpd)\b|per ?(?:second|minute|hour|day|week|month)|hourly|daily|weekly|monthly|resource.{0,10}exhausted`, // unconfirmed
			`(?:next|billing) (?:period|cycle)`, // unconfirmed
			both(allowance, namedTime),          // unconfirmed
			`限流|频繁|每(?:分钟|小时|[日天周月])|[今当本][日周月]|使用上限`, // unconfirmed
		)},
		// Some relays add a time to every error (decolua/9router#773), so that of a bad request is read last.
		{kind: Passing, only: notBadRequest, words: words(namedTime)},
		{kind: EmptyBalance, codes: codes(`\w*QUOTA`), statuses: []int{402}, words: words(
			`insufficient quota`, // one-api
			`额度不足`,               // TokenDog
			`请充值|额度已?(?:用[尽完]|耗尽)|billing hard limit|payment required|\btop up\b|recharge`, // unconfirmed
		)},

		// A setting that is out of range, which no compaction mends. Unconfirmed.
		{kind: BadForm, only: notServer, words: words(`max (?:completion |output )?tokens\W{0,3}(?:is too large|must be|value|参数)`)},
		{kind: Overflow, statuses: []int{413}, words: words(
			says(sent, `too (?:long|large|big)`), // pi-ai: Anthropic, Bedrock, Ollama
			`(?:exceed|(?:longer|greater|larger) than|not fit).{0,40}context (?:length|window|size|limit)|exceeds the available context`, // pi-ai: OpenAI, llama.cpp, LM Studio, Together
			`context (?:(?:length|window|size|limit) )?(?:is |was |has been )?(?:exceed|overflow|full|reached)`,                          // DSH; pi-ai: MiniMax, Z.ai
			`max(?:imum)? (?:context|prompt|model|(?:allowed )?input) (?:len|window|size)|configured context size`,                       // pi-ai: xAI, Mistral; earendil-works/pi#5930: vLLM
			`(?:input|prompt) (?:token|length).{0,40}exceed|range of input length|reduce the length of the messages`,                     // pi-ai: Gemini, Copilot, Qwen, Groq
			`exceeded model token limit`, // pi-ai: Kimi
			`(?:prompt|input) exceeds (?:the )?max|maximum number of (?:input )?tokens`,               // clients
			saysInChinese(`(?:`+chineseSent+`|请求体?)(?:`+chineseSize+`)*`, `[过太][长大]|超长`),              // clients
			`超[过出].{0,20}(?:上下文|最大(?:输入|长度| ?token))|(?:上下文|输入(?:长度| ?token)).{0,16}(?:超[过出限]|已满|溢出)`, // clients
		)},
		// A 429 in these words is a limit on the rate.
		{kind: Overflow, only: notLimited, words: words(
			`too many (?:input )?tokens|token limit exceeded`, // pi-ai
			`exceed max message tokens`,                       // Volcano Engine's API reference
			// Too much of what was sent, by its size or for the model: any other limit may be on the number of requests. Unconfirmed.
			says(sent, `exceed\w* (?:the |this )?(?:model(?:'s)? (?:max|limit|capacity)|max(?:imum)? (?:allowed )?(?:length|size))`),
			saysInChinese(chineseSent+`(?:`+chineseSize+`)+`, `超[过出限]`),
			saysInChinese(chineseSent, `超[过出]了?模型`),
			`tokens? ?(?:数量?|总数|长度)? ?超[过出限]`, // unconfirmed
		)},

		// Whatever calls itself temporary is believed, such as a content check that is down. Unconfirmed.
		{kind: Passing, words: words(
			`temporar|service (?:is )?unavailable|overloaded|暂时|临时|(?:审核|服务).{0,4}(?:超时|异常|不可用)`,
			near(screening, `timed? ?out|unavailable`),
			near(shut+`|`+chineseShut, `\d ?(?:minutes?|hours?|分钟|小时)`),
		)},
		{kind: Passing, only: notBadRequest, words: words(tryLater)}, // of a bad request it is read last, as a named time is
		// Under a 5xx, the account may be one of a relay's many. Above the refusals, since a ban may name content as its cause.
		{kind: Banned, only: notServer, words: banned},
		{kind: Passing, words: banned},
		{kind: Refused, words: words(
			`content ?filter|stop reason:? (?:refusal|sensitive)`,                                     // pi-ai, DSH 0.2
			`sensitive words?|prompt (?:was |is )?blocked|敏感(?:词|内容|信息|话题)`,                           // TokenDog, new-api #5521
			`(?:unsafe|sensitive|harmful) (?:content|information)|blocked by policy|policy violation`, // Z.ai 1300 and 1301
			near(`rejected|blocked|restricted|declined|filtered|flagged|not pass`, screening),         // theopenco/llmgateway#2110, u14app/neo-chat#17
			near(screening, `rejected|blocked|declined|flagged`),                                      // anthropics/claude-code#86207
			`content exists risk`,  // deepseek-ai/awesome-deepseek-integration#13
			`considered high risk`, // 666ghj/BettaFish#228
			`content (?:management |safety )?policy|内容安全|违反.{0,8}(?:政策|规范)`,                                                                                 // clients
			`data ?inspection ?failed|(?:inappropriate|prohibited) content|(?:input|output) (?:new )?sensitive|finish reason: (?:sensitive|safety|refusal)`, // unconfirmed
			`(?:was|been) flagged|(?:violat|against).{0,30}(?:usage|acceptable use) polic|refused to complete`,                                              // unconfirmed
			`(?:内容|回答|提问|输入).{0,6}(?:违规|不合规)|(?:违规|不当|违禁|不安全|不适宜)的?(?:内容|信息|词)|审[核查](?:未|不)通过|未能?通过.{0,6}审[核查]`,                                             // unconfirmed
			`(?:触发了?|被)安全(?:系统|策略|审[核查])`,                                                                                                                   // unconfirmed
		)},

		// Under a 5xx, the account, key or model may be one of a relay's many.
		{kind: Banned, only: notServer, words: words(
			says(account, shut),                        // AiHubMix
			`irregular activities`,                     // Z.ai 1121
			saysInChinese(chineseAccount, chineseShut), // one-api
		)},
		{kind: NoSuchModel, only: notServer, words: words(
			`\bmodel\b(?: [^,{}]{0,60})? (?:not (?:be )?found|(?:not|doesn't) exist)|模型[^，,。]{0,40}(?:不存在|已下线)`,                     // Z.ai 1211, TokenDog
			`无权(?:使用|访问)该?模型|not authorized to access the requested model`,                                                          // AiHubMix
			`(?:no such|unknown|invalid|unsupported) model(?:[^ ]|$| (?:name|id|\W))|not a valid model|models/.{1,60} is not found`, // unconfirmed
			`not found error.{0,20}model:|model.{0,60}decommissioned|不存在的模型|(?:未找到|找不到)该?模型`,                                        // unconfirmed
		)},
		{kind: BadKey, only: notServer, statuses: []int{401}, words: words(
			`(?:invalid|incorrect) (?:x )?api ?key`,                                                         // one-api
			`invalid authentication|authentication token expired`,                                           // Z.ai 1002 and 1003
			says(`api ?key`, `invalid|(?:not|no longer) valid|expired|revoked|disabled|reported as leaked`), // unconfirmed
			`无效的 ?(?:令牌|密钥|api ?key)`,                                                                       // unconfirmed
			saysInChinese(`令牌|密钥|api ?key`, `无效|不正确|过期|失效|禁用|撤销`),                                           // unconfirmed
		)},
		// DSH codes any message as AUTH that has 401 or 403 anywhere in it.
		{kind: Passing, only: noStatus, words: words(`\b403\b`)},
		{kind: BadKey, only: noStatus, codes: codes(`AUTH`)},

		// DSH 0.2 has one code and one wording for a connection that broke and for one that was never made.
		{kind: BrokenOff, only: noStatus, codes: codes(`STREAM_CLOSED|TRANSPORT`), words: words(
			`message stop without settled blocks|sse contains invalid json`,                                        // DSH 0.2
			`stream (?:ended|from .* failed)|\bterminated\b|premature close|other side closed|closed unexpectedly`, // DSH
			`finish reason: network error`, // pi-ai
			`econnreset|socket hang up|unexpected eof|stream (?:was )?(?:interrupted|disconnected|closed)`, // unconfirmed
		)},

		// A role that the provider does not know is in every request, whichever message it names.
		{kind: BadForm, only: isBadRequest, words: words(
			`\brole\W+(?:unknown variant|does not support|must be one of|input should be)|\bdeveloper\W{1,3}(?:role|is not)`, // decolua/9router#773
			`\btools(?:\[|\.)\d|schema for (?:function|tool)|function declarations`,                                          // unconfirmed
		)},
		// What is refused for its content is never compacted, wherever it stands. Unconfirmed.
		{kind: Refused, only: isBadRequest, words: words(both(history.String(), objectionable))},
		{kind: BadHistory, only: isBadRequest, words: history},
		{kind: BadForm, only: isBadRequest, words: words(
			`deserializ`, // decolua/9router#773
			// The rest is unconfirmed.
			`\b(?:`+wrong+`) ?(?:\w+ )?(?:`+field+`)\b`,
			near(`\b(?:`+field+`)\b`, `\b(?:(?:is|are) (?:invalid|required|unsupported)|not (?:supported|allowed|permitted|valid))`),
			`(?:not|n't) support|\b(?:must|should) (?:be (?:an?|one of|between|in|less|greater|set)|contain|not be empty)\b|field required|out of range|unmarshal|(?:not|to) parse|validation (?:error|failed)|improperly formed`,
			`\b(?:must|should) be [<>]|\d > \d|(?:may not|can only) be (?:used|set|enabled)|required property|malformed request`,
			near(`参数|字段|格式|请求体`, chineseWrong), near(chineseWrong+`|未知`, `参数|字段|格式`),
		)},
		{kind: Passing, words: words(namedTime, tryLater)},
		{kind: Invalid, statuses: badRequests},
		// DSH also codes a 5xx as INVALID_REQUEST when its words say so.
		{kind: Invalid, only: notServer, codes: codes(`NO_ADAPTER|(?:INVALID|UNSUPPORTED|UNKNOWN)_\w+`)},
	}
})

// badRequests are the statuses that blame the request.
var badRequests = []int{400, 404, 405, 410, 415, 422}

func isBadRequest(status int) bool  { return slices.Contains(badRequests, status) }
func notBadRequest(status int) bool { return !isBadRequest(status) }
func noStatus(status int) bool      { return status == 0 }
func notLimited(status int) bool    { return status != 429 }
func notServer(status int) bool     { return status < 500 }
