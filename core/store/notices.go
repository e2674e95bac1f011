package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"slices"

	"github.com/natefinch/atomic"

	"unstuck/core/words"
)

// ErrNoNotice means that there is no notice of a damaged database to dismiss.
var ErrNoNotice = words.Error("error.store.no-notice")

const maxNotices = 5 // a failing disk could add one after another

// notice tells of one damaged database, until the person dismisses it.
type notice struct {
	Suffix  string        `json:"suffix"` // of the name that it is set aside under
	Cause   words.Message `json:"cause"`
	Carried *carried      `json:"carried,omitempty"` // nil until the rescue is finished
}

type carried struct {
	Reports int `json:"reports"`
	Runs    int `json:"runs"`
}

// notices are kept in a file beside the database, oldest first. Only the last can be unfinished.
type notices []notice

func noticesPath(database string) string { return database + ".notice" }

// readNotices takes a file that cannot be read for none, since that must not keep the history shut.
func readNotices(database string) (list notices) {
	raw, err := os.ReadFile(noticesPath(database))
	if err != nil || json.Unmarshal(raw, &list) != nil {
		return nil
	}
	return list
}

func (list notices) write(database string) error {
	if len(list) == 0 {
		if err := os.Remove(noticesPath(database)); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	raw, err := json.Marshal(list)
	if err != nil {
		return err
	}
	return atomic.WriteFile(noticesPath(database), bytes.NewReader(raw))
}

func (list notices) with(n notice) notices {
	return append(slices.Clone(list[max(len(list)+1-maxNotices, 0):]), n)
}

// unfinished returns the notice of a rescue that is still to finish, and those before it.
func (list notices) unfinished() (before notices, n notice, ok bool) {
	if last := len(list) - 1; last >= 0 && list[last].Carried == nil {
		return list[:last], list[last], true
	}
	return list, notice{}, false
}

func (list notices) problem(database string) error {
	var all []error
	for _, n := range list {
		aside := database + n.Suffix
		what := words.Error("error.store.set-aside.as", "What", ErrSetAside, "Path", aside, "Cause", &n.Cause)
		if n.Carried != nil {
			all = append(all, words.Error("error.store.set-aside.carried", "What", what, "Reports", n.Carried.Reports, "Runs", n.Carried.Runs))
		} else if exists(aside) {
			all = append(all, words.Error("error.store.set-aside.pending", "What", what))
		}
	}
	return errors.Join(all...)
}

// keepNotices is for the holder of diskMu.
func (s *Store) keepNotices(list notices) error {
	if err := list.write(s.path); err != nil {
		return err
	}
	s.notices = list
	return nil
}

// DismissNotice takes away the notices of damaged databases, and waits as Flush does. The files stay.
func (s *Store) DismissNotice() error {
	s.diskMu.Lock()
	left, err := s.notices.dismiss(s.path)
	s.notices = left
	s.diskMu.Unlock()
	s.Flush()
	return err
}

// DismissNotice is Store.DismissNotice for when the app is not running.
func DismissNotice(database string) error {
	_, err := readNotices(database).dismiss(database)
	return err
}

// dismiss returns what is left: a rescue that is still to finish depends on its notice.
func (list notices) dismiss(database string) (left notices, err error) {
	finished, _, _ := list.unfinished()
	if len(finished) == 0 {
		return list, ErrNoNotice
	}
	left = list[len(finished):]
	if err := left.write(database); err != nil {
		return list, err
	}
	return left, nil
}

func (s *Store) noticeProblem() error {
	s.diskMu.RLock()
	defer s.diskMu.RUnlock()
	return s.notices.problem(s.path)
}
