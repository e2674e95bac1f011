# How a trouble stands or came out, for the page and the tray. What it is about is in describe.en.yaml.
action.redirected: Redirected
action.continued: Continued
state.looping: Looping
state.redirecting: Redirecting
state.recovering: Recovering

ending.changed-course: Changed course
ending.resumed: Resumed
ending.allowed: Allowed
ending.recovered: Recovered
ending.stuck: Ended unresolved
ending.changed-course.about: The agent went on to something else
ending.resumed.about: You let the agent go on
ending.allowed.about: You allowed this pattern for the rest of the session
ending.recovered.about: The work went on with no help from you
ending.recovered.skipped: The work went on after you skipped a wait
ending.recovered.answered: A later request was answered, and the work went on
ending.resumed.helped: The work went on after you stepped in
ending.stuck.about: It ended with no sign that the agent got past it

recovery.redirects:
  one: Redirected the agent once
  other: Redirected the agent {{.N}} times
recovery.folded:
  one: Took 1 repeated call out of what the model is sent
  other: Took {{.N}} repeated calls out of what the model is sent
recovery.dropped:
  one: Dropped 1 response
  other: Dropped {{.N}} responses
recovery.continuations:
  one: Asked the model once to go on
  other: Asked the model {{.N}} times to go on
recovery.paced:
  one: Delayed 1 round of the goal
  other: Spaced out {{.N}} rounds of the goal
recovery.reconnects:
  one: Closed 1 hung connection
  other: Closed {{.N}} hung connections
recovery.tries:
  one: Tried once more after the usual retries
  other: Tried {{.N}} more times after the usual retries
recovery.spare: Had the spare, {{.Spare}}, answer in its place
recovery.billed: Not counted
recovery.billed.about: Responses that Unstuck dropped or closed were billed too, though no usage was reported for them
outage.lasted: How long it lasted
outage.at-least: At least {{.Span}}
outage.so-far: "{{.Span}} so far"

deed.redirected: The agent was redirected
deed.compacted: DSH was asked to compact the context
deed.dropped: A response was dropped
deed.continued: The model was asked to go on
deed.paused: The agent was paused
deed.resumed: You let the agent go on
deed.skipped-wait: You skipped the wait
deed.cancelled: You cancelled its work
deed.spare: The agent went over to the spare model
deed.spare-failed: The spare model gave no answer
deed.back-from-spare: The agent went back to its own model
deeds.omitted:
  one: 1 more step in between
  other: "{{.N}} more steps in between"
