package fleet_test

import (
	"cmp"
	"fmt"
	"strings"

	"unstuck/core/agent"
	"unstuck/core/check"
	"unstuck/core/fleet"
	"unstuck/core/loop"
	"unstuck/core/report"
	"unstuck/core/retry"
)

// moves are the lines of a script. To add one, add a row.
var moves = map[string]func(*session, args){
	// Steps. With `late`, the plugin does not confirm the verdict.
	"message": func(s *session, a args) { s.goalID = a["goal"]; s.step(a, true, true) },
	"steer":   func(s *session, a args) { s.step(a, true, false) },
	"turn":    func(s *session, a args) { s.step(a, false, true) },
	"step":    func(s *session, a args) { s.step(a, false, false) },
	"firing":  func(s *session, a args) { a["firing"] = ""; s.step(a, false, true) },
	"round": func(s *session, a args) {
		s.goalID, a["round"] = "g1", ""
		s.step(a, a.has("by-person"), true)
	},

	// A response with a call, and the step after it.
	"loop": func(s *session, a args) {
		s.call(a, "edit", `{"file_path":"`+a["file"]+`"}`, "Error: no "+a["file"], loop.Editor)
	},
	"write": func(s *session, a args) {
		s.call(a, "write", fmt.Sprintf(`{"file_path":"f%c%c"}`, 'a'+s.seq%26, 'a'+s.seq/26), "", loop.Editor)
	},
	"bash": func(s *session, a args) { // only what it tells of checks
		traits := loop.Traits{Kind: loop.Shell, Exit: loop.Exit{Failed: a.has("fails")}, Job: loop.JobState{ID: a["job"]}}
		s.tell(agent.Checked{News: check.Read(new(loop.Parse(loop.Call{Arguments: fmt.Sprintf(`{"command":%q}`, a["text"]), Traits: traits})))})
	},
	"look": func(s *session, a args) { s.call(a, "read", `{"file_path":"notes"}`, "some notes", loop.Reader) },
	"delegate": func(s *session, a args) {
		s.callWith(a, "subagent", `{"prompt":"`+a["job"]+`"}`, "", loop.Traits{Delegates: true, Receipt: true})
	},
	"sleep": func(s *session, a args) {
		s.pass(a.duration("for"))
		s.call(a, "bash", `{"command":"sleep 60"}`, "", loop.Shell)
	},

	// Text.
	"say": func(s *session, a args) { s.stream(a["text"]); s.respond(a, false) },
	"essay": func(s *session, a args) {
		for i := range 300 {
			s.stream(fmt.Sprintf("%c%c%cword ", 'a'+i%26, 'a'+i/26, 'a'+s.seq%26))
		}
		s.respond(a, false)
	},
	"babble": func(s *session, a args) {
		s.stream(strings.Repeat("Now I will look at the file once more. ", a.number("copies", 100)))
	},

	// Ends of turns and of goals.
	"stopping":  (*session).stopping,
	"end":       func(s *session, a args) { s.tell(a.turnEnd()) },
	"goal-met":  func(s *session, _ args) { s.tell(agent.GoalMet{}) },
	"goal-left": func(s *session, a args) { s.tell(agent.GoalLeft{Cleared: a.has("cleared")}) },

	// Requests that fail or hang, and questions.
	"fail":   (*session).fail,
	"begins": func(s *session, a args) { s.tell(agent.Answering{Provider: s.provider(a)}) }, // to answer
	"waited": func(s *session, _ args) { s.finishWait() },
	"outage": func(s *session, a args) {
		if s.fail(a); s.pace.Action == agent.OrderWait {
			s.finishWait()
		}
	},
	"hang": func(s *session, a args) {
		s.tell(agent.Silent{At: s.at, Provider: s.provider(a), Lasted: a.duration("for")})
	},
	"dropped": func(s *session, _ args) { s.tell(agent.Dropped{}) },
	"ask":     func(s *session, a args) { s.tell(agent.Asks{Reason: agent.Reason(a["for"])}) },

	// Families. DSH is headless, unless a script begins with `in-web`.
	"in-web":    func(s *session, _ args) { s.dsh.web = true },
	"held":      func(s *session, _ args) { s.tell(agent.Held{Number: s.nextQuestion()}) },
	"let-go":    func(s *session, _ args) { s.tell(agent.LetGo{}) },
	"spoken-to": func(s *session, _ args) { s.tell(agent.SpokenTo{}) },

	// The person.
	"resume": func(s *session, a args) {
		s.handle(fleet.Resume{ID: s.info.ID, Instruction: a["text"], Allow: a.has("allow")})
	},
	"pause":     func(s *session, _ args) { s.handle(fleet.Pause{ID: s.info.ID}) },
	"retry-now": func(s *session, _ args) { s.handle(fleet.RetryNow{ID: s.info.ID}) },
	"give-up":   func(s *session, _ args) { s.handle(fleet.GiveUp{ID: s.info.ID}) },
	"dismiss":   func(s *session, _ args) { s.handle(fleet.Dismiss{ID: s.info.ID}) },
	"set":       func(s *session, a args) { s.set(a) },
	"open":      func(s *session, _ args) { s.load() }, // in DSH
	"archive": func(s *session, a args) {
		if s.archived = !a.has("undo"); s.loaded != "" {
			s.describe()
		}
	},
	"open-elsewhere": func(s *session, a args) { s.heldElsewhere = !a.has("undo") }, // in a DSH without the plugin

	// Time.
	"pass": func(s *session, a args) { s.pass(a.duration("for")) },
	"machine-sleeps": func(s *session, a args) {
		s.now = fleet.Time{Time: s.now.Add(a.duration("for")), Slept: s.now.Slept + a.duration("for")}
	},

	// The app and DSH. Nobody counts as gone before time has passed.
	"restart-app": func(s *session, a args) { s.restartApp(a) },
	"dsh-crashes": func(s *session, _ args) { s.crashDSH() },
	"dsh-quits":   func(s *session, _ args) { s.quitDSH() },
	"dsh-freezes": func(s *session, _ args) { s.dsh.frozen = true },
	"dsh-thaws":   func(s *session, _ args) { s.dsh.frozen = false; s.handle(fleet.Pong{Host: s.dsh.info.ID}) },
	"link-lost":   func(s *session, _ args) { s.disconnect() },
	"dsh-returns": func(s *session, _ args) { s.connect() },
	"new-dsh":     (*session).newDSH,
	"new-plugin":  func(s *session, _ args) { s.newPlugin() },
	"refused": func(s *session, _ args) {
		s.disconnect()
		s.handle(fleet.Refused{Processes: []agent.Process{{PID: s.dsh.info.PID}}})
	},
	"not-refused": func(s *session, _ args) { s.handle(fleet.Refused{}) },
	"new-app":     func(s *session, _ args) { s.startApp() }, // to which DSH has yet to connect
	"dispose":     func(s *session, _ args) { s.dispose() },
	"logged": func(s *session, a args) {
		s.loggedEnds = append(s.loggedEnds, agent.LoggedEnd{
			End: a.turnEnd(), LastTurn: s.at.Turn + a.number("more-turns", 0), WentOn: a.has("more-turns"), Spent: s.total(report.Usage{Tokens: a.tokens("spent")}),
			Reopened: a.has("reopened"), TakenOver: a.has("next-run") || a.has("reopened") && a.has("more-turns"), NextRun: a.has("next-run"),
		})
	},

	// What a plugin says on a new connection, or after an order.
	"missed":  (*session).missed,
	"confirm": func(s *session, _ args) { s.confirm() },
	"running": func(s *session, _ args) { s.tell(agent.Running{}) },
	"revived": func(s *session, _ args) { s.tell(agent.Revived{}) },

	// The script's own.
	"show-family": func(s *session, _ args) { s.showFamily() },
	"show":        func(s *session, _ args) { s.show() },
	"runs":        func(s *session, _ args) { s.showRuns() },
	"forget":      func(s *session, _ args) { s.lines = nil }, // the effects so far, which another script has
}

func (a args) turnEnd() agent.TurnEnd {
	return agent.TurnEnd{
		How: agent.How(a["how"]), Reason: agent.Reason(a["reason"]), Goal: agent.GoalState(a["goal"]),
		Message: a["text"], LeftToPerson: a.has("left-to-person"), AwaitsWorkflow: a.has("awaits-workflow"),
	}
}

// nextQuestion returns the number of a new one, which has no answer yet.
func (s *session) nextQuestion() int {
	s.load()
	s.number++
	s.verdict, s.pace = agent.Verdict{}, agent.Pace{}
	return s.number
}

func (s *session) confirm() { s.tell(agent.Applied{Number: s.number}) }

func (s *session) step(a args, byPerson, newTurn bool) {
	number := s.nextQuestion()
	if s.at.Step++; newTurn {
		s.at = agent.Position{Turn: s.at.Turn + 1, Step: 1}
	}
	step := agent.NextStep{
		At: s.at, Number: number, ByPerson: byPerson, Round: a.has("round"), Asked: a["text"], Previous: agent.TurnEnd{How: agent.How(a["after"])},
		Firing: a.has("firing"),
	}
	if a.has("from") {
		step.Heard = []agent.Message{{From: a["from"], Text: a["text"]}}
	}
	if newTurn && (step.Round || a.has("goal")) {
		step.GoalID = s.goalID
	}
	if s.tell(step); !a.has("late") {
		s.confirm()
	}
}

func (s *session) stopping(a args) {
	s.tell(agent.Stopping{Number: s.nextQuestion(), AtLimit: a.has("at-limit"), PlanMode: a.has("plan-mode"), Asked: a["text"]})
	if s.verdict.GoOn != nil && !a.has("late") {
		s.confirm()
	}
}

func (s *session) stream(text string) { s.tell(agent.Text{Channel: loop.Answer, Delta: text}) }

func (s *session) respond(a args, calls bool) {
	s.seq += 3
	response := loop.Response{Seq: s.seq, HasCalls: calls}
	s.tell(agent.Response{
		Response: response, Empty: a.has("empty"), Provider: s.provider(a), Cost: report.Tokens{Input: 100, Total: 100}, BilledTo: s.model(a),
	})
}

func (s *session) provider(a args) string {
	if a.has("spare") {
		return s.settings.Recovery.Fallback
	}
	return cmp.Or(a["provider"], "own")
}

func (s *session) call(a args, tool, arguments, result string, kind loop.Kind) {
	s.callWith(a, tool, arguments, result, loop.Traits{Kind: kind, Gist: result})
}

func (s *session) callWith(a args, tool, arguments, result string, traits loop.Traits) {
	s.respond(a, true)
	s.tell(agent.Call{ParsedCall: loop.Parse(loop.Call{
		ID: fmt.Sprint("call-", s.seq), Tool: tool, Arguments: arguments, Output: result, IsError: strings.HasPrefix(result, "Error"),
		Seqs: []int{s.seq + 1, s.seq + 2}, Traits: traits,
	})})
	s.step(a, false, false)
}

// fail has no other plugin take up an offer, unless it is `taken`.
func (s *session) fail(a args) {
	if n := a.number("after-bytes", 0); n > 0 {
		s.tell(agent.Text{Channel: loop.Arguments, Delta: strings.Repeat(" ", n)})
	}
	if a.has("estimate") {
		s.tell(agent.Billed{Models: report.SpentOn(testModel, report.Usage{Estimated: a.tokens("estimate")})})
	}
	var earlier report.Report
	if a.has("continues") {
		earlier = s.reports[len(s.reports)-1]
	}
	s.tell(agent.RequestFailed{Earlier: earlier, Failure: agent.Failure{
		Failure: retry.Failure{Code: "SERVER", Status: 503, RetryAfter: a.duration("retry-after"), Repairable: a.has("repairable")},
		Number:  s.nextQuestion(), At: s.at, Provider: s.provider(a), Model: "model", Cause: agent.Cause(a["cause"]), Cost: a.tokens("cost"),
		BilledTo: testModel,
		Invalid:  a.has("invalid") || a.has("bad-form"), Overflow: a.has("overflow"), Malformed: a.has("malformed"), BrokenOff: a.has("after-bytes"),
		Summary: a.has("summary"), Optional: a.has("optional"), Declined: a.has("declined"),
		BadForm: a.has("bad-form"), NoSummary: a.has("no-summary"), WorkedBefore: a.has("worked"), Message: a["text"],
	}})
	if s.pace.Action == agent.OrderOffer && !a.has("taken") {
		again := args{"declined": "", "cause": a["cause"], "retry-after": a["retry-after"], "text": a["text"]}
		if a.has("bad-form") {
			again["bad-form"] = ""
		}
		s.fail(again)
	}
}

func (s *session) finishWait() {
	for _, wait := range s.fleet.Retries(s.now) {
		if wait.Agent.ID == s.info.ID {
			s.pass(max(wait.NextAt.Sub(s.now.Time), 0))
		}
	}
	s.tell(agent.Waited{Number: s.number, End: agent.WaitElapsed})
}

// newDSH starts another process, which finds in the agent's log that its work was `halted`, has its `goal-paused`, or was `waiting-for` the person.
func (s *session) newDSH(a args) {
	s.logEnd = agent.LogEnd{Halted: a.has("halted"), GoalActive: !a.has("goal-paused"), WaitingFor: agent.Reason(a["waiting-for"])}
	if a.has("same-pid") {
		s.startDSH(s.dsh.info.PID)
	} else {
		s.startDSH(s.dsh.info.PID + 1)
	}
}

// missed tells what the family has spent in all, and perhaps of the turns that began after so much.
func (s *session) missed(a args) {
	first := agent.Start{Step: agent.NextStep{At: agent.Position{Turn: 1, Step: 1}, ByPerson: true}}
	spent := s.total(report.Usage{Tokens: a.tokens("spent"), Estimated: a.tokens("estimate")})
	spent.Models = report.SpentOn(s.model(a), spent.Models.Sum())
	missed := agent.Missed{Worked: a.has("worked"), Spent: spent, MovedOn: a.has("moved-on"), Starts: []agent.Start{first}}
	for _, kind := range []string{"message-at", "firing-at", "round-at"} {
		for spent := range strings.FieldsFuncSeq(a[kind], func(r rune) bool { return r == ',' }) {
			s.load()
			s.at = agent.Position{Turn: s.at.Turn + 1, Step: 1}
			step := agent.NextStep{
				At: s.at, ByPerson: kind == "message-at", Firing: kind == "firing-at", Round: kind == "round-at", GoalID: when(a["goal"] == "running", s.goalID),
				Previous: agent.TurnEnd{How: agent.How(a["after"]), Goal: agent.GoalState(a["goal"])},
			}
			missed.Starts = append(missed.Starts, agent.Start{Step: step, SpentBefore: s.total(report.Usage{Tokens: args{kind: spent}.tokens(kind)})})
		}
	}
	s.at.Turn += a.number("more-turns", 0)
	missed.Turn = s.at.Turn
	s.tell(missed)
}

// testModel has no price until a script sets one.
const testModel = "own/model"

func (s *session) total(used report.Usage) agent.Total {
	return agent.Total{Models: report.SpentOn(testModel, used), At: s.now.Time}
}

func (s *session) model(a args) string {
	if a.has("spare") {
		return s.provider(a)
	}
	return testModel
}
