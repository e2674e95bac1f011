// Package logtest writes session logs in each of DSH's formats, for tests and benchmarks.
package logtest

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/klauspost/compress/zstd"
	"github.com/stretchr/testify/require"
)

// TokensPerResponse is what each response's usage adds up to.
const TokensPerResponse = 100

// Object is a JSON object.
type Object = map[string]any

// Tool is a call and its result.
type Tool struct {
	ID, Name, Arguments, Output string
	Code                        string // makes the result an error
}

// Log is a session log being put together. Event n happens n seconds after Start.
type Log struct {
	Start time.Time
	Lines []string // the header, then the events

	id                 string
	format, turn, step int
}

// New starts a log. Extra fields go into its header.
func New(format int, id string, extra ...Object) *Log {
	l := &Log{Start: time.UnixMilli(1_800_000_000_000), id: id, format: format}
	header := Object{"type": "session", "version": format, "id": id, "createdAt": l.Start.UnixMilli(), "cwd": "/src/app"}
	for _, fields := range extra {
		maps.Copy(header, fields)
	}
	l.Lines = []string{encode(header) + "\n"}
	return l
}

func encode(value any) string {
	text, err := json.Marshal(value, json.Deterministic(true))
	if err != nil {
		panic(err)
	}
	return string(text)
}

func text(s string) []Object {
	return []Object{{"type": "text", "text": s}}
}

// Next returns the number that the next event will have.
func (l *Log) Next() int {
	return len(l.Lines) - 1
}

// TimeOf returns the time of an event.
func (l *Log) TimeOf(seq int) time.Time {
	return l.Start.Add(time.Duration(seq) * time.Second)
}

// Row adds any event.
func (l *Log) Row(kind string, data Object) *Log {
	var surface string
	if strings.HasSuffix(kind, "/message") || kind == "tool/result" {
		surface = `,"surfaceOp":"append"`
	}
	l.Lines = append(l.Lines, fmt.Sprintf(`{"type":%q,"seq":%d,"time":%d,"data":%s%s}`+"\n",
		kind, l.Next(), l.TimeOf(l.Next()).UnixMilli(), encode(data), surface))
	return l
}

func (l *Log) inStep(kind string, data Object) *Log {
	data["turn"], data["step"] = l.turn, l.step
	return l.Row(kind, data)
}

// Turn starts a turn and its first step, with a message of this source kind.
func (l *Log) Turn(source string) *Log {
	l.turn, l.step = l.turn+1, 0
	return l.Row("turn/start", Object{"turn": l.turn}).Step().Message(source)
}

// Step starts the next step.
func (l *Log) Step() *Log {
	l.step++
	return l.inStep("step/start", Object{})
}

// Message adds a message to the model; a person's has the source kind "user".
func (l *Log) Message(source string) *Log {
	return l.Say(Object{"kind": source}, "Go on.")
}

// Say adds a message to the model, with a block for each text.
func (l *Log) Say(source Object, texts ...string) *Log {
	var blocks []Object
	for _, s := range texts {
		blocks = append(blocks, text(s)...)
	}
	return l.Row("user/message", Object{"role": "user", "content": blocks, "source": source})
}

// End ends the turn.
func (l *Log) End() *Log {
	return l.Row("turn/end", Object{"turn": l.turn, "reason": Object{"kind": "completed"}})
}

// Respond adds a response. Empty reasoning or text is left out.
func (l *Log) Respond(reasoning, answer string, calls ...Tool) *Log {
	var blocks []Object
	if reasoning != "" {
		blocks = append(blocks, Object{"type": "reasoning", "text": reasoning})
	}
	if answer != "" {
		blocks = append(blocks, text(answer)...)
	}
	for _, c := range calls {
		blocks = append(blocks, Object{"type": "tool-call", "id": c.ID, "name": c.Name, "arguments": c.Arguments})
	}
	usage := Object{"inputTokens": 50, "cacheReadTokens": 25, "cacheWriteTokens": 5, "outputTokens": 20, "reasoningTokens": 7}
	return l.inStep("assistant/message", Object{"message": Object{"role": "assistant", "content": blocks}, "usage": usage})
}

// Call adds the start of a call.
func (l *Log) Call(c Tool) *Log {
	return l.inStep("tool/call", Object{"callId": c.ID, "name": c.Name, "arguments": c.Arguments})
}

// Result adds the end of a call.
func (l *Log) Result(c Tool) *Log {
	message := Object{"toolCallId": c.ID, "content": text(c.Output), "isError": c.Code != ""}
	if l.format < 4 {
		message["type"] = "tool-result"
		message = Object{"role": "user", "content": []Object{message}}
	}
	data := Object{"message": message}
	if c.Code != "" {
		data["error"] = Object{"name": "ToolError", "code": c.Code}
	}
	return l.inStep("tool/result", data)
}

// Run fills the open step with a response and its parallel calls, and starts the next step.
func (l *Log) Run(calls ...Tool) *Log {
	l.Respond("", "", calls...)
	for _, c := range calls {
		l.Call(c)
	}
	for _, c := range calls {
		l.Result(c)
	}
	return l.Step()
}

// Repeat runs one call in each of n steps.
func (l *Log) Repeat(n int, c Tool) *Log {
	for range n {
		l.Run(c)
	}
	return l
}

// SubCall adds a call that a run_code program made, with the arguments {"n":1}.
func (l *Log) SubCall(c Tool) *Log {
	kind := "tool/ptc-dispatch"
	if l.format < 3 {
		kind = "tool/code-dispatch"
	}
	return l.Row(kind, Object{
		"subCallId": c.ID, "name": c.Name, "arguments": Object{"n": 1}, "isError": c.Code != "", "content": text(c.Output),
	})
}

// Fail adds a failed model request.
func (l *Log) Fail(message string) *Log {
	finish := Object{"type": "finish", "reason": Object{"kind": "error", "failure": Object{"message": message, "code": "SERVER"}}}
	if l.format < 2 {
		return l.inStep("assistant/chunk", Object{"chunk": finish})
	}
	stream := []Object{{"type": "text-chunks", "texts": []string{"Half"}}, {"type": "chunk", "chunk": finish}}
	return l.inStep("assistant/attempt", Object{"stream": stream})
}

// Stream adds a model request that sent this text and then failed. The channel is "text", "reasoning" or
// "tool-call". The first half is logged as one chunk and the rest as a packed run, as both occur.
func (l *Log) Stream(channel, sent string) *Log {
	chunk := Object{"type": channel + "-delta", "index": 0, "text": sent[:len(sent)/2]}
	run := Object{"index": 0, "dt": []int{}, "texts": []string{sent[len(sent)/2:]}}
	if channel == "tool-call" {
		chunk = Object{"type": "tool-call-delta", "index": 0, "id": "c", "argumentsDelta": chunk["text"]}
		run = Object{"index": 0, "id": "c", "dt": []int{}, "args": run["texts"]}
	}
	if l.format < 2 {
		l.inStep("assistant/chunk", Object{"chunk": chunk})
		run["turn"], run["step"] = l.turn, l.step
		l.Lines = append(l.Lines, encode(Object{"type": channel + "-chunks", "seq0": l.Next(), "time0": l.TimeOf(l.Next()).UnixMilli(), "data": run})+"\n")
		return l.Fail("The stream broke off.")
	}
	run["type"] = channel + "-chunks"
	finish := Object{"type": "finish", "reason": Object{"kind": "error", "failure": Object{"message": "The stream broke off.", "code": "SERVER"}}}
	return l.inStep("assistant/attempt", Object{"stream": []Object{{"type": "chunk", "chunk": chunk}, run, {"type": "chunk", "chunk": finish}}})
}

// Plain returns the log uncompressed.
func (l *Log) Plain() []byte {
	return []byte(strings.Join(l.Lines, ""))
}

var encoder = sync.OnceValue(func() *zstd.Encoder {
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(2<<20))
	if err != nil {
		panic(err)
	}
	return encoder
})

// Frame compresses text as one frame.
func Frame(text string) []byte {
	return encoder().EncodeAll([]byte(text), nil)
}

// Compressed returns the log with a frame for each line.
func (l *Log) Compressed() []byte {
	var frames []byte
	for _, line := range l.Lines {
		frames = append(frames, Frame(line)...)
	}
	return frames
}

// Save writes the log where DSH would, given an id that needs no escaping, and returns its path.
func (l *Log) Save(tb testing.TB, home string) string {
	name := "session.jsonl.zstd"
	if l.format > 0 {
		name = fmt.Sprintf("session.v%d.jsonl.zstd", l.format)
	}
	return Write(tb, filepath.Join(home, "sessions", "--src-app--", l.id, name), l.Compressed())
}

// Write makes a file and its folders, and returns its path.
func Write(tb testing.TB, path string, content []byte) string {
	tb.Helper()
	require.NoError(tb, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(tb, os.WriteFile(path, content, 0o600))
	return path
}
