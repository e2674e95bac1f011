package fleet_test

import (
	"cmp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/cockroachdb/datadriven"
	"github.com/stretchr/testify/require"

	"unstuck/core/report"
)

// TestScripts plays the files in testdata. Each `new` has settings, then one of the moves a line, and under the dashes the
// effects that matter. `go test -rewrite` fills those in, to be read before they are committed.
func TestScripts(t *testing.T) {
	datadriven.Walk(t, "testdata/scripts", func(t *testing.T, path string) {
		var s *stage
		datadriven.RunTest(t, path, func(t *testing.T, d *datadriven.TestData) string {
			if d.Cmd == "new" {
				s = newStage(t, argsOf(d.CmdArgs))
			}
			s.play(d.Input)
			return s.takeOutput()
		})
	})
}

// mainAgent is the one that a move is about, unless it names another.
const mainAgent = "s1"

// play takes lines such as `loop file=a.txt times=3`, where text in quotes may follow a colon. A move names its agent
// with `agent=c1`, and the first move of a subagent adds `parent=s1`.
func (s *stage) play(script string) {
	for line := range strings.Lines(script) {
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
			moves[name](s.session(cmp.Or(a["agent"], mainAgent), a["parent"]), a)
		}
	}
}

// args are the words after a move's name: flags, and values as name=value.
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
