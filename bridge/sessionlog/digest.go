package sessionlog

import (
	"context"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"unstuck/bridge/dsh"
)

// digest is what names the runs of a session. It is small, however long the log.
type digest struct {
	sessionID  string
	title      string
	objectives map[string]string // the latest of each goal, by its id
	marks      []mark
	firings    map[int]string // the name of each, by the turn that it began
}

// mark is a person's message, a goal's round, or a change of the goal.
type mark struct {
	turn    int
	between bool   // it came after that turn had ended
	message string // a person's
	goal    string // the id of the goal that had the round, or was changed
	isRound bool
}

type textBlock struct {
	Type string `json:"type"`
	Text string `json:"text"`
}

func textOf(blocks []textBlock) string {
	var texts []string
	for _, block := range blocks {
		if block.Type == "text" {
			texts = append(texts, block.Text)
		}
	}
	return strings.TrimSpace(strings.ToValidUTF8(strings.Join(texts, "\n"), "\ufffd"))
}

type goalData struct {
	Operation string `json:"operation"`
	Goal      struct {
		ID            string  `json:"id"`
		Objective     string  `json:"objective"`
		BlockedReason failure `json:"blockedReason"`
	} `json:"goal"`
}

func readDigest(ctx context.Context, path string) (digest, error) {
	d := digest{objectives: map[string]string{}, firings: map[int]string{}}
	var goal string
	var fired firing
	titles := taskTitles{}
	header, err := readFile(ctx, path, parser{skim: func(p *parser, kind string, line []byte) error {
		switch kind {
		case "session/title":
			return decode(p, line, func(_ Event, data *titleData) error {
				d.title = asName(data.Title)
				return nil
			})
		case "goal/change":
			return decode(p, line, func(e Event, data *goalData) error {
				if goal = data.Goal.ID; goal != "" { // a cleared one has none
					d.objectives[goal] = asName(data.Goal.Objective)
					d.marks = append(d.marks, mark{turn: e.Turn, between: !p.inTurn, goal: goal})
				}
				return nil
			})
		case "tool/result", "tool/ptc-dispatch":
			return titles.read(p, line)
		case "user/message":
			return decode(p, line, func(e Event, data *userMessageData) error {
				if fired.see(e, data.Source); fired.turn != e.Turn {
					delete(d.firings, e.Turn)
				} else if data.Source.isSchedule() {
					d.firings[e.Turn] = titles.name(textOf(data.Content))
				}
				if data.Source.isRound() {
					d.marks = append(d.marks, mark{turn: e.Turn, goal: goal, isRound: true})
				} else if text := asName(textOf(data.Content)); text != "" && dsh.ByPerson(data.Source.Kind) {
					d.marks = append(d.marks, mark{turn: e.Turn, message: text})
				}
				return nil
			})
		}
		return nil
	}})
	d.sessionID = header.ID
	return d, err
}

// asName returns the beginning of a text, on one line.
func asName(text string) string {
	var name []rune
	for word := range strings.FieldsSeq(text) {
		if len(name) > 0 {
			name = append(name, ' ')
		}
		for _, r := range word {
			if len(name) >= maxTitleRunes {
				return string(name) + "…"
			}
			name = append(name, r)
		}
	}
	return string(name)
}

// A list asks for the name of each of its runs, and a session may have many. They share one reading of its log.
var digests struct {
	sync.Mutex
	latest []sharedDigest
}

const keptDigests = 8

type sharedDigest struct {
	of   logState
	read func() (digest, error)
}

type logState struct {
	path     string
	size     int64
	modified time.Time
}

func digestOf(ctx context.Context, path string) (digest, error) {
	info, err := os.Stat(path)
	if err != nil {
		return digest{}, withoutPath(err)
	}
	state := logState{path, info.Size(), info.ModTime()}
	isThis := func(s sharedDigest) bool { return s.of == state }

	digests.Lock()
	i := slices.IndexFunc(digests.latest, isThis)
	if i < 0 {
		// Others may be waiting for it when the first to ask has gone.
		read := sync.OnceValues(func() (digest, error) { return readDigest(context.WithoutCancel(ctx), path) })
		others := slices.DeleteFunc(digests.latest, func(s sharedDigest) bool { return s.of.path == path })
		i, digests.latest = 0, append([]sharedDigest{{state, read}}, others[:min(len(others), keptDigests-1)]...)
	}
	read := digests.latest[i].read
	digests.Unlock()

	d, err := read()
	if err != nil { // its cause may pass while the file stays as it is
		digests.Lock()
		defer digests.Unlock()
		digests.latest = slices.DeleteFunc(digests.latest, isThis)
	}
	return d, err
}
