// Package failure decides what a failed model request is, from its code, status and words.
//
// In doubt a failure passes: to call it lasting ends a night's work, and to call it passing only waits.
package failure

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Kind is what a failure is.
type Kind string

// The kinds of failure.
const (
	Passing      Kind = "passing"       // waiting may cure it; also all that is unknown
	EmptyBalance Kind = "empty-balance" // a top-up cures it
	BadKey       Kind = "bad-key"
	Banned       Kind = "banned"
	NoSuchModel  Kind = "no-such-model"
	Refused      Kind = "refused"     // for its content
	Unsupported  Kind = "unsupported" // any other code that never passes
	Invalid      Kind = "invalid"     // the request is blamed in unknown words, as relays also do for their own faults
	BadForm      Kind = "bad-form"    // a field of the request is blamed, so the same request fails again
	BadHistory   Kind = "bad-history" // an image or an earlier message is, which a compaction may take out
	Overflow     Kind = "overflow"    // the request does not fit the model's context
	Malformed    Kind = "malformed"   // a call's arguments are not JSON
	BrokenOff    Kind = "broken-off"  // the stream broke, perhaps before it began
)

// Reading is what a failure turned out to be.
type Reading struct {
	// Status is the HTTP status, or 0 if there is none.
	Status int
	Kind   Kind
}

// maxRead bounds the work on a message, which may be a whole web page.
const maxRead = 4096

// Read looks a failure up in the table. Without a status it takes the one that leads the message.
func Read(code string, status int, message string) Reading {
	message = message[:min(len(message), maxRead)]
	if status == 0 {
		status = statusIn(message)
	}
	text := spaced.Replace(strings.ToLower(message))
	for _, row := range table() {
		if row.matches(code, status, text) {
			return Reading{Status: status, Kind: row.kind}
		}
	}
	return Reading{Status: status, Kind: Passing}
}

// spaced lets one wording match both a sentence and an identifier such as model_not_found.
var spaced = strings.NewReplacer("_", " ", "-", " ", "\n", " ", "’", "'")

// leadingStatus knows the general adapter's shapes: "403: {…}", "403 Forbidden", "OpenAI API error (403): …",
// and Google's bare body, which starts with its code. A gateway that answers with an error labels it: "[API Error: 403 …".
var leadingStatus = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\s*(?:[\w ]{1,40} \(|\W{0,8}[\w ]{0,20}(?i:error(?: code)?)\]?:? |\{\s*"error":\s*\{\s*"code":\s*)?([45]\d\d)(?:[:\s),]|$)`)
})

func statusIn(message string) int {
	found := leadingStatus().FindStringSubmatch(message)
	if found == nil {
		return 0
	}
	status, _ := strconv.Atoi(found[1]) // three digits
	return status
}

// A row matches a failure that has one of its codes, statuses or wordings.
type row struct {
	kind         Kind
	codes, words *regexp.Regexp
	statuses     []int
	// only, if set, limits the row to some statuses.
	only func(status int) bool
}

func (r row) matches(code string, status int, text string) bool {
	if r.only != nil && !r.only(status) {
		return false
	}
	return slices.Contains(r.statuses, status) ||
		r.codes != nil && r.codes.MatchString(code) || r.words != nil && r.words.MatchString(text)
}

func codes(patterns string) *regexp.Regexp { return regexp.MustCompile(`^(?:` + patterns + `)$`) }

func words(patterns ...string) *regexp.Regexp { return regexp.MustCompile(strings.Join(patterns, "|")) }
