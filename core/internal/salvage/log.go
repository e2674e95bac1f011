package salvage

import (
	"bytes"
	"encoding/binary"
	"maps"
	"slices"
)

const (
	logHeaderSize   = 32
	frameHeaderSize = 24
)

// readLog finds the pages of each whole commit. Like SQLite, it ends at the first frame that is torn or left from earlier.
func (f *file) readLog() {
	header := make([]byte, logHeaderSize)
	if _, err := f.log.ReadAt(header, 0); err != nil {
		return
	}
	sum := checksum{order: binary.LittleEndian}
	if header[3]&1 == 1 {
		sum.order = binary.BigEndian
	}
	sum.add(header[:24])
	salt := header[16:24]

	uncommitted := map[uint32]int64{}
	frame := make([]byte, frameHeaderSize+pageSize)
	for at := int64(logHeaderSize); ; at += int64(len(frame)) {
		if _, err := f.log.ReadAt(frame, at); err != nil {
			return
		}
		sum.add(frame[:8])
		sum.add(frame[frameHeaderSize:])
		if !bytes.Equal(frame[8:16], salt) || !sum.is(frame[16:]) {
			return
		}
		uncommitted[binary.BigEndian.Uint32(frame)] = at + frameHeaderSize
		if pages := binary.BigEndian.Uint32(frame[4:]); pages > 0 { // it ends a commit
			maps.Copy(f.logged, uncommitted)
			clear(uncommitted)
			f.pages = pages
		}
	}
}

// checksum runs over the whole log.
type checksum struct {
	order         binary.ByteOrder
	first, second uint32
}

func (c *checksum) add(data []byte) {
	for pair := range slices.Chunk(data, 8) {
		c.first += c.order.Uint32(pair) + c.second
		c.second += c.order.Uint32(pair[4:]) + c.first
	}
}

func (c *checksum) is(stored []byte) bool {
	return c.first == binary.BigEndian.Uint32(stored) && c.second == binary.BigEndian.Uint32(stored[4:])
}
