# What is wrong with the settings.

# Saving them
error.settings.not-saved: the change was not saved
error.settings.not-saved.keys: "{{.What}} ({{.Keys}}): {{.Path}}: {{.Cause}}"
error.settings.unchanged: "nothing was changed: {{.Cause}}"
error.settings.unchanged.at: "nothing was changed: {{.Path}}: {{.Cause}}"
error.settings.not-a-file: not a regular file
error.settings.locked: another process keeps it locked
error.settings.unwritable: the change would disturb the rest of the file or pass its limits; edit it by hand

# A lost file
error.settings.lost: the settings file is missing or empty
error.settings.lost.folder-link: "{{.What}}: {{.Path}} is a link that leads nowhere. Bring its folder back or, to start afresh with the defaults, delete the link"
error.settings.lost.file-link: "{{.What}}: {{.Path}} is a link that leads nowhere. Bring its file back or, to start afresh with the defaults, delete the link and {{.Copy}}"
error.settings.lost.no-copy: "{{.What}}: {{.Path}}. Its last good copy cannot be read either. Put the file back or, to start afresh with the defaults, delete it and {{.Copy}}"
error.settings.lost.copy: "{{.What}}: {{.Path}}. Change any setting to write it again from its last good copy or, to start afresh with the defaults, delete it and {{.Copy}}"

# Reading the file
error.settings.large: the file is larger than {{.Limit}} KB
error.settings.not-utf8: "line {{.Line}}: not UTF-8 text; save the file as UTF-8"
error.settings.not-a-mapping: 'line {{.Line}}: expected lines such as "mode: observe"'
error.settings.many-keys: "line {{.Line}}: more than {{.Limit}} keys"
error.settings.second-document: "line {{.Line}}: a second YAML document; remove the --- line"
error.settings.not-yaml: "line {{.Line}}: not valid YAML: {{.Cause}}"
error.settings.bare-url: 'line {{.Line}}: a URL between [ and ] needs quotes, and the list must end in ], as in ["ntfy://ntfy.sh/TOPIC?priority=high"]'
error.settings.newer: "line {{.Line}}: version {{.Theirs}} is from a newer Unstuck, and this one reads version {{.Ours}}; upgrade Unstuck"
error.settings.version: "line {{.Line}}: version cannot be {{.Value}}; allowed: {{.Ours}}"
error.settings.twice: "line {{.Line}}: {{.Key}} has another value on line {{.First}}; remove one of them"

# A value that is refused
error.settings.invalid: "{{.Key}} cannot be {{.Value}}; allowed: {{.Allowed}}"
error.settings.invalid.secret: "{{.Key}} cannot be what was given; allowed: {{.Allowed}}"
error.settings.unclear: "{{.Key}} cannot be {{.Value}}: {{.Cause}}"
error.settings.unclear.dot: a dot may mark thousands or a fraction, so write the number without it
error.settings.other-currency: it is in {{.Marked}}, the currency is {{.Currency}}, and nothing is converted. Set the currency to {{.Marked}}, or give the amount in {{.Currency}}
error.settings.marked: "{{.Key}} is {{.Value}}, and nothing is converted. First set {{.Key}} without a currency sign"
error.settings.price.form: it needs three prices, as in PROVIDER/MODEL=INPUT/CACHED/OUTPUT
error.settings.price.model: "{{.Model}} is not PROVIDER/MODEL as DSH names them, such as deepseek-official/deepseek-flash"
error.settings.price.number: "{{.Value}} is not a price from 0 to 1,000,000, such as 2 or 0.04"
error.settings.price.twice: "{{.Model}} is listed twice; keep one"
error.settings.price.mixed: some prices are in CNY and some in USD, and nothing is converted. Give all in one currency
error.settings.price.many: at most {{.Limit}} models can have a price
error.settings.unclear.unit: each number needs its own unit, as in 1m 30s
error.settings.misspelt: unknown setting {{.Key}}; did you mean {{.Meant}}?
error.settings.unknown: "unknown setting {{.Key}}; allowed: {{.Keys}}"
error.settings.project.path: not the full path of a folder
error.settings.project.mode: "a project's mode cannot be {{.Value}}; allowed: observe, pause, recover or default"

# What each setting allows
allowed.mode: observe, pause or recover
allowed.switch: true or false (also on, off, yes, no)
allowed.language: system, en or zh-CN
allowed.rules: all, none, or any of {{.Rules}}
allowed.number: a whole number from {{.Least}} to {{.Most}}
allowed.zero: "{{.Allowed}} (0 means {{.Meaning}})"
allowed.zero.port: any free port
allowed.zero.keep: for good
allowed.zero.pause: pause at once
allowed.tokens: 0 for off, or a whole number up to 1000000M, such as 2M, 500k or 50万
allowed.ceiling: 0 for off, or an amount of money up to 1,000,000, such as 20 or 2.50
allowed.currency: system, CNY or USD
allowed.prices: none, or up to {{.Limit}} of PROVIDER/MODEL=INPUT/CACHED/OUTPUT, such as relay/some-model=2/0.2/8
allowed.prices.file: up to {{.Limit}} models, each with three prices (input, cached input and output), such as {{.Example}}
allowed.wait: a time from 1ms to 24h with its unit, such as 90s or 5m
allowed.wait-or-off: 0 for off, or a time from 1ms to {{.Longest}} with its unit, such as 5m or 2h
allowed.waits: 1 to {{.Limit}} times from 1ms to 24h with their units, such as 2s,5s,1m30s
allowed.names: none, or up to {{.Limit}} {{.Names}} separated by commas, without quotes or brackets and of up to {{.Length}} bytes each
allowed.names.tools: tool names
allowed.names.codes: failure codes
allowed.model: none, or PROVIDER/MODEL as DSH names them, such as openrouter/qwen/qwen3-coder
allowed.projects: none, or up to {{.Limit}} different folders by their full paths, each with observe, pause or recover, such as ~/shop=pause
allowed.projects.file: up to {{.Limit}} different folders by their full paths, each with observe, pause or recover, such as {{.Example}}
allowed.urls: none, or up to {{.Limit}} shoutrrr URLs of up to {{.Length}} bytes each, such as ntfy://ntfy.sh/TOPIC, or generic+ before a webhook's address

# A value that cannot do what was meant
warning.tool-pattern: "{{.Key}} takes exact names, so {{.Value}} matches no tool; list each tool by its name"
warning.tool-misspelt: "{{.Key}} takes exact names, so {{.Value}} does not match the tool {{.Tool}}"
warning.code-pattern: "{{.Key}} takes exact codes, so {{.Value}} matches no failure; list each code"
warning.no-folder: there is no folder {{.Folder}} on this machine
warning.folder-unreachable: the folder {{.Folder}} cannot be reached
warning.marked: the currency is {{.Marked}}, and not this language's {{.Usual}}, only because an amount is written in it. Set the currency to {{.Marked}} to keep it so
warning.unconverted: the daily ceiling and your prices keep their numbers, which now mean {{.Currency}}. Nothing is converted, so check them
warning.port: browsers refuse to open port {{.Port}}; choose another, such as {{.Other}}
