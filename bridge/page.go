package bridge

import (
	"github.com/go-json-experiment/json/jsontext"

	"unstuck/core/agent"
	"unstuck/core/words"
)

const (
	// maxErrands is how many questions of DSH's page and /unstuck may wait for their answers, for each DSH.
	maxErrands = 256
	// maxPart stays below the longest line that the plugin reads.
	maxPart = 900 << 10
)

// part answers the script in DSH's page. Changes are followed from its first question on, so a headless DSH costs nothing.
func (p *peer) part(m *inbound) {
	p.following.Do(func() {
		follow := p.page.Follow(func() { p.pushes.add(outbound{Type: "changed"}) })
		p.workers.Go(func() { follow(p.connected) })
	})
	request := m.Request
	p.errand(outbound{Type: "part", ID: m.ID}, func(answer *outbound) {
		answer.Result = jsontext.Value(encode(p.page.Answer(request)))
		if len(answer.Result) > maxPart {
			answer.Result = nil
		}
	})
}

func (p *peer) slash(m *inbound) {
	language, session, input := m.Language, agent.Info{ID: m.Agent, Project: clip(m.Cwd, maxPath)}, m.Text
	p.errand(outbound{Type: "answer", ID: m.ID}, func(answer *outbound) {
		answer.Text, answer.OK = p.page.Slash(language, session, input)
	})
}

// errand fills an answer in beside the agents' events, since that may read or write the disk. Past the limit it goes out empty.
func (p *peer) errand(answer outbound, fill func(*outbound)) {
	if p.errands.Add(1) > maxErrands {
		p.errands.Add(-1)
		p.send(answer)
		return
	}
	p.workers.Go(func() {
		defer p.errands.Add(-1)
		if !safely(func() { fill(&answer) }) {
			p.complain(words.Error("error.plugin.bug"))
		}
		p.send(answer)
	})
}
