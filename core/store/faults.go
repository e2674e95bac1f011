package store

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"unstuck/core/home"
	"unstuck/core/phrase"
)

// maxPathBytes is SQLite's 512, less the "-journal" that it must be able to add.
const maxPathBytes = 504

// errDamaged marks damage that SQLite itself does not report.
var errDamaged = errors.New("the database is damaged")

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
		return phrase.Errorf("its path is too long: it has %d bytes, and SQLite takes %d; set %s to a shorter folder",
			len(resolved), maxPathBytes, home.Variable)
	}
	return err
}

// explainWrite adds the cause where SQLite's words hide it.
func explainWrite(err error) error {
	if isLocked(err) {
		return fmt.Errorf("another program has locked it: %w", err)
	}
	switch errorCode(err) {
	case sqlite3.SQLITE_READONLY_DIRECTORY:
		return fmt.Errorf("its folder is read-only: %w", err)
	case sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMOPEN, sqlite3.SQLITE_IOERR_SHMSIZE:
		return fmt.Errorf("the disk is full or failing: %w", err)
	}
	return err
}

func isLocked(err error) bool { return errorCode(err)&0xff == sqlite3.SQLITE_BUSY }

// IsDamage reports whether a read has failed on a damaged database. The app then rescues it, and a later read works.
func IsDamage(err error) bool {
	code := errorCode(err) & 0xff
	return code == sqlite3.SQLITE_CORRUPT || code == sqlite3.SQLITE_NOTADB || errors.Is(err, errDamaged)
}
