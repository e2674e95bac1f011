package agent

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/cockroachdb/datadriven"
	"github.com/stretchr/testify/require"

	"unstuck/core/loop"
	"unstuck/core/report"
	"unstuck/core/retry"
	"unstuck/core/settings"
)

// TestScripts plays the files in testdata. Each `new` has settings, then one event a line, and under the dashes the effects
// that matter. `go test -rewrite` fills those in, to be read before they are committed.
func TestScripts(t *testing.T) {
	datadriven.Walk(t, "testdata/scripts", func(t *testing.T, path string) {
		var s *stage
		datadriven.RunTest(t, path, func(t *testing.T, d *datadriven.TestData) string {
			if d.Cmd == "new" {
				s = newStage(t, argsOf(d.CmdArgs))
			}
			for line := range strings.Lines(d.Input) {
				s.play(line)
			}
			return s.takeOutput()
		})
	})
}

// args are the words after an event's name: flags, and values as name=value.
type args map[string]string

func argsOf(parsed []datadriven.CmdArg) args {
	all := args{}
	for _, arg := range parsed {
		all[arg.Key] = strings.Join(arg.Vals, ",")
	}
	return all
}

func (a args) has(name string) bool { _, ok := a[name]; return ok }

func (a args) number(name string, otherwise int) int {
	if n, err := strconv.Atoi(a[name]); err == nil {
		return n
	}
	return otherwise
}

func (a args) tokens(name string) report.Tokens {
	return report.Tokens{}.Plus(report.Tokens{Input: a.number(name, 0)})
}

func (a args) duration(name string) time.Duration {
	d, _ := time.ParseDuration(a[name])
	return d
}

// stage stands for the engine and the plugin around one agent.
type stage struct {
	require.TestingT
	agent *Agent
	env   Env

	at       Position
	goalID   string
	number   int // of the latest question
	seq      int
	timer    time.Time
	memo     string     // as the plugin has it
	storedAs report.Run // as the store has it
	output
}

func newStage(t require.TestingT, a args) *stage {
	s := &stage{TestingT: t, env: Env{Now: time.Date(2030, 1, 2, 3, 0, 0, 0, time.UTC), PID: 1, Can: Abilities{true, true, true, true}}}
	if a.has("older-plugin") {
		s.env.Can = Abilities{Keep: true, Recover: true}
	}
	delete(a, "older-plugin")
	s.env.Settings = new(settings.Default())
	s.agent = New("s1", s.env.Settings.Loop())
	s.set(a)
	s.arrive()
	return s
}

func (s *stage) set(a args) {
	for key, value := range a {
		changed, err := s.env.Settings.With(key, value)
		require.NoError(s, err)
		s.env.Settings, s.env.Mode = &changed, changed.Mode
	}
	s.env.Mode = s.env.Settings.Mode
	s.handle(SettingsChanged{NewRules: true})
}

func (s *stage) handle(event Event) (verdict Verdict) {
	for _, effect := range s.agent.Handle(event, s.env) {
		s.note(effect)
		switch e := effect.(type) {
		case Answer:
			verdict = e.Verdict
		case Keep:
			s.memo = e.Memo
		case SaveRun:
			s.storedAs = e.Run
		case SetTimer:
			s.timer = e.At
		case JoinQueue:
			if !e.Timed {
				defer s.handle(Scheduled{Due: e.Wait.FailedAt.Add(e.Wait.Own)})
			}
		}
	}
	return verdict
}

// play takes a line such as `loop file=a.txt times=3`, where text in quotes may follow a colon.
func (s *stage) play(line string) {
	line, text, _ := strings.Cut(strings.TrimSpace(line), ": ")
	name, parsed, err := datadriven.ParseLine(line)
	require.NoError(s, err)
	a := argsOf(parsed)
	if text != "" {
		a["text"], err = strconv.Unquote(text)
		require.NoError(s, err)
	}
	require.Contains(s, moves, name)
	for range a.number("times", 1) {
		moves[name](s, a)
	}
}

var moves = map[string]func(*stage, args){
	"message": func(s *stage, a args) { s.goalID = a["goal"]; s.step(a, true, true) },
	"steer":   func(s *stage, a args) { s.step(a, true, false) },
	"turn":    func(s *stage, a args) { s.step(a, false, true) },
	"step":    func(s *stage, a args) { s.step(a, false, false) },
	"round": func(s *stage, a args) {
		s.goalID, a["round"] = "g1", ""
		s.step(a, a.has("by-person"), true)
	},
	"loop": func(s *stage, a args) {
		s.call(a, "edit", `{"file_path":"`+a["file"]+`"}`, "Error: no "+a["file"], loop.Editor)
	},
	"write": func(s *stage, a args) {
		s.call(a, "write", fmt.Sprintf(`{"file_path":"f%c%c"}`, 'a'+s.seq%26, 'a'+s.seq/26), "", loop.Editor)
	},
	"look": func(s *stage, a args) { s.call(a, "read", `{"file_path":"notes"}`, "some notes", loop.Reader) },
	"sleep": func(s *stage, a args) {
		s.pass(a.duration("for"))
		s.call(a, "bash", `{"command":"sleep 60"}`, "", loop.Shell)
	},
	"say": func(s *stage, a args) { s.handle(Text{loop.Answer, a["text"]}); s.respond(a, false) },
	"essay": func(s *stage, a args) {
		for i := range 300 {
			s.handle(Text{loop.Answer, fmt.Sprintf("%c%c%cword ", 'a'+i%26, 'a'+i/26, 'a'+s.seq%26)})
		}
		s.respond(a, false)
	},
	"babble": func(s *stage, a args) {
		s.handle(Text{loop.Answer, strings.Repeat("Now I will look at the file once more. ", a.number("copies", 100))})
	},
	"stopping": func(s *stage, a args) {
		s.number++
		verdict := s.handle(Stopping{Number: s.number, AtLimit: a.has("at-limit"), PlanMode: a.has("plan-mode"), Asked: a["text"]})
		if verdict.GoOn != nil && !a.has("late") {
			s.confirm()
		}
	},
	"end": func(s *stage, a args) {
		s.handle(TurnEnd{
			How: How(a["how"]), Reason: Reason(a["reason"]), Goal: GoalState(a["goal"]), Message: a["text"], LeftToPerson: a.has("left-to-person"),
		})
	},
	"goal-met": func(s *stage, _ args) { s.handle(GoalMet{}) },
	"fail":     (*stage).fail,
	"waited":   func(s *stage, _ args) { s.finishWait() },
	"outage": func(s *stage, a args) {
		if s.fail(a); s.lastOrder == OrderWait {
			s.finishWait()
		}
	},
	"hang":      func(s *stage, a args) { s.handle(Silent{s.at, s.provider(a), a.duration("for")}) },
	"dropped":   func(s *stage, _ args) { s.handle(Dropped{}) },
	"subagents": func(s *stage, a args) { s.handle(Subagents{AtWork: a.has("at-work")}) },
	"subagent-paused": func(s *stage, a args) {
		began := s.env.Now.Add(time.Second - a.duration("began-earlier"))
		s.pass(2 * time.Second)
		s.handle(subagentStopped{Notice{Summary: "a subagent was stopped"}, began, []uint64{uint64(a.number("pattern", 1))}})
	},
	"subagent-failed": func(s *stage, _ args) {
		s.pass(2 * time.Second)
		s.handle(subagentStopped{began: s.env.Now.Add(-time.Second)})
	},
	"family": func(s *stage, a args) {
		if s.env.Family.PausedByHand = a.has("paused"); !a.has("paused") {
			s.handle(FamilyGoesOn{})
		}
	},
	"goal-left":         func(s *stage, a args) { s.handle(GoalLeft{Cleared: a.has("cleared")}) },
	"subagent-finished": func(s *stage, _ args) { s.handle(subagentFinished{}) },
	"be-subagent":       func(s *stage, _ args) { s.handle(Describe{Info: Info{ID: "s1", Parent: "top"}}) },

	"resume":  func(s *stage, a args) { s.handle(Resume{Allow: a.has("allow")}) },
	"pause":   func(s *stage, _ args) { s.handle(PauseByHand{}) },
	"give-up": func(s *stage, _ args) { s.handle(GiveUp{}) },
	"dismiss": func(s *stage, _ args) { s.handle(Dismiss{}) },
	"set":     func(s *stage, a args) { s.set(a) },
	"pass":    func(s *stage, a args) { s.pass(a.duration("for")) },
	"machine-sleeps": func(s *stage, a args) {
		s.env.Slept += a.duration("for")
		s.env.Now = s.env.Now.Add(a.duration("for"))
	},

	"restart-app": (*stage).restartApp,
	"missed":      (*stage).missed,
	"confirm":     func(s *stage, _ args) { s.confirm() },
	"running":     func(s *stage, _ args) { s.handle(Running{}) },
	"dsh-ends": func(s *stage, a args) {
		s.handle(Leaves{})
		s.handle(HostEnded{Reason: Reason(a["how"])})
	},
	"new-dsh": func(s *stage, a args) {
		s.env.PID++
		s.memo = ""
		s.arrive()
		s.handle(Opened{Halted: a.has("halted"), GoalActive: !a.has("goal-paused")})
	},
	"revived": func(s *stage, _ args) { s.handle(Revived{}) },
	"show":    func(s *stage, _ args) { s.show(s.agent, s.storedAs) },
	"forget":  func(s *stage, _ args) { s.lines = nil }, // the effects so far, which another script has
}

func (s *stage) arrive() {
	s.handle(Arrives{})
	s.handle(Loaded{ID: fmt.Sprint(s.env.PID)})
}

func (s *stage) confirm() {
	if s.env.Can.Confirm {
		s.handle(Applied{s.number})
	}
}

func (s *stage) step(a args, byPerson, newTurn bool) {
	if s.at.Step++; newTurn {
		s.at = Position{s.at.Turn + 1, 1}
	}
	s.number++
	step := NextStep{At: s.at, Number: s.number, ByPerson: byPerson, Round: a.has("round"), Asked: a["text"], Previous: TurnEnd{How: How(a["after"])}}
	if newTurn && (step.Round || a.has("goal")) {
		step.GoalID = s.goalID
	}
	if s.handle(step); !a.has("late") {
		s.confirm()
	}
}

func (s *stage) respond(a args, calls bool) {
	s.seq += 3
	cost, provider := report.Tokens{Input: 100, Total: 100}, s.provider(a)
	s.handle(Spent{report.Spending{Tokens: cost}, provider})
	s.handle(Response{loop.Response{Seq: s.seq, HasCalls: calls}, provider, cost})
}

func (s *stage) provider(a args) string {
	if a.has("spare") {
		return s.env.Settings.Recovery.Fallback
	}
	return "own"
}

// call is a response with one call, and the step after it.
func (s *stage) call(a args, tool, arguments, result string, kind loop.Kind) {
	s.respond(a, true)
	s.handle(Call{loop.Parse(loop.Call{
		ID: fmt.Sprint("call-", s.seq), Tool: tool, Arguments: arguments, Output: result, IsError: strings.HasPrefix(result, "Error"),
		Seqs: []int{s.seq + 1, s.seq + 2}, Traits: &loop.Traits{Kind: kind, Gist: result},
	})})
	s.step(a, false, false)
}

func (s *stage) fail(a args) {
	if n := a.number("after-bytes", 0); n > 0 {
		s.handle(Text{loop.Arguments, strings.Repeat(" ", n)})
	}
	s.number++
	cost := a.tokens("cost")
	s.handle(Spent{Spending: report.Spending{Tokens: cost, Estimated: a.tokens("estimate")}})
	s.handle(RequestFailed{Failure: Failure{
		Failure: retry.Failure{Code: "SERVER", Status: 503, RetryAfter: a.duration("retry-after")},
		Number:  s.number, At: s.at, Provider: s.provider(a), Model: "model", Cause: Cause(a["cause"]), Cost: cost,
		Invalid: a.has("invalid"), Overflow: a.has("overflow"), Malformed: a.has("malformed"), BrokenOff: a.has("after-bytes"),
		Summary: a.has("summary"), Optional: a.has("optional"), Declined: a.has("declined"),
	}})
	if s.lastOrder == OrderOffer && !a.has("taken") {
		s.fail(args{"declined": "", "cause": a["cause"], "retry-after": a["retry-after"]})
	}
}

func (s *stage) finishWait() {
	if wait, ok := s.agent.Details(s.env).(Wait); ok {
		s.pass(wait.NextAt.Sub(s.env.Now))
	}
	s.handle(Waited{s.number, WaitElapsed})
}

func (s *stage) pass(d time.Duration) {
	s.env.Now = s.env.Now.Add(d)
	if !s.timer.IsZero() && !s.timer.After(s.env.Now) {
		s.handle(TimeUp{})
	}
}

// restartApp gives a new agent what the store has, unless it has lost that, and then what the plugin has.
func (s *stage) restartApp(a args) {
	memo, lines := s.memo, s.lines
	s.agent, s.timer = New("s1", s.env.Settings.Loop()), time.Time{}
	if s.storedAs.Memo != "" && !a.has("store-lost") {
		s.handle(Stored{s.storedAs})
	}
	if !a.has("dsh-gone") {
		s.arrive()
		s.handle(Describe{Info: Info{ID: "s1", Parent: a["parent"]}, At: s.at})
		s.handle(Restore{Memo: memo})
	}
	s.lines = lines
}

// missed tells what the family has spent in all, and perhaps of a person's message that began a turn after so much.
func (s *stage) missed(a args) {
	spent := report.Spending{Tokens: a.tokens("spent"), Estimated: a.tokens("estimate")}
	missed := Missed{Spent: spent, MovedOn: a.has("moved-on"), Starts: []Start{{Step: NextStep{At: Position{1, 1}, ByPerson: true}}}}
	if a.has("message-at") {
		s.at = Position{s.at.Turn + 1, 1}
		step := NextStep{At: s.at, ByPerson: true, Previous: TurnEnd{How: How(a["after"])}}
		missed.Starts = append(missed.Starts, Start{Step: step, SpentBefore: report.Spending{Tokens: a.tokens("message-at")}})
	}
	s.handle(missed)
}
