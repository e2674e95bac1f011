package sessionlog

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"strings"

	"unstuck/core/report"
	"unstuck/core/words"
)

const maxAnswerRunes = 1500

// RunName reads what a run is called from DSH's log. It fails with report.ErrLogGone when there is no log.
func RunName(ctx context.Context, r report.Run) (report.RunName, error) {
	logs, err := logsOf(r.DSHHome, r.SessionID)
	if err != nil {
		return report.RunName{}, err
	}
	d, err := digestOf(ctx, logs[len(logs)-1])
	if err = explainRead(err, d.sessionID, r); errors.Is(err, report.ErrLogGone) {
		return report.RunName{}, err
	}
	name := report.RunName{Name: d.nameOf(r), Session: d.title}
	if name.Name != "" { // damage further on does not spoil what was found
		return name, nil
	}
	return name, err
}

func isWithin(r report.Run, turn int) bool { return r.FirstTurn <= turn && turn <= r.LastTurn }

func (d digest) nameOf(r report.Run) string {
	if objective := d.objectives[d.goalOf(r)]; r.Goal && objective != "" {
		return objective
	}
	if task := d.firings[r.FirstTurn]; task != "" {
		return task
	}
	own, isOnlyRun := "", true
	for _, m := range d.marks {
		if isWithin(r, m.turn) && !m.between {
			own = cmp.Or(own, m.message)
		} else {
			isOnlyRun = false
		}
	}
	if isOnlyRun { // the title is what the person knows it by in DSH
		return cmp.Or(d.title, own)
	}
	return cmp.Or(own, d.title)
}

// goalOf returns the goal of a run's last round. One that had no round was set just before it, or in it.
func (d digest) goalOf(r report.Run) string {
	var hadRound, set string
	for _, m := range d.marks {
		switch {
		case m.isRound && isWithin(r, m.turn):
			hadRound = m.goal
		case m.turn < r.FirstTurn, m.turn <= r.LastTurn && !m.between:
			set = cmp.Or(m.goal, set)
		}
	}
	return cmp.Or(hadRound, set)
}

// LastWords reads what the model said last in a run from DSH's log. It fails with report.ErrLogGone when there is no log.
func LastWords(ctx context.Context, r report.Run) (report.LastWords, error) {
	logs, err := logsOf(r.DSHHome, r.SessionID)
	if err != nil {
		return report.LastWords{}, err
	}
	type answerData struct {
		Message struct {
			Content []textBlock `json:"content"`
		} `json:"message"`
	}
	var answer, reason string
	var fired firing
	header, err := readFile(ctx, logs[len(logs)-1], parser{skim: func(p *parser, kind string, line []byte) error {
		switch {
		case p.turn > r.LastTurn:
			return errFarEnough
		case p.turn < r.FirstTurn:
		case kind == "user/message":
			return decode(p, line, func(e Event, data *userMessageData) error {
				fired.see(e, data.Source)
				return nil
			})
		case kind == "assistant/message" && !fired.interrupts(r, p.turn):
			return decode(p, line, func(_ Event, data *answerData) error {
				answer = cmp.Or(textOf(data.Message.Content), answer)
				return nil
			})
		case kind == "goal/change" && p.inTurn: // the model can block a goal only within a turn
			return decode(p, line, func(_ Event, data *goalData) error {
				if blocked := data.Goal.BlockedReason; data.Operation == "block" && blocked.Code == "model-reported" {
					reason = blocked.Message
				} else if data.Operation != "edit" {
					reason = ""
				}
				return nil
			})
		}
		return nil
	}})
	if errors.Is(err, errFarEnough) {
		err = nil
	}
	if err = explainRead(err, header.ID, r); err != nil { // what came before the damage may not be the last
		return report.LastWords{}, err
	}
	var words report.LastWords
	words.Answer, words.Cut = endOf(answer, maxAnswerRunes)
	if r.Outcome == report.RunBlocked {
		words.BlockedBy, _ = shorten(reason, maxExcerptRunes)
	}
	return words, nil
}

var errFarEnough = errors.New("the rest of the log is not needed")

func explainRead(err error, sessionID string, r report.Run) error {
	switch {
	case errors.Is(err, fs.ErrNotExist), sessionID != "" && sessionID != r.SessionID: // as on a disk that ignores letter case
		return report.ErrLogGone
	case err != nil:
		return words.Error("error.log.read", "Cause", err)
	}
	return nil
}

func endOf(text string, runes int) (end string, cut bool) {
	all := []rune(text)
	if len(all) <= runes {
		return text, false
	}
	return "…" + strings.TrimSpace(string(all[len(all)-runes:])), true
}
