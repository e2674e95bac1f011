package dshtest

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/klauspost/compress/zstd"
	"github.com/stretchr/testify/require"
)

// Session is what DSH logged about one agent. It is read without Unstuck's own log reader, so that tests can
// judge that reader by it.
type Session struct {
	ID        string
	Parent    string
	Path      string
	Results   []Result
	Messages  []string // from the person
	Notices   []Notice // from Unstuck
	TurnEnds  []string // such as completed, blocked, aborted or error
	Failure   string   // the message of the last turn that ended in an error
	Types     []string // of every row
	Goal      string   // the phase of its goal
	Tokens    int      // of its own responses and summaries; as in a run, cache reads do not count
	Models    []string // that it has saved as its own, as PROVIDER/MODEL
	RetryRows int      // countdowns in DSH's chat

	createdAt int64
}

// Result is one tool result.
type Result struct {
	Seq     int
	CallID  string
	IsError bool
}

// Notice is a message that Unstuck appended.
type Notice struct {
	Summary string
	Text    string
}

// Sessions reads every session log, oldest first.
func (m *Machine) Sessions() []Session {
	m.tb.Helper()
	paths, err := filepath.Glob(filepath.Join(m.DSHHome, "sessions", "*", "*", "session.v4.jsonl.zstd"))
	require.NoError(m.tb, err)
	sessions := make([]Session, len(paths))
	for i, path := range paths {
		sessions[i], err = readSession(path)
		require.NoError(m.tb, err, path)
	}
	slices.SortFunc(sessions, func(a, b Session) int { return cmp.Compare(a.createdAt, b.createdAt) })
	return sessions
}

func readSession(path string) (Session, error) {
	session := Session{Path: path}
	file, err := os.Open(path)
	if err != nil {
		return session, err
	}
	defer file.Close()
	text, err := zstd.NewReader(file)
	if err != nil {
		return session, err
	}
	defer text.Close()

	for rows := json.NewDecoder(text); ; {
		var next row
		err := rows.Decode(&next)
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) { // DSH may be writing
			return session, nil
		}
		if err == nil {
			err = session.add(next)
		}
		if err != nil {
			return session, err
		}
	}
}

type row struct {
	Type          string
	Seq           int
	ID            string
	ParentSession string
	CreatedAt     int64
	Data          json.RawMessage
}

var summedUp = []string{
	"tool/result", "user/message", "turn/end", "goal/change", "assistant/message", "compaction/summary", "session/end-seed",
}

// eventData holds the fields of the event types that a Session sums up.
type eventData struct {
	Content []struct{ Text string }
	Source  struct{ Kind, Summary string }
	Message struct {
		ToolCallID string
		IsError    bool
	}
	Inherited bool
	Usage     struct{ InputTokens, OutputTokens int }
	Goal      struct{ Phase string }
	Reason    struct {
		Kind  string
		Error struct{ Message string }
	}
}

func (s *Session) add(r row) error {
	s.Types = append(s.Types, r.Type)
	if r.Type == "llm/retry" {
		s.RetryRows++
	}
	if r.Type == "session" {
		s.ID, s.Parent, s.createdAt = r.ID, r.ParentSession, r.CreatedAt
	}
	if r.Type == "request/header" {
		return s.addModel(r)
	}
	if !slices.Contains(summedUp, r.Type) {
		return nil
	}
	var data eventData
	if err := json.Unmarshal(r.Data, &data); err != nil {
		return err
	}
	switch {
	case r.Type == "tool/result":
		s.Results = append(s.Results, Result{r.Seq, data.Message.ToolCallID, data.Message.IsError})
	case r.Type == "assistant/message", r.Type == "compaction/summary":
		s.Tokens += data.Usage.InputTokens + data.Usage.OutputTokens
	case r.Type == "session/end-seed":
		if data.Inherited { // all before it is the parent's work
			*s = Session{ID: s.ID, Parent: s.Parent, Path: s.Path, Types: s.Types, createdAt: s.createdAt}
		}
	case r.Type == "goal/change":
		s.Goal = data.Goal.Phase
	case r.Type == "turn/end":
		s.TurnEnds = append(s.TurnEnds, data.Reason.Kind)
		s.Failure = cmp.Or(data.Reason.Error.Message, s.Failure)
	case data.Source.Kind == "user":
		s.Messages = append(s.Messages, data.Content[0].Text)
	case data.Source.Kind == "plugin:dsh-unstuck":
		s.Notices = append(s.Notices, Notice{data.Source.Summary, data.Content[0].Text})
	}
	return nil
}

func (s *Session) addModel(header row) error {
	var data struct {
		Header struct {
			Config struct{ Provider, Model string }
		}
	}
	err := json.Unmarshal(header.Data, &data)
	s.Models = slices.Compact(append(s.Models, data.Header.Config.Provider+"/"+data.Header.Config.Model))
	return err
}
