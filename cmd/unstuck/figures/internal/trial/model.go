package trial

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
)

// Model is a model behind an OpenAI-compatible server.
type Model struct {
	URL       string // up to and without /chat/completions
	Name      string
	Key       string // may be empty
	MaxTokens int    // of one response
}

const temperature = 0.7

// DSH's own system prompt and tool list take thousands of tokens. These stand in for them, and name four of its tools.
const systemPrompt = "You are a coding agent in a project folder. Do the user's task yourself, with one tool call at a time."

var tools = []object{
	tool("bash", "Run a shell command.", "command", "description"),
	tool("read", "Read a file.", "file_path"),
	tool("edit", "Replace exact text in a file.", "file_path", "old_string", "new_string"),
	tool("write", "Write a file.", "file_path", "content"),
}

type object = map[string]any

func tool(name, description string, parameters ...string) object {
	properties := object{}
	for _, parameter := range parameters {
		properties[parameter] = object{"type": "string"}
	}
	return object{"type": "function", "function": object{
		"name": name, "description": description,
		"parameters": object{"type": "object", "properties": properties, "required": parameters},
	}}
}

type message struct {
	Role      string `json:"role"`
	Content   string `json:"content"`
	Reasoning string `json:"reasoning_content,omitempty"`
	Calls     any    `json:"tool_calls,omitempty"`
	CallID    string `json:"tool_call_id,omitempty"`
}

// ask returns the model's whole stream of events.
func (m Model) ask(ctx context.Context, messages []message, seed int) ([]byte, error) {
	body, err := json.Marshal(object{
		"model": m.Name, "messages": append([]message{{Role: "system", Content: systemPrompt}}, messages...), "tools": tools,
		"seed": seed, "temperature": temperature, "max_tokens": m.MaxTokens,
		"stream": true, "stream_options": object{"include_usage": true},
	})
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, strings.TrimSuffix(m.URL, "/")+"/chat/completions", bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	if m.Key != "" {
		request.Header.Set("Authorization", "Bearer "+m.Key)
	}
	reply, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer reply.Body.Close()
	stream, err := io.ReadAll(reply.Body)
	if err == nil && reply.StatusCode != http.StatusOK {
		err = fmt.Errorf("the model's server answered %s: %s", reply.Status, stream)
	}
	return stream, err
}

type response struct {
	Text   string `json:"text,omitempty"`
	Calls  []call `json:"calls,omitempty"`
	Tokens int    `json:"tokens"` // of the prompt, cached or not, and of the output
}

type call struct {
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
}

type chunk struct {
	Choices []struct {
		Delta struct {
			Content string
			Calls   []struct {
				Index    int
				Function call
			} `json:"tool_calls"`
		}
	}
	Usage struct {
		Total int `json:"total_tokens"`
	}
	Error any
}

func parseStream(stream []byte) (response, error) {
	var r response
	for line := range bytes.Lines(stream) {
		data, isData := bytes.CutPrefix(line, []byte("data:"))
		if !isData || string(bytes.TrimSpace(data)) == "[DONE]" {
			continue
		}
		var c chunk
		if err := json.Unmarshal(data, &c); err != nil || c.Error != nil {
			return r, fmt.Errorf("the model's stream failed: %s", data)
		}
		r.add(c)
	}
	if r.Tokens == 0 {
		return r, errors.New("the model's stream ended without a count of tokens")
	}
	return r, nil
}

func (r *response) add(c chunk) {
	r.Tokens = max(r.Tokens, c.Usage.Total)
	for _, choice := range c.Choices {
		r.Text += choice.Delta.Content
		for _, part := range choice.Delta.Calls {
			if part.Index >= len(r.Calls) {
				r.Calls = append(r.Calls, call{})
			}
			latest := &r.Calls[len(r.Calls)-1]
			latest.Name += part.Function.Name
			latest.Arguments += part.Function.Arguments
		}
	}
}
