package salvage

import (
	"encoding/binary"
	"errors"
	"io/fs"
	"os"
	"slices"
)

const pageSize = 4096

// file is a database with its write-ahead log laid over it.
type file struct {
	main, log *os.File
	logged    map[uint32]int64 // where in the log a page's latest content is
	pages     uint32
}

func openFile(path string) (f *file, err error) {
	f = &file{logged: map[uint32]int64{}}
	if f.main, err = os.Open(path); err != nil {
		return nil, err
	}
	info, err := f.main.Stat()
	if err == nil {
		f.pages = uint32((info.Size() + pageSize - 1) / pageSize)
		f.log, err = os.Open(path + "-wal")
	}
	switch {
	case err == nil:
		f.readLog()
	case !errors.Is(err, fs.ErrNotExist):
		f.close()
		return nil, err
	}
	return f, nil
}

func (f *file) close() {
	f.main.Close()
	if f.log != nil {
		f.log.Close()
	}
}

// page returns zeros for whatever cannot be read, since that is one more kind of damage. Pages count from 1.
func (f *file) page(n uint32) []byte {
	page := make([]byte, pageSize)
	if at, ok := f.logged[n]; ok {
		_, _ = f.log.ReadAt(page, at)
	} else if n > 0 {
		_, _ = f.main.ReadAt(page, int64(n-1)*pageSize)
	}
	return page
}

// freePages returns those that are not in use, and may still hold deleted rows. It knows the pages that list them by
// their shape, because the chain of those lists starts on a page that may be damaged.
func (f *file) freePages() (free map[uint32]bool, complete bool) {
	header := f.page(1)
	first, count := binary.BigEndian.Uint32(header[32:]), binary.BigEndian.Uint32(header[36:])
	free = map[uint32]bool{first: true}
	for n := uint32(2); n <= f.pages; n++ {
		for _, listed := range f.listedAsFree(n) {
			free[listed] = true
		}
	}
	delete(free, 0) // it ends the chain
	return free, len(free) == int(count)
}

// listedAsFree returns the next list and the pages that this one names, if it is a list of free pages.
func (f *file) listedAsFree(n uint32) (pages []uint32) {
	page := f.page(n)
	next, count := binary.BigEndian.Uint32(page), binary.BigEndian.Uint32(page[4:])
	if next > f.pages || count > pageSize/4-2 {
		return nil
	}
	for entry := range slices.Chunk(page[8:8+4*count], 4) {
		listed := binary.BigEndian.Uint32(entry)
		if listed < 2 || listed > f.pages {
			return nil
		}
		pages = append(pages, listed)
	}
	return append(pages, next)
}
