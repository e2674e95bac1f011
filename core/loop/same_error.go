package loop

import "strings"

var (
	// An edit or a wait seldom mends these, so they are counted through both, up to a higher limit.
	lastingErrors = words{
		"invalid arguments", "unknown tool", "session expired", "token expired", "expired session", "expired token",
		"expired mcp session", "has expired", "session not found", "unauthorized", "invalid api key", "not connected",
		"connection closed", "method not found", "已过期", "未授权",
	}
	absence = words{"not found", "no such", "not exist", "no result", "no results", "no match", "no matches", "no matching", "404", "不存在", "未找到", "找不到"}
)

// bareAbsence knows a "not found" that is about whatever was asked for, although it does not name it.
func bareAbsence(text string) bool {
	return absence.in(text) && !strings.ContainsAny(text, "\"'`/\\")
}

// sameErrorRule counts the errors that one tool repeats, whatever comes between them: once for each call, and
// once for the tool whatever its arguments.
type sameErrorRule struct {
	open tallies
}

func (r *sameErrorRule) see(a *attempt, limit int) (sameCall, anyCall *tally) {
	tool := hash(a.Tool)
	r.open.drop(func(t *tally) bool {
		works := !a.IsError && (t.subject == tool || t.subject == a.intent)
		return works || a.index-t.last > staleAfter
	})
	if !a.IsError {
		return nil, nil
	}
	text := brief(a.Output)
	lasting := lastingErrors.in(text) && !a.Traits.Thrown
	anyLimit := limit + 2
	if !lasting && bareAbsence(text) {
		anyLimit = leeway * limit
	}
	sameCall = r.open.of(SameError, a.intent, a, limit+1)
	anyCall = r.open.of(SameError, tool, a, anyLimit)
	anyCall.mark = a.answer
	if lasting {
		sameCall.lastingLimit, anyCall.lastingLimit = 2*limit, 2*limit
	}
	return sameCall.addFailure(a, limit), anyCall.addFailure(a, limit)
}

func (r *sameErrorRule) worldChanged() {
	r.open.drop(func(t *tally) bool { return t.lastingLimit == 0 })
	for _, t := range r.open {
		t.limit = max(t.limit, t.lastingLimit)
	}
}
