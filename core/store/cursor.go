package store

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"time"
)

// pageSize is how many records a listing holds at a time.
const pageSize = 200

// selection is a Filter or a RunFilter.
type selection[T any] interface {
	// onDisk returns its FROM and WHERE clauses.
	onDisk(*view) (clauses string, args []any)
	// inMemory returns the unsaved records that it selects, newest first.
	inMemory(*view) []T
	startedBefore(time.Time) selection[T]
}

// newestFirst returns the wanted ones among records that are in order of arrival.
func newestFirst[T record[T]](records []T, wanted func(T) bool) (list []T) {
	for _, r := range slices.Backward(records) {
		if wanted(r) {
			list = append(list, r)
		}
	}
	slices.SortStableFunc(list, func(a, b T) int { return cmp.Compare(startOf(b), startOf(a)) })
	return list
}

func count[T record[T]](s *Store, f selection[T]) (n int, err error) {
	err = s.read(func(v *view) (err error) {
		var stored int
		if has[T](v) {
			clauses, args := f.onDisk(v)
			err = v.each("SELECT count(*) "+clauses, args, []any{&stored}, func() error { return nil })
		}
		n = stored + len(f.inMemory(v))
		return err
	})
	return n, err
}

// paged yields a selection, newest first, and holds nothing locked between pages. complete may change each page first.
func paged[T record[T]](s *Store, f selection[T], offset, limit int, complete func(*view, []T) error) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		c := cursor[T]{filter: f, skip: max(offset, 0), left: math.MaxInt}
		if limit > 0 {
			c.left = limit
		}
		for unsaved := s.overlay(); c.left > 0; {
			var page []T
			before := c
			err := s.readOver(unsaved, func(v *view) (err error) {
				c = before
				if page, err = c.next(v); err != nil {
					return err
				}
				return complete(v, page)
			})
			if err != nil {
				var none T
				yield(none, err)
				return
			}
			for _, r := range page {
				if !yield(r, nil) {
					return
				}
			}
		}
	}
}

func collect[T any](records iter.Seq2[T, error]) ([]T, error) {
	list := []T{}
	for r, err := range records {
		if err != nil {
			return nil, err
		}
		list = append(list, r)
	}
	return list, nil
}

// cursor merges the database with memory, page by page. It resumes after the last row that it read, so that
// records which arrive meanwhile repeat or hide nothing.
type cursor[T record[T]] struct {
	filter     selection[T]
	skip, left int
	memory     []T // not yet passed
	last       *row[T]
}

func (c *cursor[T]) next(v *view) ([]T, error) {
	f, offset := c.filter, 0
	if c.last == nil {
		c.memory = f.inMemory(v)
		// SQLite can skip all the rows that lie before the page wherever memory's records fall among them.
		offset = max(c.skip-len(c.memory), 0)
		c.skip -= offset
	} else {
		f = f.startedBefore(time.UnixMicro(c.last.started + 1))
	}
	clauses, args := f.onDisk(v)
	if c.last != nil {
		clauses, args = clauses+" AND (started < ? OR seq < ?)", append(args, c.last.started, c.last.seq)
	}
	limit := min(min(c.left, pageSize)+c.skip, pageSize)
	// The page is chosen from an index alone, so that no body is read only to be sorted or skipped.
	const order = " ORDER BY started DESC, seq DESC"
	rows, err := rowsWhere[T](v, "seq IN (SELECT seq "+clauses+order+" LIMIT ? OFFSET ?)"+order, append(args, limit, offset)...)
	if err != nil || offset > 0 && len(rows) == 0 {
		c.left = 0
		return nil, err
	}

	var page []T
	for _, r := range rows {
		for len(c.memory) > 0 && startOf(c.memory[0]) >= r.started {
			page, c.memory = append(page, c.memory[0].Clone()), c.memory[1:]
		}
		page, c.last = append(page, r.record), &r
	}
	exhausted := len(rows) < limit
	if exhausted {
		for _, r := range c.memory {
			page = append(page, r.Clone())
		}
	}
	skipped := min(c.skip, len(page))
	page = page[skipped:]
	page = page[:min(len(page), c.left)]
	c.skip, c.left = c.skip-skipped, c.left-len(page)
	if exhausted {
		c.left = 0
	}
	return page, nil
}
