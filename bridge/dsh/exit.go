package dsh

import (
	"slices"
	"strconv"
	"strings"

	"unstuck/core/loop"
)

// DSH 0.2 does not kill a command at its timeout, but goes on with this mark and the id of a new job.
const movedToBackground = "[still running after "

// readCommand finds how a command ended. DSH does not count a non-zero exit as an error: only the marks that it puts
// after the output tell.
func readCommand(output string, isError bool, into *loop.Traits) {
	if isError {
		return
	}
	if readReceipt(output, isError, into); into.Receipt {
		return
	}
	e := &into.Exit
	// A persistent shell reports a timeout first, and says last that it was restarted.
	e.TimedOut = strings.HasPrefix(output, "Your command timed out after ")
	e.Failed = e.TimedOut
	body := strings.TrimRight(output, "\r\n")
	for range 5 {
		cut := strings.LastIndexByte(body, '\n')
		line := body[cut+1:]
		if !readMark(line, e) {
			break
		}
		body = body[:max(cut, 0)]
		if strings.HasPrefix(line, movedToBackground) {
			printed, _, _ := strings.Cut(into.Gist, line)
			into.Gist, e.Detached = strings.TrimSuffix(printed, "\n")+movedToBackground, true
		}
	}
	e.Silent = body == "" || body == "(no output)"
	e.Stderr = e.Failed && strings.Contains(body, "[stderr]\n")
}

func readMark(line string, e *loop.Exit) bool {
	begins := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(line, prefix) })
	}
	switch {
	case begins("The persistent bash shell was reset", "The persistent pwsh shell was reset", "The command keeps running in the background"):
	case line == "", begins("(") && strings.Contains(line, "Full formatted result stored at: "):
	case !strings.HasSuffix(line, "]"):
		return false
	case begins("[exit code: ", "[shell exited: code ", "[Command finished with exit code "):
		e.Code, _ = strconv.ParseInt(line[strings.LastIndexByte(line, ' ')+1:len(line)-1], 10, 64)
		e.Failed = e.Failed || e.Code != 0
	case begins("[timed out after ", "[Command timed out or OOM", movedToBackground):
		e.Failed, e.TimedOut = true, true
	case begins("[stopped: "):
		e.Stopped = true
	case begins("[killed by signal: ", "[shell killed by signal: "):
		e.Failed = true
	default:
		return false
	}
	return true
}
