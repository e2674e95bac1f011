// Package salvage reads the rows that are left in a damaged SQLite file. SQLite itself reads nothing of a file whose
// first page is damaged, and nothing beneath a damaged page of a tree; and the driver lacks its recovery extension.
//
// It knows SQLite's file format with its defaults: pages of 4,096 bytes, UTF-8
// and no auto-vacuum.
package salvage

import (
	"encoding/binary"
	"slices"
)

// The first byte of a page in a table's tree.
const (
	interiorPage = 5
	leafPage     = 13
)

const (
	schemaRoot = 1
	headerSize = 100 // of the file, at the start of its first page
	maxDepth   = 20  // as in SQLite
)

// Row is one of a table. Which table is for the caller to tell from its values, which may be damaged.
type Row struct {
	ID     int64
	Values []any // int64 or string; nil for the rest
}

// Rows visits what is left of some tables, and changes nothing. The rows that their trees still lead to come first.
// Then come those of pages that were cut off, which may be of any table. It ends at the first error of visit.
func Rows(path string, tables []string, visit func(Row) error) error {
	f, err := openFile(path)
	if err != nil {
		return err
	}
	defer f.close()
	r := &reader{file: f, seen: map[uint32]bool{}}
	for _, root := range r.roots(tables) {
		if err := r.walk(root, 0, visit); err != nil {
			return err
		}
	}
	free, complete := f.freePages()
	if !complete && !r.broken {
		return nil // whatever else looks like rows was deleted
	}
	for n := uint32(1); n <= f.pages; n++ {
		if !r.seen[n] && !free[n] && f.page(n)[0] == leafPage {
			if err := r.walk(n, 0, visit); err != nil {
				return err
			}
		}
	}
	return nil
}

type reader struct {
	*file
	seen   map[uint32]bool
	broken bool // a tree has led to damage
}

func (r *reader) roots(tables []string) (roots []uint32) {
	_ = r.walk(schemaRoot, 0, func(row Row) error { // this visit never fails
		if len(row.Values) == 5 { // type, name, table, root page and SQL
			name, _ := row.Values[1].(string)
			if root, ok := row.Values[3].(int64); ok && slices.Contains(tables, name) {
				roots = append(roots, uint32(root))
			}
		}
		return nil
	})
	return roots
}

// walk visits the rows on and beneath a page.
func (r *reader) walk(n uint32, depth int, visit func(Row) error) error {
	page := r.page(n)
	header := page
	if n == schemaRoot {
		header = page[headerSize:]
	}
	if r.seen[n] || depth > maxDepth || header[0] != interiorPage && header[0] != leafPage {
		r.broken = true
		return nil
	}
	r.seen[n] = true
	if header[0] == leafPage {
		return r.visitCells(r.cells(page, header, 8), visit)
	}
	rightmost := header[8:]
	for _, child := range append(r.cells(page, header, 12), rightmost) {
		if err := r.walk(binary.BigEndian.Uint32(child), depth+1, visit); err != nil {
			return err
		}
	}
	return nil
}

// cells returns the rest of the page from the start of each cell.
func (r *reader) cells(page, header []byte, headerLength int) (cells [][]byte) {
	count, pointers := int(binary.BigEndian.Uint16(header[3:])), header[headerLength:]
	for i := range min(count, len(pointers)/2) {
		if at := int(binary.BigEndian.Uint16(pointers[2*i:])); at >= headerLength && at <= pageSize-4 {
			cells = append(cells, page[at:])
		} else {
			r.broken = true
		}
	}
	return cells
}

func (r *reader) visitCells(cells [][]byte, visit func(Row) error) error {
	for _, cell := range cells {
		row, ok := r.row(cell)
		if !ok {
			r.broken = true
		} else if err := visit(row); err != nil {
			return err
		}
	}
	return nil
}
