package dsh

import "unstuck/core/loop"

// ByAgent reports whether a message with this kind of source comes from the session's parent or one of its subagents.
// Its first block only names the sender. The plugin has the same list.
func ByAgent(kind string) bool {
	return kind == "agent-message" || kind == "subagent-settled" || kind == "subagent-report"
}

// readDelegation knows the tools with which agents set each other going.
func readDelegation(c loop.Call, into *loop.Traits) {
	var args struct {
		Message string `json:"message"`
		Output  string `json:"output"`
	}
	switch c.Tool {
	case "subagent", "subagent_fork", "workflow":
		into.Delegates = true
	case "send_message":
		_ = Unmarshal([]byte(c.Arguments), &args) // such a call fails
		into.Delegates, into.Message = true, args.Message
	case "report": // how a subagent of DSH 0.1 writes to its parent
		_ = Unmarshal([]byte(c.Arguments), &args)
		into.Message = args.Output
	}
}
