package loop

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestMain(m *testing.M) {
	// The same cases on every run, unless the command line says otherwise.
	for name, value := range map[string]string{"rapid.seed": "20260", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

var f = fmt.Sprintf

func defaults() Config { return Config{FailureLimit: 3, Rules: Rules()} }

func only(rules ...Rule) Config { return Config{FailureLimit: 3, Rules: rules} }

func object(pairs ...any) string {
	fields := map[string]any{}
	for pair := range slices.Chunk(pairs, 2) {
		fields[pair[0].(string)] = pair[1]
	}
	text, err := json.Marshal(fields)
	if err != nil {
		panic(err)
	}
	return string(text)
}

// turn is what an agent does: for each response, its calls.
type turn [][]Call

// kinds are those of the tools that the tests use by name. Any other is a Service.
var kinds = map[string]Kind{"read": Reader, "grep": Searcher, "write": Editor, "edit": Editor, "bash": Shell, "pwsh": Shell}

func call(tool, args, output string, isError bool) Call {
	c := Call{Tool: tool, Arguments: args, IsError: isError, Output: output, Traits: Traits{Kind: kinds[tool], Gist: output}}
	if c.Traits.Kind == Editor && !isError {
		c.Traits.Gist = ""
	}
	return c
}

func ok(tool, args, output string) turn { return turn{{call(tool, args, output, false)}} }

func bad(tool, args, message string) turn { return turn{{call(tool, args, "Error: "+message, true)}} }

// with gives the calls the traits that a harness would.
func with(traits Traits, calls turn) turn {
	return each(len(calls), func(i int) turn {
		response := slices.Clone(calls[i])
		for k := range response {
			response[k].Traits = traits
			response[k].Traits.Gist = response[k].Output
		}
		return turn{response}
	})
}

func shell(tool, command, output string, code int) turn {
	exit := Exit{Failed: code != 0, Code: int64(code), Silent: output == "", Stderr: code != 0 && strings.Contains(output, "[stderr]\n")}
	if output == "" {
		output = "(no output)"
	}
	if code != 0 {
		output += f("\n[exit code: %d]", code)
	}
	return with(Traits{Kind: Shell, Exit: exit}, ok(tool, object("command", command, "description", "Run it"), output))
}

func bash(command, output string, code int) turn { return shell("bash", command, output, code) }
func pwsh(command, output string, code int) turn { return shell("pwsh", command, output, code) }

func read(name string) turn { return ok("read", object("file_path", name), "1: text of "+name) }

func missing(name string) turn {
	return bad("read", object("file_path", name), f("cannot read %q: not found", name))
}

func write(name, content string) turn {
	return ok("write", object("file_path", name, "content", content), "Updated file")
}

func badEdit() turn {
	return bad("edit", object("file_path", "a", "old_string", "x", "new_string", "x"), "old_string and new_string must differ")
}

func then(parts ...turn) turn { return slices.Concat(parts...) }

func repeat(n int, parts ...turn) turn { return slices.Repeat(then(parts...), n) }

func each(n int, round func(i int) turn) (all turn) {
	for i := range n {
		all = append(all, round(i)...)
	}
	return all
}

// together makes the calls parallel ones of a single response.
func together(calls turn) turn { return turn{slices.Concat(calls...)} }

// runCode makes the calls those of a program, which ends as outer does.
func runCode(calls, outer turn) turn {
	nested := slices.Concat(calls...)
	for i := range nested {
		nested[i].Nested = true
	}
	return turn{append(nested, with(Traits{Kind: Program}, outer)[0]...)}
}

// verdict sums up a turn. Calls are numbered from 1, and 0 means never.
type verdict struct {
	rule          Rule // of the first finding
	noted, paused int
	loops         int
}

func stops(rule Rule, at int) verdict { return verdict{rule, at, at, 1} }

var leftAlone verdict

func play(w *Watcher, calls turn) (v verdict, findings []Finding) {
	n, loops := 0, map[int]bool{}
	for i, response := range calls {
		w.BeginResponse()
		w.EndResponse(Response{Seq: i + 1, HasCalls: true})
		for _, c := range response {
			n++
			c.ID, c.Seqs = f("c%d", n), []int{2 * n, 2*n + 1}
			finding, found := w.Call(c)
			if !found {
				continue
			}
			findings, loops[finding.Loop] = append(findings, finding), true
			if v.noted == 0 {
				v.rule, v.noted = finding.Rule, n
			}
			if v.paused == 0 && finding.Severe {
				v.paused = n
			}
		}
	}
	v.loops = len(loops)
	return v, findings
}

type cases map[string]struct {
	calls turn
	want  verdict
}

func (cs cases) run(t *testing.T, config Config) {
	t.Helper()
	for name, c := range cs {
		t.Run(name, func(t *testing.T) {
			got, _ := play(NewWatcher(config), c.calls)
			assert.Equal(t, c.want, got)
		})
	}
}
