# The Settings screen, and the questions that a change may raise.
page.settings.about: Changes are saved as you make them, and apply at once.
page.settings.saved: Saved
page.settings.none: "None"
page.settings.saved.general: "Saved as the general mode. These keep their own: {{.Projects}}."
page.settings.mode: When an agent is stuck
page.settings.long: Long runs
page.settings.advanced: Advanced
page.settings.advanced.about: Loop rules, retries, Recover's limits, port and storage
page.settings.loops: What counts as a loop
page.settings.page: Port and storage
page.settings.retries: When a model request fails
page.settings.app: App
page.setting.mode: Mode
page.setting.failureLimit: Failures that make a streak
page.setting.failureLimit.about: Identical failures in a row. The other tool rules grow more patient with it.
page.setting.excludeTools: Excluded tools
page.setting.excludeTools.about: These count toward no rule. Exact names, separated by commas.
page.setting.retry.enabled: Retry automatically
page.setting.retry.enabled.about: When this is off, failed requests are left to DSH.
page.setting.retry.ladder: Waits
page.setting.retry.ladder.about: The wait before each retry. The last one repeats.
page.setting.retry.maxRetries: Retries
page.setting.retry.maxRetries.about: How often one request is sent again. 0 fails at once.
page.setting.retry.maxWait: Longest wait a provider may ask for
page.setting.retry.maxWait.about: If it asks for longer there is no retry, and the report says when to come back. Recover waits all the same.
page.setting.retry.skipCodes: Failures not to retry
page.setting.retry.skipCodes.about: DSH's failure codes or HTTP statuses, such as AUTH or 401, separated by commas.
page.setting.retry.log: Note retries in DSH's log
page.setting.retry.log.about: One line for each retry, and one on giving up.
page.setting.notifications: Notifications
page.setting.notifications.about: On this desktop, when an agent needs you or loops in Observe.
page.setting.autostart: Launch at login
page.setting.autostart.about: Agents are only guarded while Unstuck runs.
page.setting.language: Language
page.setting.language.about: For this page, the tray and notifications.
page.setting.language.system: Same as the system
page.setting.port: Port
page.setting.port.about: Where this page is, on this computer only. 0 picks any free port.
page.setting.keepDays: Days to keep runs and reports
page.setting.keepDays.about: Older ones are deleted. 0 keeps them for good.
page.preset: Presets
page.preset.about: "{{.N}} retries over {{.Total}}"
page.preset.quick: Quick
page.preset.standard: Standard
page.preset.patient: Patient
page.preset.outage: Outlast an outage

page.yes: "Yes"
page.sending: Sending…
page.settings.allowed: "Allowed: {{.Allowed}}."
page.settings.refused: "Not accepted: {{.Cause}}."
page.settings.port-taken: "Not saved, since this port is not available: {{.Cause}}"
page.settings.warning: "Note: {{.Cause}}."
page.settings.problem: "{{.What}} Cause: {{.Cause}}."
page.settings.in-force: "In force: {{.Value}}. Esc puts it back."
page.settings.unsaved: Not saved. Press Enter to save it.
page.refusal.not-changed: The settings were left as they are

page.mode.recover: An agent that goes in circles or meets an outage is set going again, within limits.
page.mode.observe.suits: For a first look, or while you sit beside it.
page.mode.pause.suits: For when you are near, and want to decide.
page.mode.recover.suits: For work that you leave alone, such as overnight.

page.settings.recover: How far Recover goes by itself
page.settings.recover.idle: These apply only in Recover mode, but Patience also ends a loop that only waits in Pause, and a hung request is reported in every mode.
page.setting.recover.attempts: Attempts in a row
page.setting.recover.attempts.about: Redirects and continuations before you are needed. Progress refills them. 0 pauses at once.
page.setting.recover.patience: Patience
page.setting.recover.patience.about: How long to wait out one outage, quota or idle goal, the first retries included. Also how long a loop that only waits may last, in Pause too, and how long after a crash a run still goes on by itself.
page.setting.recover.interval: Longest gap between tries
page.setting.recover.interval.about: While it waits, unless the provider asks for longer.
page.setting.recover.silence: Silence that counts as hung
page.setting.recover.silence.about: A request with no new token for this long has hung. Recover sends it again, with twice the time. 0 is off.
page.setting.budget.tokens: Token budget
page.setting.budget.tokens.about: What an agent and its subagents may spend after your last message, or in one firing of a schedule, such as 2M or 500k. Past it, Observe tells you and the other modes hold the agent. Cache reads do not count. 0 is off.
page.setting.budget.daily: Daily ceiling
page.setting.budget.daily.about: What all agents together may cost in any 24 hours. Past it, Observe tells you once, and Pause and Recover hold every agent. 0 is off.

page.settings.cost: Cost
page.setting.currency: Currency
page.setting.currency.about: For costs, prices and the daily ceiling. Changing it does not convert your numbers.
page.setting.currency.system: Automatic ({{.Currency}})
page.setting.prices: Prices
page.setting.prices.about: For a million tokens of input, cached input and output. Yours outrank the built-in ones, hold at all hours, and apply to past runs too.
page.price.model: Model
page.price.model.form: PROVIDER/MODEL
page.price.input: Input
page.price.cached: Cached
page.price.output: Output
page.price.save: Save
page.price.edit: Edit
page.price.edit.of: Edit the price of {{.Model}}
page.price.remove: Remove your price for {{.Model}}
page.price.built-in: built in
page.price.none: No price yet
page.price.more: "Models used and not listed: {{.N}}. The field above offers them."
page.price.peak: Built-in prices are DeepSeek's as of {{.Date}}, for peak hours. At other hours it charges half.
page.price.malformed: Enter PROVIDER/MODEL as DSH names them, such as deepseek-official/deepseek-flash.
page.price.missing: "{{.Field}}: enter a price, or 0 if it is free."
page.price.invalid: "{{.Field}}: {{.Cause}}."
page.price.ask: Replace this price?
page.price.ask.about: "{{.Model}} now has {{.Now}}, and you typed {{.Mine}}."
page.price.ask.yes: Replace it

page.preview: Up to {{.Requests}} requests, with {{.Total}} of waiting in all.
page.preview.none: Nothing is retried, so the first error surfaces.
page.preview.off: Retries are off, so Unstuck uses none of these waits.
page.preview.then-error: " Then the original error surfaces."
page.preview.then-recover: " In Recover, tries go on until {{.Patience}} after the first failure."
page.preview.then-spare: " In Recover, the spare then takes over from a provider that is away."
page.preview.else-error: " In the other modes the original error surfaces."
page.preview.no-outage: Without retries, Recover waits out no outage either, whatever its patience. Allow at least one retry for that.

page.setting.projects: Projects with their own mode
page.setting.projects.about: A folder and all beneath it. The nearest one above an agent wins, and other agents are under the mode above.
page.project.folder: Full path of a folder
page.project.malformed: Enter the folder's full path, such as ~/shop or C:\work\shop.
page.project.mode: Mode of {{.Folder}}
page.project.saved: "{{.Project}} now keeps its own mode, {{.Mode}}, whatever the general mode is."
page.project.general: "{{.Project}} follows the general mode again, which is {{.Mode}}."
page.project.remove: Remove {{.Folder}}

page.setting.recover.fallback: Spare model
page.setting.recover.fallback.about: In Recover, an agent moves to this PROVIDER/MODEL while its own provider is away. Its whole conversation is then sent to that provider.
page.spare.gets: "{{.Provider}} will get the conversation, with your code and the tools' results, and may charge for it."
page.spare.no-list: Once a DSH is connected, its models are offered here.
page.spare.unknown: No connected DSH lists this model. Check its spelling, or add it in DSH.
page.setting.recover.keepAwake: Keep this computer awake
page.setting.recover.keepAwake.about: While an agent in Recover works or waits. The screen may turn off, and a closed lid still sleeps.

page.overwrite.ask: Replace the newer value?
page.overwrite.ask.about: '"{{.Name}}" was changed elsewhere after you began to type. It is now "{{.Now}}", and you typed "{{.Mine}}".'
page.overwrite.ask.yes: Replace it

page.prune.ask: Delete {{.What}}?
page.prune.ask.about: With "Days to keep runs and reports" at {{.Days}}, older ones are deleted at once. This cannot be undone.
page.prune.ask.yes: Delete
page.prune.reports:
  one: 1 report
  other: "{{.N}} reports"

page.exclude: Exclude this tool
page.exclude.done: This tool now counts toward no rule.
page.exclude.undo: Stop excluding this tool
page.exclude.undone: This tool counts toward the rules again.
page.exclude.named: Exclude {{.Tool}}
page.exclude.undo.named: Stop excluding {{.Tool}}
page.exclude.ask: Exclude {{.Tool}}?
page.exclude.ask.about: "{{.Tool}} can run any command or program, so most of an agent's work goes through it. With it excluded, no rule sees a failing build, a repeated test or endless polling done with it, in any project."
page.exclude.ask.yes: Exclude it

page.settings.push: When you are away
page.setting.push.urls: Push to a phone or a chat
page.setting.push.urls.about: What needs you is also sent to each of these URLs, for ntfy, Bark, Telegram, Slack, Lark, WeCom, DingTalk, PushPlus, ServerChan, mail or a webhook. To go through a proxy, add proxy=http://HOST:PORT to its query. A URL holds a secret, so it is not shown again.
page.setting.push.detail: Send details
page.setting.push.detail.about: A message also has the run's name, and the question or reason that waits for you. The service can read them.
page.push.name: "{{.Service}} (no. {{.N}})"
page.push.add: Add
page.push.remove: Remove
page.push.gone: That URL is no longer on the list.
page.push.malformed: Enter a URL that begins with its service, such as ntfy://ntfy.sh/TOPIC. For a plain webhook, put generic+ before https://; likewise dingtalk+, pushplus+ or serverchan+ for those services.
page.push.unusable: Its service is unknown, or a part that the service needs is missing.
page.push.ask: Remove {{.Name}}?
page.push.ask.about: Nothing more is sent there. To add it again you need its URL.
page.push.ask.yes: Remove
page.push.test: Send a test
page.push.accepted: "{{.Name}}: the service accepted it."
page.push.failed: "{{.Name}} failed: {{.Cause}}"
