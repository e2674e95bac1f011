# The list of runs
page.runs: Runs
page.runs.about: Each goal, each message of yours outside a goal and each firing of a schedule, with how it ended and what it cost.
page.runs.all: All runs
page.run.see: See the run
page.runs.none: No runs yet. Give an agent in DSH a message or a goal, and it appears here.
page.runs.no-match: No run matches these filters.
page.runs.count:
  one: 1 run
  other: "{{.N}} runs"
page.runs.since: Ended since {{.From}}.
page.runs.until: Ended before {{.To}}.
page.runs.between: Ended between {{.From}} and {{.To}}.
page.filter.outcome: Outcome
page.filter.outcome.running: Running or asking
page.filter.check: Last check
page.filter.check.passed: Passed
page.filter.check.failed: Failed
page.filter.check.stale: Files changed since
page.filter.check.unfinished: Was still running
page.filter.check.none: None seen
page.filter.subagents: Subagents
page.filter.subagents.unfinished: Some did not finish

# What a run or a trouble cost
page.cost: Cost
page.cost.loop: What the loop cost
page.cost.with-cached: "{{.Tokens}} + {{.Cached}} cached"
page.cost.estimated: Failed tries, estimated
page.cost.estimated.count: about {{.N}} tokens in failed tries
page.cost.unknown-model: Model not recorded
page.cost.modelless: Tokens whose model was not recorded have no price, and are in no cost.
page.cost.unpriced: "No price, so left out of the cost: {{.Models}}."
page.cost.comma: ", "
page.cost.set-price: Set prices

# One run
page.run.goal: Goal
page.run.message: Message
page.run.schedule: Schedule
page.run.so-far: "{{.Span}} so far"
page.run.started: Started
page.run.ended: Ended
page.run.turns: Turns
page.run.spare: Tokens on the spare
page.run.spare.spent: "{{.Spare}}: {{.Tokens}}"
page.run.revivals: After DSH crashed
page.run.revivals.count:
  one: Recover set it going again once
  other: Recover set it going again {{.N}} times
page.run.tokens.about: Tokens include those of subagents and summaries. A failed try for which the provider gave no figure is estimated.
page.run.troubles: Troubles
page.run.troubles.count:
  one: 1 trouble
  other: "{{.N}} troubles"
page.run.from-log: From DSH's log.
page.run.answer: The model's last answer
page.run.blocked-by: Its reason for blocking the goal
page.run.answer.cut: This is only its end. The whole answer is in DSH.
page.run.check.subagent: Last check, by a subagent
page.run.check.cut: This is only the end of its output.
page.run.check.silent: The log has no output of it.
page.run.check.missing: The session log does not have its last check.
page.run.no-answer: The session log has no answer in this run.
page.run.log-gone: DSH no longer has the log of this session, so the run's name, last answer and last check cannot be shown.
page.run.outcome.running: Running
page.run.outcome.running.about: It is not over yet.
page.run.outcome.finished: Finished
page.run.outcome.finished.about: The model ended its turn with an answer.
page.run.outcome.finished.goal: The model completed the goal.
page.run.outcome.finished.schedule: The model ended its turn, with an answer or with nothing to report.
page.run.outcome.blocked: Blocked
page.run.outcome.blocked.about: The model marked its goal blocked.
page.run.outcome.out-of-rounds: Out of rounds
page.run.outcome.out-of-rounds.about: The goal used up its rounds before it was complete.
page.run.outcome.failed: Failed
page.run.outcome.failed.about: It died of an error, or was left cut off.
page.run.outcome.paused: Paused
page.run.outcome.paused.about: Unstuck held it, and nobody has let it go on.
page.run.outcome.interrupted: Interrupted
page.run.outcome.interrupted.about: DSH ended while it was at work.
page.run.outcome.cancelled: Cancelled
page.run.outcome.cancelled.about: You stopped it, gave it up, or paused or cleared its goal.
page.refusal.no-run: There is no such run
page.refusal.no-run.help: It may be older than the days for which runs are kept.

# While you were away
page.away: While you were away
page.away.dismiss: Got it
page.away.finished: "{{.N}} finished"
page.away.failed-check:
  one: 1 check failed
  other: "{{.N}} checks failed"
page.away.lost-subagents: "{{.N}} with subagents lost"
page.away.blocked: "{{.N}} blocked"
page.away.out-of-rounds: "{{.N}} out of rounds"
page.away.failed: "{{.N}} failed"
page.away.paused: "{{.N}} paused"
page.away.interrupted: "{{.N}} interrupted"
page.away.cancelled: "{{.N}} cancelled"
page.away.unread: "The runs cannot be read: {{.Cause}}"
