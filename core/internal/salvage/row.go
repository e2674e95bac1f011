package salvage

import "encoding/binary"

// How much of a row its own page holds. The rest is in a chain of overflow pages.
const (
	maxLocal     = pageSize - 35
	minLocal     = (pageSize-12)*32/255 - 23
	overflowSize = pageSize - 4
)

// row reads a cell of a leaf page.
func (f *file) row(cell []byte) (row Row, ok bool) {
	size, cell := varint(cell)
	id, cell := varint(cell)
	if size > uint64(f.pages)*pageSize {
		return row, false
	}
	record, ok := f.payload(cell, int(size))
	if !ok {
		return row, false
	}
	values, ok := valuesOf(record)
	return Row{ID: int64(id), Values: values}, ok
}

func (f *file) payload(cell []byte, size int) (payload []byte, ok bool) {
	if size <= maxLocal {
		return cell[:min(size, len(cell))], size <= len(cell)
	}
	local := minLocal + (size-minLocal)%overflowSize
	if local > maxLocal {
		local = minLocal
	}
	if local+4 > len(cell) {
		return nil, false
	}
	payload = append(payload, cell[:local]...)
	for next := binary.BigEndian.Uint32(cell[local:]); len(payload) < size; {
		if next == 0 || next > f.pages {
			return nil, false
		}
		page := f.page(next)
		next, payload = binary.BigEndian.Uint32(page), append(payload, page[4:]...)
	}
	return payload[:size], true
}

// valuesOf reads a record: the size of its header, the type of each value, and then the values.
func valuesOf(record []byte) (values []any, ok bool) {
	headerEnd, rest := varint(record)
	headerStart := len(record) - len(rest)
	if headerEnd < uint64(headerStart) || headerEnd > uint64(len(record)) {
		return nil, false
	}
	for types, data := record[headerStart:headerEnd], record[headerEnd:]; len(types) > 0; {
		var serialType uint64
		serialType, types = varint(types)
		size := sizeOf(serialType)
		if size > uint64(len(data)) {
			return nil, false
		}
		values, data = append(values, valueOf(serialType, data[:size])), data[size:]
	}
	return values, true
}

// The serial types of a record's values. From firstBlob on they give a length, and the odd ones are text.
const (
	firstInteger = 1
	lastInteger  = 6
	constantZero = 8
	constantOne  = 9
	firstBlob    = 12
)

func sizeOf(serialType uint64) uint64 {
	if serialType >= firstBlob {
		return (serialType - firstBlob) / 2
	}
	return [firstBlob]uint64{0, 1, 2, 3, 4, 6, 8, 8}[serialType]
}

func valueOf(serialType uint64, data []byte) any {
	switch {
	case serialType >= firstBlob && serialType%2 == 1:
		return string(data)
	case serialType == constantZero || serialType == constantOne:
		return int64(serialType - constantZero)
	case serialType >= firstInteger && serialType <= lastInteger:
		n := int64(int8(data[0]))
		for _, b := range data[1:] {
			n = n<<8 | int64(b)
		}
		return n
	}
	return nil
}

// varint reads SQLite's kind: big-endian, seven bits to a byte, but all eight of a ninth.
func varint(data []byte) (n uint64, rest []byte) {
	for i, b := range data {
		if i == 8 {
			return n<<8 | uint64(b), data[i+1:]
		}
		if n = n<<7 | uint64(b&0x7f); b < 0x80 {
			return n, data[i+1:]
		}
	}
	return n, nil
}
