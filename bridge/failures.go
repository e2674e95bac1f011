package bridge

import (
	"slices"

	"unstuck/bridge/dsh"
	"unstuck/bridge/internal/failure"
	"unstuck/core/agent"
	"unstuck/core/retry"
)

// finalCodes are DSH's own verdict that no retry can help, so they skip the ladder too.
var finalCodes = []string{"CONTENT_REFUSED", "CLIENT_UPGRADE_REQUIRED", "MODEL_UNSUPPORTED"}

// noSummaryCodes say of a summary that the model gave none that DSH can use.
var noSummaryCodes = []string{"EMPTY_RESPONSE", agent.NoSummaryCode}

// causes has the kinds of failure that only the person can mend.
var causes = map[failure.Kind]agent.Cause{
	failure.EmptyBalance: agent.NoBalance, failure.BadKey: agent.BadKey, failure.Banned: agent.Banned,
	failure.NoSuchModel: agent.NoSuchModel, failure.Refused: agent.Refused, failure.BadHistory: agent.BadHistory,
}

func failureOf(m *inbound) agent.Failure {
	text := clip(m.Text, maxMessageText)
	read := failure.Read(m.Code, m.Status, text)
	badForm := read.Kind == failure.BadForm || read.Kind == failure.BadHistory
	return agent.Failure{
		Failure: retry.Failure{
			Code:       clip(m.Code, maxName),
			RetryAfter: duration(m.RetryAfterMs),
			Status:     read.Status,
			Repairable: dsh.RepairsItself(m.Code),
		},
		Number: m.ID, At: m.position(), Provider: clip(m.Provider, maxName), Model: clip(m.Model, maxName),
		Continues: clip(m.Report, maxName), Left: duration(m.LeftMs), Summary: m.Summary, Optional: m.Optional, Declined: m.Declined,
		Message: text, Cause: causes[read.Kind], Cost: m.Usage.Tokens(), BilledTo: clip(m.BilledTo, maxName),
		Endless: m.Policy == "always", Final: slices.Contains(finalCodes, m.Code),
		Invalid: badForm || read.Kind == failure.Invalid || read.Kind == failure.Unsupported, BadForm: badForm,
		Overflow: read.Kind == failure.Overflow, WorkedBefore: m.Worked, NoSummary: m.Summary && slices.Contains(noSummaryCodes, m.Code),
		Malformed: read.Kind == failure.Malformed, BrokenOff: read.Kind == failure.BrokenOff,
	}
}
