package sessionlog

import (
	"bytes"
	"cmp"
	"strings"

	"unstuck/bridge/dsh"
	"unstuck/core/report"
)

// firing follows whether the rows of a log belong to a firing of a schedule, which is a run of its own.
type firing struct {
	turn   int // that the firing began, until a person or a goal begins one; else 0
	spoken int // the latest turn that those began
}

// see takes each message to the model. A firing that a pause has held comes with the person's next message, and is no run.
func (f *firing) see(e Event, from source) {
	switch {
	case e.Step > 1:
	case from.isRound() || dsh.ByPerson(from.Kind):
		f.turn, f.spoken = 0, e.Turn
	case from.isSchedule() && f.spoken != e.Turn:
		f.turn = e.Turn
	}
}

// interrupts reports whether this turn is that of a firing that came after the run had begun.
func (f firing) interrupts(r report.Run, turn int) bool {
	return f.turn > r.FirstTurn && turn != r.LastTurn
}

// taskTitles has the title of each scheduled task that a tool's result has shown so far, by its id.
type taskTitles map[string]string

func (titles taskTitles) read(p *parser, line []byte) error {
	type results struct {
		Content dsh.Content `json:"content"` // of a program's own call
		Message outcome     `json:"message"`
	}
	if !bytes.Contains(line, []byte(`\"`+dsh.TaskIDPrefix)) { // results may be large
		return nil
	}
	return decode(p, line, func(_ Event, data *results) error {
		for _, task := range dsh.ListedTasks(data.Content.String() + data.Message.Content.String()) {
			titles[task.ID] = task.Title
		}
		return nil
	})
}

// name falls back on the prompt of a task whose title is not in the log, such as one made on DSH's own page.
func (titles taskTitles) name(message string) string {
	var names []string
	for _, task := range dsh.FiredTasks(message) {
		names = append(names, cmp.Or(titles[task.ID], task.Prompt))
	}
	return asName(strings.Join(names, " · "))
}
