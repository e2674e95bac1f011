package settings

import (
	"regexp"
	"strings"
	"sync"
	"time"

	"unstuck/core/words"
)

const (
	day             = 24 * time.Hour
	longestWait     = day
	longestPatience = 7 * day // some quotas are weekly
)

var (
	spaceBeforeUnit = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(\d)\s+(\pL)`) })
	leadingDays     = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^([\d.]{1,5})d`) })

	shortUnits = sync.OnceValue(func() *strings.Replacer {
		return strings.NewReplacer("seconds", "s", "second", "s", "secs", "s", "sec", "s",
			"minutes", "m", "minute", "m", "mins", "m", "min", "m", "hours", "h", "hour", "h", "hrs", "h", "hr", "h",
			"days", "d", "day", "d", "毫秒", "ms", "秒钟", "s", "秒", "s", "分钟", "m", "分", "m", "个小时", "h", "小时", "h", "天", "d")
	})
)

func wait(at func(*Settings) *time.Duration) codec {
	allowed := words.Error("allowed.wait")
	return newCodec(at, allowed, formatWait, func(text string) (time.Duration, bool) {
		d, ok := parseWait(text)
		return d, ok && isWait(d, longestWait)
	}).doubting(doubtWait)
}

func waitOrOff(at func(*Settings) *time.Duration, longest time.Duration) codec {
	allowed := words.Error("allowed.wait-or-off", "Longest", formatWait(longest))
	return newCodec(at, allowed, formatWait, func(text string) (time.Duration, bool) {
		d, ok := parseWait(text)
		return d, meansOff(text) || ok && (d == 0 || isWait(d, longest))
	}).doubting(doubtWait)
}

func waits(at func(*Settings) *[]time.Duration) codec {
	allowed := words.Error("allowed.waits", "Limit", maxListLength)
	format := func(list []time.Duration) string { return joinList(list, formatWait) }
	return newCodec(at, allowed, format, func(text string) ([]time.Duration, bool) {
		var list []time.Duration
		for _, item := range splitWaits(text) {
			rung, ok := parseWait(item)
			if !ok || !isWait(rung, longestWait) || len(list) == maxListLength {
				return nil, false
			}
			list = append(list, rung)
		}
		return list, len(list) > 0
	}).doubting(doubtWait).asList()
}

func isWait(d, longest time.Duration) bool { return time.Millisecond <= d && d <= longest }

// splitWaits reads "1m 30s" as one wait, and "30s 1m" or "2m 90s" as two: after a mere space, what is less
// than one of the unit before it belongs to that wait.
func splitWaits(text string) (items []string) {
	for group := range strings.FieldsFuncSeq(spaceBeforeUnit().ReplaceAllString(fold(text), "$1$2"), isListSeparator) {
		var unitBefore time.Duration
		for term := range strings.FieldsSeq(group) {
			if d, ok := parseWait(term); ok && 0 < d && d < unitBefore {
				items[len(items)-1] += term
			} else {
				items = append(items, term)
			}
			unitBefore, _ = parseWait("1" + term[strings.LastIndexAny(term, "0123456789")+1:])
		}
	}
	return items
}

// parseWait refuses a bare number, which could as well mean seconds as milliseconds.
func parseWait(text string) (time.Duration, bool) {
	text = shortUnits().Replace(strings.Join(strings.Fields(fold(text)), ""))
	text = leadingDays().ReplaceAllStringFunc(text, func(days string) string { // Go's longest unit is the hour
		hours, err := time.ParseDuration(strings.TrimSuffix(days, "d") + "h")
		if err != nil {
			return days
		}
		return (24 * hours).String()
	})
	d, err := time.ParseDuration(text)
	return d, err == nil
}

// formatWait writes 5m where Go writes 5m0s.
func formatWait(d time.Duration) string {
	if d == 0 {
		return "0"
	}
	return strings.Replace(strings.Replace(d.String(), "m0s", "m", 1), "h0m", "h", 1)
}
