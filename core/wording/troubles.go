package wording

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"unstuck/core/loop"
	"unstuck/core/report"
)

// ownCodes begins the codes of the failures that Unstuck makes when it closes a response.
const ownCodes = "UNSTUCK_"

// Failure names a failed request, such as "503 SERVER". It is empty for one with neither a code nor a status.
func (v Voice) Failure(code string, status int) string {
	switch {
	case strings.HasPrefix(code, ownCodes):
		return cmp.Or(v.message("failure."+code), v.message("failure.closed"))
	case status == 0:
		return v.Name(code)
	case code == "" || code == "HTTP_"+strconv.Itoa(status):
		return strconv.Itoa(status)
	}
	return strconv.Itoa(status) + " " + v.Name(code)
}

// Report says what a report of any kind is about.
func (v Voice) Report(r report.Report) string {
	switch {
	case r.Loop != nil:
		return v.Loop(r.Rule, r.ToolName, r.Count)
	case r.Retry != nil:
		return v.retry(r.Retry)
	case r.Budget != nil:
		return v.Budget(r.Budget.Spent, r.Budget.Limit)
	case r.Cutoff != nil:
		return cmp.Or(v.message("cutoff."+string(r.Cutoff.Cause)), v.message("report.cutoff"))
	}
	return v.unknown(string(r.Kind))
}

// Loop says what repeated.
func (v Voice) Loop(rule loop.Rule, tool string, count int) string {
	switch {
	case tool == "":
		tool = v.Inside().message("report.unnamed-tool")
	case v.Tool != nil:
		tool = v.Tool(tool)
	default:
		tool = v.Name(tool)
	}
	if text := v.message("loop."+string(rule), "Tool", tool, "Count", count); text != "" {
		return text
	}
	return v.unknown(string(report.KindLoop) + " " + string(rule))
}

// Budget says that a budget of tokens is spent.
func (v Voice) Budget(spent, limit int) string {
	return v.message("report.budget", "Spent", humanize.Comma(int64(spent)), "Limit", humanize.Comma(int64(limit)))
}

func (v Voice) retry(r *report.Retry) string {
	last, id := r.LastTry(), "report.retry"
	differs := func(try report.Try) bool { return try.Code != last.Code || try.Status != last.Status }
	if r.TryCount() == 1 {
		id += ".once"
	} else if r.OmittedTries > 0 || slices.ContainsFunc(r.Tries, differs) {
		id += ".mixed"
	}
	failure := cmp.Or(v.Inside().Failure(last.Code, last.Status), v.Inside().message("failure.unnamed"))
	return v.message(id, "Provider", v.Name(r.Provider), "Count", r.TryCount(), "Failure", failure)
}

func (v Voice) unknown(kind string) string { return v.message("report.unknown", "Kind", v.Name(kind)) }
