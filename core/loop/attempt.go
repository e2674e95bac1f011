package loop

import (
	"cmp"
	"strings"
)

// effect is what a call may have done to the world.
type effect uint8

const (
	looks effect = iota // nothing
	acts                // perhaps something
	edits               // changed a file
	steps               // changed something, and would again if repeated
	waits               // let time pass, on purpose
)

// outcome is how a call ended.
type outcome uint8

const (
	succeeded outcome = iota
	erred             // the tool itself reports an error
	failed            // a command that exited non-zero, was killed or timed out
	saidNo            // a search that found nothing, or a check on unfinished work, that said so by its exit code
)

// attempt is a call as the rules see it. It is dropped when they have.
type attempt struct {
	Call
	outline
	index, step int // which of the agent's calls, and which of its requests made it

	exact   digest // the tool and its arguments
	intent  digest // the same without free text and timeouts
	output  digest // byte for byte
	result  digest // the output without what varies
	key     digest // intent and result
	answer  digest // tool and result
	file    digest // stands for the one that it writes, if it does
	closing digest // the last pipeline of its command
	symptom symptom
	effect  effect
	outcome outcome
	script  script
	path    string // that its arguments name

	numbered  numberedCall
	uncounted digest // key, without the counter in the name of a file that the agent writes
	passes    int    // how often a call with that uncounted key has come before

	reachesOut bool // it ran a program or asked a service, and that worked
	pending    bool // it is known to report that something is still under way

	seenAt     int // the index of the last call with this key, or 0
	answeredAt int // the index of the last call with this answer, or 0
	likeness   likeness
	changed    bool // the agent has reason to expect something different from now on
}

const maxBrief = 400 // the longest output that is searched for telling words; in a longer one they mean little

func brief(output string) string {
	if len(output) > maxBrief {
		return ""
	}
	return output
}

var (
	// To a tool that stores things, a description is what it stores.
	storing = words{"create", "update", "add", "set", "edit", "write", "save"}
	editing = words{"write", "edit", "editor", "patch"}
	waiting = words{"wait", "await", "waiting", "sleep", "poll", "polling"}
)

func assess(c Call) attempt {
	args := parseArguments(c.Arguments)
	a := attempt{Call: c, exact: mix(hash(c.Tool), args.exact), output: hash(c.Output), path: args.path}
	if a.is(Shell) && args.command != "" {
		a.script = readScript(args.command)
		args.commandSum, args.commandShape, args.code, args.file = a.script.sum, a.script.shape, a.script.code, a.script.file
	} else if a.is(Shell) {
		a.script.edits = true
	}
	a.intent = mix(mix(hash(c.Tool), args.rest), args.commandSum)
	if storing.in(a.action()) {
		a.intent = mix(a.intent, args.description)
		args.shape = mix(args.shape, args.description)
	}
	switch {
	case c.IsError:
		a.outcome = erred
	case a.is(Shell):
		a.assessCommand()
	default:
		a.assessTool(args)
	}
	a.result = mix(digest(a.outcome), steadyDigest(a.Traits.Gist, a.fails(), c.Arguments))
	if a.Traits.Receipt { // it tells no more than what was asked for
		a.result = a.intent
	}
	a.key, a.answer = mix(a.intent, a.result), mix(hash(c.Tool), a.result)
	a.file = cmp.Or(args.file, a.answer) // the answer to a patch names its files
	a.closing = closingOf(&a)
	a.symptom = symptomOf(&a)
	a.outline, a.numbered = outlineOf(&a, args), numberedCallOf(&a, args)
	return a
}

func (a *attempt) is(kind Kind) bool { return a.Traits.Kind == kind }

func (a *attempt) fails() bool { return a.outcome == erred || a.outcome == failed }

// writes reports whether the call changed a file, as far as can be seen.
func (a *attempt) writes() bool { return a.effect == edits || a.effect == steps }

// action is the tool's name without that of its MCP server.
func (a *attempt) action() string {
	name := a.Tool[strings.LastIndex(a.Tool, "__")+1:]
	return name[:min(len(name), maxName)]
}

func (a *attempt) assessCommand() {
	s, e := a.script, a.Traits.Exit
	switch {
	case a.Traits.Receipt && !s.edits && !s.steps && !s.appends: // even a sleep is no wait in the background
		a.effect = acts
	case (s.waits || e.Stopped) && (!e.TimedOut || e.Detached):
		a.effect = waits
	case s.steps || s.appends:
		a.effect = steps
	case s.edits:
		a.effect = edits
	case s.unknowns > 0:
		a.effect = acts
	}
	switch {
	case !e.Failed:
		a.reachesOut = !s.trivial()
	case s.searches && !e.Stderr && (e.Code == 1 || e.Code == 123): // 123 is how xargs passes it on
		a.outcome = saidNo
	case e.Code != 0 && saysNotYet(a.Output):
		a.outcome, a.pending = saidNo, true
	default:
		a.outcome = failed
	}
}

func (a *attempt) assessTool(args arguments) {
	a.pending = a.Traits.Pending
	switch a.Traits.Kind {
	case Reader, Searcher, Bookkeeping, Shell:
	case Editor:
		if args.command != "view" {
			a.effect = edits
		}
	case Question:
		a.effect = waits
	case Job:
		if a.pending && args.wait {
			a.effect = waits
		} else {
			a.effect = acts // the job may have
		}
	case Fetcher:
		a.reachesOut = true
	case Program:
		a.reachesOut = true
		if strings.Contains(a.Arguments, "setTimeout(") || strings.Contains(a.Arguments, "sleep(") {
			a.effect = waits
		} else {
			a.effect = acts
		}
	case Service:
		a.effect, a.reachesOut = acts, true
		if args.wait || waiting.in(a.action()) {
			a.effect = waits
		} else if editing.in(a.action()) {
			a.effect = edits
		}
	}
}
