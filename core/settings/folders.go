package settings

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

const maxFolderLength = 1000 // bytes

// windowsRoot starts a path of Windows. One may turn up on any system, in a shared file or from a DSH elsewhere.
var windowsRoot = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:[a-zA-Z]:[\\/]|\\\\[^\\])`) })

func isFullPath(folder string) bool {
	rooted := strings.HasPrefix(folder, "/") || startsAtHome(folder) || windowsRoot().MatchString(folder)
	return rooted && len(folder) <= maxFolderLength && utf8.ValidString(folder) && !strings.ContainsFunc(folder, func(r rune) bool {
		return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp)
	})
}

func startsAtHome(folder string) bool {
	return folder == "~" || strings.HasPrefix(folder, "~/") || strings.HasPrefix(folder, `~\`)
}

// shortest returns a full path of any system without its detours, and with that system's slashes.
func shortest(folder string) string {
	if home, err := os.UserHomeDir(); err == nil && startsAtHome(folder) {
		folder = home + folder[1:]
	}
	if !windowsRoot().MatchString(folder) {
		return path.Clean(folder)
	}
	folder = strings.ReplaceAll(strings.TrimPrefix(folder, `\\?\`), `\`, "/")
	root, rest, _ := strings.Cut(folder, "/") // a drive, or nothing before a server's name
	if root == "" {
		root = `\`
	}
	return root + strings.ReplaceAll(path.Clean("/"+rest), "/", `\`)
}

// spelling is the same for two paths that name one folder, as far as can be told without the disk.
func spelling(folder string) string {
	if folder = shortest(folder); !strings.HasPrefix(folder, "/") {
		return strings.ToLower(folder)
	}
	return folder
}

// place is a folder that can be compared with others.
type place struct {
	spelling string
	onDisk   fs.FileInfo // nil when it is not on this machine
	trouble  error       // why it is not
}

func locate(folder string) place {
	p := place{spelling: spelling(folder)}
	if native := shortest(folder); filepath.IsAbs(native) {
		p.onDisk, p.trouble = projectDisk.look(native)
	}
	return p
}

// is leaves links and letter case to the file system where it can, since each volume has its own rules.
func (p place) is(other place) bool {
	switch {
	case p.spelling == other.spelling:
		return true
	case p.onDisk != nil && other.onDisk != nil:
		return os.SameFile(p.onDisk, other.onDisk)
	}
	return runtime.GOOS == "darwin" && strings.EqualFold(p.spelling, other.spelling)
}

// placesAround returns a folder and those above it on its path, nearest first.
func placesAround(folder string) (places []place) {
	for {
		places = append(places, locate(folder))
		parent := shortest(folder + "/..")
		if !isFullPath(parent) || spelling(parent) == spelling(folder) {
			return places
		}
		folder = parent
	}
}

// resolved returns where a folder's links lead, or else the folder.
func resolved(folder string) string {
	if locate(folder).onDisk != nil {
		if target, err := filepath.EvalSymlinks(shortest(folder)); err == nil {
			return target
		}
	}
	return folder
}
