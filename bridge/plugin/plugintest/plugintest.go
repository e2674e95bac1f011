// Package plugintest helps a test to stand in for the plugin.
package plugintest

import (
	"crypto/rand"
	"fmt"
	"strings"

	"unstuck/bridge/plugin"
)

// Hello returns the first line of this version's plugin in a new process, without its end, and with more fields such as `"pid":7`.
func Hello(fields ...string) string {
	own := fmt.Sprintf(`"type":"hello","plugin":%q,"process":%q`, plugin.Version, rand.Text())
	return "{" + strings.Join(append(fields, own), ",") + "}"
}
