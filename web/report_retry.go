package web

import (
	"cmp"
	"net/http"
	"strings"
	"time"

	"unstuck/core/agent"
	"unstuck/core/report"
	"unstuck/core/settings"
)

type retryStory struct{ plainStory }

func (retryStory) emblem() (icon, tone string) { return "retry", "accent" }
func (retryStory) hasEvidence() bool           { return true }

func (s retryStory) facts() []fact { return []fact{{s.T("page.report.provider"), s.r.Provider}} }

// advice goes by what the failure's own words told of, where they did.
func (s retryStory) advice() string {
	last := s.r.LastTry()
	class := failureClass(last)
	mayBeHistory := last.Cause == string(agent.BadHistory) || last.Cause == "" && class == "invalid"
	switch {
	case s.r.Provider == s.Settings.Recovery.Fallback && s.r.Provider != "":
		return s.T("advice.failure.spare")
	case mayBeHistory && s.r.Recovery != nil && s.r.Recovery.Spare != "":
		return s.T("advice.failure.invalid.after-spare")
	case class == "server" && (s.r.Recovery != nil || s.Settings.ModeFor(s.r.Project) == settings.Recover):
		class += ".in-recover"
	}
	return cmp.Or(s.known("advice.failure."+last.Cause), s.T("advice.failure."+class))
}

func (s retryStory) timeline() (moments []moment) {
	number := 0
	for i, try := range s.r.Tries {
		if omitted := s.r.OmittedTries; omitted > 0 && i == len(s.r.Tries)/2 {
			moments = append(moments, gapAt(try.At, s.Counted("page.timeline.omitted", omitted)))
			number += omitted
		}
		number++
		text := s.T("page.timeline.failed", "N", number, "Failure", s.PageVoice().Inside().Failure(try.Code, try.Status))
		if try.WaitMs > 0 {
			text += " · " + s.T("page.timeline.wait", "Wait", s.span(time.Duration(try.WaitMs)*time.Millisecond))
		}
		moments = append(moments, moment{at: try.At, text: text, tone: "plain"})
	}
	text, tone := s.verdict()
	switch s.r.Outcome {
	case report.Retrying:
		return s.withHistory(moments)
	case report.Interrupted:
		return s.withUnseenEnd(s.withHistory(moments), text, tone)
	}
	end := moment{at: s.endedAt(), text: text, tone: tone}
	if s.r.Ending != report.Resumed {
		return append(s.withHistory(moments), end)
	}
	if moments = append(moments, end); !s.r.History.Has(report.DidResume) { // an earlier version kept no history
		moments = append(moments, s.deed(report.DidResume, s.r.UpdatedAt))
	}
	return s.withHistory(moments)
}

// endedAt is when the request came to its outcome. Its report may have changed since.
func (s retryStory) endedAt() time.Time {
	switch s.r.Outcome {
	case report.Recovered, report.AnsweredElsewhere:
		return s.r.AnswerTime()
	case report.GaveUp, report.WaitTooLong:
		if s.r.Ending != report.Stuck {
			return s.r.LastTry().WaitEnd()
		}
	}
	return s.r.UpdatedAt
}

// failureClass groups the failures that call for the same advice. A code tells more than a status, since relays
// use one status for many things.
func failureClass(try report.Try) string {
	code, status := try.Code, try.Status
	switch {
	case code == agent.SilentCode:
		return "silent"
	case code == agent.ErrorTextCode:
		return "error-text"
	case code == agent.NoSummaryCode:
		return "no-summary"
	case strings.HasSuffix(code, "QUOTA"), status == http.StatusPaymentRequired:
		return "balance"
	case status == http.StatusForbidden:
		return "forbidden"
	case code == "AUTH", strings.HasSuffix(code, "_CREDENTIAL"), strings.HasPrefix(code, "ACCOUNT_"), status == http.StatusUnauthorized:
		return "key"
	case code == "CONTEXT_WINDOW_EXCEEDED", status == http.StatusRequestEntityTooLarge:
		return "too-long"
	case code == "EMPTY_RESPONSE":
		return "empty"
	case code == "RATE_LIMIT", status == http.StatusTooManyRequests:
		return "rate-limit"
	case code == "TIMEOUT", status == http.StatusRequestTimeout, status == http.StatusGatewayTimeout:
		return "timeout"
	case code == "TRANSPORT", code == "STREAM_CLOSED":
		return "transport"
	case code == "SERVER", status >= http.StatusInternalServerError:
		return "server"
	case code == "INVALID_REQUEST", status >= http.StatusBadRequest:
		return "invalid"
	}
	return "other"
}
