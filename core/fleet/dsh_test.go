package fleet_test

import (
	"cmp"
	"fmt"
	"slices"

	"unstuck/core/agent"
	"unstuck/core/fleet"
)

// dsh is the latest DSH process.
type dsh struct {
	info                     fleet.HostInfo
	alive, connected, frozen bool
	web                      bool
}

// startDSH takes the place of the process before, which crashes if it is still there.
func (s *stage) startDSH(pid int) {
	s.crashDSH()
	for _, session := range s.sessions {
		session.tracked = tracked{}
	}
	s.dsh.alive, s.dsh.frozen, s.dsh.info.PID, s.dsh.info.Process = true, false, pid, fmt.Sprint("process-", s.dsh.info.ID)
	s.connect()
}

// connect tells who the loaded agents are, and gives their memos back. The rest of what a plugin then says are moves.
func (s *stage) connect() {
	if !s.dsh.alive || s.dsh.connected {
		return
	}
	s.dsh.info.ID++
	s.dsh.connected = true
	var loaded []*session
	for _, session := range s.sessions {
		if session.loaded != "" {
			loaded = append(loaded, session)
		}
	}
	s.handle(fleet.Connects{Info: s.dsh.info})
	for _, session := range loaded {
		session.describe()
	}
	for _, session := range loaded {
		if session.memo != "" {
			session.tell(agent.Restore{Memo: session.memo})
		}
	}
}

func (s *stage) disconnect() {
	if s.dsh.connected {
		s.dsh.connected = false
		s.handle(fleet.Disconnects{Host: s.dsh.info.ID})
	}
}

func (s *stage) crashDSH() {
	s.dsh.alive = false
	s.disconnect()
}

func (s *stage) quitDSH() {
	if s.dsh.connected {
		s.handle(fleet.Quits{Host: s.dsh.info.ID})
	}
	s.crashDSH()
}

// session is one agent: what DSH's log has of it, and what the plugin has while it is loaded.
type session struct {
	*stage
	info                    agent.Info
	at                      agent.Position
	seq                     int
	goalID                  string
	logEnd                  agent.LogEnd      // what a DSH finds that looks at it
	loggedEnds              []agent.LoggedEnd // what the app finds that reads its log, one for each reading
	archived, heldElsewhere bool
	tracked
}

type tracked struct {
	loaded  string // empty while it is not
	found   bool   // DSH had it before it had this plugin
	number  int    // of the latest question
	memo    string
	hold    agent.HoldAction
	verdict agent.Verdict // the latest
	pace    agent.Pace    // likewise
}

// session returns the one with this id, which is new if no move has named it yet.
func (s *stage) session(id, parent string) *session {
	for _, known := range s.sessions {
		if known.info.ID == id {
			return known
		}
	}
	added := &session{stage: s, info: agent.Info{ID: id, Parent: parent}, logEnd: agent.LogEnd{GoalActive: true}}
	s.sessions = append(s.sessions, added)
	return added
}

// tell is the plugin's word about the agent, which DSH loads if need be. With no connection it is lost.
func (s *session) tell(event agent.Event) {
	s.load()
	if s.dsh.connected {
		s.handle(fleet.About{Host: s.dsh.info.ID, Agent: s.info.ID, Event: event})
	}
}

func (s *session) load() {
	if s.loaded != "" || !s.dsh.alive {
		return
	}
	if s.info.Parent != "" {
		s.session(s.info.Parent, "").load()
	}
	s.loaded = fmt.Sprint(s.dsh.info.Process, " at ", s.seq)
	s.describe()
}

func (s *session) describe() {
	if !s.dsh.connected {
		return
	}
	found := fleet.Found{Host: s.dsh.info.ID, Agent: s.info.ID, Loaded: s.loaded}
	if _, unseen := s.fleet.UnseenRun(found); unseen && s.found && len(s.loggedEnds) > 0 {
		s.handle(fleet.CaughtUp{Found: found, End: s.loggedEnds[0]})
	}
	for run, unread := s.fleet.Unread(s.dsh.info.ID, s.info.ID); unread; run, unread = s.fleet.Unread(s.dsh.info.ID, s.info.ID) {
		s.readLogs(run)
	}
	s.tell(agent.Describe{Info: s.info, At: s.at, Attended: s.dsh.web, Archived: s.archived})
	s.tell(agent.Loaded{ID: s.loaded})
}

// newPlugin connects for the same process, and has been left nothing by the one before.
func (s *session) newPlugin() {
	s.disconnect()
	s.tracked = tracked{loaded: "found", found: true}
	s.connect()
}

func (s *session) dispose() {
	if s.tracked = (tracked{}); s.dsh.connected {
		s.handle(fleet.Disposed{Host: s.dsh.info.ID, Agent: s.info.ID})
	}
}

// receive notes an order.
func (s *session) receive(order agent.Order) {
	switch order := order.(type) {
	case agent.Verdict:
		s.verdict = order
	case agent.Pace:
		s.pace = order
	case agent.Keep:
		s.memo = order.Memo
	case agent.Hold:
		if order.Action != s.hold && slices.ContainsFunc(s.sessions, func(other *session) bool { return other.info.Parent != "" }) {
			s.print(s.info.ID, "subagents %s", cmp.Or(order.Action, "let go"))
		}
		s.hold = order.Action
	}
}

// answer carries out the orders that need no move of the agent's.
func (s *session) answer(order agent.Order) {
	switch order.(type) {
	case agent.Look:
		if s.loaded == "" {
			s.handle(fleet.About{Host: s.dsh.info.ID, Agent: s.info.ID, Event: agent.Seen{LogEnd: s.logEnd}})
		} else {
			s.open()
		}
	case agent.Open:
		s.open()
	case agent.Ping:
		if !s.dsh.frozen {
			s.handle(fleet.Pong{Host: s.dsh.info.ID})
		}
	}
}

func (s *session) open() {
	switch {
	case s.archived:
		s.handle(fleet.NotOpened{Host: s.dsh.info.ID, Agent: s.info.ID, Cause: fleet.ErrArchived})
	case s.heldElsewhere:
		s.handle(fleet.NotOpened{Host: s.dsh.info.ID, Agent: s.info.ID, Cause: fleet.ErrSessionHeld})
	default:
		if s.loaded == "" {
			s.print(s.info.ID, "load")
		} else if s.found {
			s.describe() // which comes first on a connection
		}
		s.tell(agent.Opened{LogEnd: s.logEnd})
	}
}
