# The words for a trouble.
# Each begins in lower case and has no full stop, so that it fits into a sentence. Pushes carry them, and chat
# services read markup, so they hold none of * _ ` < > [ ] @ # and no address.
loop.streak: "{{.Tool}} failed {{.Count}} times in a row with the same arguments and error"
loop.same-error: "{{.Tool}} gave the same error {{.Count}} times"
loop.failing-command: "{{.Tool}} failed in the same way {{.Count}} times with no change in between"
loop.no-progress: "{{.Tool}} returned nothing new {{.Count}} times"
loop.repeating-text: the response kept repeating the same text
loop.tool-markup: the model wrote a tool call as text, so nothing ran
loop.idle-rounds: "{{.Count}} rounds of the goal in a row did nothing new"
loop.idle-rounds.delegation: "{{.Tool}} set subagents going in {{.Count}} turns in a row that brought nothing new"
loop.runaway-arguments: a call's arguments kept repeating the same text
loop.empty-calls: "{{.Tool}} was called {{.Count}} times to do nothing"
loop.fruitless-search: "{{.Tool}} made {{.Count}} searches that found nothing new"
loop.old-failures: "{{.Tool}} failed {{.Count}} times in a row in ways already seen"
loop.near-copies: "{{.Tool}} was called {{.Count}} times with only numbers, comments or spacing changed"
loop.futile-edits: "{{.Tool}} failed in the same way {{.Count}} times despite edits"
loop.failing-wait: "{{.Tool}} brought nothing new {{.Count}} times despite waiting"
loop.stopped-subagents: "{{.Count}} subagents in a row were stopped before their job was done"

report.unnamed-tool: (unnamed tool)
report.retry: a request to {{.Provider}} failed {{.Count}} times with {{.Failure}}
report.retry.once: a request to {{.Provider}} failed once with {{.Failure}}
report.retry.mixed: a request to {{.Provider}} failed {{.Count}} times, the last time with {{.Failure}}
report.budget: the agent spent {{.Spent}} tokens, past its budget of {{.Limit}}
report.ceiling: all agents together spent {{.Spent}} in 24 hours, and the daily ceiling is {{.Limit}}
report.cutoff: an answer ended unfinished
report.unknown: a report of a kind that this version does not know ({{.Kind}})

cutoff.output-limit: an answer was cut off at the output limit
cutoff.no-answer: the model ended its turn with no answer
cutoff.stray-tags: an answer ended in the tags of a call that was not made
cutoff.mid-sentence: an answer broke off in the middle of a sentence
cutoff.announced: the model announced a next step and did not take it

failure.UNSTUCK_SILENT: no answer
failure.UNSTUCK_REPEATING: a repeating response
failure.UNSTUCK_ERROR_TEXT: an error message sent as the answer
failure.UNSTUCK_NO_SUMMARY: a summary that was cut off or blank
failure.closed: a response that Unstuck closed
failure.unnamed: an unnamed error

cause.key: the API key or sign-in seems to be wrong or expired
cause.balance: the balance or quota seems to be used up
cause.banned: the account seems to be suspended
cause.model: the provider does not seem to have this model
cause.refused: the provider refused the content
cause.history: the provider does not seem to accept an image or an earlier message in this session

# A pause for a loop or the budget is told as its report is.
pause.by-hand: you paused it
stop.error: its turn ended in an error
stop.error.named: its turn ended in an error ({{.Failure}})
stop.output-limit: its answer was cut off at the output limit
stop.unfinished: its turn ended before the work was done
stop.released: a switch to Observe lifted its pause, and nothing has restarted it
stop.loop: it was paused for a loop
stop.budget: it was paused for reaching the token budget or the daily ceiling
stop.by-hand: you had paused it
stop.blocked: the model marked its goal as blocked
stop.out-of-rounds: its goal used up its rounds
stop.signed-out: DSH is signed out of DeepSeek, so sign in there again
stop.by-plugin: another DSH plugin cancelled its turn
stop.crashed: DSH crashed or was killed
stop.quit: DSH was shut down before the work was done
stop.interrupted: DSH ended before the work was done
stop.waiting.approval: DSH ended while it waited for your approval, which it must ask for again
stop.waiting.answer: DSH ended while it waited for your answer to a question, which it must ask again

asking.approval: it waits for your approval in DSH
asking.answer: it waits for your answer in DSH

alert.paused: "{{.Agent}} is paused"
alert.paused.ceiling: "{{.Agent}} was paused, and others will be at their next step"
alert.observed: "{{.Agent}} is in a loop, and Observe lets it go on"
alert.budget: "{{.Agent}} is over budget, and Observe lets it go on"
alert.budget.ceiling: "{{.Agent}} is past the daily ceiling, and Observe lets it go on"
alert.stopped: "{{.Agent}} has stopped"
alert.asking: "{{.Agent}} needs you"
alert.gave-up: "{{.Agent}} has run out of retries"
alert.silent: "{{.Agent}} seems to hang"
alert.long-wait: "{{.Agent}} has a long wait"
alert.loop-goes-on: "{{.Agent}} is still in a loop after a notice"
alert.balance: "{{.Agent}} is waiting for a top-up"
alert.long-outage: "{{.Agent}} has waited half an hour for its provider"
alert.spare: "{{.Agent}} has moved to the spare, {{.Spare}}"
alert.spare-failed: "{{.Agent}} cannot use the spare, {{.Spare}}"
alert.dsh-ended: "{{.Agent}} was interrupted"
alert.dsh-ended.several: "{{.Count}} runs were interrupted"
alert.dsh-frozen: "{{.Agent}} has come to a standstill"
alert.dsh-frozen.several: "{{.Count}} runs have come to a standstill"
alert.goal: "{{.Agent}} has completed its goal"
alert.finished: "{{.Agent}} has finished"
alert.subagents: "{{.Agent}} has ended with work undone"
alert.test: a test from Unstuck
detail.finished: it took {{.Minutes}} min
detail.silent: its model has gone silent
detail.dsh-frozen: DSH is frozen and does not answer
detail.one-was-waiting: DSH ended, and at least one of them was waiting for your answer or approval

line.detail: "{{.Line}}: {{.Detail}}"
line.cause: "{{.Line}}; {{.Cause}}"
