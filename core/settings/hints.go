package settings

import (
	"errors"
	"sort"

	"unstuck/core/words"
)

// refusal names the line at fault, which among pairs is that of the first wrong one.
func (e entry) refusal(f field) *InvalidError {
	text, _ := e.text()
	invalid := f.refuse(text)
	invalid.Line = e.key.Line
	if !holdsPairs(f.key) {
		return invalid
	}
	pairs, lines, _ := pairsOf(e.value)
	wrong := sort.Search(len(pairs), func(i int) bool { return !f.parse(new(Settings), joinRow(pairs[:i+1])) })
	if wrong < len(pairs) {
		name, value := cutPair(pairs[wrong])
		invalid.Value, invalid.Line = withoutSecret(name+": "+value), lines[wrong]
	}
	invalid.Allowed = allowedPairs(f.key, len(pairs) > 0)
	if errors.Is(invalid.Reason, errPriceForm) { // which has the command line's form
		invalid.Reason = nil
	}
	return invalid
}

// allowedPairs has an example in YAML that can take the place of what is wrong: one pair, or else the whole value.
func allowedPairs(key string, amongPairs bool) error {
	example := func(pair string) string {
		if amongPairs {
			return pair
		}
		return "{" + pair + "}"
	}
	if key == pricesKey {
		return words.Error("allowed.prices.file", "Limit", maxListLength, "Example", example("relay/some-model: 2/0.2/8"))
	}
	return words.Error("allowed.projects.file", "Limit", maxListLength, "Example", example("~/shop: pause"))
}
