package web

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/natefinch/atomic"
)

// secrets are the two things that a request needs. Browsers send a cookie to every port of a host, but only under the
// cookie's path. So the page lives under a path that no other server can guess, and its key goes nowhere else.
type secrets struct {
	base string // that path, with a slash before it and none after
	key  string // the cookie's value
}

// A file with a key alone does not match, and must not: that key was in a cookie for every path.
var storedSecrets = regexp.MustCompile(`^(/[a-z2-7]{26,}) ([a-z2-7]{26,})$`)

// loadSecrets returns the stored ones, or new ones if there are none or they are damaged.
func loadSecrets(file string) secrets {
	stored, _ := os.ReadFile(file)
	if found := storedSecrets.FindStringSubmatch(string(stored)); found != nil {
		return secrets{base: found[1], key: found[2]}
	}
	made := secrets{base: "/" + strings.ToLower(rand.Text()), key: strings.ToLower(rand.Text())}
	if err := made.save(file); err != nil {
		slog.Warn("browsers must sign in again after a restart, because the page's key cannot be saved", "error", err)
	}
	return made
}

func (s secrets) save(file string) error {
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		return err
	}
	_ = os.Remove(file) // or the new file would inherit a damaged one's permissions in place of 0600
	return atomic.WriteFile(file, strings.NewReader(s.base+" "+s.key))
}

// installation is a public name, by which a browser tells this app from another that has the port at other times.
func (s secrets) installation() string { return shortDigest(s.base) }

func shortDigest(text string) string {
	digest := sha256.Sum256([]byte(text))
	return hex.EncodeToString(digest[:6])
}
