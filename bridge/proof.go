package bridge

import (
	"crypto/rand"
	"os"
	"path/filepath"

	"unstuck/bridge/plugin"
	"unstuck/core/words"
)

// prove shows a plugin that this app can read the user's folder. On Windows the plugin asks for that, because
// any user can create a pipe of our name and Node cannot tell whose it is.
func (s *Server) prove(nonce string) (string, error) {
	if nonce == "" {
		return "", nil
	}
	s.keying.Lock()
	defer s.keying.Unlock()
	path := filepath.Join(s.Dir, "pipe.key")
	key, _ := os.ReadFile(path)
	if len(key) == 0 {
		key = []byte(rand.Text())
		if err := os.WriteFile(path, key, 0o600); err != nil {
			return "", words.Error("error.plugin.no-proof", "Cause", err)
		}
	}
	return plugin.Digest(string(key) + nonce), nil
}
