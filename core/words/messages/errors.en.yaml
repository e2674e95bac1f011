# The texts of errors, for words.Error. Each begins in lower case, so that it fits into another.
error.detail: "{{.What}}: {{.Cause}}"
error.detail.at: "{{.What}}: {{.Path}}: {{.Cause}}"
error.line: "line {{.Line}}: {{.Cause}}"
error.read: "cannot read {{.Path}}: {{.Cause}}"
error.write: "cannot write {{.Path}}: {{.Cause}}"

# Agents
error.agent.not-paused: no such agent is paused
error.agent.not-working: no such agent is at work
error.agent.not-stopped: no such agent is paused or stopped
error.session.archived: the session is archived, and DSH lets it take no step; restore it in DSH first
error.session.held: another DSH process has the session open
error.session.not-loaded: DSH could not load the session
error.session.loading: DSH has not loaded the session yet; the agent goes on once it has
error.dsh.frozen: "no answer from process {{.PIDs}}"
error.agent.not-waiting: no such retry is waiting
error.agent.long-instruction: the instruction has {{.Length}} characters, and the limit is {{.Limit}}; nothing was sent
error.agent.too-many: more than {{.Limit}} agents are at work; the newest are not guarded
error.agent.long-id: an agent's id was longer than 256 bytes; it is not guarded
error.recover.log-format: a session is in a log format that this Unstuck does not know; update Unstuck
error.spare.unknown: DSH or its provider does not know {{.Spare}}; choose a model that DSH lists
error.spare.failed: a request to {{.Spare}} failed with {{.Failure}}
error.ceiling.no-price: no price is known for {{.Models}}

# Connections from DSH
error.plugin.process: "DSH process {{.PID}}: {{.Cause}}"
error.plugin.skipped: "{{.Cause}}; it was skipped"
error.plugin.large-message: a message was larger than {{.Limit}} MB
error.plugin.slow-message: a large message came too slowly while others waited
error.plugin.half-message: the connection ended in the middle of a message
error.plugin.not-reading: it stopped reading, and was disconnected
error.plugin.not-json: a message was not the protocol's JSON, or nested more than 10000 deep
error.plugin.bug: a message set off a bug in Unstuck; its log has the details
error.plugin.unknown-type: it sent a type of message that this app does not know; update Unstuck
error.plugin.many-connections: more than {{.Limit}} connections are open
error.plugin.many-processes: more than {{.Limit}} DSH processes are connected
error.plugin.no-hello: a connection did not start with hello
error.version.restart: DSH process {{.PID}} runs the plugin of another version of Unstuck. DSH Web loads the right one within seconds; if this stays, restart that DSH
error.version.bundle: DSH process {{.PID}} runs the plugin of another version of Unstuck, and the profile {{.Profile}} has such a bundle. Remove dsh-unstuck on DSH's Plugins page, then run `unstuck install`, or add this version's bundle and restart that DSH
error.version.install: DSH process {{.PID}} runs the plugin of another version of Unstuck. Run this version's `unstuck install` on its machine, with DSH_HOME set to {{.Home}}; if that plugin is the newer one, quit Unstuck and start the new version
error.plugin.no-proof: "the app cannot prove itself to DSH: {{.Cause}}"

# The socket
error.socket.not-running: the app is not running; start it with `unstuck`
error.socket.not-answering: the app is not answering
error.quit.lost: "the app has ended, but not all was saved: {{.Cause}}"
error.socket.long-path: "{{.Path}} is longer than the {{.Limit}} bytes that a socket's path may have"
error.socket.foreign: "{{.Path}} belongs to another user"

# The desktop
error.desktop.no-notifier: this app shows no notifications, since it runs without a tray
error.desktop.none: no desktop for the tray icon
error.desktop.not-graphical: this is not a graphical login session
error.desktop.no-bus: "no session bus: {{.Cause}}"
error.desktop.silent-bus: "the session bus does not answer: {{.Cause}}"
error.desktop.bus-gone: the session bus has gone
error.desktop.no-taskbar: this session has no taskbar
error.desktop.service: services and SSH sessions have none
error.desktop.no-cgo: "{{.What}}: this macOS build was made without cgo"
error.desktop.no-watcher: "nothing on this desktop shows tray icons: {{.Watcher}} is not on the session bus"

# Launch at login
error.login.read: "cannot read the login entry: {{.Cause}}"
error.login.write: "cannot write the login entry: {{.Cause}}"
error.login.remove: "cannot remove the login entry: {{.Cause}}"
error.login.no-executable: "cannot find this executable: {{.Cause}}"
error.login.no-program: it names no program
error.login.malformed: "its Exec line is malformed: {{.Cause}}"
error.login.launchctl: "launchctl enable: {{.Cause}}: {{.Output}}"
error.login.long-path: "the path {{.Path}} is too long for Windows to start: move Unstuck to a shorter one"
error.login.odd-path: "a login entry cannot hold {{.Path}}, which has a control character or is not UTF-8: rename it"
error.login.temporary: this copy of Unstuck is temporary, so it cannot launch at login
error.login.temporary.install: install it with "go install ./cmd/unstuck" or from a release, and turn this on from that copy
error.login.temporary.move: move Unstuck to the Applications folder, and open it from there
error.login.temporary.extract: extract the zip file, and start Unstuck from the extracted folder
