// Package bridge is the local socket between the app and those who talk to it: the plugin in each DSH
// process, and the command line. assets/docs/developing.md describes it.
package bridge

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"unstuck/bridge/dsh"
	"unstuck/bridge/inside"
	"unstuck/core/agent"
	"unstuck/core/loop"
	"unstuck/core/words"
)

// commandProtocol goes with each command, or the apps of earlier releases would not answer `status` or `quit`.
const commandProtocol = 1

// inbound is any message to the app. Type says which fields count.
type inbound struct {
	Type  string `json:"type"`
	ID    int    `json:"id,omitzero"` // of a message that wants an answer
	Agent string `json:"agent,omitzero"`
	Turn  int    `json:"turn,omitzero"`
	Step  int    `json:"step,omitzero"`
	Text  string `json:"text,omitzero"`

	// hello and command
	Protocol int               `json:"protocol,omitzero"`
	Process  string            `json:"process,omitzero"`
	PID      int               `json:"pid,omitzero"`
	Plugin   string            `json:"plugin,omitzero"`
	DSH      string            `json:"dsh,omitzero"`
	Home     string            `json:"home,omitzero"`
	Nonce    string            `json:"nonce,omitzero"`
	Name     string            `json:"name,omitzero"`
	Args     map[string]string `json:"args,omitzero"`

	// agent
	Parent   string `json:"parent,omitzero"`
	Cwd      string `json:"cwd,omitzero"`
	Title    string `json:"title,omitzero"`
	Loaded   string `json:"loaded,omitzero"`
	FoundAt  int64  `json:"foundAt,omitzero"` // in Unix milliseconds
	Archived bool   `json:"archived,omitzero"`
	Format   int    `json:"format,omitzero"`

	Attended bool   `json:"attended,omitzero"`
	Headless string `json:"headless,omitzero"`

	// step, stopping and idle
	Person   bool            `json:"person,omitzero"`
	Round    bool            `json:"round,omitzero"`
	Firing   bool            `json:"firing,omitzero"`
	AtLimit  bool            `json:"atLimit,omitzero"`
	End      string          `json:"end,omitzero"`
	Goal     agent.GoalState `json:"goal,omitzero"`
	GoalID   string          `json:"goalId,omitzero"`
	Workflow bool            `json:"workflow,omitzero"`
	Jobs     bool            `json:"jobs,omitzero"`
	PlanMode bool            `json:"planMode,omitzero"`
	Heard    []agent.Message `json:"heard,omitzero"`
	Previous lastTurn        `json:"previous,omitzero"`

	// short-answer
	Asked string `json:"asked,omitzero"`
	Given string `json:"given,omitzero"`

	// goal-left
	Cleared bool `json:"cleared,omitzero"`

	// missed
	Starts   []start        `json:"starts,omitzero"`
	Spending spending       `json:"spending,omitzero"`
	Below    []subagentTurn `json:"below,omitzero"`

	// memo, missed, running, asking, silent, folded and failure
	Memo      string       `json:"memo,omitzero"`
	MovedOn   bool         `json:"movedOn,omitzero"`
	Worked    bool         `json:"worked,omitzero"`
	Droppable bool         `json:"droppable,omitzero"`
	What      agent.Reason `json:"what,omitzero"`
	AgoMs     float64      `json:"agoMs,omitzero"`
	Count     int          `json:"count,omitzero"`

	// call, and asking
	CallID    string      `json:"callId,omitzero"`
	Nested    bool        `json:"nested,omitzero"`
	Tool      string      `json:"tool,omitzero"`
	Arguments string      `json:"arguments,omitzero"`
	IsError   bool        `json:"isError,omitzero"`
	Code      string      `json:"code,omitzero"`
	Content   dsh.Content `json:"content,omitzero"`
	Seqs      []int       `json:"seqs,omitzero"`

	// text and response
	Channel     loop.Channel `json:"channel,omitzero"`
	Seq         int          `json:"seq,omitzero"`
	Calls       bool         `json:"calls,omitzero"`
	Empty       bool         `json:"empty,omitzero"`
	Interrupted bool         `json:"interrupted,omitzero"`
	Usage       dsh.Usage    `json:"usage,omitzero"` // with BilledTo, also of a failure and in billed
	BilledTo    string       `json:"billedTo,omitzero"`

	// billed
	Estimate dsh.Usage `json:"estimate,omitzero"`

	// models
	Models []string `json:"models,omitzero"`

	// part and slash
	Request  inside.Request `json:"request,omitzero"`
	Language string         `json:"language,omitzero"`

	// address
	URLs []string `json:"urls,omitzero"`

	// failure and waited
	Model        string        `json:"model,omitzero"`
	Summary      bool          `json:"summary,omitzero"`
	Optional     bool          `json:"optional,omitzero"`
	Declined     bool          `json:"declined,omitzero"`
	Provider     string        `json:"provider,omitzero"`
	Status       int           `json:"status,omitzero"`
	RetryAfterMs float64       `json:"retryAfterMs,omitzero"`
	Report       string        `json:"report,omitzero"`
	LeftMs       float64       `json:"leftMs,omitzero"`
	Policy       string        `json:"policy,omitzero"`
	How          agent.WaitEnd `json:"how,omitzero"`
}

// lastTurn is how the turn before a step ended.
type lastTurn struct {
	End    string          `json:"end,omitzero"`
	Goal   agent.GoalState `json:"goal,omitzero"`
	Person bool            `json:"person,omitzero"`
	Jobs   bool            `json:"jobs,omitzero"`
	AgoMs  float64         `json:"agoMs,omitzero"`
}

// start is a step that may have begun a run, and the family's spending before it.
type start struct {
	Turn     int      `json:"turn"`
	Step     int      `json:"step"`
	Person   bool     `json:"person"`
	Round    bool     `json:"round"`
	Firing   bool     `json:"firing"`
	GoalID   string   `json:"goalId"`
	Previous lastTurn `json:"previous"`
	AgoMs    float64  `json:"agoMs"`
	Spending spending `json:"spending"`
}

// subagentTurn is the start of one, or with End its end.
type subagentTurn struct {
	Agent  string  `json:"agent"`
	Parent string  `json:"parent"`
	Text   string  `json:"text"`
	End    string  `json:"end"`
	AgoMs  float64 `json:"agoMs"`
}

// spending is all that a family has spent since the plugin met it.
type spending struct {
	ByModel map[string]struct {
		Usage    dsh.Usage `json:"usage"`
		Estimate dsh.Usage `json:"estimate"`
	} `json:"byModel"`
	At int64 `json:"at"` // of the latest, in Unix milliseconds
}

// outbound is any message from the app.
type outbound struct {
	Type    string            `json:"type"`
	ID      int               `json:"id,omitzero"`
	Proof   string            `json:"proof,omitzero"`
	Reason  string            `json:"reason,omitzero"`
	Agent   string            `json:"agent,omitzero"`
	Turn    int               `json:"turn,omitzero"`
	Step    int               `json:"step,omitzero"`
	Hold    bool              `json:"hold,omitzero"`
	Notices []agent.Notice    `json:"notices,omitzero"`
	Action  agent.OrderAction `json:"action,omitzero"`
	Ms      *int64            `json:"ms,omitzero"`
	Report  string            `json:"report,omitzero"`
	Log     string            `json:"log,omitzero"`
	OK      bool              `json:"ok,omitzero"`
	Text    string            `json:"text,omitzero"`
	Result  jsontext.Value    `json:"result,omitzero"`

	Of        int           `json:"of,omitzero"`
	Memo      string        `json:"memo,omitzero"`
	SilenceMs int64         `json:"silenceMs,omitzero"`
	Droppable bool          `json:"droppable,omitzero"`
	Short     int           `json:"short,omitzero"`
	Fold      *agent.Fold   `json:"fold,omitzero"`
	GapMs     int64         `json:"gapMs,omitzero"`
	GoOn      *agent.Notice `json:"goOn,omitzero"`
	Rearm     bool          `json:"rearm,omitzero"`
	Code      string        `json:"code,omitzero"`
	Again     bool          `json:"again,omitzero"`
	Spare     string        `json:"spare,omitzero"`
	Waits     bool          `json:"waits,omitzero"`
	Own       bool          `json:"own,omitzero"`
	PID       int           `json:"pid,omitzero"`
	GoalID    string        `json:"goalId,omitzero"`
	Stop      bool          `json:"stop,omitzero"`
	ByPause   bool          `json:"byPause,omitzero"`
	Notice    *agent.Notice `json:"notice,omitzero"`

	Error *words.Message `json:"error,omitzero"` // Text again, for a command line that matches or translates it
}

func encode(message any) []byte {
	line, err := json.Marshal(message, jsontext.AllowInvalidUTF8(true))
	if err != nil {
		panic(err) // our own types, which hold nothing that JSON cannot
	}
	return append(line, '\n')
}
