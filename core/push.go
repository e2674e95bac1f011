package core

// PushResult is what became of a message to one of the push URLs. Nothing in it gives the URL away.
type PushResult struct {
	Number  int    // the URL's place in the setting, from 1
	Service string // as settings.PushService names it
	Err     error  // nil when the service accepted the message
}

// PushProblem says that a push URL cannot be used, or that the latest message to it failed.
const PushProblem ProblemKind = "push"

// OutboxProblem says that the file which keeps unsent alerts across a restart cannot be read or written.
const OutboxProblem ProblemKind = "outbox"
