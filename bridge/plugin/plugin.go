// Package plugin embeds the DSH plugin.
package plugin

import (
	"crypto/sha256"
	_ "embed"
	"encoding/hex"
)

//go:generate go tool esbuild src/index.mjs --bundle --format=esm --platform=node --target=node20 --log-level=warning --outfile=plugin.mjs "--banner:js=// dsh-unstuck: forwards what agents do to the Unstuck app, and obeys it. Without the app it does nothing.\n// Remove it with `unstuck uninstall`, which also takes its row out of cordis.patch.yml.\n// Code generated from the modules in bridge/plugin/src. DO NOT EDIT."

// Source is the plugin: the modules in src, joined into one ES module that needs only Node.
//
//go:embed plugin.mjs
var Source []byte

// Version is that of Source. The app works with no other plugin.
var Version = Fingerprint(Source)

// Fingerprint names a version of the plugin, the same way that the plugin names itself when it connects.
func Fingerprint(source []byte) string { return Digest(string(source)) }

// Digest is the plugin's short hash, which both ends must compute alike.
func Digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:6])
}
