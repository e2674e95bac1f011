package dshtest

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// Model is a scripted provider on loopback, which speaks as DeepSeek and as a relay (see [Machine.UseRelay]).
// Each request gets the next reply of its agent's script, and a plain "Done." once that has run out.
type Model struct {
	// URL is the value for DEEPSEEK_BASE_URL.
	URL string

	tb        testing.TB
	mu        sync.Mutex
	title     string
	scripts   map[string][]Reply // by a subagent's prompt; the top agent's is under ""
	summaries []Reply
	requests  []Request
	open      atomic.Int64
}

// NewModel serves a script until the test ends.
func NewModel(tb testing.TB, script ...Reply) *Model {
	model := &Model{tb: tb, title: "Scripted work", scripts: map[string][]Reply{"": script}}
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

// AddSummaries appends replies to DSH's requests to compact a context, which otherwise get a plain summary.
func (m *Model) AddSummaries(script ...Reply) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.summaries = append(m.summaries, script...)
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

// AwaitRequests waits until n requests have arrived.
func (m *Model) AwaitRequests(n int) {
	m.tb.Helper()
	require.Eventually(m.tb, func() bool { return len(m.Requests()) >= n }, Patience, 50*time.Millisecond, "waiting for request %d", n)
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

func (m *Model) serve(w http.ResponseWriter, r *http.Request) {
	arrived := time.Now()
	m.open.Add(1)
	defer m.open.Add(-1)
	var asked requestBody
	body, err := io.ReadAll(r.Body) // to its end, or the server does not notice DSH hanging up
	if err == nil {
		err = json.Unmarshal(body, &asked)
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	reply, number := m.next(asked, arrived)
	if reply.Before != nil {
		reply.Before()
	}
	reply.serve(w, r, number)
}

func (m *Model) next(asked requestBody, at time.Time) (reply Reply, number int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	request := asked.request(at)
	switch {
	case request.wantsSummary():
		reply, m.summaries = shift(m.summaries, "A summary.")
	case len(asked.Tools) == 0:
		reply = Reply{Text: m.title}
	default:
		request.Subagent = m.subagentOf(request)
		m.requests = append(m.requests, request)
		reply, m.scripts[request.Subagent] = shift(m.scripts[request.Subagent], "Done.")
	}
	if reply.From != nil {
		reply = reply.From(request)
	}
	return reply, len(m.requests)
}

// subagentOf returns the latest scripted prompt in the request. A fork also has those of its ancestors.
func (m *Model) subagentOf(request Request) string {
	for _, text := range slices.Backward(request.Said) {
		for prompt := range m.scripts {
			if prompt != "" && strings.HasPrefix(text, prompt) {
				return prompt
			}
		}
	}
	return ""
}

func shift(script []Reply, otherwise string) (next Reply, rest []Reply) {
	if len(script) == 0 {
		return Reply{Text: otherwise}, nil
	}
	return script[0], script[1:]
}
