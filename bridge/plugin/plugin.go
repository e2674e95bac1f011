// Package plugin embeds the DSH plugin.
package plugin

import (
	"crypto/sha256"
	_ "embed"
	"encoding/hex"
)

//go:generate go tool esbuild src/index.mjs --bundle --format=esm --platform=node --target=node20 --log-level=warning --outfile=plugin.mjs "--banner:js=// dsh-unstuck: forwards what agents do to the Unstuck app, and obeys it. Without the app it does nothing.\n// Remove it with `unstuck uninstall`, which also takes its row out of cordis.patch.yml.\n// Code generated from the modules in bridge/plugin/src. DO NOT EDIT."
//go:generate go tool esbuild client/index.js --bundle --format=cjs --packages=external --loader:.css=text --log-level=warning --outfile=client.js "--banner:js=// dsh-unstuck: draws in DSH Web's page what the Unstuck app sends.\n// Code generated from the modules in bridge/plugin/client. DO NOT EDIT.\nwindow.__ModuleLoader__.load({ id: 'dsh-unstuck', factory(require) {\nconst module = {};" "--footer:js=return module.exports;\n} });"

// Source is the plugin: the modules in src, joined into one ES module that needs only Node.
//
//go:embed plugin.mjs
var Source []byte

// Client is the script for DSH Web's page: the modules in client, joined in the same way.
//
//go:embed client.js
var Client []byte

// Version is that of Source. The app works with no other plugin.
var Version = Fingerprint(Source)

// Fingerprint names a version of the plugin, the same way that the plugin names itself when it connects.
func Fingerprint(source []byte) string { return Digest(string(source)) }

// Digest is the plugin's short hash, which both ends must compute alike.
func Digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:6])
}
