# What Unstuck says in DSH's own page and chat. Buttons have the words of now.en.yaml.
inside.card.paused: Unstuck has paused this agent
inside.card.paused.hint: A message typed below resumes it too.
inside.card.paused.subagent: Unstuck has paused the subagent “{{.Name}}”
inside.card.stopped: Unstuck saw this agent stop
inside.card.stopped.hint: A message typed below sets it going too.
inside.card.stopped.goal-hint: A message typed below is answered too, but leaves the goal halted.
inside.card.stopped.subagent: Unstuck saw the subagent “{{.Name}}” stop
inside.card.waiting: Unstuck is waiting to go on
inside.card.waiting.hint: A message typed below ends the wait too.
inside.card.waiting.subagent: Unstuck is waiting to go on with the subagent “{{.Name}}”
inside.card.resume-hint: Or type /unstuck resume below, followed by what it should do.
inside.card.retry-hint: Or type /unstuck retry below.
inside.card.asking: This agent needs you
inside.card.asking.subagent: The subagent “{{.Name}}” needs you
inside.card.failed: A request to {{.Provider}} failed with {{.Failure}}
inside.card.outage: Waiting the outage out. Next try in
inside.card.more:
  one: 1 more subagent is on Unstuck's own page.
  other: "{{.N}} more subagents are on Unstuck's own page."

inside.line.noted: Unstuck noted
inside.line.noted.subagent: Unstuck noted in a subagent
inside.line.retried: Unstuck retried
inside.line.retried.subagent: Unstuck retried for a subagent
inside.line.spaced: Unstuck spaced out the goal's rounds
inside.line.spaced.subagent: Unstuck spaced out a subagent's rounds
inside.line.spare: Unstuck moved the agent to the spare
inside.line.spare.subagent: Unstuck moved a subagent to the spare
inside.line.continued: Unstuck asked the model to go on
inside.line.continued.subagent: Unstuck asked a subagent to go on
inside.line.dropped: Unstuck dropped a response
inside.line.dropped.subagent: Unstuck dropped a subagent's response
inside.line.redirected: Unstuck redirected the agent
inside.line.redirected.subagent: Unstuck redirected a subagent
inside.line.paused: Unstuck paused the agent
inside.line.paused.subagent: Unstuck paused a subagent
inside.line.more: What Unstuck did earlier in this session is in its Reports.
inside.fact.state: State
inside.fact.time: Noticed
inside.fact.count: Count

inside.connected: Connected to Unstuck {{.Version}}
inside.settings.own-modes:
  one: "{{.About}} 1 project has a mode of its own."
  other: "{{.About}} {{.Count}} projects have a mode of their own."
inside.settings.open: Open all settings
inside.settings.open.about: Rules, retries, budgets and push messages open in a browser on the computer that runs Unstuck. So does "unstuck open".

inside.slash.card: "{{.Reason}} · {{.Title}}."
inside.slash.resume: Type /unstuck resume to go on, with an instruction after it if you like.
inside.slash.free: This session is not paused, stopped or waiting.
inside.slash.last: "Its last report, {{.Time}}: {{.What}}."
inside.slash.mode: It is in {{.Mode}} mode.
inside.slash.own-mode: It is in {{.Mode}} mode, which is set for {{.Folder}}.
inside.slash.no-retry: Automatic retry is off.
inside.slash.hindered: "Recover acts as Pause for some agents: {{.Cause}}."
inside.slash.general: Unstuck is now in {{.Mode}} mode. That is the general mode, for every project without one of its own; /unstuck here MODE sets this project's.
inside.slash.keeps: "{{.Folder}} keeps its own: {{.Mode}}."
inside.slash.here: Unstuck is now in {{.Mode}} mode for {{.Folder}}. Other projects are as they were. It keeps this mode until you type /unstuck here default.
inside.slash.here.default: Unstuck is now in {{.Mode}} mode for {{.Folder}}, which no longer has a mode of its own.

error.inside.usage: "Usage: /unstuck [observe|pause|recover], /unstuck here observe|pause|recover|default, /unstuck resume|allow [instruction], or /unstuck retry"
error.inside.not-halted: This agent is neither paused nor stopped.
error.inside.not-paused: This agent is not paused.
error.inside.not-waiting: This agent is not waiting for a retry.
error.inside.mode: "Unstuck is in {{.Mode}} mode: {{.Cause}}"
error.inside.no-folder: This session's folder is not known.
error.inside.no-such-part: DSH's page asked for something that Unstuck does not have. Reload it.
