# One line on each report that tells the person what to do.
advice.next-time: "Nothing to do now. For next time:"

advice.loop.streak: Read the error and give the agent what it lacks, such as the right path, a permission or the exact text.
advice.loop.same-error: The cause is probably outside the arguments. Mend what the error names, or tell the agent to use another tool.
advice.loop.failing-command: Run the command yourself to see why it fails, then tell the agent what to change first.
advice.loop.no-progress: Tell the agent what to do with what it already has. If it is waiting for something, ask it to sleep between checks.
advice.loop.idle-rounds: See whether the work is already done or needs something from you. Then end it, or name a concrete next step.
advice.loop.repeating-text: A long context often brings this on. Run /compact or start a new session, and try another model if it comes back.
advice.loop.runaway-arguments: Ask for the content in smaller pieces, or for a script that generates it.
advice.loop.tool-markup: Check that the model, and any relay in front of it, supports tool calls. If it keeps happening, switch one of them.
advice.loop.empty-calls: The agent may be done, or at a loss. Ask it for its result, or name the next concrete step.
advice.loop.fruitless-search: Tell the agent where the thing is or what it is called, or that it does not exist.
advice.loop.old-failures: Its ideas are used up. Read the errors, and give it a new lead or a smaller task.
advice.loop.near-copies: Small variations will not change the result. Tell the agent what should really be different.
advice.loop.futile-edits: The cause is probably not where it edits. Check that the command runs the edited code, and have it find the cause first.
advice.loop.failing-wait: Check that what the agent waits for is really on its way, such as a server that should be starting.
advice.loop.stopped-subagents: The run's page lists the subagents' own reports. Mend what they were stuck on, or tell the agent to do this job another way.

advice.failure.key: Check this provider's API key or sign-in in DSH. Waiting seldom helps.
advice.failure.forbidden: The provider denied access. Check that your key may use this model, from your network and region.
advice.failure.balance: Top up the balance, wait until the quota resets, or switch to another provider.
advice.failure.banned: Ask the provider about your account, or choose another provider in DSH. Waiting seldom helps.
advice.failure.model: Check the model's name in DSH and that your key may use it, or choose another model.
advice.failure.refused: The same conversation will probably be refused again. Reword the task in a new session, or choose another provider.
advice.failure.history: The same history will probably fail again. Go on in a new session, or choose another model.
advice.failure.error-text: A relay or gateway sent its error as if the model had said it. Read that error. If it happens often, try another relay.
advice.failure.no-summary: The model gave no whole summary of the context. If it happens often, lower its reasoning effort, or try another model.
advice.failure.rate-limit: If this happens often, run fewer agents at once, or ask the provider for a higher rate limit.
advice.failure.server: The fault is the provider's. If it happens often, choose longer waits in Settings, or Recover, which waits an outage out.
advice.failure.server.in-recover: The fault is the provider's. If it happens often, try another provider or relay.
advice.failure.timeout: The provider took too long. If it happens often, check your network and proxy, or shorten the context with /compact.
advice.failure.transport: The connection failed. Check your network, your proxy and the provider's address in DSH.
advice.failure.invalid: The provider refused the request itself. Read its error, and check the model's name and options in DSH.
advice.failure.too-long: The request is too large for this model. Run /compact, or start a new session.
advice.failure.empty: The provider answered with nothing. If it happens often, try another model or relay.
advice.failure.silent: The provider stopped sending. If it is a slow local model that was only reading, raise recover.silence.
advice.failure.invalid.after-spare: The provider rejected the conversation after the spare had worked on it. If your model thinks, choose a spare that thinks too. A new session starts clean.
advice.failure.spare: This is the spare model. Check its name in Settings, and its provider's key and balance in DSH, or choose another spare.
advice.failure.other: Read the provider's own error. If retrying never cures it, add its code to the failures not to retry in Settings.

advice.budget: Look in DSH at what the agent has been doing. If the work is sound, let it go on, and raise the budget for tasks of this size.
advice.ceiling: Look in Runs at where the money went. If the work is sound, resume the runs that should go on, or raise the daily ceiling first.
advice.budget.not-held: Look in DSH at what the agent was doing. If the work was sound, raise the budget for tasks of this size.
advice.ceiling.not-held: Look in Runs at where the money went. If the work was sound, raise the daily ceiling.
advice.cutoff.output-limit: If this happens often, raise the model's output limit in DSH, or ask for the work in smaller pieces. A local server such as llama.cpp also ends an answer this way when its context is full.
advice.cutoff.no-answer: If this happens often, lower the model's reasoning effort, or try another model.
advice.cutoff.stray-tags: If this happens often, check that the model, and any relay in front of it, supports tool calls, or switch one of them.
advice.cutoff.mid-sentence: If this happens often, try another model, or another relay, since some end an answer early and report no error.
advice.cutoff.announced: If this happens often, tell the agent to work on until the task is done, or give it a /goal.
