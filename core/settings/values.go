package settings

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"unstuck/core/loop"
	"unstuck/core/words"
)

const (
	maxListLength = 200
	maxNameLength = 200 // bytes
)

// codec turns one kind of value into text and back.
type codec struct {
	allowed error                 // says what is
	split   func(string) []string // gives the items of a list; nil for anything else
	doubt   func(string) error    // says why a text is refused, where allowed would not; may be nil
	format  func(Settings) string
	parse   func(*Settings, string) bool // changes nothing when it reports false
}

func newCodec[T any](at func(*Settings) *T, allowed error, format func(T) string, parse func(string) (T, bool)) codec {
	return codec{
		allowed: allowed,
		format:  func(s Settings) string { return format(*at(&s)) },
		parse: func(s *Settings, text string) bool {
			value, ok := parse(text)
			if ok {
				*at(s) = value
			}
			return ok
		},
	}
}

func (c codec) asList() codec {
	c.split = splitList
	return c
}

// narrow replaces the full-width forms that a Chinese input method types.
func narrow(text string) string {
	return strings.ReplaceAll(width.Fold.String(text), "。", ".")
}

// fold removes full-width forms and letter case.
func fold(text string) string { return strings.ToLower(narrow(text)) }

func choice[T any](at func(*Settings) *T, allowed error, spellings map[string]T) codec {
	return newCodec(at, allowed, func(v T) string { return fmt.Sprint(v) }, func(text string) (T, bool) {
		value, ok := spellings[strings.ReplaceAll(fold(text), "_", "-")]
		return value, ok
	})
}

func toggle(at func(*Settings) *bool) codec {
	return choice(at, words.Error("allowed.switch"), map[string]bool{
		"true": true, "on": true, "yes": true, "1": true, "开启": true,
		"false": false, "off": false, "no": false, "0": false, "关闭": false,
	})
}

func language(at func(*Settings) *string) codec {
	return choice(at, words.Error("allowed.language"), map[string]string{
		"system": "system", "auto": "system",
		"en": "en", "en-us": "en", "en-gb": "en", "english": "en",
		"zh": "zh-CN", "zh-cn": "zh-CN", "zh-sg": "zh-CN", "zh-hans": "zh-CN", "zh-hans-cn": "zh-CN",
		"zh-cn.utf-8": "zh-CN", "chinese": "zh-CN", "中文": "zh-CN", "简体中文": "zh-CN",
	})
}

func isListSeparator(r rune) bool { return strings.ContainsRune(",，、;；", r) }

// splitList returns the items of a list, which "none" or no text at all leaves empty.
func splitList(text string) []string {
	items := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || isListSeparator(r) })
	if len(items) == 1 && meansNone(items[0]) {
		return nil
	}
	return items
}

func joinList[T any](items []T, format func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = format(item)
	}
	return strings.Join(texts, ",")
}

func names(at func(*Settings) *[]string, what error, spell func(string) string) codec {
	allowed := words.Error("allowed.names", "Limit", maxListLength, "Names", what, "Length", maxNameLength)
	format := func(list []string) string { return strings.Join(list, ",") }
	return newCodec(at, allowed, format, func(text string) ([]string, bool) {
		var list []string
		for _, item := range splitList(text) {
			if isName(narrow(item)) {
				item = narrow(item)
			}
			item = spell(item)
			if slices.Contains(list, item) || meansNone(item) {
				continue
			}
			if len(list) == maxListLength || !isName(item) {
				return nil, false
			}
			list = append(list, item)
		}
		return list, true
	}).asList()
}

// isName refuses what would look right and yet match nothing, such as a name with its quotes still on.
func isName(text string) bool {
	return len(text) <= maxNameLength && utf8.ValidString(text) && !strings.ContainsFunc(text, func(r rune) bool {
		return !unicode.IsPrint(r) || strings.ContainsRune(`[]"'“”‘’【】［］`, r)
	})
}

// model checks the form alone: which models there are, only a running DSH knows.
func model(at func(*Settings) *string) codec {
	allowed := words.Error("allowed.model")
	return newCodec(at, allowed, strings.Clone, func(text string) (string, bool) {
		if text == "" || meansOff(text) {
			return "", true
		}
		return parseModel(text)
	})
}

func parseModel(text string) (string, bool) {
	provider, name, _ := strings.Cut(strings.ReplaceAll(text, "／", "/"), "/")
	provider, name = strings.TrimSpace(provider), strings.TrimSpace(name)
	isAddress := strings.HasSuffix(provider, ":")
	bare := strings.NewReplacer("[", "", "]", "").Replace(name) // some models' names end in [1m]
	return provider + "/" + name, provider != "" && bare != "" && !isAddress && isName(provider) && isName(bare)
}

func ruleNames() string {
	return strings.ReplaceAll(joinRules(loop.Rules()), ",", ", ")
}

func joinRules(list []loop.Rule) string {
	return joinList(list, func(r loop.Rule) string { return string(r) })
}

func rules(at func(*Settings) *[]loop.Rule) codec {
	format := func(list []loop.Rule) string {
		switch len(list) {
		case 0:
			return "none"
		case len(loop.Rules()):
			return "all" // so that the rules of a later version switch on too
		}
		return joinRules(list)
	}
	return newCodec(at, words.Error("allowed.rules", "Rules", ruleNames()), format, func(text string) ([]loop.Rule, bool) {
		items := splitList(fold(text))
		for _, item := range items {
			if item != "all" && !slices.Contains(loop.Rules(), loop.Rule(item)) {
				return nil, false
			}
		}
		var list []loop.Rule
		for _, rule := range loop.Rules() {
			if slices.Contains(items, string(rule)) || slices.Contains(items, "all") {
				list = append(list, rule)
			}
		}
		return list, true
	}).asList()
}
