package settings

import (
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"unstuck/core/words"
)

const largestAmount = 1_000_000_000_000

var (
	groupedDigits = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\d{1,3}([,_ ]\d{3})+\b`) })
	amountPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(\d{1,15}(?:\.\d{1,15})?)\s*(\pL*?)\s*(?:tokens?)?$`)
	})

	multiples = map[string]int64{
		"": 1, "k": 1e3, "m": 1e6, "b": 1e9, "g": 1e9, "thousand": 1e3, "million": 1e6, "billion": 1e9,
		"千": 1e3, "万": 1e4, "萬": 1e4, "w": 1e4, "十万": 1e5, "百万": 1e6, "千万": 1e7, "亿": 1e8, "億": 1e8,
	}
)

// ungroup turns 10,000 into 10000. It leaves 1,5 alone, which may be meant as a fraction.
func ungroup(text string) string {
	return groupedDigits().ReplaceAllStringFunc(text, func(digits string) string {
		return strings.NewReplacer(",", "", "_", "", " ", "").Replace(digits)
	})
}

// meansNone is true of the words that the page and its hints have for empty and for off, in either language.
func meansNone(text string) bool {
	return slices.Contains([]string{"none", "off", "无", "关闭"}, fold(text))
}

func meansOff(text string) bool { return fold(text) == "0" || meansNone(text) }

// orNone is for a count whose 0 means none.
func (c codec) orNone() codec {
	parse := c.parse
	c.parse = func(s *Settings, text string) bool { return parse(s, text) || meansNone(text) && parse(s, "0") }
	return c
}

func number(at func(*Settings) *int, least, most int, zeroMeans error) codec {
	allowed := words.Error("allowed.number", "Least", least, "Most", most)
	if zeroMeans != nil {
		allowed = words.Error("allowed.zero", "Allowed", allowed, "Meaning", zeroMeans)
	}
	return newCodec(at, allowed, strconv.Itoa, func(text string) (int, bool) {
		n, err := strconv.Atoi(ungroup(fold(text)))
		return n, err == nil && least <= n && n <= most
	})
}

func amount(at func(*Settings) *int) codec {
	allowed := words.Error("allowed.tokens")
	return newCodec(at, allowed, strconv.Itoa, parseAmount).doubting(doubtAmount)
}

func parseAmount(text string) (int, bool) {
	if meansOff(text) {
		return 0, true
	}
	match := amountPattern().FindStringSubmatch(ungroup(fold(text)))
	if match == nil {
		return 0, false
	}
	multiple, known := multiples[match[2]]
	exact, _ := new(big.Rat).SetString(match[1]) // in floating point, 1.1M is no whole number
	exact.Mul(exact, big.NewRat(multiple, 1))
	return int(exact.Num().Int64()), known && exact.IsInt() && exact.Cmp(big.NewRat(largestAmount, 1)) <= 0
}
