# What is wrong with the report database.
error.store.not-saved: reports are not being saved
error.store.not-saved.overflow: "{{.What}}, and only the latest {{.Limit}} are kept in memory: {{.Path}}: {{.Cause}}"
error.store.dropped: "{{.What}}, and memory holds only {{.Limit}}, so {{.Lost}} older reports or runs are lost"
error.store.left-behind: "what was only in memory is lost (reports: {{.Reports}}, runs: {{.Runs}}): {{.Cause}}"
error.store.backlog: "{{.Path}}, which holds reports that could not be saved earlier, cannot be read: {{.Cause}}. Delete or move that file to take this notice away"
error.store.backlog.newer: it is from a newer Unstuck, which can still store them
error.store.backlog.damaged: it is damaged
error.store.set-aside: the reports database was damaged and has been set aside
error.store.set-aside.as: "{{.What}} as {{.Path}}: {{.Cause}}"
error.store.set-aside.carried: "{{.What}}. All that still reads was carried over (reports: {{.Reports}}, runs: {{.Runs}}). `unstuck dismiss storage` takes this notice away"
error.store.set-aside.pending: "{{.What}}. What still reads is carried over once the app can write a new one"
error.store.no-notice: there is no notice of a damaged database
error.store.damaged: the database is damaged
error.store.damaged.stuck: "{{.What}}, and it cannot be set aside: {{.Cause}}"
error.store.damaged.empty: "{{.What}}: it is empty and its write-ahead log is not"
error.store.damaged.version: "{{.What}}: its version is {{.Version}}"
error.store.damaged.unreadable: "{{.What}}: more than {{.Limit}} reports cannot be read"
error.store.skipped: reports that cannot be read are skipped
error.store.skipped.more: "{{.What}}: {{.Names}} and {{.More}} more"
error.store.lost: reports came faster than they could be stored
error.store.lost.count: "{{.What}}: {{.Limit}} can wait, and {{.Lost}} reports or changes to them were lost"
error.store.long-path: "its path is too long: it has {{.Length}} bytes, and SQLite takes {{.Limit}}; set {{.Variable}} to a shorter folder"
error.store.locked: "another program has locked it: {{.Cause}}"
error.store.read-only: "its folder is read-only: {{.Cause}}"
error.store.disk: "the disk is full or failing: {{.Cause}}"
error.store.newer: the database has version {{.Theirs}}, from a newer Unstuck, and this one reads version {{.Ours}}; upgrade Unstuck
error.store.closed: the report store is closed
