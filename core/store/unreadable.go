package store

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"unstuck/core/words"
)

const (
	maxUnreadable   = 1000 // with more, the database counts as damaged
	namedUnreadable = 5
)

// unreadable is the rows that hold no valid record. They stay in the database as they are,
// and no query sees them once one has met them.
type unreadable map[rowKey]badRow

type rowKey struct {
	table table
	seq   int64
}

type badRow struct {
	id      string
	started int64
}

func decode[T record[T]](id string, body []byte) (r T, ok bool) {
	err := json.Unmarshal(body, &r)
	return r, err == nil && keyOf(r) == id && layoutOf[T]().isWhole(r)
}

func (u unreadable) problem() error {
	if len(u) == 0 {
		return nil
	}
	var ids []string
	for _, row := range u {
		ids = append(ids, fmt.Sprintf("%.40q", row.id))
	}
	slices.Sort(ids)
	names := strings.Join(ids[:min(len(ids), namedUnreadable)], ", ")
	if len(ids) > namedUnreadable {
		return words.Error("error.store.skipped.more", "What", ErrSkipped, "Names", names, "More", len(ids)-namedUnreadable)
	}
	return words.Error("error.detail", "What", ErrSkipped, "Cause", names)
}

func (s *Store) skippedRows(t table) (seqs []int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for row := range s.skipped {
		if row.table == t {
			seqs = append(seqs, row.seq)
		}
	}
	return seqs
}

// skip hides rows from now on.
func (s *Store) skip(found unreadable) error {
	s.mu.Lock()
	maps.Copy(found, s.skipped)
	s.skipped = found
	tooMany := len(found) > maxUnreadable
	s.mu.Unlock()
	s.ask(func(*inbox) {}) // the writer announces the problem
	if tooMany {
		return words.Error("error.store.damaged.unreadable", "What", errDamaged, "Limit", maxUnreadable)
	}
	return nil
}

// unskip forgets the rows that are gone.
func (s *Store) unskip(isGone func(badRow) bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.DeleteFunc(s.skipped, func(_ rowKey, row badRow) bool { return isGone(row) })
}
