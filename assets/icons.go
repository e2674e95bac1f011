// Package assets embeds the icons and the page's style and script.
package assets

import "embed"

//go:generate go run ./icons/draw icons

// AppIconSVG is the app's icon, as an SVG document that refers to nothing outside itself.
//
//go:embed icons/app.svg
var AppIconSVG string

//go:embed icons/tray
var trayIcons embed.FS

// TrayIcon names the picture for one state of the app.
type TrayIcon string

// The tray icons. They differ in outline as well as in colour.
const (
	IconDisconnected TrayIcon = "disconnected"
	IconObserving    TrayIcon = "observing"
	IconGuarding     TrayIcon = "guarding"
	IconRecovering   TrayIcon = "recovering"
	IconRetrying     TrayIcon = "retrying"
	IconPaused       TrayIcon = "paused"
	IconAttention    TrayIcon = "attention" // an agent is stopped or asking
)

// PNG is the icon for Linux, where systray garbles half-transparent pixels: each is opaque or clear.
func (i TrayIcon) PNG() []byte { return i.file(".png") }

// ICO is the icon for Windows.
func (i TrayIcon) ICO() []byte { return i.file(".ico") }

// Template is the icon for macOS: a black PNG, which the menu bar tints.
func (i TrayIcon) Template() []byte { return i.file("-template.png") }

func (i TrayIcon) file(suffix string) []byte {
	data, _ := trayIcons.ReadFile("icons/tray/" + string(i) + suffix) // embedded, and read by the tests
	return data
}
