package install

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"strings"
)

// A running DSH Web keeps a row's plugin for as long as the row keeps its id, and Node keeps a module for as long as
// its URL is the same. So the row of a plugin that has been replaced gets a new tag in both.

// pluginRow is the row that loads the plugin.
type pluginRow struct{ id, url string }

var ownID = regexp.MustCompile("^" + rowID + "(-[0-9a-f]{8})?$")

// nextRow returns the row for the plugin in dir, to take the place of these.
func nextRow(rows []ownRow, dir string, replaced bool) pluginRow {
	tag := fmt.Sprintf("%08x", rand.Uint32())
	row := pluginRow{id: rowID, url: pluginURL(dir) + "?" + tag}
	switch {
	case len(rows) == 0:
	case replaced && !rows[0].overridden:
		row.id += "-" + tag
	default:
		row.id = rows[0].id.Value
	}
	return row
}

func pluginURL(dir string) string { return fileURL(filepath.ToSlash(filepath.Join(dir, pluginName))) }

// file is the row's URL without its tag.
func (r ownRow) file() string {
	url, _, _ := strings.Cut(r.name.Value, "?")
	return url
}

// loadsOnly reports whether there is one row, and it names the plugin in dir.
func loadsOnly(rows []ownRow, dir string) bool {
	return len(rows) == 1 && rows[0].file() == pluginURL(dir)
}
