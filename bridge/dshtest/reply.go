package dshtest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"time"
)

// Reply is the model's answer to one request.
type Reply struct {
	Reasoning string
	Text      string
	Calls     []ToolCall
	AtLimit   bool  // it ends at the output limit
	Refused   bool  // the provider's filter ends it
	Usage     Usage // by default 900 tokens in and 100 out

	// Status, when set, fails the request. Text is then the error's message.
	Status int
	Header http.Header

	// Drop breaks the connection after the text. Stall keeps it open, with keep-alive comments, until DSH hangs up.
	Drop, Stall bool
	// Unfinished closes the stream after the text, in good order but with no word that the reply is over.
	Unfinished bool
	// Until keeps it open as Stall does until the channel is closed, and then lets the reply end.
	Until <-chan struct{}

	// From makes the reply from the request that it answers.
	From func(Request) Reply

	// Before runs when the request has arrived, on the server's goroutine: use assert there, not require.
	Before func()
}

// Usage is what a reply costs, in tokens. Input is without Cached.
type Usage struct{ Input, Cached, Output int }

// Args are a tool call's arguments.
type Args map[string]any

// ToolCall is one call in a reply.
type ToolCall struct {
	Name string
	Args Args
}

// Call is a reply that calls one tool.
func Call(name string, args Args) Reply {
	return Reply{Calls: []ToolCall{{name, args}}}
}

// Bash is a reply that runs one command.
func Bash(command string) Reply {
	return Call("bash", Args{"command": command, "description": "Run it"})
}

// Delegate is a reply that starts one subagent for each prompt. See [Model.Subagent]. They work in the background, so
// the agent's next request comes at once, and another when each has settled.
func Delegate(prompts ...string) Reply {
	var reply Reply
	for _, prompt := range prompts {
		reply.Calls = append(reply.Calls, ToolCall{"subagent", Args{"prompt": prompt, "description": "Delegated work"}})
	}
	return reply
}

// Fork is Delegate for one subagent that inherits the agent's earlier turns.
func Fork(prompt string) Reply {
	return Call("subagent_fork", Args{"prompt": prompt, "description": "Forked work"})
}

// Workflow is a reply that runs one subagent and waits for it. The call's result holds the subagent's last words.
func Workflow(prompt string) Reply {
	meta := object{"name": "wait-for-one", "description": "Awaited work"}
	return Call("workflow", Args{"meta": meta, "script": "return await agent(" + encode(prompt) + ")"})
}

// CompleteGoal is the replies with which a model looks up its goal and marks it complete.
func CompleteGoal() []Reply {
	return []Reply{Call("get_goal", Args{}), {From: func(r Request) Reply {
		var result struct {
			Goal struct {
				ID       string
				Revision int
			}
		}
		_ = json.Unmarshal([]byte(r.Results[len(r.Results)-1]), &result) // without a goal, DSH refuses the call
		return Call("update_goal", Args{"goal_id": result.Goal.ID, "revision": result.Goal.Revision, "action": "complete"})
	}}}
}

// Fail is a reply that refuses the request.
func Fail(status int, message string) Reply {
	return Reply{Status: status, Text: message}
}

// Times returns a script that gives the same reply n times.
func (r Reply) Times(n int) []Reply {
	return slices.Repeat([]Reply{r}, n)
}

// After returns the reply with its Before hook set.
func (r Reply) After(hook func()) Reply {
	r.Before = hook
	return r
}

const runesPerChunk = 16

// serve writes the reply in the request's format. Call ids are made from the request's number.
func (r Reply) serve(w http.ResponseWriter, request *http.Request, number int) {
	maps.Copy(w.Header(), r.Header)
	if r.Status != 0 {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(r.Status)
		fmt.Fprint(w, encode(object{"type": "error", "error": object{"message": r.Text}}))
		return
	}

	w.Header().Set("Content-Type", "text/event-stream")
	out, usage := wireFor(request.URL.Path, w), cmp.Or(r.Usage, Usage{Input: 900, Output: 100})
	out.begin(usage)
	inChunks(r.Reasoning, out.reasoning)
	inChunks(r.Text, out.text)
	if r.Stall || r.Until != nil {
		keepAlive(w, request, r.Until)
	}
	if r.Drop || r.Stall {
		_ = http.NewResponseController(w).Flush() // DSH may have hung up already
		panic(http.ErrAbortHandler)
	}
	if r.Unfinished {
		return
	}
	for i, call := range r.Calls {
		out.call(fmt.Sprintf("call_%d_%d", number, i), call.Name, encode(call.Args))
	}
	out.end(r.stop(), usage)
}

func (r Reply) stop() stop {
	switch {
	case r.Refused:
		return stopRefused
	case len(r.Calls) > 0:
		return stopCalls
	case r.AtLimit:
		return stopLimit
	}
	return stopDone
}

func keepAlive(w http.ResponseWriter, request *http.Request, until <-chan struct{}) {
	for {
		fmt.Fprint(w, ": keep-alive\n\n")
		_ = http.NewResponseController(w).Flush() // DSH may have hung up already
		select {
		case <-until:
			return
		case <-request.Context().Done():
			return
		case <-time.After(200 * time.Millisecond):
		}
	}
}

func inChunks(text string, send func(chunk string)) {
	for chunk := range slices.Chunk([]rune(text), runesPerChunk) {
		send(string(chunk))
	}
}
