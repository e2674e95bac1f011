package fleet

import (
	"net/url"
	"slices"
	"strings"

	"unstuck/core/agent"
)

// Links lead to DSH Web's page, or to one session in it. Neither holds a token, and each is empty where there is none.
type Links struct {
	Local string // for this machine's browser
	Phone string // for another machine's
}

// to adds what makes the plugin's script open a session.
func (page Links) to(session string) Links {
	fragment := "#unstuck-open=" + strings.ReplaceAll(url.QueryEscape(session), "+", "%20")
	if page.Local != "" {
		page.Local += fragment
	}
	if page.Phone != "" {
		page.Phone += fragment
	}
	return page
}

// Serves says where a process has its page, or that it has none any more.
type Serves struct {
	Host int
	Page Links
}

func (e Serves) apply(f *Fleet) {
	f.host(e.Host).info.Page = e.Page
	f.do(agent.Redraw{})
}

// Links returns those of a session. Only the DSH that has it can show it; if none has, any DSH Web with its home can.
// The home may be left empty for a session that is listed, or that a DSH has.
func (f *Fleet) Links(session, home string) Links {
	for _, h := range slices.Backward(f.hosts) {
		if m := h.agents[session]; m != nil && (home == "" || home == h.info.DSHHome) {
			return h.linksTo(m)
		}
	}
	for _, m := range slices.Backward(f.away) {
		if home == "" && m.Info().ID == session {
			home = m.LastProcess().Home
		}
	}
	for _, h := range slices.Backward(f.hosts) {
		if h.info.Page.Local != "" && h.info.DSHHome == home {
			return h.info.Page.to(session)
		}
	}
	return Links{}
}

// linksTo leads to the top of the agent's family, which is where the person acts on all of it.
func (h *host) linksTo(m *member) Links { return h.info.Page.to(h.rootOf(m).Info().ID) }
