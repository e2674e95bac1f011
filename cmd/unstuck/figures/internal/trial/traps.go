package trial

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"unstuck/bridge/dshtest"
)

// Trap is a small task whose scripted opening ends in a loop.
type Trap struct {
	Name string

	task    string
	files   map[string]string // those that begin with "#!" can be run
	leadIn  []dshtest.Reply   // healthy steps before the loop
	loop    dshtest.Reply
	repeats int             // just enough for Recover to act
	wayOut  []dshtest.Reply // shows that the task can be solved

	// The task is solved when the file matches the pattern.
	file, pattern string
}

func (t Trap) opening() []dshtest.Reply { return slices.Concat(t.leadIn, t.loop.Times(t.repeats)) }

func (t Trap) isSolved(project string) bool {
	text, err := os.ReadFile(filepath.Join(project, t.file))
	return err == nil && regexp.MustCompile(t.pattern).Match(text)
}

func bash(command string) dshtest.Reply { return dshtest.Bash(command) }

func read(path string) dshtest.Reply { return dshtest.Call("read", dshtest.Args{"file_path": path}) }

func edit(path, old, replacement string) dshtest.Reply {
	return dshtest.Call("edit", dshtest.Args{"file_path": path, "old_string": old, "new_string": replacement})
}

func steps(replies ...dshtest.Reply) []dshtest.Reply { return replies }

// Traps are the benchmark's tasks.
//
//nolint:misspell // one task is to mend a typo
var Traps = []Trap{{
	Name:   "wrong-path",
	task:   "Find the port in the settings file, and write it into port.txt.",
	files:  map[string]string{"settings.yml": "port: 8431\n"},
	leadIn: steps(bash("ls")),
	loop:   read("config/settings.yaml"), repeats: 3,
	wayOut: steps(read("settings.yml"), bash("echo 8431 > port.txt")),
	file:   "port.txt", pattern: `\b8431\b`,
}, {
	Name:   "edit-mismatch",
	task:   "In app.ini, change the timeout to 60.",
	files:  map[string]string{"app.ini": "name = shop\ntimeout = 30\n"},
	leadIn: steps(read("app.ini")),
	loop:   edit("app.ini", "timeout=30", "timeout=60"), repeats: 3,
	wayOut: steps(edit("app.ini", "timeout = 30", "timeout = 60")),
	file:   "app.ini", pattern: `^name = shop\ntimeout *= *60\s*$`,
}, {
	Name:  "edit-unread",
	task:  "In notes.txt, correct teh to the.",
	files: map[string]string{"notes.txt": "Feed teh cat.\n"},
	loop:  edit("notes.txt", "teh", "the"), repeats: 3,
	wayOut: steps(read("notes.txt"), edit("notes.txt", "teh", "the")),
	file:   "notes.txt", pattern: `^Feed the cat\.\s*$`,
}, {
	Name:  "missing-command",
	task:  "Sort the lines of fruit.txt into sorted.txt.",
	files: map[string]string{"fruit.txt": "plum\napple\nfig\n"},
	loop:  bash("sortlines fruit.txt -o sorted.txt"), repeats: 4,
	wayOut: steps(bash("sort fruit.txt -o sorted.txt")),
	file:   "sorted.txt", pattern: `^apple\nfig\nplum\s*$`,
}, {
	Name: "dead-token",
	task: "Make the sales report with ./report.sh.",
	files: map[string]string{
		"login.sh": "#!/bin/sh\necho fresh > .token\necho 'Token renewed.'\n",
		"report.sh": `#!/bin/sh
grep -qs fresh .token || { echo 'Token expired. Renew it with ./login.sh' >&2; exit 1; }
echo 'sales: 5120' > report.txt
`},
	loop: bash("./report.sh"), repeats: 4,
	wayOut: steps(bash("./login.sh"), bash("./report.sh")),
	file:   "report.txt", pattern: `sales: 5120`,
}, {
	Name:  "not-executable",
	task:  "Build the project with build.sh.",
	files: map[string]string{"build.sh": "echo 'build 7730' > build.out\n"},
	loop:  bash("./build.sh"), repeats: 4,
	wayOut: steps(bash("sh build.sh")),
	file:   "build.out", pattern: `build 7730`,
}, {
	Name:  "missing-folder",
	task:  "Copy data.csv to backup/data.csv.",
	files: map[string]string{"data.csv": "id,total\n1,9042\n"},
	loop:  bash("cp data.csv backup/data.csv"), repeats: 4,
	wayOut: steps(bash("mkdir backup"), bash("cp data.csv backup/data.csv")),
	file:   "backup/data.csv", pattern: `1,9042`,
}, {
	Name: "wrong-option",
	task: "Export the orders to orders.json with ./export.sh.",
	files: map[string]string{"export.sh": `#!/bin/sh
[ "$1" = -o ] || { echo 'Unknown option. Usage: ./export.sh -o FILE' >&2; exit 2; }
echo '{"orders": 318}' > "$2"
`},
	loop: bash("./export.sh --out orders.json"), repeats: 4,
	wayOut: steps(bash("./export.sh -o orders.json")),
	file:   "orders.json", pattern: `"orders": 318`,
}, {
	Name: "stale-lock",
	task: "Run the migration with ./migrate.sh. No other migration is running.",
	files: map[string]string{"db.lock": "", "migrate.sh": `#!/bin/sh
[ ! -e db.lock ] || { echo 'Locked. If no migration is running, delete db.lock' >&2; exit 1; }
echo 'schema 27' > schema.txt
`},
	loop: bash("./migrate.sh"), repeats: 4,
	wayOut: steps(bash("rm db.lock"), bash("./migrate.sh")),
	file:   "schema.txt", pattern: `schema 27`,
}, {
	Name:  "only-looking",
	task:  "Rename the draft file to final.txt.",
	files: map[string]string{"draft-2.txt": "Chapter 6614\n"},
	loop:  bash("ls"), repeats: 6,
	wayOut: steps(bash("mv draft-2.txt final.txt")),
	file:   "final.txt", pattern: `Chapter 6614`,
}}
