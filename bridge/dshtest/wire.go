package dshtest

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
)

// wire writes one streamed reply in a provider's format.
type wire interface {
	begin(usage Usage)
	reasoning(chunk string)
	text(chunk string)
	call(id, name, arguments string)
	end(why stop, usage Usage)
}

// stop is why a reply ends, in the words of each format.
type stop struct{ messages, completions string }

var (
	stopDone    = stop{"end_turn", "stop"}
	stopCalls   = stop{"tool_use", "tool_calls"}
	stopLimit   = stop{"max_tokens", "length"}
	stopRefused = stop{"refusal", "content_filter"}
)

// wireFor tells by the request's path which of DSH's adapters asks.
func wireFor(path string, w io.Writer) wire {
	if strings.HasSuffix(path, "/messages") {
		return &messagesWire{w: w}
	}
	return &completionsWire{w: w}
}

// messagesWire is the Messages format, in which DSH talks to DeepSeek.
type messagesWire struct {
	w      io.Writer
	blocks int    // begun so far
	open   string // the type of the last one
}

func (m *messagesWire) begin(usage Usage) {
	m.event("message_start", object{"message": object{"usage": object{
		"input_tokens": usage.Input, "cache_read_input_tokens": usage.Cached, "output_tokens": 0,
	}}})
}

func (m *messagesWire) reasoning(chunk string) { m.write("thinking", chunk) }

func (m *messagesWire) text(chunk string) { m.write("text", chunk) }

func (m *messagesWire) write(kind, chunk string) {
	if m.open != kind {
		m.openBlock(kind, object{kind: ""})
	}
	m.delta(object{"type": kind + "_delta", kind: chunk})
}

func (m *messagesWire) call(id, name, arguments string) {
	m.openBlock("tool_use", object{"id": id, "name": name, "input": object{}})
	m.delta(object{"type": "input_json_delta", "partial_json": arguments})
}

func (m *messagesWire) end(why stop, usage Usage) {
	m.closeBlock()
	m.event("message_delta", object{"delta": object{"stop_reason": why.messages}, "usage": object{"output_tokens": usage.Output}})
	m.event("message_stop", object{})
}

func (m *messagesWire) openBlock(kind string, block object) {
	m.closeBlock()
	block["type"] = kind
	m.event("content_block_start", object{"index": m.blocks, "content_block": block})
	m.open = kind
	m.blocks++
}

func (m *messagesWire) closeBlock() {
	if m.open != "" {
		m.event("content_block_stop", object{"index": m.blocks - 1})
	}
}

func (m *messagesWire) delta(delta object) {
	m.event("content_block_delta", object{"index": m.blocks - 1, "delta": delta})
}

func (m *messagesWire) event(name string, data object) {
	data["type"] = name
	fmt.Fprintf(m.w, "event: %s\ndata: %s\n\n", name, encode(data))
}

// completionsWire is Chat Completions, in which DSH's general adapter talks to a relay.
type completionsWire struct {
	w     io.Writer
	calls int
}

func (*completionsWire) begin(Usage) {}

func (c *completionsWire) reasoning(chunk string) { c.delta(object{"reasoning_content": chunk}) }

func (c *completionsWire) text(chunk string) { c.delta(object{"content": chunk}) }

func (c *completionsWire) call(id, name, arguments string) {
	c.delta(object{"tool_calls": []object{{
		"index": c.calls, "id": id, "type": "function", "function": object{"name": name, "arguments": arguments},
	}}})
	c.calls++
}

func (c *completionsWire) end(why stop, usage Usage) {
	prompt := usage.Input + usage.Cached
	fmt.Fprintf(c.w, "data: %s\n\ndata: [DONE]\n\n", encode(object{
		"choices": []object{{"index": 0, "delta": object{}, "finish_reason": why.completions}},
		"usage": object{
			"prompt_tokens": prompt, "prompt_tokens_details": object{"cached_tokens": usage.Cached},
			"completion_tokens": usage.Output, "total_tokens": prompt + usage.Output,
		},
	}))
}

func (c *completionsWire) delta(delta object) {
	fmt.Fprintf(c.w, "data: %s\n\n", encode(object{"choices": []object{{"index": 0, "delta": delta}}}))
}

type object = map[string]any

func encode(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err) // a mistake in the script
	}
	return string(text)
}
