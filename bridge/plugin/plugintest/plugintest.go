// Package plugintest helps a test to stand in for the plugin.
package plugintest

import (
	"fmt"
	"strings"

	"unstuck/bridge/plugin"
)

// Hello returns the first line of this version's plugin, without its end, and with more fields such as `"pid":7`.
func Hello(fields ...string) string {
	own := fmt.Sprintf(`"type":"hello","plugin":%q`, plugin.Version)
	return "{" + strings.Join(append(fields, own), ",") + "}"
}
