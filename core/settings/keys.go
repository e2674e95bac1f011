package settings

import (
	"slices"
	"strings"
	"sync"
	"time"

	"unstuck/core/loop"
	"unstuck/core/words"
)

// field is one setting as people see it: a key and a value in text.
type field struct {
	key  string
	help string // the comment above it in a new file
	codec
}

var fields = sync.OnceValue(func() []field {
	return []field{
		{"mode", "observe: only tell me about a loop. pause: also hold the agent. recover: get it going again.",
			choice(func(s *Settings) *Mode { return &s.Mode }, words.Error("allowed.mode"),
				map[string]Mode{"observe": Observe, "pause": Pause, "recover": Recover})},
		{projectsKey, "Folders with a mode of their own, such as {~/shop: recover}. The nearest one above an agent wins.",
			projects(func(s *Settings) *[]Project { return &s.Projects })},
		{"failureLimit", "Identical failures in a row that make a streak. The other tool rules rise with it.",
			number(func(s *Settings) *int { return &s.FailureLimit }, 2, 1000, nil)},
		{"excludeTools", "Exact names of tools that count toward no rule.",
			names(func(s *Settings) *[]string { return &s.ExcludeTools }, words.Error("allowed.names.tools"), strings.Clone)},
		{"detectors", "The rules in force: all, none, or a list of " + ruleNames() + ".",
			rules(func(s *Settings) *[]loop.Rule { return &s.Detectors })},
		{"retry.enabled", "false leaves failed model requests to DSH.",
			toggle(func(s *Settings) *bool { return &s.Retry.Enabled })},
		{"retry.maxRetries", "Retries of one request. 0 fails at once.",
			number(func(s *Settings) *int { return &s.Retry.MaxRetries }, 0, 1000, nil).orNone()},
		{"retry.ladder", "The wait before each retry. The last one repeats.",
			waits(func(s *Settings) *[]time.Duration { return &s.Retry.Ladder })},
		{"retry.maxWait", "A provider that asks for a longer wait gets no retry.",
			wait(func(s *Settings) *time.Duration { return &s.Retry.MaxWait })},
		{"retry.skipCodes", "DSH failure codes or HTTP statuses not to retry, such as AUTH or 401.",
			names(func(s *Settings) *[]string { return &s.Retry.SkipCodes }, words.Error("allowed.names.codes"), strings.ToUpper)},
		{"retry.log", "Write a line to DSH's log for each retry.",
			toggle(func(s *Settings) *bool { return &s.Retry.Log })},
		{"recover.attempts", "Redirects and continuations in a row before you are needed. 0 pauses at once.",
			number(func(s *Settings) *int { return &s.Recovery.Attempts }, 0, 100, words.Error("allowed.zero.pause")).orNone()},
		{"recover.patience", "How long to wait out one outage, quota or idle goal.",
			waitOrOff(func(s *Settings) *time.Duration { return &s.Recovery.Patience }, longestPatience)},
		{"recover.interval", "The longest gap between tries meanwhile, unless the provider asks for more.",
			wait(func(s *Settings) *time.Duration { return &s.Recovery.Interval })},
		{"recover.silence", "A request with no new token for this long has hung. 0 is off.",
			waitOrOff(func(s *Settings) *time.Duration { return &s.Recovery.Silence }, longestWait)},
		{"recover.fallback", "A spare PROVIDER/MODEL, as DSH names them. It gets the conversation while the agent's own provider is away.",
			model(func(s *Settings) *string { return &s.Recovery.Fallback })},
		{"recover.keepAwake", "Keep this machine from idle sleep while an agent in recover works or waits.",
			toggle(func(s *Settings) *bool { return &s.Recovery.KeepAwake })},
		{"budget.tokens", "Tokens that an agent and its subagents may spend after your last message, such as 2M. 0 is off.",
			amount(func(s *Settings) *int { return &s.BudgetTokens })},
		{dailyKey, "Money that all agents together may spend in any 24 hours, such as 20. 0 is off.", ceiling()},
		{currencyKey, "system, CNY or USD. system is CNY in Chinese, else USD. Nothing is converted.",
			currency(func(s *Settings) *string { return &s.Currency })},
		{pricesKey, "For a million tokens of input, cached input and output, such as {relay/some-model: 2/0.2/8}.", prices()},
		{pushKey, "Where to send what needs you, as shoutrrr URLs. They hold secrets, so keep this file to yourself.",
			urls(func(s *Settings) *[]string { return &s.PushURLs })},
		{"push.detail", "Also push the run's name, and the question or reason that waits for you. The service can read them.",
			toggle(func(s *Settings) *bool { return &s.PushDetail })},
		{"notifications", "Desktop notifications when an agent needs you, or loops in observe.",
			toggle(func(s *Settings) *bool { return &s.Notifications })},
		{"language", "system, en or zh-CN.",
			language(func(s *Settings) *string { return &s.Language })},
		{"port", "The page's port on this machine. 0 picks any free one.",
			number(func(s *Settings) *int { return &s.Port }, 0, 65535, words.Error("allowed.zero.port"))},
		{"keepDays", "Days to keep reports. 0 keeps them for good.",
			number(func(s *Settings) *int { return &s.KeepDays }, 0, 36500, words.Error("allowed.zero.keep"))},
	}
})

// Keys lists every setting.
func Keys() []string {
	var keys []string
	for _, f := range fields() {
		keys = append(keys, f.key)
	}
	return keys
}

// Get returns one setting as text that With accepts. Lists are comma-separated.
func (s Settings) Get(key string) (string, error) {
	f, ok := lookUp(key)
	if !ok {
		return "", unknownKey(key, "")
	}
	return f.format(s), nil
}

// Shown is Get with secrets masked, for any place but an answer to a question about that very setting.
func (s Settings) Shown(key string) (string, error) {
	text, err := s.Get(key)
	if f, _ := lookUp(key); f.key == pushKey {
		text = joinList(s.PushURLs, withoutSecret)
	}
	return text, err
}

// With returns the settings with one of them changed. It fails with an *InvalidError and the settings as they were.
func (s Settings) With(key, value string) (Settings, error) {
	f, ok := lookUp(key)
	if !ok {
		return s, unknownKey(key, value)
	}
	if !f.parse(&s, strings.TrimSpace(value)) {
		return s, f.refuse(value)
	}
	return s, nil
}

// withAll applies changes that are known to be valid.
func (s Settings) withAll(changes map[string]string) Settings {
	for _, f := range fields() {
		if value, ok := changes[f.key]; ok {
			f.parse(&s, value)
		}
	}
	return s
}

func (s Settings) equal(other Settings) bool {
	return !slices.ContainsFunc(fields(), func(f field) bool { return f.format(s) != f.format(other) })
}

func lookUp(key string) (field, bool) {
	for _, f := range fields() {
		if strings.EqualFold(f.key, strings.TrimSpace(narrow(key))) {
			return f, true
		}
	}
	return field{}, false
}

// firstInSection returns the first key of the section with this name, if there is one.
func firstInSection(name string) (key string, ok bool) {
	for _, f := range fields() {
		if section := sectionOf(f.key); section != "" && strings.EqualFold(section, name) {
			return f.key, true
		}
	}
	return "", false
}

// sectionOf returns "" for a key that is in no section.
func sectionOf(key string) string {
	return key[:max(strings.LastIndex(key, "."), 0)]
}

// lastPart returns a key without its section.
func lastPart(key string) string {
	return key[strings.LastIndex(key, ".")+1:]
}

// holdsPairs reports whether the file has the setting as a mapping.
func holdsPairs(key string) bool {
	return strings.EqualFold(key, projectsKey) || strings.EqualFold(key, pricesKey)
}
