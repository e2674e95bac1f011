# First run
page.welcome: Welcome to Unstuck
page.welcome.about: Unstuck keeps an eye on your DeepSeek Harness (DSH) agents, so that you can start a long task and walk away. DSH is not connected yet.
page.welcome.connect: Connect DSH
page.welcome.connect.about: This adds one small plugin to DSH. "unstuck uninstall" takes it out again.
page.welcome.installed: The plugin is installed.
page.welcome.loop: Catches loops
page.welcome.loop.about: When an agent goes in circles, you hear of it at once. It can also wait for you, or be steered back to work.
page.welcome.retry: Retries failed requests
page.welcome.retry.about: When the model provider stumbles, the same request is sent again after a wait.
page.welcome.guard: Stays on this computer
page.welcome.guard.about: No conversation is stored, and nothing is sent anywhere unless you set up push messages. Without Unstuck, DSH runs as before.
page.welcome.modes: Which mode suits you

# The headline
page.now.needing:
  one: 1 agent needs you
  other: "{{.N}} agents need you"
page.now.stopped:
  one: 1 agent has stopped
  other: "{{.N}} agents have stopped"
page.now.asking:
  one: 1 agent is waiting for you in DSH
  other: "{{.N}} agents are waiting for you in DSH"
page.now.looping:
  one: 1 agent is going in circles
  other: "{{.N}} agents are going in circles"
page.now.silent:
  one: 1 agent is getting no answer
  other: "{{.N}} agents are getting no answer"
page.now.ended:
  one: 1 run has ended unfinished
  other: "{{.N}} runs have ended unfinished"
page.now.redirecting:
  one: Steering 1 agent out of a loop
  other: Steering {{.N}} agents out of loops
page.now.spare:
  one: 1 agent is working on the spare
  other: "{{.N}} agents are working on the spare"
page.now.spacing:
  one: 1 goal is waiting for its next round
  other: "{{.N}} goals are waiting for their next round"
page.now.recovering: Keeping your agents going
page.now.paused:
  one: 1 agent is paused
  other: "{{.N}} agents are paused"
page.now.retrying:
  one: 1 request is waiting to retry
  other: "{{.N}} requests are waiting to retry"
page.now.waiting: Waiting for DSH
page.now.waiting.about: Start DSH and it appears here. If it is already running, restart it.
page.now.waiting.help: Still not there?
page.now.guarding: Guarding your agents
page.now.observing: Watching your agents
page.now.mode: "{{.Mode}} mode:"
page.now.mode.except: "{{.Mode}} mode, except in {{.Projects}}:"
page.now.agents: Agents
page.now.other-agents: Other agents
page.now.recent: Recent reports

# Agents
page.agent.waiting: Waiting
page.agent.paused: Paused
page.agent.stopped: Stopped
page.agent.asking: Asking
page.agent.gone: Ended
page.agent.silent: No answer for {{.Span}}
page.host.process: process {{.PID}}
page.host.since: connected {{.Time}}
page.host.idle: No agent is working right now.
page.agent.untitled: Session {{.ID}}
page.agent.subagent: subagent
page.agent.subagent.of: subagent of “{{.Name}}”
page.agent.turn: turn {{.Turn}}
page.agent.working: Working
page.agent.idle: Idle
page.agent.subagents.working: Subagents at work
page.agent.subagents.asking: Subagent asking
page.agent.subagents.awaited: Waiting for subagents
page.agent.subagent.ended: Its subagent “{{.Name}}” was ended in a loop.
page.agent.subagents.ended: "{{.Count}} of its subagents, “{{.Name}}” among them, were ended in the same loop."
page.agent.building: "{{.N}} of {{.Limit}}"
page.agent.mode: "{{.Mode}} mode"
page.agent.mode.general: General mode ({{.Mode}})
page.agent.mode.inherited: As in {{.Project}} ({{.Mode}})
page.agent.mode.about: Choose a mode for every agent in {{.Folder}}
page.agent.spare.stays: On the spare, {{.Spare}}, for the rest of this run, since its own provider rejects the conversation
page.agent.spare: On the spare, {{.Spare}}, until its own provider answers again
page.agent.pause: Pause
page.agent.pause.about: Hold it before its next step, until you resume it
page.agent.pause.done: It takes no further step until you resume it.
page.agent.pausing: Pausing
page.agent.not-working: That agent is no longer at work, so nothing was done this time.

# Agents that need the person
page.since.paused: paused {{.Time}}
page.since.stopped: stopped {{.Time}}
page.since.asking: waiting since {{.Time}}
page.since.gone: last at work {{.Time}}
page.pause.why: See why
page.pause.after-question: You paused it. Once you have replied, it finishes this step and is held before the next.
page.pause.pending: You paused it. The step under way still finishes, and it is held before the next.
page.pause.others:
  one: 1 more subagent is paused in the same loop. Your answer goes to both.
  other: "{{.N}} more subagents are paused in the same loop. Your answer goes to them all."
page.pause.instruction: Tell it what to do differently (optional)
page.pause.resume: Resume
page.pause.resumed: The agent is resuming.
page.pause.allow: Allow for this session
page.pause.allow.about: Resume, and let this one pattern pass for the rest of the session. Every other guard stays on.
page.pause.dismiss: Dismiss
page.pause.dismiss.about: Cancel its work, and take it off this list
page.pause.allowed: The agent is resuming, and this pattern is allowed for its session.
page.pause.budget: Failed tries count too, some by estimate. When you resume it, the budget counts from zero again.
page.pause.ceiling: Resume lets this run go on to its end, past the ceiling. Other runs are still held.
page.pause.too-long: This is longer than the limit of {{.Limit}} characters. Shorten it, or put it in a file and name the file.
page.stop.instruction: Add an instruction (optional)
page.stop.instruction.blocked: Tell it how to get past this (optional)
page.stop.continue: Continue
page.stop.goal: Its goal is halted, and goes on when you press Continue.
page.stop.rounds: Continue gives its goal as many rounds again.
page.stop.dismissed: Dismissed. The agent stays as it is.
page.dismiss: Dismiss
page.unsure: Unstuck does not see this agent waiting just now. If DSH is only reconnecting, it is back in a moment, with your text.
page.cause: "{{.Cause}}. {{.Advice}}"
page.ended: No connected DSH has this session. You can continue it here once DSH Web, with the same home, has opened it.
page.ended.revives: If its DSH is back by {{.Time}}, Recover sets it going again, provided it has an attempt left. Otherwise you can continue it here.
page.to-dsh: Open in DSH
page.to-dsh.opening: Opening DSH in your browser. If nothing opens, go to this address.
page.refusal.no-dsh-web: No DSH Web can show this session now
page.refusal.no-dsh-web.help: Start DSH Web with the same home.
page.headless: This session ran headless. This command goes on with it, once no DSH has it open.
page.headless.task: Continue.
page.headless.copy: Copy
page.ended.report: This agent no longer waits in any connected DSH, so it cannot be resumed from here.
page.already-over: That was already over, so nothing was done this time.

# Waits
page.wait.next: Retry {{.Retry}} of {{.Max}} in
page.wait.now: Retry now
page.wait.give-up: Give up
page.wait.retried: Retrying now.
page.wait.given-up: Given up. DSH shows the original error.
page.wait.next.outage: Waiting the outage out. Retry {{.Retry}} in
page.wait.next-at: Next try {{.Time}}
page.wait.ends-at: Gives up {{.Time}} if every try fails
page.wait.resets: The provider says to come back {{.Time}}
page.gap: Idle goal
page.gap.about: The goal's latest rounds did nothing new, so Unstuck spaces them out. A message from you ends the gap.
page.gap.next: Next round in
page.gap.now: Go on now
page.gap.next-at: Next round {{.Time}}
page.gap.ends-at: Pauses {{.Time}} if nothing changes
page.gap.retried: The next round begins now.
page.gap.given-up: Given up. The goal takes no more rounds.
