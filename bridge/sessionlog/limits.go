package sessionlog

import (
	"errors"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"unstuck/bridge/dsh"
	"unstuck/core/words"
)

const mib = 1 << 20

// A log past one of these limits is refused. JSON nesting is limited to 10,000 levels by the decoder.
const (
	maxLine         = 64 * mib // format 4 holds a call's arguments three times on its response's line
	maxWindow       = 64 * mib // DSH compresses with a window of 2 MiB
	maxLog          = 1024 * mib
	maxLines        = 10_000_000
	maxRunningCalls = 10_000
	maxRunningBytes = 128 * mib
)

var (
	errLongLine    = words.Error("error.log.long-line", "Limit", maxLine/mib)
	errWideWindow  = words.Error("error.log.wide-window", "Limit", maxWindow/mib)
	errLongLog     = words.Error("error.log.long", "Size", maxLog/mib, "Lines", maxLines)
	errManyRunning = words.Error("error.log.many-calls", "Calls", maxRunningCalls, "Size", maxRunningBytes/mib)
	errDeepNesting = words.Error("error.log.deep")
)

// plainly restates a decoder's error, whose own text may quote the log.
func plainly(err error) error {
	if errors.Is(err, dsh.ErrManyItems) {
		return dsh.ErrManyItems
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		if syntax.Err != nil && syntax.Err.Error() == "exceeded max depth" {
			return errDeepNesting
		}
		return errNotJSON
	}
	if _, ok := errors.AsType[*json.SemanticError](err); ok {
		return errShape
	}
	return err
}
