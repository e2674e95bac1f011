package loop

import "slices"

const rememberedFiles = 32

// editedFiles are the files that the agent has changed lately.
type editedFiles []editedFile

type editedFile struct {
	file        digest
	name        digest // without its folder, if it was first written whole; otherwise 0
	first, last int    // the indexes of the calls that changed it
	ran         bool
}

func (files *editedFiles) add(a *attempt) {
	if i := slices.IndexFunc(*files, func(f editedFile) bool { return f.file == a.file }); i >= 0 {
		(*files)[i].last = a.index
		return
	}
	*files = append(latest(*files, rememberedFiles-1), editedFile{file: a.file, name: a.createdName(), first: a.index, last: a.index})
}

func (files editedFiles) noteRuns(a *attempt) {
	names := a.namesRun()
	for i, f := range files {
		files[i].ran = f.ran || f.isAmong(names)
	}
}

// isProbe reports whether the call runs a script that the agent has written whole.
func (files editedFiles) isProbe(a *attempt) bool {
	names := a.namesRun()
	return slices.ContainsFunc(files, func(f editedFile) bool { return f.isAmong(names) })
}

func (f editedFile) isAmong(names []digest) bool {
	return f.name != 0 && slices.Contains(names, f.name)
}

// namesRun stands for the files that the call may run, as in "./probe", "python probe.py" or "go run probe.go".
func (a *attempt) namesRun() (names []digest) {
	if a.script.unknowns == 0 {
		return nil
	}
	for _, command := range a.script.commands {
		for _, word := range command.Words[:min(len(command.Words), 3)] {
			names = append(names, hash(baseName(word)))
		}
	}
	return names
}

// since tells whether the calls after an index changed a file that was changed before, and whether they moved on to
// another. A script that is written and then run is a probe, and no move.
func (files editedFiles) since(index int) (reworked, movedOn bool) {
	for _, f := range files {
		reworked = reworked || f.first <= index && f.last > index
		movedOn = movedOn || f.first > index && !f.ran
	}
	return reworked, movedOn
}

// createdName stands for the file that the call writes whole, or is 0.
func (a *attempt) createdName() digest {
	for _, command := range a.script.commands {
		if command.Output != "" {
			return hash(baseName(command.Output))
		}
	}
	if a.code != 0 && a.path != "" {
		return hash(baseName(a.path))
	}
	return 0
}
