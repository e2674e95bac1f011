package loop

import (
	"slices"
	"strings"
)

// maxNumbered is how many numbered names of one call are followed. Any more are compared as they are.
const maxNumbered = 16

// numberedCall is a call taken apart into the numbered files that it names, such as out-7.txt, and all the rest.
type numberedCall struct {
	rest  digest // of the call and its result, without the numbers of those names
	files []numberedFile
	terse bool // the answer says little but their names
}

type numberedFile struct {
	path    string
	name    digest // without the folder, which another call may spell differently
	written bool   // whole, before anything else is done with it
}

func numberedCallOf(a *attempt, args arguments) (n numberedCall) {
	n.rest = mix(hash(a.Tool), args.besideFile)
	n.addWord(args.path, args.holdsFile && a.writes())
	if a.is(Shell) && args.command != "" {
		n.addCommand(args.command, a.effect != looks)
	} else {
		n.rest = mix(n.rest, args.commandSum)
	}
	gist, result := a.Traits.Gist, a.result
	for _, file := range n.files { // an answer may repeat the name
		gist = strings.ReplaceAll(strings.ReplaceAll(gist, file.path, ""), baseName(file.path), "")
	}
	if len(gist) != len(a.Traits.Gist) {
		result = mix(digest(a.outcome), steadyDigest(gist, a.fails(), a.Arguments))
	}
	n.rest, n.terse = mix(n.rest, result), len(gist) <= maxTerse
	return n
}

// addCommand reads words wherever they stand, since a file is also named in quotes and after a here-document.
func (n *numberedCall) addCommand(command string, mayWrite bool) {
	var last, operand, program string // the latest word, and the two latest that are no options
	for command != "" {
		gap := prefixOf(command, func(b byte) bool { return !isInPath(b) })
		word := prefixOf(command[len(gap):], isInPath)
		command = command[len(gap)+len(word):]
		n.rest = mix(n.rest, hash(gap))
		n.addWord(word, mayWrite && comesBeforeTarget(program, last, gap) && !strings.Contains(word, "://"))
		if last = word; !strings.HasPrefix(word, "-") {
			program, operand = operand, word
		}
	}
}

// comesBeforeTarget reports whether what follows is a file that gets written whole.
func comesBeforeTarget(program, last, gap string) bool {
	if gap = strings.TrimRight(gap, ` "'`); gap != "" && gap != "=" {
		return strings.HasSuffix(gap, " >") || strings.HasSuffix(gap, "&>") // not the end of a tag or an arrow
	}
	switch last {
	case "-o", "-O", "-so", "-sLo", "--output", "--out", "tee", "-OutFile", "Out-File", "Set-Content", "-Destination":
		return true
	}
	return program == "cp" || program == "Copy-Item"
}

func (n *numberedCall) addWord(word string, written bool) {
	name := baseName(word)
	known := slices.IndexFunc(n.files, func(file numberedFile) bool { return file.path == word })
	if known < 0 && (!isNumbered(name) || len(n.files) == maxNumbered) {
		n.rest = mix(n.rest, hash(word))
		return
	}
	if known < 0 {
		known, n.files = len(n.files), append(n.files, numberedFile{word, hash(name), written})
	}
	folder := word[:len(word)-len(name)]
	n.rest = mix(mix(n.rest, digest(known)), mix(hash(folder), withoutNumbers(name)))
}

func baseName(path string) string { return path[strings.LastIndexAny(path, `/\`)+1:] }

func isNumbered(name string) bool {
	return strings.ContainsAny(name, "0123456789") && strings.Trim(name, "0123456789.-") != "" && name[0] != '-'
}

func isInPath(b byte) bool {
	return isLetter(b) || isDigit(b) || b >= 0x80 || strings.IndexByte(`_-./\:`, b) >= 0
}

func prefixOf(text string, belongs func(byte) bool) string {
	for i := range len(text) {
		if !belongs(text[i]) {
			return text[:i]
		}
	}
	return text
}

// written returns the name of the first numbered file that the call writes whole, or 0.
func (n *numberedCall) written() digest {
	for _, file := range n.files {
		if file.written {
			return file.name
		}
	}
	return 0
}

// uncounted is a call's key without the counter in the name of the file that it writes. A file that an earlier call
// wrote stands for that call, so that using copies is a repeat, and using files that differ is not.
func (h *history) uncounted(a *attempt) digest {
	key, hasCounter := a.numbered.rest, false
	for _, file := range a.numbered.files {
		switch writer := h.writerOf(file.name); {
		case file.written:
			hasCounter = true
		case writer != 0:
			key, hasCounter = mix(key, writer), true
		default:
			key = mix(key, file.name)
		}
	}
	if !hasCounter {
		return a.key
	}
	return key
}

// writerOf returns the uncounted key of the latest call that wrote a numbered file, or 0.
func (h *history) writerOf(name digest) digest {
	for past := range h.backward() {
		if past.wrote == name {
			return past.uncounted
		}
	}
	return 0
}
