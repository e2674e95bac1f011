# Push messages. Chat services read markup, so these hold none of * _ ` < > [ ] @ # and no address.
push.test: "Unstuck: this is a test. What needs you will arrive here."
push.one: "Unstuck: {{.Line}}"
push.several: "Unstuck:\n{{.Lines}}"
push.more: and {{.Count}} more
push.cut: and {{.Count}} more for which there was no room; the page lists the agents
push.late.minutes: "{{.Line}} (at {{.Time}}, {{.Minutes}} min ago)"
push.late.hours: "{{.Line}} (at {{.Time}}, {{.Hours}} h {{.Minutes}} min ago)"
push.agent: An agent in “{{.Folder}}”
push.agent.unplaced: An agent
push.subagent: A subagent in “{{.Folder}}”
push.subagent.unplaced: A subagent
push.began: "{{.Agent}} (run began {{.Time}})"
push.began.session: "{{.Agent}} (run began {{.Time}}, session {{.ID}})"
push.name: "Run: {{.Text}}"
push.question: "Question: {{.Text}}"
push.approval: "To approve: {{.Text}}"
push.reason: "Reason: {{.Text}}"

problem.push: Push messages are not getting through.
doctor.problem.push: "Push messages are not getting through: {{.Detail}}"
doctor.problem.push.fix: Check that URL in the push.urls setting, then run "unstuck push test".

problem.outbox: The file that keeps unsent push messages has a fault.
doctor.problem.outbox: "The file that keeps unsent push messages has a fault: {{.Detail}}"
doctor.problem.outbox.fix: New alerts are still sent. Check that the disk has room and that you may write to that folder, then restart Unstuck.
