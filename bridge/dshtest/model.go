package dshtest

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// Model is a scripted provider on loopback. Each request gets the next reply of its agent's script, and a
// plain "Done." once that has run out.
type Model struct {
	// URL is the value for DEEPSEEK_BASE_URL.
	URL string

	mu       sync.Mutex
	title    string
	scripts  map[string][]Reply // by a subagent's prompt; the top agent's is under ""
	requests []Request
	open     atomic.Int64
}

// Request is one request by an agent. Those for a session title are not counted.
type Request struct {
	At       time.Time
	Model    string
	Subagent string   // its prompt; empty for the top agent
	Said     []string // the messages of role user, notices included
	Answers  []string // of role assistant
	Results  []string // of role tool
}

// NewModel serves a script until the test ends.
func NewModel(tb testing.TB, script ...Reply) *Model {
	model := &Model{title: "Scripted work", scripts: map[string][]Reply{"": script}}
	server := httptest.NewServer(http.HandlerFunc(model.serve))
	tb.Cleanup(func() {
		server.CloseClientConnections() // ends stalled replies
		server.Close()
	})
	model.URL = server.URL
	return model
}

// Add appends replies to the top agent's script.
func (m *Model) Add(script ...Reply) { m.Subagent("", script...) }

// Subagent appends replies to the script of the subagent that is started with this prompt.
func (m *Model) Subagent(prompt string, script ...Reply) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.scripts[prompt] = slices.Concat(m.scripts[prompt], script)
}

// SetTitle chooses the answer to DSH's request for a session title.
func (m *Model) SetTitle(title string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.title = title
}

// Requests returns the requests so far, oldest first.
func (m *Model) Requests() []Request {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.requests)
}

// Open returns how many requests are being answered.
func (m *Model) Open() int { return int(m.open.Load()) }

// Gaps returns the time from each request to the next: a whole step, or a retry's wait.
func (m *Model) Gaps() []time.Duration {
	var gaps []time.Duration
	requests := m.Requests()
	for i := 1; i < len(requests); i++ {
		gaps = append(gaps, requests[i].At.Sub(requests[i-1].At))
	}
	return gaps
}

type chatRequest struct {
	Model    string
	Tools    []struct{}
	Messages []struct {
		Role    string
		Content any
	}
}

func (m *Model) serve(w http.ResponseWriter, r *http.Request) {
	arrived := time.Now()
	m.open.Add(1)
	defer m.open.Add(-1)
	var chat chatRequest
	body, err := io.ReadAll(r.Body) // to its end, or the server does not notice DSH hanging up
	if err == nil {
		err = json.Unmarshal(body, &chat)
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	reply, number := m.next(chat, arrived)
	if reply.Before != nil {
		reply.Before()
	}
	reply.serve(w, r, number)
}

func (m *Model) next(chat chatRequest, at time.Time) (reply Reply, number int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(chat.Tools) == 0 {
		return Reply{Text: m.title}, 0
	}
	request := Request{At: at, Model: chat.Model}
	for _, message := range chat.Messages {
		switch text, isText := message.Content.(string); {
		case message.Role == "assistant":
			request.Answers = append(request.Answers, text)
		case message.Role == "tool":
			request.Results = append(request.Results, text)
		case message.Role == "user" && isText:
			request.Said = append(request.Said, text)
			if _, scripted := m.scripts[text]; scripted {
				request.Subagent = text
			}
		}
	}
	m.requests = append(m.requests, request)

	reply = Reply{Text: "Done."}
	if script := m.scripts[request.Subagent]; len(script) > 0 {
		reply, m.scripts[request.Subagent] = script[0], script[1:]
	}
	if reply.From != nil {
		reply = reply.From(request)
	}
	return reply, len(m.requests)
}
