package dshtest

import (
	"encoding/json"
	"strings"
	"time"
)

// Request is one request by an agent. Those for a session's title or a summary are not counted.
type Request struct {
	At       time.Time
	Model    string
	Subagent string   // its prompt; empty for the top agent
	Said     []string // the texts of role user, notices included
	Answers  []string // the text of each of the model's earlier responses
	Results  []string // of tool calls
}

// requestBody is a request in either format.
type requestBody struct {
	Model    string
	Tools    []struct{}
	Messages []struct {
		Role    string
		Content content
	}
}

// content is a list of blocks, for which both formats also take a plain string.
type content []struct {
	Type, Text string
	Content    content // of a tool_result
}

func (c *content) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		*c = content{{Type: "text"}}
		return json.Unmarshal(data, &(*c)[0].Text)
	}
	type plain content
	return json.Unmarshal(data, (*plain)(c))
}

func (c content) text() string {
	var text strings.Builder
	for _, block := range c {
		text.WriteString(block.Text)
	}
	return text.String()
}

func (b requestBody) request(at time.Time) Request {
	request := Request{At: at, Model: b.Model}
	for _, message := range b.Messages {
		switch message.Role {
		case "assistant":
			request.Answers = append(request.Answers, message.Content.text())
		case "tool":
			request.Results = append(request.Results, message.Content.text())
		case "user":
			request.addFromUser(message.Content)
		}
	}
	return request
}

// addFromUser takes apart what the Messages format joins in one message: results, and the texts after them.
func (r *Request) addFromUser(blocks content) {
	for _, block := range blocks {
		if block.Type == "tool_result" {
			r.Results = append(r.Results, block.Content.text())
		} else {
			r.Said = append(r.Said, block.Text)
		}
	}
}

// wantsSummary knows compaction's request by DSH's instruction, which is all that sets it apart on the wire.
func (r Request) wantsSummary() bool {
	return len(r.Said) > 0 && strings.Contains(r.Said[len(r.Said)-1], "compaction engine")
}
