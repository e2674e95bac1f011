package inside

import "unstuck/core/agent"

// Mark stands in the sidebar before a session that needs the person.
type Mark struct {
	State State  `json:"state"`
	Text  string `json:"text"`
}

// marks are by session id. A session is also marked for its subagents, which the sidebar does not list.
func (v view) marks() map[string]Mark {
	marks := map[string]Mark{}
	mark := func(about agent.Info, state State, reason string) {
		if lineage := v.lineage(about.ID); len(lineage) > 0 {
			top := lineage[len(lineage)-1]
			marks[top] = Mark{state, v.T("line.detail", "Line", v.title(state, about, top), "Detail", reason)}
		}
	}
	voice := v.PageVoice().Inside()
	for _, question := range v.Asking {
		mark(question.Info, Asking, question.In(voice))
	}
	for _, stop := range v.Stopped {
		mark(stop.Info, Stopped, stop.In(voice))
	}
	for _, pause := range v.Paused {
		mark(pause.Info, Paused, pause.In(voice))
	}
	return marks
}
