package store

import (
	"errors"
	"os"
	"path/filepath"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"unstuck/core/home"
	"unstuck/core/words"
)

// maxPathBytes is SQLite's 512, less the "-journal" that it must be able to add.
const maxPathBytes = 504

// errDamaged marks damage that SQLite itself does not report.
var errDamaged = words.Error("error.store.damaged")

// errorCode returns SQLite's extended result code, whose low byte is the primary one.
func errorCode(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code()
	}
	return sqlite3.SQLITE_OK
}

// explainOpen replaces SQLite's "unable to open" with the system's reason.
func explainOpen(path string, err error) error {
	if errorCode(err)&0xff != sqlite3.SQLITE_CANTOPEN {
		return err
	}
	file, cause := os.Open(path)
	if cause != nil {
		return cause
	}
	file.Close()
	if resolved, _ := filepath.EvalSymlinks(path); len(resolved) > maxPathBytes {
		return words.Error("error.store.long-path", "Length", len(resolved), "Limit", maxPathBytes, "Variable", home.Variable)
	}
	return err
}

// explainWrite adds the cause where SQLite's words hide it.
func explainWrite(err error) error {
	if isLocked(err) {
		return words.Error("error.store.locked", "Cause", err)
	}
	switch errorCode(err) {
	case sqlite3.SQLITE_READONLY_DIRECTORY:
		return words.Error("error.store.read-only", "Cause", err)
	case sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMOPEN, sqlite3.SQLITE_IOERR_SHMSIZE:
		return words.Error("error.store.disk", "Cause", err)
	}
	return err
}

func isLocked(err error) bool { return errorCode(err)&0xff == sqlite3.SQLITE_BUSY }

// IsDamage reports whether a read has failed on a damaged database. The app then rescues it, and a later read works.
func IsDamage(err error) bool {
	code := errorCode(err) & 0xff
	return code == sqlite3.SQLITE_CORRUPT || code == sqlite3.SQLITE_NOTADB || errors.Is(err, errDamaged)
}
