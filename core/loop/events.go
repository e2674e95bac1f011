// Package loop decides whether an agent is going in circles. It does no I/O and reads no clock, so a live
// session and its log give the same findings.
package loop

// Rule names one way of detecting a loop. The names are the values of the detectors setting.
type Rule string

// The rules.
const (
	Streak           Rule = "streak"
	SameError        Rule = "same-error"
	FailingCommand   Rule = "failing-command"
	NoProgress       Rule = "no-progress"
	RepeatingText    Rule = "repeating-text"
	ToolMarkup       Rule = "tool-markup"
	IdleRounds       Rule = "idle-rounds"
	RunawayArguments Rule = "runaway-arguments"
	NearCopies       Rule = "near-copies"
	EmptyCalls       Rule = "empty-calls"
	FruitlessSearch  Rule = "fruitless-search"
	OldFailures      Rule = "old-failures"
	FutileEdits      Rule = "futile-edits"
	FailingWait      Rule = "failing-wait"
)

// StoppedSubagents is a parent that keeps sending subagents into loops. No Watcher finds it, and it is not among the Rules.
const StoppedSubagents Rule = "stopped-subagents"

// Rules lists every rule, the most exact first.
func Rules() []Rule {
	return []Rule{
		Streak, SameError, FailingCommand, NoProgress, EmptyCalls, FruitlessSearch, OldFailures, NearCopies, FutileEdits, FailingWait,
		IdleRounds, RepeatingText, RunawayArguments, ToolMarkup,
	}
}

// InStream reports whether the rule finds its loops in the middle of a response.
func (r Rule) InStream() bool { return r == RepeatingText || r == RunawayArguments }

// Config is the part of the settings that the rules obey.
type Config struct {
	FailureLimit int
	ExcludeTools []string
	Rules        []Rule
}

// Call is one finished tool call. Calls that the user's stop cut off are never passed in.
type Call struct {
	ID        string
	Nested    bool // made by a program, not by the model; it arrives before the outer call
	Tool      string
	Arguments string // JSON, or whatever the model wrote in its place
	IsError   bool
	Code      string // the harness's error code, when it gave one
	Output    string
	Seqs      []int // numbers of the logged events that hold the call and its result
	Traits    Traits
}

// Channel tells the parts of a response apart.
type Channel string

// The channels of a response.
const (
	Answer    Channel = "text"
	Reasoning Channel = "reasoning"
	Arguments Channel = "arguments" // of its calls, as JSON
)

// Response is the end of one model response, whose text has been passed in before.
type Response struct {
	Seq         int // number of the logged event that holds it
	HasCalls    bool
	Interrupted bool
}

// Finding is a loop as it stands now. It holds metadata only.
type Finding struct {
	Loop    int // the same for every finding about one loop, and never reused by a Watcher
	Rule    Rule
	Tool    string // all the tools of the counted calls, joined by ToolSeparator; empty when it counts no calls
	Count   int
	Severe  bool     // Pause mode holds the agent; once true it stays true for this loop
	CallIDs []string // a bounded sample: the first calls and the latest
	Seqs    []int    // the logged events of those calls, or of the response

	// The agent waits and learns nothing. No count makes that severe: it is for the caller's clock to end.
	OnlyWaits bool
}

// Progress is a loop that is building but not yet a finding, such as 2 of 3. The zero value means none.
type Progress struct {
	Rule  Rule   `json:"rule"`
	Tool  string `json:"toolName"`
	Count int    `json:"count"`
	Limit int    `json:"limit"`
}
