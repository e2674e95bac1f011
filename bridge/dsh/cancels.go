package dsh

import "unstuck/core/agent"

// The reasons of two cancels by a hook: the plugin's own, and that of DSH's account plugin.
const (
	ownCut    = "Unstuck cut a response that kept repeating"
	signedOut = "deepseek-account/signed-out"
)

// CancelledByPlugin reports whether the cause of an aborted turn is some other plugin's doing.
func CancelledByPlugin(kind, reason string) bool { return kind == "hook" && reason != ownCut }

// WithCancel returns the end of a turn that another plugin has cancelled for this reason. Nobody asked for that, so the
// turn has failed.
func WithCancel(end agent.TurnEnd, reason string) agent.TurnEnd {
	end.How, end.Reason, end.Message = agent.Failed, agent.ByPlugin, reason
	if reason == signedOut {
		end.Reason, end.Message = agent.SignedOut, ""
	}
	return end
}
