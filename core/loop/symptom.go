package loop

import (
	"slices"
	"strings"
)

// symptom is a failure without what any edit changes in it: line numbers, and the source around the failing line.
type symptom struct {
	check digest // what was run
	text  digest
	key   digest // both
	line  int    // the mean of the line numbers that it names
}

// A parser stops at the first of many like faults, so only the place tells one from the next.
var parserComplaints = phrases{"syntaxerror", "syntax error", "indentationerror", "parseerror", "parse error", "too many errors"}

// symptomOf is zero for a call that shows no failure.
func symptomOf(a *attempt) (s symptom) {
	if !a.showsFailure() {
		return s
	}
	s.check, s.text = a.intent, a.result
	if a.writes() && !a.mayMeanNo() { // the edit is part of the command, which then differs each time
		s.check = a.closing
	}
	if text := a.Traits.Gist; len(text) <= maxSearched && !parserComplaints.in(strings.ToLower(text)) {
		text, s.line = withoutLineNumbers(withoutContext(text))
		s.text = steadyDigest(text, true, a.Arguments)
	}
	s.key = mix(s.check, s.text)
	return s
}

// closingOf stands for the last pipeline of a shell call, which in "edit && test" is the test.
func closingOf(a *attempt) digest {
	sum := hash(a.Tool)
	for i, command := range slices.Backward(a.script.commands) {
		if i < len(a.script.commands)-1 && command.Then != "|" {
			break
		}
		for _, word := range command.Words {
			sum = mix(sum, hash(word))
		}
	}
	return sum
}

// showsFailure reports whether the call is a check that failed. An edit that is refused is none.
func (a *attempt) showsFailure() bool { return !a.is(Editor) && (a.fails() || a.reportsFailure()) }

// isMute reports a failure without a word, which stays the same whatever its cause.
func (a *attempt) isMute() bool { return a.Traits.Exit.Silent && a.Traits.Exit.Code != 0 }

// What test runners and compilers print only when something is wrong.
var failureMarks = []string{"Traceback (most recent call last)", "AssertionError", "FAILED ", "--- FAIL", "BUILD FAILURE", "error TS", ": error: "}

// reportsFailure knows a failure whose exit code was lost, as in "pytest | tail".
func (a *attempt) reportsFailure() bool {
	if !a.is(Shell) || a.script.unknowns == 0 {
		return false
	}
	end := a.Output[max(len(a.Output)-maxStatus, 0):]
	for _, mark := range failureMarks {
		if strings.Contains(end, mark) {
			return true
		}
	}
	return false
}

// mayLoseExitCode reports whether the exit code is that of a filter or an afterthought, as in "pytest | tail".
func (a *attempt) mayLoseExitCode() bool {
	commands := a.script.commands
	return len(commands) > 1 && commands[len(commands)-2].Then != "&&"
}
