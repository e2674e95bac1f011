# The list of reports
page.reports.about: Every loop, failed request and other trouble. A report holds no arguments, results or conversation.
page.reports.all: All reports
page.reports.none: There are no reports.
page.reports.count:
  one: 1 report
  other: "{{.N}} reports"
page.reports.export: Export {{.Format}}
page.reports.tools: Tools that loop most
page.reports.tools.none: None of these reports names a tool.
page.reports.providers: Recovery by provider
page.reports.providers.none: None of these reports is of a retry that recovered or failed.
page.reports.providers.about: Retries that you gave up or stopped, or that DSH ended or took over, are not counted.
page.reports.recovered: "{{.N}} of {{.Total}} · {{.Percent}}%"
page.chart: Reports per day
page.chart.day: "{{.Day}}: loops {{.Loops}}, retries {{.Retries}}"
page.chart.day.others: "{{.Day}}: loops {{.Loops}}, retries {{.Retries}}, others {{.Others}}"
page.chart.beyond: "The chart and the rankings cover {{.Days}} days at most: {{.N}} of the {{.Total}} reports in the list. Choose dates to see another period."
page.period: "{{.First}} to {{.Last}}"
page.kind.loop: Loops
page.kind.retry: Retries
page.kind.budget: Budgets passed
page.kind.cutoff: Unfinished answers
page.kind.others: Others
page.filter.kind: Kind
page.filter.did: Action
page.filter.did.observed: Was only observed
page.filter.did.paused: Was paused
page.filter.did.redirected: Was redirected
page.filter.ending: State
page.filter.tool: Tool
page.filter.project: Project
page.filter.from: From
page.filter.to: To
page.filter.all: All
page.filter.clear: Clear filters
page.filter.none: No report matches these filters.
page.pager: Pages
page.pager.range: "{{.First}}–{{.Last}} of {{.Total}}"
page.pager.newer: Newer
page.pager.older: Older

# One report
page.report.details: Details
page.report.outcome: Outcome
page.report.ending: How it ended
page.report.recovery: What Recover did
page.report.tokens: Tokens
page.report.tokens.parts: "{{.Total}} ({{.Input}} input, {{.Output}} output)"
page.report.tokens.cached: "{{.Total}} ({{.Input}} input, {{.Output}} output), and {{.Cached}} more read from the cache"
page.report.token-count:
  one: 1 token
  other: "{{.N}} tokens"
page.report.come-back: Provider said to try at
page.report.followed: What followed
page.report.rule: Rule
page.report.subagents: Subagents in this loop
page.report.provider: Provider
page.report.session: Session
page.report.where: Where
page.report.position: turn {{.Turn}}, step {{.Step}}
page.report.calls: Call ids
page.report.events: Events
page.report.json: Shareable JSON
page.report.copy: Copy shareable JSON
page.report.copied: Copied, without paths or titles.
page.report.delete: Delete
page.report.delete.ask: Delete this report?
page.report.delete.about: This cannot be undone. The session in DSH stays as it is.
page.report.delete.live: This trouble is not over. The agent goes on waiting, and Now still shows it.
page.report.deleted: This report was deleted
page.report.deleted.about: Its trouble is not over, and the agent is still waiting.
page.timeline: Timeline
page.timeline.seen: The loop was noticed
page.timeline.noticed: It was noticed
page.timeline.budget: The budget was passed
page.timeline.omitted:
  one: 1 more request failed in between
  other: "{{.N}} more requests failed in between"
page.timeline.would-pause: Pause would have held the agent
page.timeline.lifted: The pause was lifted
page.timeline.latest: It was last seen
page.timeline.failed: "Request {{.N}} failed: {{.Failure}}"
page.timeline.wait: wait {{.Wait}}
page.evidence: What happened
page.evidence.about: Read just now from DSH's own session log. Unstuck keeps no copy.
page.evidence.session: "Session:"
page.evidence.again: Read again
page.evidence.gone: DSH no longer has the log of this session, so the original calls and errors cannot be shown.
page.evidence.none: The session log has no entries for this report.
page.evidence.none.stream: The session log does not hold the text that repeated. A response that is cut short or dropped may leave nothing there.
page.evidence.more: The session log has {{.N}} failures at this point, and this report counts {{.Total}}. The log does not say whose each is, so the rest may be another model's.
page.evidence.partial: "{{.N}} of the {{.Total}} could not be found in the session log."
page.evidence.omitted:
  one: 1 more in between is not shown
  other: "{{.N}} more in between are not shown"
page.evidence.dropped: Not kept in the conversation
page.excerpt.text: Response
page.excerpt.reasoning: Reasoning
page.excerpt.arguments: A call's arguments
page.excerpt.failure: Failed request
page.evidence.arguments: Arguments
page.evidence.result: Result
page.evidence.error: Error
page.evidence.repeated: "{{.N}} times, identical"
page.evidence.events:
  one: event {{.Numbers}}
  other: events {{.Numbers}}
page.evidence.cut: Shortened. The whole text is in DSH.

# Past sessions
page.scan.about: See what Pause would have done in your own sessions, before you switch it on.
page.scan.private: Your rules are run over DSH's session logs. Nothing is changed, stored or sent.
page.scan.start: Check my past sessions
page.scan.stop: Stop
page.scan.progress: Read {{.N}} of {{.Total}} sessions
page.scan.finished: Checked {{.Time}}, with the settings that are in force. The results are not stored.
page.scan.outdated: These are earlier results, from {{.Time}}.
page.scan.outdated.settings: The rules have been set differently since. Check again to see what they would do now.
page.scan.outdated.home: A DSH has connected since. Check again to include its sessions.
page.scan.outdated.time: They leave out what your agents have done since. Check again to include that.
page.scan.basis: How this was checked
page.scan.when: When
page.scan.where: Folders
page.scan.rules: Rules
page.scan.limit: Failure limit
page.scan.excluded: Excluded tools
page.scan.separator: ", "
page.scan.failed: The check of {{.Time}} failed.
page.scan.sessions: Sessions read
page.scan.calls: Tool calls
page.scan.paused: Would pause
page.scan.observed: Notice only
page.scan.findings: Loops found
page.scan.after:
  one: 1 call and {{.Tokens}} logged tokens came after this point, before your next request.
  other: "{{.N}} calls and {{.Tokens}} logged tokens came after this point, before your next request."
page.scan.after-all: After the points where Pause would have stepped in, the logs have {{.Calls}} more calls and {{.Tokens}} more tokens.
page.scan.clean: No loops. Pause would not have interrupted any of these sessions.
page.scan.no-logs: No readable DSH session was found on this computer.
page.scan.skipped:
  one: 1 log could not be read
  other: "{{.N}} logs could not be read"
page.scan.skipped.more: "\"unstuck scan\" names the rest."
