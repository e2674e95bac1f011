rule.streak: Identical failures
rule.streak.about: The same call fails in exactly the same way, several times in a row.

rule.same-error: Same error
rule.same-error.about: One tool keeps giving the same error, although its arguments vary or other calls come between.

rule.failing-command: Failing command
rule.failing-command.about: A command fails in the same way again, and nothing was changed in between.

rule.no-progress: No progress
rule.no-progress.about: A call, or a cycle of calls, only returns what was already seen. A notice comes first.

rule.repeating-text: Repeating text
rule.repeating-text.about: Text or reasoning repeats within one response. Pause cuts the response short.

rule.tool-markup: Tool call as text
rule.tool-markup.about: The model wrote a tool call as text, so nothing ran. It earns a notice, and a pause only after 100 more responses like it.

rule.idle-rounds: Idle rounds
rule.idle-rounds.about: A goal's rounds follow one another, or an agent and its subagents keep waking each other, but they change nothing, say nothing new and do not wait.

rule.runaway-arguments: Runaway arguments
rule.runaway-arguments.about: A call's arguments repeat the same text without end. Pause cuts the response before the call runs.

rule.empty-calls: Empty calls
rule.empty-calls.about: Call after call can do nothing, such as a bare echo or a to-do list rewritten as it was. A notice comes first.

rule.fruitless-search: Fruitless search
rule.fruitless-search.about: Search after search finds nothing. Reworded searches that get the same long answer earn a notice, and a pause only after 100 more responses.

rule.old-failures: Old failures
rule.old-failures.about: The calls vary, but each one fails in a way that was already seen.

rule.near-copies: Near copies
rule.near-copies.about: Only a number, a comment or spacing changes from call to call, and the result stays the same. A notice comes first.

rule.futile-edits: Futile edits
rule.futile-edits.about: The same files are edited again and again, and the failure never changes. A notice comes first.

rule.failing-wait: Waiting in vain
rule.failing-wait.about: The agent waits again and again, and learns nothing new or fails in the same way. It earns a notice, and a pause only after the time set as Patience.

rule.stopped-subagents: Stopped subagents
rule.stopped-subagents.about: The agent sends a stopped subagent back, or starts one after another, and each is stopped before its job is done.
