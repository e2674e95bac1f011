package store

import (
	"cmp"
	"database/sql"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"unstuck/core/words"
)

// database is an open reports file.
type database struct {
	read    *sql.DB
	write   *sql.DB // nil when the file can only be read
	file    fs.FileInfo
	version int // behind the latest only when the file cannot be written
}

const (
	readOptions = "mode=ro&_pragma=busy_timeout(2000)"
	// The writer soon stops waiting for a lock, shows its reports from memory, and tries again later.
	// With synchronous(normal) a commit survives the death of the process without waiting for the disk.
	writeOptions = "_txlock=immediate&_pragma=busy_timeout(500)&_pragma=journal_mode(wal)&_pragma=synchronous(normal)" +
		"&_pragma=journal_size_limit(1048576)&_pragma=secure_delete(fast)"
)

// dsn spells an absolute path as a URI, so that no character in it has a meaning.
func dsn(path, options string) string {
	path = filepath.ToSlash(path)
	if !strings.HasPrefix(path, "/") { // it starts with a drive letter
		path = "/" + path
	}
	const always = "_pragma=cache_size(-256)&_pragma=temp_store(memory)&"
	return (&url.URL{Scheme: "file", Path: path, RawQuery: always + options}).String()
}

func openPool(path, options string, connections int) (*sql.DB, error) {
	pool, err := sql.Open("sqlite", dsn(path, options))
	if err == nil {
		pool.SetMaxOpenConns(connections)
		pool.SetMaxIdleConns(1)
	}
	return pool, err
}

// openForReading changes nothing in the database or its write-ahead log, whatever state they are in. It returns
// nil when nothing has been stored yet.
func openForReading(path string) (*database, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	options := readOptions
	if wal, err := os.Stat(path + "-wal"); err != nil || wal.Size() == 0 {
		options += "&immutable=1" // or SQLite would create a log, which a read-only or full disk refuses
	} else if info.Size() == 0 {
		return nil, words.Error("error.store.damaged.empty", "What", errDamaged)
	}
	pool, err := openPool(path, options, 2)
	if err != nil {
		return nil, err
	}
	version, err := checkVersion(pool)
	if err != nil || version == 0 {
		pool.Close()
		return nil, explainOpen(path, err)
	}
	return &database{read: pool, file: info, version: version}, nil
}

// openForWriting creates the database or brings it up to date.
func openForWriting(path string) (*database, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	// SQLite gives its side files the mode of this one, and would quietly settle for reading.
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err = cmp.Or(err, file.Close()); err != nil {
		return nil, err
	}
	d := &database{file: info, version: len(migrations)}
	d.write, err = openPool(path, writeOptions, 1)
	if err == nil {
		err = d.transact(migrate)
	}
	if err == nil {
		d.read, err = openPool(path, readOptions, 2)
	}
	if err != nil {
		d.close()
		return nil, explainOpen(path, err)
	}
	return d, nil
}

// openDatabase opens the file for writing. Failing that it returns the cause, together with a database that can
// only be read if there is one.
func openDatabase(path string) (*database, error) {
	// Look first, because a connection that may write alters a damaged or newer database just by closing.
	probe, err := openForReading(path)
	probe.close()
	if _, newer := errors.AsType[newerError](err); newer || IsDamage(err) {
		return nil, err
	}
	d, err := openForWriting(path)
	if err != nil && !IsDamage(err) {
		d, _ = openForReading(path)
	}
	return d, err
}

func (d *database) close() {
	if d == nil {
		return
	}
	for _, pool := range []*sql.DB{d.read, d.write} { // the writer last, so that it can fold the log in
		if pool != nil {
			pool.Close()
		}
	}
}

// writableAt also notices a file that was deleted or replaced, where commits would succeed and be lost.
func (d *database) writableAt(path string) bool {
	if d == nil || d.write == nil {
		return false
	}
	info, err := os.Stat(path)
	return err == nil && os.SameFile(info, d.file)
}

func (d *database) transact(work func(*sql.Tx) error) error {
	tx, err := d.write.Begin()
	if err != nil {
		return err
	}
	if err := work(tx); err != nil {
		_ = tx.Rollback() // SQLite may have done so already
		return err
	}
	return tx.Commit()
}
