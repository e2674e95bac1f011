package dsh

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"unstuck/core/loop"
)

// withoutSpillPaths drops the names of the new files in which DSH keeps all of a long output.
func withoutSpillPaths(output string) string {
	const maxNote = 1 << 10
	tail := max(len(output)-maxNote, 0)
	if i := strings.LastIndex(output[tail:], " result stored at: "); i >= 0 && strings.HasSuffix(output, ")") {
		output = output[:tail+i]
	}
	if !strings.Contains(output, "; full output: ") { // far quicker than the pattern
		return output
	}
	return spillMark().ReplaceAllString(output, "]")
}

var (
	spillMark = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m); full output: .*\]$`) })
	receipt   = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:started (?:background job|subagent) \S+$|started terminal session |workflow ".*" started in the background as job )`)
	})
	jobID = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b(?:bash|pwsh|workflow|pty-send)-[0-9a-f]{16}\b`) })
)

func readReceipt(output string, isError bool, into *loop.Traits) {
	into.Receipt = !isError && receipt().MatchString(output)
}

// readCreated serves a tool that answers with the record that it has made.
func readCreated(_ string, isError bool, into *loop.Traits) { into.Receipt = !isError }

// readListOfWork knows that to list work which is still running is to ask after it.
func readListOfWork(output string, isError bool, into *loop.Traits) {
	into.Pending = !isError && strings.Contains(output, "running")
}

// readTerminal cannot tell whether the terminal's program is still at work, and so assumes it.
func readTerminal(_ string, isError bool, into *loop.Traits) { into.Pending = !isError }

// readMatches sorts the lines, since files are searched in parallel.
func readMatches(_ string, _ bool, into *loop.Traits) {
	into.Gist = strings.Join(slices.Sorted(strings.SplitSeq(into.Gist, "\n")), "\n")
}

// readWritten drops an answer that is "Created" the first time and "Updated" the next.
func readWritten(_ string, isError bool, into *loop.Traits) {
	if !isError {
		into.Gist = ""
	}
}

const jobRunning = "[status: running"

func readJob(output string, _ bool, into *loop.Traits) {
	into.Pending = strings.HasPrefix(output[strings.LastIndexByte(output, '\n')+1:], jobRunning)
}

// readProgram drops the ids of the jobs that it started, and an error's stack frames, which move whenever it is reworded.
func readProgram(output string, isError bool, into *loop.Traits) {
	if !isError {
		into.Gist, into.Pending = jobID().ReplaceAllString(into.Gist, ""), strings.Contains(output, jobRunning)
		return
	}
	var kept strings.Builder
	for line := range strings.Lines(output) {
		if !strings.HasPrefix(line, "    at ") {
			kept.WriteString(line)
		}
	}
	into.Gist, into.Thrown = kept.String(), strings.Contains(output, "code run failed")
}
