# Why a session log cannot be read.
error.log.read: "cannot read the session log: {{.Cause}}"
error.log.not-a-file: not a file or a folder
error.log.no-header: "not a DSH session log: it does not begin with a session header"
error.log.empty: the log is empty, or ends within its first line
error.log.not-json: "damaged: not valid JSON"
error.log.not-an-event: "damaged: not an event as DSH writes them"
error.log.compression: "damaged compression: the file cannot be unpacked from here on"
error.log.format: "unknown log format {{.Format}}: this version of Unstuck reads formats 0 to {{.Newest}}"
error.log.long-line: longer than the limit of {{.Limit}} MiB
error.log.wide-window: compressed with a window past the limit of {{.Limit}} MiB
error.log.long: the log is past the limit of {{.Size}} MiB or {{.Lines}} lines, uncompressed
error.log.many-calls: calls with no result are past the limit of {{.Calls}}, or {{.Size}} MiB
error.log.deep: nested past the limit of 10000 levels
error.log.many-blocks: a message is past the limit of {{.Limit}} blocks
