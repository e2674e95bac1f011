package loop

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// Kind is what sort of thing a tool does.
type Kind uint8

// The kinds of tool.
const (
	Service     Kind = iota // may do anything, as an MCP tool
	Reader                  // only looks
	Searcher                // only looks, and may find nothing
	Fetcher                 // only looks, at something that changes by itself
	Editor                  // changes files
	Shell                   // runs the command line in its "command" argument
	Program                 // runs code, whose own calls arrive before it as nested ones
	Job                     // reports on work in the background, and waits for it if asked to
	Question                // waits for a person
	Bookkeeping             // reads or keeps the agent's own plan or goal
)

// Traits is what only the harness can tell about a call: what its tool does, and what the marks in its output mean.
type Traits struct {
	Kind    Kind
	Gist    string // the output without what only echoes how the call was made
	Exit    Exit   // of a Shell call
	Pending bool   // the output is marked as that of unfinished work
	Receipt bool   // the call has only set something going, and its output is that thing's new id
	Thrown  bool   // the error comes from a Program's own code, so it may say anything

	Delegates bool   // the call starts a subagent, or sends one a message
	Message   string // what it tells another agent that is there already
}

// Exit is how a shell command ended. A command that fails is no error of its tool.
type Exit struct {
	Failed   bool
	Code     int64 // 0 when it was killed or timed out
	TimedOut bool
	Detached bool // it timed out, and was left to run in the background
	Stopped  bool // from outside, as by the user
	Silent   bool // it printed nothing
	Stderr   bool // it failed, and wrote to standard error
}

// neverRan reports the codes of a program that could not start. On Windows those are 9009 and the loader's
// NTSTATUS values, such as 0xC0000142, which come signed or unsigned.
func (e Exit) neverRan() bool {
	return e.Code == 126 || e.Code == 127 || e.Code == 9009 || uint32(e.Code)>>8 == 0xc00001
}

var (
	shellWords   = words{"bash", "pwsh", "powershell", "shell"}
	editingWords = words{"write", "edit", "editor", "patch"}
	searchWords  = words{"search", "grep", "glob", "find"}
	readingWords = words{"read", "view"}

	ending = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^\W*(?:command )?(?:\w+ with )?(?:exit (?:code|status):? (-?\d+)\W*$|(timed out)|killed)`)
	})
)

// guessTraits serves a call that comes without traits, by the words in its tool's name.
func guessTraits(c Call) Traits {
	t := Traits{Gist: c.Output}
	switch {
	case shellWords.in(c.Tool):
		t.Kind, t.Exit = Shell, guessExit(c.Output)
	case editingWords.in(c.Tool):
		if t.Kind = Editor; !c.IsError {
			t.Gist = ""
		}
	case searchWords.in(c.Tool):
		t.Kind = Searcher
	case readingWords.in(c.Tool):
		t.Kind = Reader
	}
	return t
}

// guessExit knows a last line that gives the exit code, or says that the command was cut off.
func guessExit(output string) (e Exit) {
	body := strings.TrimSpace(output)
	for range 2 { // one that timed out is also killed
		lastLine := strings.LastIndexByte(body, '\n') + 1
		match := ending().FindStringSubmatch(brief(body[lastLine:]))
		if match == nil {
			break
		}
		e.Code, _ = strconv.ParseInt(match[1], 10, 64)
		e.Failed, e.TimedOut = match[1] != "0", match[2] != ""
		body = strings.TrimSpace(body[:lastLine])
	}
	e.Silent = body == "" || strings.Trim(body, "()") == "no output"
	e.Stderr = e.Failed && !e.Silent
	return e
}
