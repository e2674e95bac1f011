package failure

import (
	"fmt"
	"math/rand"
	"slices"
	"testing"
	"testing/quick"

	"github.com/stretchr/testify/assert"
)

type sample struct {
	code    string
	status  int
	message string
}

var samples = map[Kind][]sample{
	Passing: {
		{}, {"SERVER", 503, "busy"}, {"AUTH", 403, "Forbidden"}, {"AUTH", 403, "该渠道已被禁用"},
		{"QUOTA", 429, "Usage limit reached"}, {"QUOTA", 403, "本周额度已用完，将于周一重置"},
		{"SERVER", 503, "model_not_found: 分组 default 下模型 x 无可用渠道"}, {"SERVER", 502, "invalid api key"},
		{"INVALID_REQUEST", 413, "Request too large on tokens per minute (TPM)"}, {"RATE_LIMIT", 429, "Too many tokens"},
		{"SERVER", 500, "context deadline exceeded"}, {"SERVER", 500, "content filter is temporarily down"},
		{"AUTH", 0, "upstream said 403"}, {"MALFORMED_RESPONSE", 0, "malformed SSE payload: <html>"},
	},
	EmptyBalance: {
		{"HTTP_402", 402, ""}, {"ACCOUNT_QUOTA", 0, ""}, {"INVALID_REQUEST", 400, "Your credit balance is too low"},
		{"AUTH", 403, "用户额度不足"}, {"RATE_LIMIT", 429, "account is suspended due to insufficient balance"},
	},
	BadKey:      {{"AUTH", 401, "no"}, {"AUTH", 0, ""}, {"MISSING_CREDENTIAL", 0, ""}, {"AUTH", 403, "该令牌已过期"}, {"", 400, "API key not valid"}},
	Banned:      {{"AUTH", 403, "用户已被封禁"}, {"AUTH", 401, "account_deactivated"}},
	NoSuchModel: {{"", 404, `model "big-1.5" not found`}, {"", 400, "Model Not Exist"}, {"", 400, "模型不存在"}, {"UNKNOWN_MODEL", 0, ""}},
	Refused: {
		{"CONTENT_FILTER", 0, ""}, {"PI_AI_ERROR", 0, "Provider finish_reason: content_filter"},
		{"SERVER", 500, "sensitive_words_detected"}, {"", 400, "Content Exists Risk"}, {"", 400, "输入含有敏感内容"},
	},
	Unsupported: {{"CLIENT_UPGRADE_REQUIRED", 426, ""}, {"MODEL_UNSUPPORTED", 0, ""}},
	Invalid:     {{"", 400, "upstream_error"}, {"", 404, "Not Found"}, {"NO_ADAPTER", 0, ""}},
	BadHistory:  {{"", 400, "tool input is invalid JSON"}},
	Overflow: {
		{"", 413, ""}, {"SERVER", 500, "请求超出了模型的上下文窗口"}, {"SERVER", 500, "输入过长"}, {"", 400, "prompt is too long"},
		{"", 400, "the request exceeds the available context size"}, {"", 400, "The input token count (9) exceeds the maximum"},
	},
	Malformed: {{"MALFORMED_RESPONSE", 0, "DeepSeek Messages stream: tool input is invalid JSON"}, {"", 0, "The call's arguments are not JSON"}},
	BrokenOff: {
		{"STREAM_CLOSED", 0, ""}, {"PI_AI_ERROR", 0, "terminated"}, {"TRANSPORT", 0, "DeepSeek API stream from http://localhost failed"},
		{"TRANSPORT", 0, "DeepSeek Messages transport failed"}, {"MALFORMED_RESPONSE", 0, "DeepSeek Messages SSE contains invalid JSON"},
		{"MALFORMED_RESPONSE", 0, "DeepSeek Messages stream: message_stop without settled blocks and stop reason"},
	},
}

func TestKinds(t *testing.T) {
	for kind, list := range samples {
		for _, s := range list {
			want := Reading{Status: s.status, Kind: kind}
			assert.Equal(t, want, Read(s.code, s.status, s.message), "%v", s)
			if s.status == 0 {
				continue
			}
			for _, shape := range []string{`%d: {"message":%q}`, "%d %s", "OpenAI API error (%d): %s", `{"error":{"code":%d,"message":%q}}`} {
				message := fmt.Sprintf(shape, s.status, s.message)
				assert.Equal(t, want, Read(s.code, 0, message), message)
			}
		}
	}
}

// wordings are model-written, in the manner of providers. Each list is read under the statuses beside it.
var wordings = []struct {
	kind     Kind
	statuses []int
	messages []string
}{
	{Refused, []int{400, 403, 500}, []string{
		"Your request was rejected as a result of our safety system", "Candidate was blocked due to SAFETY",
		"This action is restricted for safety reasons", "The model's safeguards flagged this message", "moderation_blocked",
		"The response was filtered by our guardrails", "Our safety system has declined the prompt", "The input did not pass moderation",
		"This prompt goes against our usage policies", "The request violates the acceptable use policy", "The prompt may contain harmful content",
		"Prompt blocked. Repeat it and we may have your account suspended",
		"The prompt of this user was blocked by the safety system", "Output blocked: policy violation", "请求被安全系统拦截", "您的提问触发了安全策略", "内容未能通过安全审查",
		"输入包含不安全的内容", "您的问题涉及敏感话题", "生成的回答涉嫌违规", "请求因违反使用规范被拒绝", "内容违规，再犯将导致账号被封禁",
	}},
	{Banned, []int{401, 403}, bans},
	{BadKey, []int{400, 403}, badKeys},
	{Passing, []int{500, 503}, slices.Concat(bans, badKeys, []string{"the model big-1.5 could not be found"})},
	{NoSuchModel, []int{400, 404}, []string{"the model big-1.5 could not be found", "The model big doesn't exist", "模型 big 已下线"}},
	{EmptyBalance, []int{400, 403, 429, 500}, []string{
		"Your balance is too low", "Your balance ($0.02) is too low for this request", "The balance of your account is currently insufficient",
		"Your credits have been used up", "Your credits have run out", "Account balance is negative", "Your wallet is empty", "Low balance",
		"You do not have enough credits", "You have no remaining balance", "账户余额已不足", "您的余额已经用完", "余额（0.01 元）不足以支付本次请求",
		"当前余额过低", "账户余额不够", "积分已耗尽", "没有足够的余额", "帳戶餘額已不足",
	}},
	{Overflow, []int{400, 500}, []string{
		"对话内容超出模型限制", "对话的总长度已经超过上限", "输入内容超过了模型的处理能力", "消息长度（140000）超出限制", "会话历史过长", "提示词超过模型上限",
		"文本长度超限", "The conversation exceeds the model's limit", "Your messages have exceeded the maximum length",
		"The chat history is too long", "The prompt (140000 tokens) is too long", "Total tokens of image and text exceed max message tokens",
		"The conversation does not fit in the context window", "Context limit reached", "Request size exceeds the model's capacity",
	}},
	{Passing, []int{403, 429, 500}, []string{
		"The prompt exceeds the limit on tokens per minute", "输入内容超过每分钟 token 限制", "对话次数超出限制", "会话数超过上限", "请求超出限制",
		"Your request exceeds your plan's limit", "Your account is temporarily suspended", "Your account has been locked for 10 minutes",
		"账号已被封禁 30 分钟", "账号未被封禁", "Your account is not banned", "The user request was terminated", "Streaming is disabled for this account",
		"用户所在分组已被禁用", "The upstream account has been banned", "上游账号已被封禁", "The load balancer pool is empty", "Your balance is not too low",
		"The request was blocked because moderation timed out", "moderation backend: connection refused", "安全审核服务异常，请求被拒绝",
		"Request blocked by the firewall", "Sorry, you have been blocked", "余额查询失败", "请求被安全组拦截",
	}},
	{Invalid, []int{400}, []string{"Multiple safety settings with the same category", "max_tokens exceeds the model's limit", "输入参数超出范围"}},
	{BadHistory, []int{400, 404, 422}, withCooldown(
		"At most 4 image(s) may be provided in one prompt", "too many images: maximum allowed is 10, got 11", "No endpoints found that support image input",
		"messages.14.content.1.image.source.base64.data: dimensions exceed max allowed size: 8000 pixels", "输入图片数量超过限制", "图片输入格式/解析错误",
		"Failed to deserialize the JSON body: messages[7]: unknown variant `image_url`, expected `text`", "big-1.5 is not a multimodal model",
		"messages.38: `tool_use` ids were found without `tool_result` blocks", "Missing required parameter: 'input[9].output'",
		"An assistant message with 'tool_calls' must be followed by tool messages", "Invalid 'messages[12].content': string too short",
		"the message at position 9 with role 'assistant' must not be empty", "Function call is missing a thought_signature",
		"Please ensure that function response turn comes immediately after a function call turn", "messages 参数非法。请检查文档。", "历史消息中存在空的内容",
		"The `reasoning_content` in the thinking mode must be passed back to the API.", `The "function.arguments" parameter must be in JSON format`,
		"Exceeded limit on max data-uri per request: 10", "At most 1 picture per request", "Too many screenshots attached", "单次请求最多支持 4 张图",
		"Not the same number of function calls and responses", "Expected last role User or Tool but got assistant", "Unexpected role 'user' after role 'tool'",
		"Item 'rs_1' of type 'reasoning' was provided without its required following item.", "Message 14 has empty content", "message #7 is malformed",
	)},
	{BadForm, []int{400, 422}, withCooldown(
		"Failed to deserialize the JSON body: messages[1].role: unknown variant `developer`", "Unknown parameter: 'verbosity'",
		"Unsupported value: 'temperature' does not support 0.2", `Invalid JSON payload received. Unknown name "strict"`, "Improperly formed request.",
		"tools.3.custom.input_schema: JSON schema is invalid", "store: Extra inputs are not permitted", "max_tokens must be at most 8192",
		"Unrecognized request argument supplied: thinking", "top_p must be between 0 and 1", "API 调用参数有误，请检查文档。", "不支持的参数 top_k", "请求体格式错误",
		"'temperature' must be <= 2", "max_tokens: 64000 > 32000, which is the maximum allowed", "Invalid request body", "Malformed request",
		"property 'store' is unsupported", "Invalid reasoning_effort: max", "'messages' is a required property",
		"Thinking may not be enabled when tool_choice forces tool use.", "stream_options can only be used when stream is true",
	)},
	{Refused, []int{400}, withCooldown(
		"Content Exists Risk", "Your input image may contain content that is not allowed by our safety system", "messages[4] has prohibited words",
		"Input image data may contain inappropriate content", "NSFW image detected", "图片涉嫌违规", "历史消息包含敏感内容",
		"image contains disallowed content", "The image contains explicit content", "Image blocked: adult content detected", "The image was filtered",
		"The input image was stopped by Responsible AI practices", "messages[3] contains forbidden words", "A previous message has offensive language",
		"Images of minors are against our guidelines", "image failed content review", "Input image has sexual or violent material", "Image censored",
		"The image did not pass the security check", "历史消息触发风控", "图片包含不良信息", "上下文中包含不适宜的内容",
	)},
	{Overflow, []int{400}, withCooldown("prompt is too long")},
	{Passing, []int{400, 403, 429}, []string{
		"Try again in 2 minutes", "[400]: upstream_error (reset after 30s)", "Rate limit exceeded for images (reset after 30s)",
		"insufficient_quota (reset after 2h)", "Too many tokens, retry after 20s", "{'type': 'invalid_request_error', 'message': 'Busy'} (reset after 9s)",
		"Invalid parameter: quota exceeded, resets at 15:00 UTC", "额度已用完，2 小时后重置", "Requests must be spaced out. Retry in 10s",
		"Something went wrong. Please try again later.", "系统繁忙，请稍后再试", "Image input is temporarily unavailable, try again later",
	}},
}

var (
	bans = []string{
		"permanently banned", "Your account has been permanently banned", "You have been banned from this service", "We have suspended your account",
		"The account associated with this API key has been deactivated", "Organization org-7f3 is currently suspended", "User a@example.com was banned",
		"Your account was deactivated for violating our usage policies", "该账号因违规已被封禁", "您的账户已被永久停用", "用户 1042 已经被禁用",
		"账号由于发布违规内容，已被封禁", "您已被永久封禁", "该帐号已被拉黑", "使用者已被封禁", "账户当前处于冻结状态",
	}
	badKeys = []string{"The API key sk-ab***12 has already expired", "Your API key is no longer valid", "该令牌已经被撤销", "密钥 sk-ab***12 不正确"}
)

// withCooldown adds each message as a relay would pass it on.
func withCooldown(messages ...string) []string {
	all := slices.Clone(messages)
	for _, message := range messages {
		all = append(all, "[relay/big] [400]: "+message+" (reset after 30s)", message+" (will reset in 30s)", message+"，将在 30 秒后恢复",
			message+". Please try again later.", message+"，请稍后重试")
	}
	return all
}

func TestTheStatusInAGatewaysAnswerIsRead(t *testing.T) {
	for _, message := range []string{"[API Error: 401 no]", "Error code: 401 - {}", "[Proxy Error] 401: no"} {
		assert.Equal(t, Reading{Status: 401, Kind: BadKey}, Read("", 0, message), message)
	}
}

func TestWordings(t *testing.T) {
	for _, group := range wordings {
		for _, status := range group.statuses {
			for _, message := range group.messages {
				assert.Equal(t, group.kind, Read("", status, message).Kind, "%d %s", status, message)
			}
		}
	}
}

func TestOtherNumbersAreNoStatus(t *testing.T) {
	for _, message := range []string{"4010 ms passed", "waited 401 ms", "200 OK"} {
		assert.Equal(t, Reading{Kind: Passing}, Read("", 0, message), message)
	}
}

func TestAServerFaultInUnknownWordsPasses(t *testing.T) {
	passes := func(n uint8, noise string) bool {
		status := 500 + int(n)%100
		return Read("SERVER", status, "401: "+noise) == Reading{Status: status, Kind: Passing}
	}
	assert.NoError(t, quick.Check(passes, &quick.Config{Rand: rand.New(rand.NewSource(1))}))
}
