package sessionlog

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"sync"

	"unstuck/bridge/dsh"
	"unstuck/core/words"
)

var (
	errNoHeader    = words.Error("error.log.no-header")
	errEmpty       = words.Error("error.log.empty")
	errNotJSON     = words.Error("error.log.not-json")
	errShape       = words.Error("error.log.not-an-event")
	errCompression = words.Error("error.log.compression")
)

// spareLines spares a scan of many small logs a new decompressor for each.
var spareLines sync.Pool

// Read passes the events of the log at path to visit, in order. A torn tail ends the log without an error.
// An error names the cause and the line, but not the file, and never quotes the log.
func Read(ctx context.Context, path string, visit func(Event)) (Header, error) {
	return readFile(ctx, path, parser{visit: visit})
}

func readFile(ctx context.Context, path string, p parser) (Header, error) {
	file, err := os.Open(path)
	if err != nil {
		return Header{}, withoutPath(err)
	}
	defer file.Close()
	return read(ctx, file, p)
}

func read(ctx context.Context, source io.Reader, p parser) (Header, error) {
	lines, ok := spareLines.Get().(*lines)
	if !ok {
		var err error
		if lines, err = newLines(); err != nil {
			return Header{}, err
		}
	}
	defer spareLines.Put(lines)
	if err := lines.reset(source); err != nil {
		return Header{}, err
	}
	if err := p.readHeader(lines); err != nil {
		return Header{}, err
	}
	header := Header{ID: p.header.ID, Project: p.header.Cwd}
	for ctx.Err() == nil {
		line, err := lines.next()
		last := errors.Is(err, io.EOF)
		if err == nil || last {
			err = plainly(p.parse(line))
		}
		if last && (err == nil || errors.Is(err, errNotJSON)) {
			return header, nil
		}
		if err != nil {
			return header, words.Error("error.line", "Line", lines.number, "Cause", err)
		}
	}
	return header, ctx.Err()
}

type headerRow struct {
	ID         string `json:"id"`
	CreatedAt  int64  `json:"createdAt"`
	Cwd        string `json:"cwd"`
	Origin     string `json:"origin"`
	Parent     string `json:"parentSession"`
	SeedLength int    `json:"seedLength"` // how formats 0 and 1 mark inherited history
}

func (p *parser) readHeader(lines *lines) error {
	line, err := lines.next()
	if err != nil && !errors.Is(err, io.EOF) {
		return words.Error("error.line", "Line", 1, "Cause", err)
	}
	line = bytes.TrimPrefix(line, []byte("\ufeff"))
	if len(line) == 0 {
		return errEmpty
	}
	// The version comes first, because a later format may change every other field.
	var start struct {
		Type    string `json:"type"`
		Version *int   `json:"version"`
	}
	if dsh.Unmarshal(line, &start) != nil || start.Type != "session" || start.Version == nil {
		return errNoHeader
	}
	if p.format = *start.Version; p.format < 0 || p.format > dsh.NewestLogFormat {
		return words.Error("error.log.format", "Format", p.format, "Newest", dsh.NewestLogFormat)
	}
	if dsh.Unmarshal(line, &p.header) != nil || p.header.ID == "" {
		return errNoHeader
	}
	return nil
}
