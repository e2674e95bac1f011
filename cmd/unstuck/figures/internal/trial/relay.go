package trial

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync"

	"unstuck/bridge/dshtest"
)

// longestMessage, in characters, keeps one command's long output from overflowing a small model's context.
const longestMessage = 2000

// relay stands where DSH expects its provider. The script plays the opening, the real model goes on from there, and
// the script ends the turn once the task is solved or the model's responses are used up.
type relay struct {
	bench   Bench
	trap    Trap
	seed    int
	project string
	script  *dshtest.Model

	mu        sync.Mutex
	handover  []message // the real model's first request
	responses []response
	err       error
}

func (r *relay) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	r.mu.Lock()
	defer r.mu.Unlock()
	serve := r.serveScript
	if r.isModelsTurn() {
		serve = r.serveModel
	}
	if err := serve(w, request); err != nil {
		r.err = err
		http.Error(w, err.Error(), http.StatusBadRequest)
	}
}

func (r *relay) isModelsTurn() bool {
	opened := len(r.script.Requests()) >= len(r.trap.opening())
	return opened && r.err == nil && len(r.responses) < r.bench.Responses && !r.trap.isSolved(r.project)
}

func (r *relay) serveScript(w http.ResponseWriter, request *http.Request) error {
	address, err := url.Parse(r.script.URL)
	if err == nil {
		httputil.NewSingleHostReverseProxy(address).ServeHTTP(w, request)
	}
	return err
}

func (r *relay) serveModel(w http.ResponseWriter, request *http.Request) error {
	var chat struct{ Messages []message }
	if err := json.NewDecoder(request.Body).Decode(&chat); err != nil {
		return fmt.Errorf("reading DSH's request: %w", err)
	}
	messages := slices.DeleteFunc(chat.Messages, func(m message) bool { return m.Role == "system" })
	// The folder's random name would make the arms' prompts differ, and spoil the server's cache.
	relative := strings.NewReplacer(r.project+"/", "", r.project, ".")
	for i := range messages {
		messages[i].Content = fmt.Sprintf("%.*s", longestMessage, relative.Replace(messages[i].Content))
	}
	if r.handover == nil {
		r.handover = messages
	}

	// With one seed for all of a sample's requests, the model would draw the same numbers at every step.
	stream, err := r.bench.Model.ask(request.Context(), messages, r.seed*1000+len(r.responses))
	if err != nil {
		return err
	}
	answer, err := parseStream(stream)
	if err != nil {
		return err
	}
	r.responses = append(r.responses, answer)
	w.Header().Set("Content-Type", "text/event-stream")
	_, err = w.Write(stream)
	return err
}
