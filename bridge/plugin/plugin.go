// Package plugin embeds the DSH plugin.
package plugin

import (
	"crypto/sha256"
	_ "embed"
	"encoding/hex"
	"fmt"
)

//go:generate go tool esbuild src/index.mjs --bundle --format=esm --platform=node --target=node20 --log-level=warning --outfile=plugin.mjs "--banner:js=// dsh-unstuck: forwards what agents do to the Unstuck app, and obeys it. Without the app it does nothing.\n// Remove it with `unstuck uninstall`, which also takes its row out of cordis.patch.yml.\n// Code generated from the modules in bridge/plugin/src. DO NOT EDIT."
//go:generate go tool esbuild client/index.js --bundle --format=cjs --packages=external --loader:.css=text --log-level=warning --outfile=client.js "--banner:js=// Code generated from the modules in bridge/plugin/client. DO NOT EDIT."

//go:embed plugin.mjs
var modules string

// Client is what runs in DSH Web's page: the modules in client, joined into one CommonJS module.
//
//go:embed client.js
var Client string

//go:embed client-loader.js
var clientLoader string

// Source is the plugin: the modules in src, joined into one ES module that needs only Node. Its last line names the
// page's script, so that another script makes another version.
var Source = []byte(modules + "// The page's script: " + Digest(clientLoader+Client) + "\n")

// Script returns Client as the file that DSH Web loads for the package of this name.
func Script(packageName string, rank int) []byte {
	const banner = "// dsh-unstuck: draws in DSH Web's page what the Unstuck app sends."
	return fmt.Appendf(nil, "%s\n;(%s)(%q, %d, (module, require) => {\n%s});\n", banner, clientLoader, packageName, rank, Client)
}

// Version is that of Source. The app works with no other plugin.
var Version = Fingerprint(Source)

// Fingerprint names a version of the plugin, the same way that the plugin names itself when it connects.
func Fingerprint(source []byte) string { return Digest(string(source)) }

// Digest is the plugin's short hash, which both ends must compute alike.
func Digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:6])
}
